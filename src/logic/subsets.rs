//! Naked tuples, hidden tuples and fish. They are one idea seen three ways: when k things must
//! each take one of the same k slots, nothing else can have those slots.

use super::{Board, Step, Technique};
use crate::prose::list;
use crate::puzzle::{Digit, DigitSet};

/// Above this side, looking for every size of tuple takes too long.
const MAX_SIDE_FOR_ALL_TUPLES: usize = 16;
const MAX_TUPLE_IN_LARGE_GRIDS: usize = 4;

/// Finds `size` of the sets whose union has `size` members, and meets one of the other sets.
/// It returns their indices, and the union.
fn closed_subset(sets: &[DigitSet], size: usize) -> Option<(Vec<usize>, DigitSet)> {
    fn extend(
        sets: &[DigitSet],
        options: &[usize],
        size: usize,
        chosen: &mut Vec<usize>,
        union: DigitSet,
    ) -> Option<DigitSet> {
        if chosen.len() == size {
            let is_useful = |(index, &set): (usize, &DigitSet)| {
                !(set & union).is_empty() && !chosen.contains(&index)
            };
            return sets.iter().enumerate().any(is_useful).then_some(union);
        }
        options.iter().enumerate().find_map(|(position, &index)| {
            let union = Some(union | sets[index]).filter(|union| union.len() <= size)?;
            chosen.push(index);
            extend(sets, &options[position + 1..], size, chosen, union).or_else(|| {
                chosen.pop();
                None
            })
        })
    }
    let options: Vec<usize> =
        (0..sets.len()).filter(|&index| (1..=size).contains(&sets[index].len())).collect();
    let mut chosen = Vec::new();
    extend(sets, &options, size, &mut chosen, DigitSet::EMPTY).map(|union| (chosen, union))
}

impl Board<'_> {
    pub(super) fn naked_tuple(&self, size: usize) -> Option<Step> {
        self.houses_for_tuples(size).find_map(|house| self.naked_tuple_in(house, size))
    }

    pub(super) fn hidden_tuple(&self, size: usize) -> Option<Step> {
        self.houses_for_tuples(size).find_map(|house| self.hidden_tuple_in(house, size))
    }

    /// Every house, or none if tuples of this size are not worth looking for.
    fn houses_for_tuples(&self, size: usize) -> impl Iterator<Item = usize> {
        // A tuple of more than half the open cells has a smaller one of the other kind beside it.
        let side = self.houses.side();
        let largest =
            if side > MAX_SIDE_FOR_ALL_TUPLES { MAX_TUPLE_IN_LARGE_GRIDS } else { side / 2 };
        self.scan_order().take_while(move |_| size <= largest)
    }

    fn naked_tuple_in(&self, house: usize, size: usize) -> Option<Step> {
        let members = &self.houses.all()[house];
        let sets: Vec<DigitSet> = members.iter().map(|&cell| self.candidates[cell]).collect();
        let (chosen, digits) = closed_subset(&sets, size)?;
        let cells: Vec<_> = chosen.iter().map(|&position| self.cell(members[position])).collect();
        let others = (0..members.len()).filter(|position| !chosen.contains(position));
        let reason = format!(
            "{} hold {} between them, so no other cell of {} can",
            list(&cells),
            list(digits.iter()),
            self.houses.name(house)
        );
        let eliminated = self.among(others.map(|position| members[position]), digits);
        Some(Step { cells, ..Step::eliminating(Technique::NakedTuple(size), reason, eliminated) })
    }

    fn hidden_tuple_in(&self, index: usize, size: usize) -> Option<Step> {
        let (chosen, positions) = closed_subset(self.places_in(index), size)?;
        let digits: DigitSet = chosen.iter().map(|&digit| digit as Digit + 1).collect();
        let cells =
            positions.iter().map(|position| self.houses.all()[index][usize::from(position) - 1]);
        let house = self.houses.name(index);
        let reason = format!(
            "In {house}, {} fit only in {}, so those cells hold nothing else",
            list(digits.iter()),
            list(cells.clone().map(|cell| self.cell(cell)))
        );
        let places = digits.iter().map(|digit| (house, digit)).collect();
        Some(Step {
            places,
            ..Step::eliminating(Technique::HiddenTuple(size), reason, self.among(cells, !digits))
        })
    }

    /// A fish of this many lines, under its name.
    pub(super) fn fish(&self, size: usize, technique: Technique) -> Option<Step> {
        let side = self.houses.side();
        let mut views = (0..side).flat_map(|digit| [(digit, 0), (digit, side)]);
        views.find_map(|(digit, first)| {
            let sets: Vec<DigitSet> =
                (first..first + side).map(|line| self.places_in(line)[digit]).collect();
            self.fish_in(&sets, first, digit as Digit + 1, (size, technique))
        })
    }

    /// `sets` has the digit's places in each of the parallel lines from house `first` on.
    fn fish_in(
        &self,
        sets: &[DigitSet],
        first: usize,
        digit: Digit,
        (size, technique): (usize, Technique),
    ) -> Option<Step> {
        let (chosen, positions) = closed_subset(sets, size)?;
        let (along, across) =
            (self.houses.name(first).kind, self.houses.name(sets.len() - first).kind);
        let reason = format!(
            "In {along}s {}, {digit} fits only in {across}s {}, so no other {along} has it in those {across}s",
            list(chosen.iter().map(|line| line + 1)),
            list(positions.iter())
        );
        let crossings = |line: usize| {
            positions
                .iter()
                .map(move |position| self.houses.all()[first + line][usize::from(position) - 1])
        };
        let others = (0..sets.len()).filter(|line| !chosen.contains(line)).flat_map(crossings);
        let eliminated = self.among(others, DigitSet::single(digit));
        let places = chosen.iter().map(|line| (self.houses.name(first + line), digit)).collect();
        Some(Step { places, ..Step::eliminating(technique, reason, eliminated) })
    }
}
