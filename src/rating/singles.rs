//! Steps that place a digit: singles, and patterns that directly leave a hidden single. The scale
//! credits the latter with the placement alone, and forgets their eliminations.

use super::RatedStep;
use super::marks::{BLOCKS, Pencilmarks, ROWS, belongs, items_of, member, places_of};
use super::patterns::{SCAN, each_locking};
use super::scale::{self, StepKind};
use crate::techniques::closed_subsets;
use std::ops::ControlFlow::{Break, Continue};

pub fn hidden(marks: &Pencilmarks) -> Option<RatedStep> {
    let single_in = |house: usize| {
        let digit = marks.places_in(house).iter().position(|places| places.is_power_of_two())?;
        marks.members(places_of(house, digit)).next()
    };
    if let Some(house) = SCAN.into_iter().find(|&house| marks.empty_cells_in(house) == 1) {
        return single_in(house).map(|single| RatedStep::placing(scale::LAST_CELL, single));
    }
    SCAN.into_iter().find_map(|house| {
        let kind = if house < ROWS { scale::SINGLE_IN_BLOCK } else { scale::SINGLE_IN_LINE };
        Some(RatedStep::placing(kind, single_in(house)?))
    })
}

pub fn naked(marks: &Pencilmarks) -> Option<RatedStep> {
    let cell = marks.cells().iter().position(|digits| digits.is_power_of_two())?;
    Some(RatedStep::placing(scale::NAKED_SINGLE, marks.members(cell).next()?))
}

/// The single lies in another house of the same kind as the one that confines the digit.
pub fn after_locking(marks: &Pencilmarks) -> Option<RatedStep> {
    let found = each_locking(marks, &mut |house, pattern| {
        for lost in pattern.eliminated(marks) {
            let (neighbour, _) = items_of(lost)[1 + house / 9];
            let mut left = marks.members(neighbour).filter(|&other| !belongs(other, pattern.cover));
            if let (Some(single), None) = (left.next(), left.next()) {
                let is_pointing = (BLOCKS..ROWS).contains(&house);
                let kind =
                    if is_pointing { scale::DIRECT_POINTING } else { scale::DIRECT_CLAIMING };
                return Break(RatedStep::placing(kind, single));
            }
        }
        Continue(())
    });
    found.break_value()
}

pub fn after_hidden_tuple(marks: &Pencilmarks, size: usize, kind: StepKind) -> Option<RatedStep> {
    SCAN.into_iter().filter(|&house| marks.empty_cells_in(house) > size).find_map(|house| {
        let places = marks.places_in(house);
        let found = closed_subsets(
            9,
            |digit| places[digit],
            size,
            |_, taken| {
                for (digit, left) in places.iter().map(|places| places & !taken).enumerate() {
                    if left.is_power_of_two() {
                        let position = left.trailing_zeros() as usize;
                        return Break(member(places_of(house, digit), position));
                    }
                }
                Continue(())
            },
        );
        Some(RatedStep::placing(kind, found.break_value()?))
    })
}
