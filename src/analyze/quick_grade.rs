//! A grade for a caption, where no grade is better than a long wait.

use super::explain::grade_within;
use crate::{Error, Grade, Puzzle, Solver, Uniqueness};

/// About a second, to learn whether a puzzle is proper.
const WORK_TO_SOLVE: u64 = 10 << 20;
/// Chains are sought up to the first of these sides, and patterns up to the second.
const MAX_SIDES: [usize; 2] = [12, 36];

impl Solver {
    /// The grade that [`Solver::explain`] would give, or `None` if it would take long to tell.
    /// That depends on the puzzle alone, and not on the machine.
    ///
    /// # Errors
    /// If the puzzle proves to have no solution or several, or the time limit is reached.
    pub fn quick_grade(&self, puzzle: &Puzzle) -> Result<Option<Grade>, Error> {
        let (side, deadline) = (puzzle.shape().side(), self.deadline());
        if side > MAX_SIDES[1] {
            return Ok(None);
        }
        let solution = match self.until(&deadline).work(WORK_TO_SOLVE).uniqueness(puzzle)? {
            Uniqueness::Unknown if !deadline.has_passed() => return Ok(None),
            verdict => verdict.into_solution()?,
        };
        let seeks_chains = side <= MAX_SIDES[0] && puzzle.rules().variants().is_empty();
        let limit = if seeks_chains { Grade::Fiendish } else { Grade::Expert };
        let grade = grade_within(limit, puzzle, &solution, &deadline)?;
        Ok(grade.or(seeks_chains.then_some(Grade::Extreme)))
    }
}
