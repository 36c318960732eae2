//! What can go wrong once a puzzle has been read.

use crate::deadline::{Stop, TimedOut};
use crate::sat::SatError;

/// Why a question about a puzzle has no answer. Having no solution is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The formula would have too many clauses. Presolve, a compact encoding or more givens help.
    #[error("the formula is over the formula limit of 50 million clauses or 200 million literals")]
    FormulaTooLarge,
    /// The SAT solver is missing, crashed, or printed nonsense.
    #[error(transparent)]
    Solver(#[from] SatError),
    /// An [encoder program](crate::ExternalEncoder) is missing, failed, hung, or wrote no formula
    /// or a wrong one. The text names the program.
    #[error("{0}")]
    Encoder(String),
    /// A model does not describe a solution. The text names the rule that it broke.
    #[error("the model is not a solution: {0}")]
    WrongModel(String),
    /// A DIMACS file lacks the comments that describe its puzzle, or they are damaged.
    #[error("{0}")]
    BadExport(String),
    /// What was asked cannot be done for this puzzle. The text says why.
    #[error("{0}")]
    Unsupported(String),
    /// The puzzle has no solution, and the task needs one.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// The puzzle has several solutions, and the task needs exactly one.
    #[error("the puzzle has several solutions")]
    SeveralSolutions,
    /// Some of the puzzle was not read, and its typed rules do not settle the answer.
    #[error(transparent)]
    InDoubt(crate::Doubt),
    /// The task was stopped at a limit of time or effort. The text says which.
    #[error("gave up: {0}")]
    GaveUp(String),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    /// The error for a task that needs an answer, when a search has stopped at its limit.
    pub fn timed_out() -> Error {
        Error::GaveUp("the time limit was reached".into())
    }
}

impl From<TimedOut> for Error {
    fn from(_: TimedOut) -> Error {
        Error::timed_out()
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Error {
        match stop {
            Stop::TooLarge => Error::FormulaTooLarge,
            Stop::TimedOut => Error::timed_out(),
        }
    }
}
