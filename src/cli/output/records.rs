//! The objects of `--to json`. The order of their members is part of the output, and so is that
//! of each command's details, which is alphabetical.

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use sudoku_sat::{Error, Puzzle};

/// What became of a record.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(into = "&str")]
pub enum Status {
    Solved,
    /// A board that is not full, or not legal.
    Unsolved,
    Unsolvable,
    Multiple,
    Unknown,
    Invalid,
}

impl Status {
    pub fn of_error(error: &Error) -> Status {
        match error {
            Error::NoSolution => Status::Unsolvable,
            Error::SeveralSolutions => Status::Multiple,
            Error::GaveUp(_)
            | Error::Solver(_)
            | Error::Encoder(_)
            | Error::WrongModel(_)
            | Error::InDoubt(_) => Status::Unknown,
            _ => Status::Invalid,
        }
    }

    #[inline]
    pub fn word(self) -> &'static str {
        match self {
            Status::Solved => "solved",
            Status::Unsolved => "unsolved",
            Status::Unsolvable => "unsolvable",
            Status::Multiple => "multiple",
            Status::Unknown => "unknown",
            Status::Invalid => "invalid",
        }
    }
}

impl From<Status> for &str {
    fn from(status: Status) -> Self {
        status.word()
    }
}

/// A puzzle and its answer.
#[derive(Serialize)]
pub struct AnswerObject<'a, D> {
    pub status: Status,
    #[serde(flatten)]
    pub puzzle: &'a Puzzle,
    pub solution: Option<ValueRows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution_layers: Option<Value>,
    /// The members that the command adds.
    #[serde(flatten)]
    pub details: D,
    /// What else the puzzle came with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<Box<RawValue>>,
}

/// The details of a record that has no answer.
#[derive(Serialize)]
pub struct NoAnswerDetails {
    pub reason: String,
}

/// A record that could not be read. Its puzzle and its solution are null.
#[derive(Serialize)]
pub struct UnreadableObject {
    pub status: Status,
    pub puzzle: (),
    pub solution: (),
    pub reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub row: Option<Box<RawValue>>,
}

/// A grid as JSON has it.
pub type ValueRows = Vec<Vec<Option<u32>>>;
