//! Candidate lines: a digit that one house confines to the cells it shares with another.

use super::patterns::DigitView;
use super::{Board, CONTINUE, Flow, FoundSteps, Step, Technique};
use crate::grid::DigitSet;
use crate::model::Segment;
use crate::prose::choice;

impl Board<'_> {
    /// The technique is pointing or claiming.
    pub(super) fn candidate_lines(&self, technique: Technique, found: &mut FoundSteps) -> Flow {
        let mut segments = self.houses.segments().all.iter();
        segments.try_for_each(|segment| self.locked_in(segment, technique, found))?;
        if self.groups.is_empty() {
            return CONTINUE;
        }
        DigitView::of(self).map_or(CONTINUE, |view| view.lines_of_sight(technique, found))
    }

    fn locked_in(&self, segment: &Segment, technique: Technique, found: &mut FoundSteps) -> Flow {
        let (source, target) = match (technique, segment.block) {
            (_, None) => return CONTINUE,
            (Technique::Pointing, Some(block)) => (block, segment.line),
            (_, Some(block)) => (segment.line, block),
        };
        let rest = |house: usize| {
            self.houses.all()[house].iter().copied().filter(|cell| !segment.cells.contains(cell))
        };
        let union = |set: DigitSet, cell: usize| set | self.candidates[cell];
        let inside = segment.cells.iter().copied().fold(DigitSet::EMPTY, union);
        let locked = inside & !rest(source).fold(DigitSet::EMPTY, union);
        if locked.is_empty() || !self.houses.is_full(source) {
            return CONTINUE;
        }
        for digit in (locked & rest(target).fold(DigitSet::EMPTY, union)).iter() {
            let places = self.among(segment.cells.iter().copied(), DigitSet::single(digit));
            let house = self.houses.name(source);
            let crossing = self.houses.name(target);
            let reason = format!(
                "In {house}, {} can only go in {}, so it is nowhere else in {crossing}",
                self.spell(digit),
                choice(places.iter().map(|(cell, _)| cell))
            );
            let eliminated = self.among(rest(target), DigitSet::single(digit));
            let places = vec![(house, digit)];
            found.add(Step { places, ..self.eliminating(technique, reason, eliminated) })?;
        }
        CONTINUE
    }
}
