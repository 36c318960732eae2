//! A record as a batch holds it.

use crate::format::{ParseError, Record};
use crate::grid::Classic;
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
    /// Any other puzzle, or a fault.
    Other(Box<Result<Record, ParseError>>),
}

impl Item {
    /// The puzzle, if it is a classic line.
    #[inline]
    pub fn classic(&self) -> Option<&Classic> {
        match self {
            Item::Classic { givens, .. } => Some(givens),
            Item::Other(_) => None,
        }
    }

    /// The record that it stands for.
    pub fn into_record(self) -> Result<Record, ParseError> {
        match self {
            Item::Classic { givens, line } => {
                Ok(Record::new(Puzzle::from_classic(&givens), line, Syntax::Line))
            }
            Item::Other(record) => *record,
        }
    }
}
