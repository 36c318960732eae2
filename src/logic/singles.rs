//! Single position and single candidate.

use super::presolve::Occurrences;
use super::{Board, Findings, Flow, GO_ON, Step, Technique};

impl Board<'_> {
    pub(super) fn single_positions(&mut self, found: &mut Findings) -> Flow {
        for index in self.scan_order() {
            if !self.is_dirty[index] {
                continue;
            }
            let cells = &self.houses.all()[index];
            let unique = Occurrences::of(cells.iter().map(|&cell| self.candidates[cell])).unique();
            self.is_dirty[index] = !unique.is_empty();
            for (cell, digit) in self.among(cells.iter().copied(), unique) {
                let (house, name) = (self.houses.name(index), self.house_name(index));
                let text = format!("{cell} is {digit}, the only place left for {digit} in {name}.");
                let (placed, places) = (vec![(cell, digit)], vec![(house, digit)]);
                found.add(Step { placed, places, ..Step::new(Technique::SinglePosition, text) })?;
            }
        }
        GO_ON
    }

    pub(super) fn single_candidates(&self, found: &mut Findings) -> Flow {
        for (index, digits) in self.candidates.iter().enumerate() {
            if let Some(digit) = digits.only() {
                let cell = self.cell(index);
                let text = format!("{cell} is {digit}, the only digit left for that cell.");
                let (placed, cells) = (vec![(cell, digit)], vec![cell]);
                found.add(Step { placed, cells, ..Step::new(Technique::SingleCandidate, text) })?;
            }
        }
        GO_ON
    }
}
