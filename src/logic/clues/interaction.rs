//! Where a clue meets the houses around it: a digit that it cannot do without, and what it rules
//! out however a cell or a house is filled.

use super::{Clue, Digits};
use crate::logic::patterns::Survey;
use crate::logic::step::capitalised;
use crate::logic::{Findings, Flow, GO_ON, Step, Technique};
use crate::prose::choice;
use crate::puzzle::{CellSet, Digit};
use std::collections::HashMap;

/// People do not try more cases than this in their heads.
const MAX_CASES: usize = 4;

/// What one clue makes of each candidate that touches it.
struct Trials<'a> {
    survey: &'a Survey<'a>,
    clue: &'a Clue,
    cells: CellSet,
    domains: Vec<Digits>,
    /// Many candidates take the same from the clue: a digit, from the same cells of it.
    outcomes: HashMap<(Digit, CellSet, Option<usize>), Option<Vec<Digits>>>,
}

impl Survey<'_> {
    /// The technique is the required digit or the clue interaction.
    pub(in crate::logic) fn interactions(
        &self,
        technique: Technique,
        found: &mut Findings,
    ) -> Flow {
        let board = self.board;
        let sums =
            if technique == Technique::ClueInteraction { board.derived_sums() } else { vec![] };
        for clue in board.clues.own.iter().chain(&sums) {
            let (cells, domains) = (CellSet::of(&clue.cells) & self.open(), board.domains(clue));
            let mut trials =
                Trials { survey: self, clue, cells, domains, outcomes: HashMap::new() };
            if technique == Technique::RequiredDigit || clue.derivation.is_some() {
                trials.required_digits(technique, found)?;
            }
            if technique == Technique::ClueInteraction {
                trials.broken_from_within(found)?;
                trials.cases(found)?;
            }
        }
        GO_ON
    }
}

impl Trials<'_> {
    fn required_digits(&mut self, technique: Technique, found: &mut Findings) -> Flow {
        let survey = self.survey;
        for digit in survey.digits() {
            let places = survey.holders(digit) & self.cells;
            if places.is_empty() || self.can_do_without(digit, places) {
                continue;
            }
            let outside = (survey.holders(digit) - self.cells).iter();
            let seeing = outside.filter(|&cell| !(survey.peers.of(cell) & places).is_empty());
            let targets: CellSet =
                seeing.filter(|&cell| self.after(cell, digit).is_none()).collect();
            let Some(first) = targets.iter().next() else { continue };
            let seen = places & survey.peers.of(first);
            let reason = format!(
                "{} needs its {digit} in {}, so it is in no cell that sees {}",
                capitalised(&self.clue.name),
                choice(survey.names(seen)),
                if seen.len() == 1 { "that" } else { "them all" }
            );
            let eliminated = survey.candidates(survey.rivals(seen, digit), digit);
            found.add(
                survey.board.citing(self.clue, Step::eliminating(technique, reason, eliminated)),
            )?;
        }
        GO_ON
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

    fn broken_from_within(&mut self, found: &mut Findings) -> Flow {
        let (board, mut left) = (self.survey.board, self.domains.clone());
        for (index, &cell) in self.clue.cells.iter().enumerate() {
            for digit in board.candidates[cell].iter() {
                if self.after(cell, digit).is_none() {
                    left[index] &= !(1 << (digit - 1));
                }
            }
        }
        self.conclude("Cells that see each other differ".into(), &left)
            .map_or(GO_ON, |step| found.add(step))
    }

    fn cases(&mut self, found: &mut Findings) -> Flow {
        let (survey, board) = (self.survey, self.survey.board);
        for cell in (survey.open() - self.cells).iter() {
            let digits = board.candidates[cell];
            if let Some(left) = self.after_each(digits.iter().map(|digit| (cell, digit)))
                && let opening = format!("{} is {}", board.cell(cell), choice(digits.iter()))
                && let Some(mut step) = self.conclude(opening, &left)
            {
                step.cells.push(board.cell(cell));
                found.add(step)?;
            }
        }
        for house in board.scan_order() {
            for digit in survey.digits() {
                let places = survey.house(house) & survey.holders(digit);
                if let Some(left) = self.after_each(places.iter().map(|cell| (cell, digit)))
                    && let (name, cells) = (board.house_name(house), choice(survey.names(places)))
                    && let Some(step) =
                        self.conclude(format!("In {name}, {digit} is in {cells}"), &left)
                {
                    found.add(Step { places: vec![(board.houses.name(house), digit)], ..step })?;
                }
            }
        }
        GO_ON
    }

    fn conclude(&self, opening: String, left: &[Digits]) -> Option<Step> {
        let (board, clue) = (self.survey.board, self.clue);
        let eliminated = Some(board.removed(clue, left)).filter(|removed| !removed.is_empty())?;
        let reason = format!("{opening}, so {} {}", clue.name, board.leaves(clue, left));
        Some(board.citing(clue, Step::eliminating(Technique::ClueInteraction, reason, eliminated)))
    }

    /// What the clue leaves if one of these candidates is true, where that is less than it had.
    fn after_each(
        &mut self,
        cases: impl Iterator<Item = (usize, Digit)> + Clone,
    ) -> Option<Vec<Digits>> {
        let touches = |(cell, digit): (usize, Digit)| {
            let rivals = self.survey.peers.of(cell) & self.survey.holders(digit);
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
    fn after(&mut self, cell: usize, digit: Digit) -> Option<&Vec<Digits>> {
        let (peers, clue, bit) = (self.survey.peers, self.clue, 1 << (digit - 1));
        let seen = peers.of(cell) & self.cells & self.survey.holders(digit);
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
