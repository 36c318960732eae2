//! Whether a puzzle has exactly one solution, and what its solutions have in common.

use crate::Error;
use crate::grid::{DigitSet, Grid};
use crate::puzzle::Puzzle;
use crate::solve::{Count, Goal, Outcome, SearchResult, Solver};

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
