//! Candidate lines: a digit that one house confines to the cells it shares with another.

use super::{Board, Step, Technique};
use crate::prose::choice;
use crate::puzzle::{DigitSet, Segment};

impl Board<'_> {
    /// The technique is pointing or claiming.
    pub(super) fn candidate_line(&self, technique: Technique) -> Option<Step> {
        self.houses.segments().all.iter().find_map(|segment| self.locked_in(segment, technique))
    }

    fn locked_in(&self, segment: &Segment, technique: Technique) -> Option<Step> {
        let (source, target) = match technique {
            Technique::Pointing => (segment.block?, segment.line),
            _ => (segment.line, segment.block?),
        };
        let rest = |house: usize| {
            self.houses.all()[house].iter().copied().filter(|cell| !segment.cells.contains(cell))
        };
        let union = |set: DigitSet, cell: usize| set | self.candidates[cell];
        let inside = segment.cells.iter().copied().fold(DigitSet::EMPTY, union);
        let locked = inside & !rest(source).fold(DigitSet::EMPTY, union);
        let digit = (locked & rest(target).fold(DigitSet::EMPTY, union)).iter().next()?;

        let places = self.among(segment.cells.iter().copied(), DigitSet::single(digit));
        let (house, crossing) = (self.houses.name(source), self.houses.name(target));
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
