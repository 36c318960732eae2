//! Grades that are found without a full explanation, for captions and for the generator.

use super::explanation::board_of;
use crate::Error;
use crate::deadline::Deadline;
use crate::grid::{DigitSet, Grid};
use crate::model::Candidate;
use crate::puzzle::Puzzle;
use crate::solve::{Solver, Uniqueness};
use crate::techniques::{ChainFinder, Grade, Technique};

/// About a second, to learn whether a puzzle is proper.
const WORK_TO_SOLVE: u64 = 10 << 20;
/// In larger grids, the search takes too long for a caption.
const MAX_SIDE_FOR_CHAINS: usize = 12;
const MAX_SIDE_FOR_PATTERNS: usize = 36;

impl Solver {
    /// The grade that [`Solver::explain`] would give, or `None` if it would take long to tell.
    /// That depends on the puzzle alone, and not on the machine.
    ///
    /// # Errors
    /// If the puzzle proves to have no solution or several, or the time limit is reached.
    pub fn quick_grade(&self, puzzle: &Puzzle) -> Result<Option<Grade>, Error> {
        let side = puzzle.shape().side();
        let deadline = self.deadline();
        if side > MAX_SIDE_FOR_PATTERNS {
            return Ok(None);
        }
        let solution = match self.until(&deadline).work(WORK_TO_SOLVE).uniqueness(puzzle)? {
            Uniqueness::Unknown if !deadline.has_passed() => return Ok(None),
            verdict => verdict.into_solution()?,
        };
        let seeks_chains = side <= MAX_SIDE_FOR_CHAINS && puzzle.rules().variants().is_empty();
        let limit = if seeks_chains { Grade::Fiendish } else { Grade::Expert };
        let grade = grade_within(limit, puzzle, &solution, &deadline)?;
        Ok(grade.or(seeks_chains.then_some(Grade::Extreme)))
    }
}

/// The puzzle's grade, if steps up to a limit, with no case split, lead to this solution.
/// It never reaches a refutation, so it is the cheap way to ask whether a puzzle, variant or not,
/// can be explained without one.
pub(crate) fn grade_within(
    limit: Grade,
    puzzle: &Puzzle,
    solution: &Grid,
    deadline: &Deadline,
) -> Result<Option<Grade>, Error> {
    let mut board = board_of(puzzle, deadline)?;
    let mut grade = Grade::Easy;
    while board.has_blanks() {
        let step = match board.easiest_step(Grade::Easy..=limit) {
            // Chains come after the last named technique, whatever their own grade.
            None if limit >= Technique::Aic.grade() => {
                let sums = board.derived_sums();
                ChainFinder::new(&board, &sums, solution, deadline).plain().next().transpose()?
            }
            step => step,
        };
        deadline.check()?;
        let Some(step) = step.filter(|step| step.technique.grade() <= limit) else {
            return Ok(None);
        };
        grade = grade.max(step.technique.grade());
        board.apply(&step);
    }
    Ok(Some(grade))
}

/// Whether easy steps, and chains short of extreme, solve the puzzle. Such a puzzle is hardly
/// ever graded extreme, and this is far quicker to learn than its grade.
pub(crate) fn yields_to_short_chains(
    puzzle: &Puzzle,
    solution: &Grid,
    deadline: &Deadline,
) -> bool {
    let Ok(mut board) = board_of(puzzle, deadline) else { return false };
    while !board.grid.is_full() && !deadline.has_passed() {
        if let Some(step) = board.easiest_step(Grade::Easy..=Grade::Medium) {
            board.apply(&step);
            continue;
        }
        let refuted =
            ChainFinder::new(&board, &[], solution, deadline).refuted_within(Grade::Fiendish);
        if refuted.is_empty() {
            return false;
        }
        for Candidate { cell, digit } in refuted {
            board.keep(cell, !DigitSet::single(digit));
        }
    }
    board.grid.is_full()
}
