//! Shares rows out among threads, so that a bad row costs only itself.

use super::Status;
use super::item::Item;
use crate::errors::advised;
use crate::puzzle::Board;
use crate::waiting::{interruptibly, solver};
use numpy::{Element, PyArray1};
use pyo3::prelude::*;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use sudoku_sat::{Cancel, Error, Solver, map_in_order};

/// Threads end at about the same time if each gets this many chunks.
const CHUNKS_FOR_A_THREAD: usize = 4;
/// Fewer classic puzzles than this leave vector lanes idle.
const SMALLEST_CLASSIC_CHUNK: usize = 64;

/// Each with the index of its row.
pub type Warnings = Vec<(usize, String)>;

/// The options that every call for many rows takes.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Batch {
    timeout: Option<f64>,
    threads: usize,
    ignores_unread: bool,
}

/// What the threads of one call share.
pub(super) struct Job<'a> {
    pub solver: Solver,
    cancel: &'a Cancel,
    ignores_unread: bool,
    warnings: &'a Mutex<Warnings>,
}

#[derive(IntoPyObject)]
pub struct Answers<'py> {
    /// As many numbers for each row.
    values: Bound<'py, PyAny>,
    statuses: Bound<'py, PyArray1<u8>>,
    warnings: Warnings,
}

impl Batch {
    /// How many rows a thread takes at a time.
    pub(super) fn chunk_length(&self, rows: usize, are_classic: bool) -> usize {
        if !are_classic {
            return 1;
        }
        let fair_share = rows / self.threads.saturating_mul(CHUNKS_FOR_A_THREAD).max(1);
        fair_share.max(SMALLEST_CLASSIC_CHUNK).min(Solver::new().batch_size())
    }

    pub(super) fn chunks(
        &self,
        rows: usize,
        are_classic: bool,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        let length = self.chunk_length(rows, are_classic);
        (0..rows).step_by(length).map(move |start| start..rows.min(start + length))
    }

    /// Works through the chunks without the GIL, and delivers the results in order.
    pub(super) fn run<Chunk, R: Send>(
        &self,
        py: Python,
        chunks: impl Iterator<Item = Chunk> + Send,
        work: impl Fn(&Job, Chunk) -> R + Send + Sync,
        deliver: impl FnMut(R) + Send,
    ) -> PyResult<Warnings> {
        let warnings = Mutex::default();
        interruptibly(py, |cancel| {
            let solver = solver(self.timeout, cancel);
            let job =
                Job { solver, cancel, ignores_unread: self.ignores_unread, warnings: &warnings };
            let chunks = chunks.take_while(|_| !cancel.is_cancelled());
            map_in_order(self.threads, chunks, |chunk| work(&job, chunk), deliver);
        })?;
        let mut warnings = warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
        warnings.sort_by_key(|&(row, _)| row);
        Ok(warnings)
    }

    /// The same, for work that gives each row `N` numbers and a status.
    pub(super) fn answer<'py, T: Element, const N: usize>(
        &self,
        py: Python<'py>,
        chunks: impl Iterator<Item = Range<usize>> + Send,
        work: impl Fn(&Job, Range<usize>) -> Vec<([T; N], Status)> + Send + Sync,
    ) -> PyResult<Answers<'py>> {
        let mut values = Vec::new();
        let mut statuses = Vec::new();
        let warnings = self.run(py, chunks, work, |answers| {
            for (numbers, status) in answers {
                values.extend(numbers);
                statuses.push(status as u8);
            }
        })?;
        let values = PyArray1::from_vec(py, values).into_any();
        Ok(Answers { values, statuses: PyArray1::from_vec(py, statuses), warnings })
    }
}

impl Job<'_> {
    /// The puzzle in this row. The reader's warnings are passed on.
    pub fn board<'a>(&self, row: usize, item: Item<'a>) -> Result<Cow<'a, Board>, Status> {
        if self.cancel.is_cancelled() {
            return Err(Status::Unknown);
        }
        let board = match (item.digits(), item) {
            (Some(digits), _) => {
                let board = Board::of_digits(digits.len().isqrt(), digits);
                return board.map(Cow::Owned).map_err(|_| Status::Invalid);
            }
            (None, Item::Text(text)) => {
                let board = Board::parse(text).map_err(|_| Status::Invalid)?;
                board.warnings().into_iter().for_each(|warning| self.warn(row, warning));
                Cow::Owned(board)
            }
            (None, Item::Board(board)) => Cow::Borrowed(board),
            _ => return Err(Status::Invalid),
        };
        Ok(if self.ignores_unread { Cow::Owned(board.ignoring_unread()) } else { board })
    }

    /// A status alone would not tell doubt from a time limit, so doubt also gets a warning.
    pub fn failure(&self, row: usize, error: &Error) -> Status {
        if let Error::InDoubt(_) = error {
            self.warn(row, format!("unknown: {}", advised(error)));
        }
        Status::of_error(error)
    }

    pub fn warn(&self, row: usize, text: String) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push((row, text));
    }
}
