//! Candidate lines: a digit that one house confines to the cells it shares with another.

use super::{Board, Step, Technique};
use crate::prose::choice;
use crate::puzzle::{DigitSet, Segment};

impl Board<'_> {
    pub(super) fn candidate_lines(&self) -> Option<Step> {
        [Technique::Pointing, Technique::Claiming].into_iter().find_map(|technique| {
            self.rules.segments().all.iter().find_map(|segment| self.locked_in(segment, technique))
        })
    }

    fn locked_in(&self, segment: &Segment, technique: Technique) -> Option<Step> {
        let (source, target) = match technique {
            Technique::Pointing => (segment.block?, segment.line),
            _ => (segment.line, segment.block?),
        };
        let rest = |house: usize| {
            self.rules.houses()[house].iter().copied().filter(|cell| !segment.cells.contains(cell))
        };
        let union = |set: DigitSet, cell: usize| set | self.candidates[cell];
        let inside = segment.cells.iter().copied().fold(DigitSet::EMPTY, union);
        let locked = inside & !rest(source).fold(DigitSet::EMPTY, union);
        let digit = (locked & rest(target).fold(DigitSet::EMPTY, union)).iter().next()?;

        let places = self.among(segment.cells.iter().copied(), DigitSet::single(digit));
        let (house, crossing) = (self.rules.house(source), self.rules.house(target));
        let reason = format!(
            "In {house}, {digit} can only go in {}, so it is nowhere else in {crossing}",
            choice(places.iter().map(|(cell, _)| cell))
        );
        let eliminated = self.among(rest(target), DigitSet::single(digit));
        Some(Step {
            places: vec![(house, digit)],
            ..Step::eliminating(technique, reason, eliminated)
        })
    }
}
