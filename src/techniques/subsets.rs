//! Naked tuples, hidden tuples and fish. They are one idea seen three ways: when k things must
//! each take one of the same k slots, nothing else can have those slots.

use super::{Board, CONTINUE, Flow, FoundSteps, Step, Technique, closed_subsets};
use crate::grid::{Bits, Digit, DigitSet, House};
use crate::prose::list;
use std::ops::Range;

/// With more digits, looking for every size of tuple takes too long.
const MAX_DIGITS_FOR_ALL_TUPLES: usize = 16;
const MAX_TUPLE_IN_LARGE_GRIDS: usize = 4;

/// Things and slots are both counted from 1, so that a `DigitSet` can hold either.
struct Subsets<F> {
    count: usize,
    slots_of: F,
    size: usize,
}

impl<F: Fn(usize) -> DigitSet> Subsets<F> {
    /// Visits each `size` things that have only `size` slots, which some other thing could take.
    fn closed(&self, mut visit: impl FnMut(DigitSet, DigitSet) -> Flow) -> Flow {
        let several = |thing| Some((self.slots_of)(thing)).filter(|slots| slots.has_several());
        let slots_of = |thing| several(thing).unwrap_or_default();
        closed_subsets(self.count, slots_of, self.size, |things, slots| {
            let mut others = (0..self.count).filter(|other| !things.contains(other));
            if others.all(|other| ((self.slots_of)(other) & slots).is_empty()) {
                return CONTINUE;
            }
            visit(things.iter().map(|&thing| thing as Digit + 1).collect(), slots)
        })
    }
}

impl Board<'_> {
    pub(super) fn naked_tuples(&self, size: usize, found: &mut FoundSteps) -> Flow {
        if !self.seeks_tuples_of(size) {
            return CONTINUE;
        }
        self.scan_order().try_for_each(|house| self.naked_tuples_in(house, size, found))
    }

    pub(super) fn hidden_tuples(&self, size: usize, found: &mut FoundSteps) -> Flow {
        if !self.seeks_tuples_of(size) {
            return CONTINUE;
        }
        self.full_houses().try_for_each(|house| self.hidden_tuples_in(house, size, found))
    }

    /// A tuple of more than half a full house has a smaller one of the other kind beside it.
    fn seeks_tuples_of(&self, size: usize) -> bool {
        let is_large = self.digits.count > MAX_DIGITS_FOR_ALL_TUPLES;
        size <= if is_large { MAX_TUPLE_IN_LARGE_GRIDS } else { self.digits.count / 2 }
    }

    fn naked_tuples_in(&self, house: usize, size: usize, found: &mut FoundSteps) -> Flow {
        let members = &self.houses.all()[house];
        let count = members.len();
        let slots_of = |position: usize| self.candidates[members[position]];
        Subsets { count, slots_of, size }.closed(|positions, digits| {
            let cells = Vec::from_iter(self.cells_at(house, positions).map(|cell| self.cell(cell)));
            let reason = format!(
                "{} hold {} between them, so no other cell of {} can",
                list(&cells),
                list(self.spell_all(digits)),
                self.house_name(house)
            );
            let others = self.cells_at(house, DigitSet::up_to(count) & !positions);
            let step =
                self.eliminating(Technique::NakedTuple(size), reason, self.among(others, digits));
            found.add(Step { cells, ..step })
        })
    }

    fn hidden_tuples_in(&self, index: usize, size: usize, found: &mut FoundSteps) -> Flow {
        let places = self.places_in(index);
        let count = places.len();
        let slots_of = |digit: usize| places[digit];
        Subsets { count, slots_of, size }.closed(|digits, positions| {
            let cells = self.cells_at(index, positions);
            let house = self.houses.name(index);
            let reason = format!(
                "In {}, {} fit only in {}, so those cells hold nothing else",
                self.house_name(index),
                list(self.spell_all(digits)),
                list(cells.clone().map(|cell| self.cell(cell)))
            );
            let step =
                self.eliminating(Technique::HiddenTuple(size), reason, self.among(cells, !digits));
            found.add(Step { places: digits.iter().map(|digit| (house, digit)).collect(), ..step })
        })
    }

    /// Fish of this many lines, under their name.
    pub(super) fn fish(&self, size: usize, technique: Technique, found: &mut FoundSteps) -> Flow {
        let grids = self.whole_grids();
        for digit in self.digits.iter() {
            for (base, cover) in
                grids.iter().flat_map(|[rows, columns]| [(rows, columns), (columns, rows)])
            {
                let slots_of =
                    |line: usize| self.places_in(base.start + line)[usize::from(digit) - 1];
                Subsets { count: base.len(), slots_of, size }.closed(|lines, positions| {
                    let step = self.fish_step(technique, digit, [base, cover], [lines, positions]);
                    step.map_or(CONTINUE, |step| found.add(step))
                })?;
            }
        }
        CONTINUE
    }

    /// The lines are counted among the `base` houses, and the positions among the `cover` houses.
    fn fish_step(
        &self,
        technique: Technique,
        digit: Digit,
        [base, cover]: [&Range<usize>; 2],
        [lines, positions]: [DigitSet; 2],
    ) -> Option<Step> {
        let house = |line: Digit| base.start + usize::from(line) - 1;
        if !lines.iter().all(|line| self.houses.is_full(house(line))) {
            return None;
        }
        let House { kind: along, corner, .. } = self.houses.name(base.start);
        let grid = corner.map(|corner| format!(" of the grid at {corner}")).unwrap_or_default();
        let numbers = |family: &Range<usize>, lines: DigitSet| {
            list(lines.iter().map(|line| self.houses.name(family.start).number + usize::from(line)))
        };
        let across = self.houses.name(cover.start).kind;
        let reason = format!(
            "In {along}s {}{grid}, {} fits only in {across}s {}, so no other {along} has it in those {across}s",
            numbers(base, lines),
            self.spell(digit),
            numbers(cover, positions)
        );
        let others = (DigitSet::up_to(base.len()) & !lines).iter();
        let others = others.flat_map(|line| self.cells_at(house(line), positions));
        let eliminated = self.among(others, DigitSet::single(digit));
        let places = lines.iter().map(|line| (self.houses.name(house(line)), digit)).collect();
        Some(Step { places, ..self.eliminating(technique, reason, eliminated) })
    }
}
