//! Naked tuples, hidden tuples and fish. They are one idea seen three ways: when k things must
//! each take one of the same k slots, nothing else can have those slots.

use super::{Board, Findings, Flow, GO_ON, Step, Technique, closed_subsets};
use crate::prose::list;
use crate::puzzle::{Bits, Digit, DigitSet};

/// Above this side, looking for every size of tuple takes too long.
const MAX_SIDE_FOR_ALL_TUPLES: usize = 16;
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
                return GO_ON;
            }
            visit(things.iter().map(|&thing| thing as Digit + 1).collect(), slots)
        })
    }
}

impl Board<'_> {
    pub(super) fn naked_tuples(&self, size: usize, found: &mut Findings) -> Flow {
        self.houses_for_tuples(size).try_for_each(|house| self.naked_tuples_in(house, size, found))
    }

    pub(super) fn hidden_tuples(&self, size: usize, found: &mut Findings) -> Flow {
        self.houses_for_tuples(size).try_for_each(|house| self.hidden_tuples_in(house, size, found))
    }

    /// Every house, or none if tuples of this size are not worth looking for.
    fn houses_for_tuples(&self, size: usize) -> impl Iterator<Item = usize> {
        // A tuple of more than half the open cells has a smaller one of the other kind beside it.
        let side = self.houses.side();
        let largest =
            if side > MAX_SIDE_FOR_ALL_TUPLES { MAX_TUPLE_IN_LARGE_GRIDS } else { side / 2 };
        self.scan_order().take_while(move |_| size <= largest)
    }

    fn naked_tuples_in(&self, house: usize, size: usize, found: &mut Findings) -> Flow {
        let (members, count) = (&self.houses.all()[house], self.houses.side());
        let slots_of = |position: usize| self.candidates[members[position]];
        Subsets { count, slots_of, size }.closed(|positions, digits| {
            let cells = Vec::from_iter(self.cells_at(house, positions).map(|cell| self.cell(cell)));
            let reason = format!(
                "{} hold {} between them, so no other cell of {} can",
                list(&cells),
                list(digits.iter()),
                self.house_name(house)
            );
            let others = self.cells_at(house, DigitSet::up_to(count) & !positions);
            let step =
                Step::eliminating(Technique::NakedTuple(size), reason, self.among(others, digits));
            found.add(Step { cells, ..step })
        })
    }

    fn hidden_tuples_in(&self, index: usize, size: usize, found: &mut Findings) -> Flow {
        let (places, count) = (self.places_in(index), self.houses.side());
        let slots_of = |digit: usize| places[digit];
        Subsets { count, slots_of, size }.closed(|digits, positions| {
            let (cells, house) = (self.cells_at(index, positions), self.houses.name(index));
            let reason = format!(
                "In {}, {} fit only in {}, so those cells hold nothing else",
                self.house_name(index),
                list(digits.iter()),
                list(cells.clone().map(|cell| self.cell(cell)))
            );
            let step =
                Step::eliminating(Technique::HiddenTuple(size), reason, self.among(cells, !digits));
            found.add(Step { places: digits.iter().map(|digit| (house, digit)).collect(), ..step })
        })
    }

    /// Fish of this many lines, under their name.
    pub(super) fn fish(&self, size: usize, technique: Technique, found: &mut Findings) -> Flow {
        let side = self.houses.side();
        for (digit, first) in (1..=side as Digit).flat_map(|digit| [(digit, 0), (digit, side)]) {
            let slots_of = |line: usize| self.places_in(first + line)[usize::from(digit) - 1];
            Subsets { count: side, slots_of, size }.closed(|lines, positions| {
                found.add(self.fish_step(technique, first, digit, [lines, positions]))
            })?;
        }
        GO_ON
    }

    /// The lines are counted from house `first`, which is the first row or the first column.
    fn fish_step(
        &self,
        technique: Technique,
        first: usize,
        digit: Digit,
        [lines, positions]: [DigitSet; 2],
    ) -> Step {
        let side = self.houses.side();
        let (along, across) = (self.houses.name(first).kind, self.houses.name(side - first).kind);
        let reason = format!(
            "In {along}s {}, {digit} fits only in {across}s {}, so no other {along} has it in those {across}s",
            list(lines.iter()),
            list(positions.iter())
        );
        let house = |line: Digit| first + usize::from(line) - 1;
        let others = (DigitSet::up_to(side) & !lines).iter();
        let others = others.flat_map(|line| self.cells_at(house(line), positions));
        let eliminated = self.among(others, DigitSet::single(digit));
        let places = lines.iter().map(|line| (self.houses.name(house(line)), digit)).collect();
        Step { places, ..Step::eliminating(technique, reason, eliminated) }
    }
}
