//! Solves a puzzle as a person would, one justified step at a time.

use super::chain::ChainFinder;
use crate::deadline::Deadline;
use crate::logic::{Board, Grade, Step};
use crate::puzzle::{DigitSet, Grid};
use crate::rules::Puzzle;
use crate::{Error, Solver};

/// The steps that solve a puzzle, each the easiest available. None is a guess.
pub struct Explanation<'a> {
    board: Board<'a>,
    solution: Grid,
    deadline: Deadline,
}

/// Explains a puzzle that has exactly one solution and no variant rules.
///
/// ```
/// let puzzle = "1.....2..3.....4".parse()?;
/// let hint = sudoku_sat::explain(&puzzle)?.next().unwrap()?;
/// assert_eq!(hint.text, "r1c2 is 2, the only place left for 2 in block 1.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(puzzle: &Puzzle) -> Result<Explanation<'_>, Error> {
    Solver::new().explain(puzzle)
}

impl Solver {
    /// As [`explain`] does. This solver checks that the puzzle is proper, and its time limit
    /// bounds the whole explanation.
    pub fn explain<'a>(&self, puzzle: &'a Puzzle) -> Result<Explanation<'a>, Error> {
        refuse_variants(puzzle, "explaining")?;
        let deadline = self.deadline();
        let solution = self.uniqueness(puzzle)?.into_solution()?;
        Ok(Explanation { board: Board::new(puzzle.problem()), solution, deadline })
    }
}

impl Explanation<'_> {
    /// Where the steps lead.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// The digits that are given or have been placed, before the next step.
    pub fn grid(&self) -> &Grid {
        &self.board.grid
    }

    /// The candidates of each cell in reading order, before the next step. A filled cell has none.
    pub fn candidates(&self) -> &[DigitSet] {
        &self.board.candidates
    }
}

impl Iterator for Explanation<'_> {
    type Item = Result<Step, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.board.grid == self.solution {
            return None;
        }
        let step = match self.board.easiest_step(Grade::Easy..=Grade::Extreme) {
            _ if self.deadline.has_passed() => Err(Error::timed_out()),
            Some(step) => Ok(step),
            None => {
                ChainFinder::new(&self.board).shortest_refutation(&self.solution, &self.deadline)
            }
        };
        let step = step.map(|step| self.board.with_pattern(step));
        match &step {
            Ok(step) => self.board.apply(step),
            Err(_) => self.board.grid = self.solution.clone(),
        }
        Some(step)
    }
}

pub(super) fn refuse_variants(puzzle: &Puzzle, task: &str) -> Result<(), Error> {
    let refusal = |rule| {
        Error::Unsupported(format!(
            "{task} cannot honour {rule}: the techniques know only rows, columns and regions"
        ))
    };
    puzzle.rules().variants().first().map(refusal).map_or(Ok(()), Err)
}

/// The puzzle's grade, if steps up to a limit, with no case split, lead to this solution.
/// It never reaches a refutation and calls no solver, so it is the cheap way to ask whether a
/// puzzle can be explained without one.
pub(super) fn grade_within(
    limit: Grade,
    puzzle: &Puzzle,
    solution: &Grid,
    deadline: &Deadline,
) -> Result<Option<Grade>, Error> {
    let mut board = Board::new(puzzle.problem());
    let mut grade = Grade::Easy;
    while !board.grid.is_full() {
        let step = match board.easiest_step(Grade::Easy..=limit) {
            None if limit > Grade::Expert => {
                ChainFinder::new(&board).plain_refutation(solution, deadline)
            }
            step => step,
        };
        if deadline.has_passed() {
            return Err(Error::timed_out());
        }
        let Some(step) = step.filter(|step| step.technique.grade() <= limit) else {
            return Ok(None);
        };
        grade = grade.max(step.technique.grade());
        board.apply(&step);
    }
    Ok(Some(grade))
}
