//! What a search comes back with.

use crate::Error;
use crate::grid::Grid;
use std::fmt;

/// The answer to "what is the solution?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution, checked against the givens and the rules.
    Solved(Grid),
    /// There is none.
    Unsolvable,
    /// The solver stopped at a limit.
    Unknown,
}

impl Outcome {
    /// The solution, for a task that needs one.
    pub fn into_solution(self) -> Result<Grid, Error> {
        match self {
            Outcome::Solved(grid) => Ok(grid),
            Outcome::Unsolvable => Err(Error::NoSolution),
            Outcome::Unknown => Err(Error::timed_out()),
        }
    }
}

/// The answer to "how many solutions?". It prints as `3`, `1000+` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// There are this many and no more.
    Exactly(u64),
    /// The search stopped on finding as many as it was asked for.
    AtLeast(u64),
    /// The solver stopped at a limit of time or effort.
    Unknown,
}

impl Count {
    pub(super) fn of(found: u64, limit: u64) -> Count {
        if found < limit { Count::Exactly(found) } else { Count::AtLeast(found) }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Count::Exactly(count) => write!(f, "{count}"),
            Count::AtLeast(count) => write!(f, "{count}+"),
            Count::Unknown => f.write_str("unknown"),
        }
    }
}

/// A [`Count`], with what was found on the way to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many solutions there are.
    pub count: Count,
    /// How many were found, also where the count is unknown.
    pub found: u64,
    /// The first of them.
    pub first: Option<Grid>,
}

/// How many solutions a search found, and those that it kept.
pub(crate) struct SearchResult {
    pub count: Count,
    pub found: u64,
    pub solutions: Vec<Grid>,
}

impl SearchResult {
    pub fn into_outcome(self) -> Outcome {
        match (self.solutions.into_iter().next(), self.count) {
            (Some(grid), _) => Outcome::Solved(grid),
            (None, Count::Exactly(0)) => Outcome::Unsolvable,
            (None, _) => Outcome::Unknown,
        }
    }
}
