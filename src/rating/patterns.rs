//! Locked candidates, tuples and fish. In each, some items lie within as many others, which so
//! lose their other members.

use super::RatedStep;
use super::marks::{
    BLOCKS, COLUMNS, Candidate, Item, Pencilmarks, ROWS, belongs, cell_at, houses_of, places_of,
};
use super::scale::{self, StepKind};
use crate::bits::set_bits;
use crate::grid::Bits;
use crate::techniques::closed_subsets;
use std::array::from_fn;
use std::ops::ControlFlow::{self, Break, Continue};

/// The houses in the scale's order: blocks, columns, rows.
pub const SCAN: [usize; 27] = [
    0, 1, 2, 3, 4, 5, 6, 7, 8, 18, 19, 20, 21, 22, 23, 24, 25, 26, 9, 10, 11, 12, 13, 14, 15, 16,
    17,
];

/// Every member of the `base` items is in one of the `cover` items.
pub struct BaseAndCover<'a> {
    pub base: &'a [Item],
    pub cover: &'a [Item],
}

impl BaseAndCover<'_> {
    pub fn eliminated(&self, marks: &Pencilmarks) -> impl Iterator<Item = Candidate> {
        members_outside(marks, self.cover, self.base)
    }

    /// The candidates of an earlier position that had to go for the pattern to appear.
    pub fn premises(&self, earlier: &Pencilmarks) -> impl Iterator<Item = Candidate> {
        members_outside(earlier, self.base, self.cover)
    }

    fn to_step(&self, marks: &Pencilmarks, kind: StepKind) -> ControlFlow<RatedStep> {
        RatedStep::eliminating(kind, self.eliminated(marks)).map_or(Continue(()), Break)
    }
}

fn members_outside(
    marks: &Pencilmarks,
    items: &[Item],
    others: &[Item],
) -> impl Iterator<Item = Candidate> {
    let members = items.iter().flat_map(|&item| marks.members(item));
    members.filter(|&candidate| !belongs(candidate, others))
}

pub fn locking(marks: &Pencilmarks) -> Option<RatedStep> {
    let kind = |house| if house < ROWS { scale::POINTING } else { scale::CLAIMING };
    each_locking(marks, &mut |house, pattern| pattern.to_step(marks, kind(house))).break_value()
}

/// Visits each house that confines a digit to part of another.
pub fn each_locking<T>(
    marks: &Pencilmarks,
    visit: &mut impl FnMut(usize, BaseAndCover) -> ControlFlow<T>,
) -> ControlFlow<T> {
    // The positions of a house's first third, and how far on the next third starts.
    const SPACED: (u16, usize) = (0b001_001_001, 1);
    const ADJACENT: (u16, usize) = (0b111, 3);
    let crossings = [
        (BLOCKS, COLUMNS, SPACED),
        (BLOCKS, ROWS, ADJACENT),
        (COLUMNS, BLOCKS, ADJACENT),
        (ROWS, BLOCKS, ADJACENT),
    ];
    for (first, crossing, (third, stride)) in crossings {
        for house in first..first + 9 {
            for start in [0, stride, 2 * stride] {
                let other = houses_of(cell_at(house, start))[crossing / 9];
                for (digit, &places) in marks.places_in(house).iter().enumerate() {
                    let base = places_of(house, digit);
                    let cover = places_of(other, digit);
                    let is_confined = (places & !(third << start) == 0) & places.has_several();
                    if is_confined && marks[cover].count() > places.count() {
                        visit(house, BaseAndCover { base: &[base], cover: &[cover] })?;
                    }
                }
            }
        }
    }
    Continue(())
}

/// A way to see nine items and nine that cross them as a square.
#[derive(Clone, Copy)]
pub enum SubsetKind {
    Naked,
    Hidden,
    Fish,
}

impl SubsetKind {
    fn squares(self) -> usize {
        if matches!(self, SubsetKind::Fish) { 18 } else { 27 }
    }

    fn square(self, index: usize) -> ([Item; 9], [Item; 9]) {
        let cells = || from_fn(|position| cell_at(SCAN[index], position));
        let digits = || from_fn(|digit| places_of(SCAN[index], digit));
        let lines = |first: usize| from_fn(|line| places_of(first + line, index % 9));
        match self {
            SubsetKind::Naked => (cells(), digits()),
            SubsetKind::Hidden => (digits(), cells()),
            SubsetKind::Fish if index < 9 => (lines(COLUMNS), lines(ROWS)),
            SubsetKind::Fish => (lines(ROWS), lines(COLUMNS)),
        }
    }
}

pub fn first_subset(
    marks: &Pencilmarks,
    subset: SubsetKind,
    size: usize,
    kind: StepKind,
) -> Option<RatedStep> {
    each_subset(marks, subset, size, &mut |pattern| pattern.to_step(marks, kind)).break_value()
}

pub fn each_subset<T>(
    marks: &Pencilmarks,
    subset: SubsetKind,
    size: usize,
    visit: &mut impl FnMut(BaseAndCover) -> ControlFlow<T>,
) -> ControlFlow<T> {
    // With fewer open items, those outside the subset make one that is tried earlier.
    let fewest_open = 2 * size + usize::from(matches!(subset, SubsetKind::Hidden));
    for (items, crossing) in (0..subset.squares()).map(|index| subset.square(index)) {
        let sets = items.map(|item| marks[item]);
        if sets.iter().filter(|&&set| set != 0).count() < fewest_open {
            continue;
        }
        let sets = sets.map(|set| if set.has_several() { set } else { 0 });
        closed_subsets(
            9,
            |index| sets[index],
            size,
            |chosen, union| {
                let mut base = [0; 4];
                let mut cover = [0; 4];
                for (slot, position) in set_bits(union).enumerate() {
                    base[slot] = items[chosen[slot]];
                    cover[slot] = crossing[position];
                }
                visit(BaseAndCover { base: &base[..size], cover: &cover[..size] })
            },
        )?;
    }
    Continue(())
}

/// What a naked tuple of this size rules out in a house, when some `cells` of it, of which one
/// must hold one of the `digits`, count as one cell of the tuple.
pub fn joint_tuple(
    marks: &Pencilmarks,
    house: usize,
    cells: &[usize],
    digits: u16,
    size: usize,
) -> Vec<Candidate> {
    // The joint cell comes first, so that the first index shows whether it is chosen.
    let mut sets = [digits; 10];
    for position in 0..9 {
        let cell = cell_at(house, position);
        sets[1 + position] = if cells.contains(&cell) { 0 } else { marks[cell] };
    }
    let found = closed_subsets(
        10,
        |index| sets[index],
        size,
        |chosen, tuple| {
            let others = (1..10).filter(|index| chosen[0] == 0 && !chosen.contains(index));
            let lost = |index: usize| {
                set_bits(sets[index] & tuple)
                    .map(move |digit| 9 * cell_at(house, index - 1) + digit)
            };
            let eliminated: Vec<Candidate> = others.flat_map(lost).collect();
            if eliminated.is_empty() { Continue(()) } else { Break(eliminated) }
        },
    );
    found.break_value().unwrap_or_default()
}

/// The houses that have all of these cells.
pub fn shared_houses(cells: &[usize]) -> impl Iterator<Item = usize> {
    let has_all = |house: &usize| cells.iter().all(|&cell| houses_of(cell).contains(house));
    houses_of(cells[0]).into_iter().filter(has_all)
}
