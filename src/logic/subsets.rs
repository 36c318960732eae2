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
    pub(super) fn tuple(&self) -> Option<Step> {
        // A tuple of more than half the open cells has a smaller one of the other kind beside it.
        let side = self.rules.shape().side();
        let largest =
            if side > MAX_SIDE_FOR_ALL_TUPLES { MAX_TUPLE_IN_LARGE_GRIDS } else { side / 2 };
        let places: Vec<_> =
            (0..self.rules.houses().len()).map(|house| self.places_in(house)).collect();
        (2..=largest).find_map(|size| {
            let naked = self.scan_order().find_map(|house| self.naked_tuple(house, size));
            naked.or_else(|| {
                self.scan_order().find_map(|house| self.hidden_tuple(house, &places[house], size))
            })
        })
    }

    /// For each digit, the positions in the house, counted from 1, where it can go.
    fn places_in(&self, house: usize) -> Vec<DigitSet> {
        let mut places = vec![DigitSet::EMPTY; self.rules.shape().side()];
        for (position, &cell) in (1..).zip(&self.rules.houses()[house]) {
            for digit in self.candidates[cell].iter() {
                places[usize::from(digit) - 1] |= DigitSet::single(position);
            }
        }
        places
    }

    fn naked_tuple(&self, house: usize, size: usize) -> Option<Step> {
        let members = &self.rules.houses()[house];
        let sets: Vec<DigitSet> = members.iter().map(|&cell| self.candidates[cell]).collect();
        let (chosen, digits) = closed_subset(&sets, size)?;
        let cells: Vec<_> = chosen.iter().map(|&position| self.cell(members[position])).collect();
        let others = (0..members.len()).filter(|position| !chosen.contains(position));
        let reason = format!(
            "{} hold {} between them, so no other cell of {} can",
            list(&cells),
            list(digits.iter()),
            self.rules.house(house)
        );
        let eliminated = self.among(others.map(|position| members[position]), digits);
        Some(Step { cells, ..Step::eliminating(Technique::NakedTuple(size), reason, eliminated) })
    }

    fn hidden_tuple(&self, index: usize, places: &[DigitSet], size: usize) -> Option<Step> {
        let (chosen, positions) = closed_subset(places, size)?;
        let digits: DigitSet = chosen.iter().map(|&digit| digit as Digit + 1).collect();
        let cells =
            positions.iter().map(|position| self.rules.houses()[index][usize::from(position) - 1]);
        let house = self.rules.house(index);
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

    pub(super) fn fish(&self) -> Option<Step> {
        let side = self.rules.shape().side();
        let places: Vec<_> = (0..2 * side).map(|line| self.places_in(line)).collect();
        let sizes = [(2, Technique::XWing), (3, Technique::Swordfish), (4, Technique::Jellyfish)];
        sizes.into_iter().find_map(|kind| {
            let mut views = (0..side).flat_map(|digit| [(digit, 0), (digit, side)]);
            views.find_map(|(digit, first)| {
                let sets: Vec<DigitSet> =
                    places[first..first + side].iter().map(|line| line[digit]).collect();
                self.fish_in(&sets, first, digit as Digit + 1, kind)
            })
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
            (self.rules.house(first).kind, self.rules.house(sets.len() - first).kind);
        let reason = format!(
            "In {along}s {}, {digit} fits only in {across}s {}, so no other {along} has it in those {across}s",
            list(chosen.iter().map(|line| line + 1)),
            list(positions.iter())
        );
        let crossings = |line: usize| {
            positions
                .iter()
                .map(move |position| self.rules.houses()[first + line][usize::from(position) - 1])
        };
        let others = (0..sets.len()).filter(|line| !chosen.contains(line)).flat_map(crossings);
        let eliminated = self.among(others, DigitSet::single(digit));
        let places = chosen.iter().map(|line| (self.rules.house(first + line), digit)).collect();
        Some(Step { places, ..Step::eliminating(technique, reason, eliminated) })
    }
}
