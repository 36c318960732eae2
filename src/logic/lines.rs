//! Candidate lines: a digit that one house confines to the cells it shares with another.

use super::patterns::Survey;
use super::{Board, Findings, Flow, GO_ON, Step, Technique};
use crate::prose::choice;
use crate::puzzle::{DigitSet, Segment};

impl Board<'_> {
    /// The technique is pointing or claiming.
    pub(super) fn candidate_lines(&self, technique: Technique, found: &mut Findings) -> Flow {
        let mut segments = self.houses.segments().all.iter();
        segments.try_for_each(|segment| self.locked_in(segment, technique, found))?;
        match (!self.groups.is_empty()).then(|| Survey::of(self)).flatten() {
            Some(survey) => survey.lines_of_sight(technique, found),
            None => GO_ON,
        }
    }

    fn locked_in(&self, segment: &Segment, technique: Technique, found: &mut Findings) -> Flow {
        let (source, target) = match (technique, segment.block) {
            (_, None) => return GO_ON,
            (Technique::Pointing, Some(block)) => (block, segment.line),
            (_, Some(block)) => (segment.line, block),
        };
        let rest = |house: usize| {
            self.houses.all()[house].iter().copied().filter(|cell| !segment.cells.contains(cell))
        };
        let union = |set: DigitSet, cell: usize| set | self.candidates[cell];
        let inside = segment.cells.iter().copied().fold(DigitSet::EMPTY, union);
        let locked = inside & !rest(source).fold(DigitSet::EMPTY, union);
        if locked.is_empty() {
            return GO_ON;
        }
        for digit in (locked & rest(target).fold(DigitSet::EMPTY, union)).iter() {
            let places = self.among(segment.cells.iter().copied(), DigitSet::single(digit));
            let (house, crossing) = (self.houses.name(source), self.houses.name(target));
            let reason = format!(
                "In {house}, {digit} can only go in {}, so it is nowhere else in {crossing}",
                choice(places.iter().map(|(cell, _)| cell))
            );
            let eliminated = self.among(rest(target), DigitSet::single(digit));
            let places = vec![(house, digit)];
            found.add(Step { places, ..Step::eliminating(technique, reason, eliminated) })?;
        }
        GO_ON
    }
}
