//! Single position and single candidate.

use super::presolve::Occurrences;
use super::{Board, Step, Technique};

impl Board<'_> {
    pub(super) fn single_position(&mut self) -> Option<Step> {
        self.scan_order().find_map(|index| {
            if !self.is_dirty[index] {
                return None;
            }
            let cells = &self.houses.all()[index];
            let unique = Occurrences::of(cells.iter().map(|&cell| self.candidates[cell])).unique();
            self.is_dirty[index] = !unique.is_empty();
            let &(cell, digit) = self.among(cells.iter().copied(), unique).first()?;
            let house = self.houses.name(index);
            let text = format!("{cell} is {digit}, the only place left for {digit} in {house}.");
            let (placed, places) = (vec![(cell, digit)], vec![(house, digit)]);
            Some(Step { placed, places, ..Step::new(Technique::SinglePosition, text) })
        })
    }

    pub(super) fn single_candidate(&self) -> Option<Step> {
        let mut cells = self.candidates.iter().enumerate();
        let (cell, digit) =
            cells.find_map(|(index, set)| set.only().map(|digit| (self.cell(index), digit)))?;
        let text = format!("{cell} is {digit}, the only digit left for that cell.");
        Some(Step {
            placed: vec![(cell, digit)],
            cells: vec![cell],
            ..Step::new(Technique::SingleCandidate, text)
        })
    }
}
