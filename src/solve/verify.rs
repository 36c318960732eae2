//! Whether a grid is a solution, also where some of the puzzle was not read.

use crate::Error;
use crate::grid::Grid;
use crate::puzzle::{Puzzle, Violation};
use crate::solve::Solver;

impl Solver {
    /// Everything that keeps the grid from being a solution, as [`Puzzle::violations`] has it.
    /// If some of the puzzle was not read, only its stored solution passes or, with none stored,
    /// the only solution of its typed rules.
    ///
    /// # Errors
    /// [`Error::InDoubt`] for any other grid that keeps the typed rules.
    pub fn verify(&self, puzzle: &Puzzle, grid: &Grid) -> Result<Vec<Violation>, Error> {
        let violations = violations_of(puzzle, grid);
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
        let mut violations = violations_of(puzzle, grid);
        let has_more = solution.is_some() || !own.rules().variants().is_empty();
        if has_more && !is_stored_solution(own, grid) {
            for conflict in own.conflicts(grid) {
                if !violations.contains(&conflict) {
                    violations.push(conflict);
                }
            }
        }
        if violations.is_empty() {
            self.vouch_for(if puzzle.unread().is_some() { puzzle } else { own }, grid)?;
        }
        Ok(violations)
    }
}

/// The setter's own solution has none: what was not read may change what a typed rule means.
fn violations_of(puzzle: &Puzzle, grid: &Grid) -> Vec<Violation> {
    if is_stored_solution(puzzle, grid) { Vec::new() } else { puzzle.violations(grid) }
}

/// A stored solution that changes a given is that of an earlier version of the puzzle.
fn is_stored_solution(puzzle: &Puzzle, grid: &Grid) -> bool {
    let stored = puzzle.doubt().and_then(|unread| unread.solution.as_ref());
    stored.is_some_and(|stored| stored.is_full() && stored.digits() == grid.digits())
        && puzzle.givens().filled().all(|(cell, digit)| grid.get(cell) == Some(digit))
}
