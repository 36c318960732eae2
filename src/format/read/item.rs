//! A record as a batch holds it.

use crate::format::{ParseError, Record};
use crate::grid::{Classic, Grid};
use crate::puzzle::{Puzzle, Syntax};

/// One record of the input, as [`Reader::next_batch`](super::Reader::next_batch) gives it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item {
    /// A classic puzzle written on one line. Bulk files are millions of these.
    Classic {
        /// The puzzle.
        givens: Classic,
        /// Where it stands, counted from 1.
        line: u64,
    },
    /// A classic puzzle from a line of JSON.
    #[non_exhaustive]
    Object {
        /// The puzzle.
        givens: Classic,
        /// The grid under `solution`, if there is one.
        solution: Option<Box<Classic>>,
        /// Where it stands, counted from 1.
        line: u64,
    },
    /// Any other puzzle, or a fault.
    Other(Box<Result<Record, ParseError>>),
}

impl Item {
    /// The puzzle, if it is a classic one that came by a fast path.
    #[inline]
    pub fn classic(&self) -> Option<&Classic> {
        match self {
            Item::Classic { givens, .. } | Item::Object { givens, .. } => Some(givens),
            Item::Other(_) => None,
        }
    }

    /// The record that it stands for.
    pub fn into_record(self) -> Result<Record, ParseError> {
        match self {
            Item::Classic { givens, line } => {
                Ok(Record::new(Puzzle::from_classic(&givens), line, Syntax::Line))
            }
            Item::Object { givens, solution, line } => Ok(Record {
                solution: solution.as_deref().map(Grid::from_classic),
                ..Record::new(Puzzle::from_classic(&givens), line, Syntax::Json)
            }),
            Item::Other(record) => *record,
        }
    }
}
