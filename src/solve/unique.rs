//! Whether a puzzle has exactly one solution, and what its solutions have in common.

use super::route::fits_propagators;
use crate::Error;
use crate::grid::{DigitSet, Grid};
use crate::puzzle::Puzzle;
use crate::solve::{Backend, Count, Goal, Outcome, SearchResult, Solver};

/// Some hundredths of a second, since nobody has asked for a second solution.
const WORK_FOR_A_SECOND_SOLUTION: u64 = 500_000;
/// With more digits, even setting a search up takes longer than that.
const MAX_DIGITS_FOR_A_SECOND_SOLUTION: usize = 25;

/// The answer to "is there exactly one solution?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Uniqueness {
    /// Yes, this one.
    Unique(Grid),
    /// No: here are two.
    Multiple(Grid, Grid),
    /// No: there is none.
    Unsolvable,
    /// The solver stopped at a limit.
    Unknown,
}

impl Uniqueness {
    pub(crate) const GOAL: Goal = Goal::listing(2);

    pub(crate) fn of(found: SearchResult) -> Uniqueness {
        let mut solutions = found.solutions.into_iter();
        match (solutions.next(), solutions.next()) {
            (Some(first), Some(second)) => Uniqueness::Multiple(first, second),
            _ if found.count == Count::Unknown => Uniqueness::Unknown,
            (Some(only), None) => Uniqueness::Unique(only),
            (None, _) => Uniqueness::Unsolvable,
        }
    }

    /// The solution, for a task that needs there to be exactly one.
    pub(crate) fn into_solution(self) -> Result<Grid, Error> {
        match self {
            Uniqueness::Unique(solution) => Ok(solution),
            Uniqueness::Multiple(..) => Err(Error::SeveralSolutions),
            Uniqueness::Unsolvable => Err(Error::NoSolution),
            Uniqueness::Unknown => Err(Error::timed_out()),
        }
    }
}

impl Solver {
    /// Looks for two solutions.
    pub fn uniqueness(&self, puzzle: &Puzzle) -> Result<Uniqueness, Error> {
        self.search(puzzle, Uniqueness::GOAL).map(Uniqueness::of)
    }

    /// Another solution than this one, if a little work finds one. So `None` proves nothing. Of
    /// this solver's choices, only its limits of time apply.
    pub fn second_solution(&self, puzzle: &Puzzle, first: &Grid) -> Option<Grid> {
        let shape = puzzle.shape();
        // A puzzle in doubt has a first solution only if it has no second.
        if shape.digit_count() > MAX_DIGITS_FOR_A_SECOND_SOLUTION || puzzle.doubt().is_some() {
            return None;
        }
        // The propagators need no formula, whose making no limit on work would bound.
        let backend =
            if fits_propagators(puzzle.layout()) { Backend::Bitboard } else { Backend::Auto };
        if backend == Backend::Auto && !puzzle.rules().variants().is_empty() {
            return None;
        }
        let solver = Solver::new().backend(backend).until(&self.deadline());
        let (solutions, _) = solver.work(WORK_FOR_A_SECOND_SOLUTION).solutions(puzzle, 2).ok()?;
        solutions.into_iter().find(|grid| grid != first)
    }

    /// Every digit that each cell takes in some solution, in reading order. A hole has none.
    pub fn true_candidates(&self, puzzle: &Puzzle) -> Result<Vec<DigitSet>, Error> {
        let deadline = self.deadline();
        if puzzle.doubt().is_some() {
            let only = self.until(&deadline).solve(puzzle)?.into_solution()?;
            return Ok(only.digits().iter().copied().map(DigitSet::single).collect());
        }
        let mut seen = vec![DigitSet::EMPTY; puzzle.shape().cell_count()];
        // What a cell cannot hold is crossed out, which makes the later questions easier.
        let mut marks = puzzle.candidates();
        for cell in puzzle.layout().cells().map(|cell| puzzle.shape().index(cell)) {
            while !(marks[cell] & !seen[cell]).is_empty() {
                let mut asked = marks.clone();
                asked[cell] &= !seen[cell];
                let question =
                    puzzle.clone().with_pencilmarks(asked).expect("there is a set for each cell");
                match self.until(&deadline).solve(&question)? {
                    Outcome::Solved(grid) => {
                        for (set, &digit) in seen.iter_mut().zip(grid.digits()) {
                            *set |= DigitSet::single(digit);
                        }
                    }
                    Outcome::Unsolvable => marks[cell] = seen[cell],
                    Outcome::Unknown => return Err(Error::timed_out()),
                }
            }
        }
        Ok(seen)
    }
}
