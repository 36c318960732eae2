//! Steps that place a digit: singles, and patterns that directly leave a hidden single. The scale
//! credits the latter with the placement alone, and forgets their eliminations.

use super::Move;
use super::marks::{BLOCKS, Marks, ROWS, belongs, member, places_of, seats};
use super::patterns::{SCAN, each_locking};
use super::scale::{self, Kind};
use crate::logic::closed_subsets;
use std::ops::ControlFlow::{Break, Continue};

pub fn hidden(marks: &Marks) -> Option<Move> {
    let single_in = |house: usize| {
        let digit = marks.places_in(house).iter().position(|places| places.is_power_of_two())?;
        marks.members(places_of(house, digit)).next()
    };
    if let Some(house) = SCAN.into_iter().find(|&house| marks.empty_cells_in(house) == 1) {
        return single_in(house).map(|single| Move::placing(scale::LAST_CELL, single));
    }
    SCAN.into_iter().find_map(|house| {
        let kind = if house < ROWS { scale::SINGLE_IN_BLOCK } else { scale::SINGLE_IN_LINE };
        Some(Move::placing(kind, single_in(house)?))
    })
}

pub fn naked(marks: &Marks) -> Option<Move> {
    let cell = marks.0[..81].iter().position(|digits| digits.is_power_of_two())?;
    Some(Move::placing(scale::NAKED_SINGLE, marks.members(cell).next()?))
}

/// The single lies in another house of the same kind as the one that confines the digit.
pub fn after_locking(marks: &Marks) -> Option<Move> {
    let found = each_locking(marks, &mut |house, pattern| {
        for lost in pattern.eliminated(marks) {
            let (neighbour, _) = seats(lost)[1 + house / 9];
            let mut left = marks.members(neighbour).filter(|&other| !belongs(other, pattern.cover));
            if let (Some(single), None) = (left.next(), left.next()) {
                let is_pointing = (BLOCKS..ROWS).contains(&house);
                let kind =
                    if is_pointing { scale::DIRECT_POINTING } else { scale::DIRECT_CLAIMING };
                return Break(Move::placing(kind, single));
            }
        }
        Continue(())
    });
    found.break_value()
}

pub fn after_hidden_tuple(marks: &Marks, size: usize, kind: Kind) -> Option<Move> {
    SCAN.into_iter().filter(|&house| marks.empty_cells_in(house) > size).find_map(|house| {
        let places = marks.places_in(house);
        let found = closed_subsets(
            9,
            |digit| places[digit],
            size,
            |_, taken| {
                for (digit, left) in places.iter().map(|places| places & !taken).enumerate() {
                    if left.is_power_of_two() {
                        return Break(member(
                            places_of(house, digit),
                            left.trailing_zeros() as usize,
                        ));
                    }
                }
                Continue(())
            },
        );
        Some(Move::placing(kind, found.break_value()?))
    })
}
