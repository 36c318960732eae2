//! Where a clue meets the houses around it: a digit that it cannot do without, and what it rules
//! out however a cell or a house is filled.

use super::{CompiledClue, DigitWord};
use crate::grid::Digit;
use crate::model::CellSet;
use crate::prose::choice;
use crate::techniques::{
    CONTINUE, Flow, FoundSteps, Step, Technique, patterns::DigitView, step::capitalised,
};
use std::collections::HashMap;

/// People do not try more cases than this in their heads.
const MAX_CASES: usize = 4;

/// What one clue makes of each candidate that touches it.
struct ClueProbe<'a> {
    view: &'a DigitView<'a>,
    clue: &'a CompiledClue,
    cells: CellSet,
    domains: Vec<DigitWord>,
    /// Many candidates take the same from the clue: a digit, from the same cells of it.
    outcomes: HashMap<(Digit, CellSet, Option<usize>), Option<Vec<DigitWord>>>,
}

impl DigitView<'_> {
    /// The technique is the required digit or the clue interaction.
    pub(in crate::techniques) fn interactions(
        &self,
        technique: Technique,
        found: &mut FoundSteps,
    ) -> Flow {
        let board = self.board;
        let sums =
            if technique == Technique::ClueInteraction { board.derived_sums() } else { vec![] };
        for clue in
            board.clues.own.iter().chain(&sums).filter(|clue| board.are_in_grid(&clue.cells))
        {
            let cells = CellSet::of(&clue.cells) & self.open();
            let domains = board.domains(clue);
            let mut probe =
                ClueProbe { view: self, clue, cells, domains, outcomes: HashMap::new() };
            if technique == Technique::RequiredDigit || clue.derivation.is_some() {
                probe.required_digits(technique, found)?;
            }
            if technique == Technique::ClueInteraction {
                probe.broken_from_within(found)?;
                probe.cases(found)?;
            }
        }
        CONTINUE
    }
}

impl ClueProbe<'_> {
    fn required_digits(&mut self, technique: Technique, found: &mut FoundSteps) -> Flow {
        let view = self.view;
        for digit in view.digits() {
            let places = view.holders(digit) & self.cells;
            if places.is_empty() || self.can_do_without(digit, places) {
                continue;
            }
            let outside = (view.holders(digit) - self.cells).iter();
            let seeing = outside.filter(|&cell| !(view.peers.of(cell) & places).is_empty());
            let targets: CellSet =
                seeing.filter(|&cell| self.after(cell, digit).is_none()).collect();
            let Some(first) = targets.iter().next() else { continue };
            let seen = places & view.peers.of(first);
            let reason = format!(
                "{} needs its {} in {}, so it is in no cell that sees {}",
                capitalised(&self.clue.name),
                view.board.spell(digit),
                choice(view.names(seen)),
                if seen.len() == 1 { "that" } else { "them all" }
            );
            let eliminated = view.candidates(view.rivals(seen, digit), digit);
            let step = view.board.eliminating(technique, reason, eliminated);
            found.add(view.board.citing(self.clue, step))?;
        }
        CONTINUE
    }

    /// If so, no one cell outside can take too much from it, and they need not each be tried.
    fn can_do_without(&self, digit: Digit, places: CellSet) -> bool {
        let mut domains = self.domains.clone();
        for (digits, &cell) in domains.iter_mut().zip(&self.clue.cells) {
            if places.contains(cell) {
                *digits &= !(1 << (digit - 1));
            }
        }
        !domains.contains(&0) && self.clue.narrow(&mut domains)
    }

    fn broken_from_within(&mut self, found: &mut FoundSteps) -> Flow {
        let board = self.view.board;
        let mut left = self.domains.clone();
        for (index, &cell) in self.clue.cells.iter().enumerate() {
            for digit in board.candidates[cell].iter() {
                if self.after(cell, digit).is_none() {
                    left[index] &= !(1 << (digit - 1));
                }
            }
        }
        self.conclude("Cells that see each other differ".into(), &left)
            .map_or(CONTINUE, |step| found.add(step))
    }

    fn cases(&mut self, found: &mut FoundSteps) -> Flow {
        let view = self.view;
        let board = view.board;
        for cell in (view.open() - self.cells).iter() {
            let digits = board.candidates[cell];
            let Some(left) = self.after_each(digits.iter().map(|digit| (cell, digit))) else {
                continue;
            };
            let opening = format!("{} is {}", board.cell(cell), choice(board.spell_all(digits)));
            if let Some(mut step) = self.conclude(opening, &left) {
                step.cells.push(board.cell(cell));
                found.add(step)?;
            }
        }
        for house in board.scan_order() {
            for digit in view.digits() {
                let places = view.places(house, digit);
                let Some(left) = self.after_each(places.iter().map(|cell| (cell, digit))) else {
                    continue;
                };
                let name = board.house_name(house);
                let cells = choice(view.names(places));
                let opening = format!("In {name}, {} is in {cells}", board.spell(digit));
                if let Some(step) = self.conclude(opening, &left) {
                    found.add(Step { places: vec![(board.houses.name(house), digit)], ..step })?;
                }
            }
        }
        CONTINUE
    }

    fn conclude(&self, opening: String, left: &[DigitWord]) -> Option<Step> {
        let board = self.view.board;
        let clue = self.clue;
        let eliminated = Some(board.removed(clue, left)).filter(|removed| !removed.is_empty())?;
        let reason = format!("{opening}, so {} {}", clue.name, board.leaves(clue, left));
        Some(board.citing(clue, board.eliminating(Technique::ClueInteraction, reason, eliminated)))
    }

    /// What the clue leaves if one of these candidates is true, where that is less than it had.
    fn after_each(
        &mut self,
        cases: impl Iterator<Item = (usize, Digit)> + Clone,
    ) -> Option<Vec<DigitWord>> {
        let touches = |(cell, digit): (usize, Digit)| {
            let rivals = self.view.peers.of(cell) & self.view.holders(digit);
            self.cells.contains(cell) || !(rivals & self.cells).is_empty()
        };
        if !cases.clone().all(touches) || !(2..=MAX_CASES).contains(&cases.clone().count()) {
            return None;
        }
        let mut left = vec![0; self.domains.len()];
        for (cell, digit) in cases {
            for (left, digits) in left.iter_mut().zip(self.after(cell, digit).into_iter().flatten())
            {
                *left |= digits;
            }
        }
        (left != self.domains && !left.contains(&0)).then_some(left)
    }

    /// What the clue leaves if the candidate is true, unless that breaks it.
    fn after(&mut self, cell: usize, digit: Digit) -> Option<&Vec<DigitWord>> {
        let clue = self.clue;
        let bit = 1 << (digit - 1);
        let seen = self.view.peers.of(cell) & self.cells & self.view.holders(digit);
        let inside = self.cells.contains(cell).then_some(cell);
        let outcome = self.outcomes.entry((digit, seen, inside)).or_insert_with(|| {
            let assumed =
                clue.cells.iter().zip(&self.domains).map(|(&other, &digits)| match other {
                    _ if other == cell => bit,
                    _ if seen.contains(other) => digits & !bit,
                    _ => digits,
                });
            let mut domains = Vec::from_iter(assumed);
            clue.narrow(&mut domains).then_some(domains)
        });
        outcome.as_ref()
    }
}
