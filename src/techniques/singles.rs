//! Single position and single candidate.

use super::naming::noun;
use super::{Board, CONTINUE, Flow, FoundSteps, Step, Technique};
use crate::model::Occurrences;

impl Board<'_> {
    pub(super) fn single_positions(&mut self, found: &mut FoundSteps) -> Flow {
        for index in self.full_houses() {
            if !self.is_dirty[index] {
                continue;
            }
            let cells = &self.houses.all()[index];
            let unique = Occurrences::of(cells.iter().map(|&cell| self.candidates[cell])).unique();
            self.is_dirty[index] = !unique.is_empty();
            for (cell, digit) in self.among(cells.iter().copied(), unique) {
                let name = self.house_name(index);
                let symbol = self.spell(digit);
                let text =
                    format!("{cell} is {symbol}, the only place left for {symbol} in {name}.");
                let placed = vec![(cell, digit)];
                let places = vec![(self.houses.name(index), digit)];
                found.add(Step { placed, places, ..Step::new(Technique::SinglePosition, text) })?;
            }
        }
        CONTINUE
    }

    pub(super) fn single_candidates(&self, found: &mut FoundSteps) -> Flow {
        for (index, digits) in self.candidates.iter().enumerate() {
            if let Some(digit) = digits.only() {
                let cell = self.cell(index);
                let symbol = self.spell_in(cell, digit);
                let text =
                    format!("{cell} is {symbol}, the only {} left for that cell.", noun(cell));
                let placed = vec![(cell, digit)];
                let cells = vec![cell];
                found.add(Step { placed, cells, ..Step::new(Technique::SingleCandidate, text) })?;
            }
        }
        CONTINUE
    }
}
