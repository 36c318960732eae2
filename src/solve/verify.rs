//! Whether a grid is a solution, also where its layers are blank or some of the puzzle was not read.

use crate::Error;
use crate::grid::{Cell, Digit, Grid};
use crate::puzzle::{Puzzle, Violation};
use crate::rules::{Rule, Rules};
use crate::solve::{Outcome, Solver};
use std::collections::HashSet;

/// About a twentieth of a second for each search that narrows down which rule no layers can keep.
const WORK_TO_BLAME: u64 = 500_000;

impl Solver {
    /// Everything that keeps the grid from being a solution, as [`Puzzle::violations`] has it.
    /// Blanks in layers are no fault if some values fill them, which takes a search.
    /// If some of the puzzle was not read, a grid that keeps the typed rules must also be the
    /// stored solution or, with none stored, their only one.
    ///
    /// # Errors
    /// [`Error::InDoubt`] for any other grid that keeps the typed rules, and [`Error::GaveUp`] at
    /// the time limit.
    pub fn verify(&self, puzzle: &Puzzle, grid: &Grid) -> Result<Vec<Violation>, Error> {
        let violations = self.violations_of(puzzle, grid)?;
        if violations.is_empty() {
            self.vouch_for(puzzle, grid)?;
        }
        Ok(violations)
    }

    /// The same for a grid that came with a puzzle of its `own`, whose givens and rules it must keep
    /// too. With no `solution`, the grid is those givens.
    pub(crate) fn verify_board(
        &self,
        puzzle: &Puzzle,
        own: &Puzzle,
        solution: Option<&Grid>,
    ) -> Result<Vec<Violation>, Error> {
        let grid = solution.unwrap_or(own.givens());
        let mut violations = self.violations_of(puzzle, grid)?;
        let has_more = solution.is_some() || !own.rules().variants().is_empty();
        if has_more && own != puzzle {
            for fault in self.violations_of(own, grid)? {
                if !violations.contains(&fault) {
                    violations.push(fault);
                }
            }
        }
        if violations.is_empty() {
            self.vouch_for(if puzzle.unread().is_some() { puzzle } else { own }, grid)?;
        }
        Ok(violations)
    }

    /// The faults by the givens and the typed rules alone.
    pub(super) fn violations_of(
        &self,
        puzzle: &Puzzle,
        grid: &Grid,
    ) -> Result<Vec<Violation>, Error> {
        let mut violations = puzzle.violations(grid);
        let count = violations.len();
        violations
            .retain(|fault| !matches!(fault, Violation::Empty { cell } if cell.layer().is_some()));
        if violations.is_empty() && count > 0 {
            violations.extend(self.until(&self.deadline()).fill_layers(puzzle, grid)?);
        }
        Ok(violations)
    }

    /// For a grid whose only fault so far is that its layers have blanks.
    fn fill_layers(&self, puzzle: &Puzzle, grid: &Grid) -> Result<Option<Violation>, Error> {
        let board = puzzle.with_givens(puzzle.grid_of(grid.digits().to_vec())).ignoring_unread();
        let layout = puzzle.layout();
        let layer_cells = layout.layers().iter().flat_map(|layer| layout.cells_of(layer));
        let given =
            |cell: Cell| Some(Rule::Allowed { cell, digits: vec![grid.value(cell)? as Digit] });
        let given = Vec::from_iter(layer_cells.filter_map(given));
        let held_to = |rules: Rules| {
            let question =
                rules.and(given.clone()).and_then(|rules| board.clone().with_rules(rules));
            question.map_err(|error| Error::Unsupported(error.to_string()))
        };
        match self.solve(&held_to(puzzle.rules().clone())?)? {
            Outcome::Solved(_) => return Ok(None),
            Outcome::Unknown => return Err(Error::timed_out()),
            Outcome::Unsolvable => {}
        }

        let rules = puzzle.rules().variants();
        let hasty = self.clone().work(WORK_TO_BLAME);
        let first_can_hold = |count: usize| {
            let first: HashSet<&Rule> = rules[..count].iter().collect();
            let question = held_to(puzzle.rules().keeping(|rule| first.contains(rule))).ok()?;
            match hasty.solve(&question).ok()? {
                Outcome::Unknown => None,
                outcome => Some(outcome != Outcome::Unsolvable),
            }
        };
        let rule = first_failure(rules.len(), first_can_hold).map(|index| rules[index].clone());
        let has_blank = |layer: &&_| layout.cells_of(layer).any(|cell| grid.get(cell).is_none());
        let layers = layout.layers().iter().filter(has_blank).map(|layer| layer.name()).collect();
        Ok(Some(Violation::NoLayersFit { layers, rule }))
    }
}

/// Of so many rules that cannot all hold, the first that cannot hold with those before it, unless
/// some question on the way has no answer.
fn first_failure(count: usize, first_can_hold: impl Fn(usize) -> Option<bool>) -> Option<usize> {
    let mut holding = 0;
    let mut failing = count;
    while holding + 1 < failing {
        let middle = holding.midpoint(failing);
        if first_can_hold(middle)? {
            holding = middle;
        } else {
            failing = middle;
        }
    }
    failing.checked_sub(1)
}
