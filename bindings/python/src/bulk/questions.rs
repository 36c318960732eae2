//! Counts and ratings.

use super::Status;
use super::batch::{Answers, Batch, Job};
use super::item::{Column, Item, are_mostly_classic};
use pyo3::prelude::*;
use std::ops::Range;
use sudoku_sat::Count;

/// A row that was not counted has -1.
#[pyfunction]
pub fn count_many<'py>(
    py: Python<'py>,
    puzzles: Column,
    limit: u64,
    batch: Batch,
) -> PyResult<Answers<'py>> {
    let items = puzzles.items()?;
    let chunks = batch.chunks(items.len(), are_mostly_classic(&items));
    batch.answer(py, chunks, |job, rows| count_chunk(job, &items, rows, limit))
}

fn count_chunk(
    job: &Job,
    items: &[Item],
    rows: Range<usize>,
    limit: u64,
) -> Vec<([i64; 1], Status)> {
    let classics = Vec::from_iter(items[rows.clone()].iter().map(Item::classic));
    let mut from_lanes =
        job.solver.search_classics(&Vec::from_iter(classics.iter().flatten()), limit).into_iter();
    let mut count = |row: usize, is_classic: bool| {
        let count = match is_classic.then(|| from_lanes.next()).flatten() {
            Some(answer) => answer.map(|answer| answer.count),
            None => job.solver.count(job.board(row, items[row])?.puzzle(), limit),
        };
        match count.map_err(|error| job.failure(row, &error))? {
            Count::Exactly(count) | Count::AtLeast(count) => Ok(count),
            Count::Unknown => Err(Status::Unknown),
        }
    };
    let answer = |(row, classic): (usize, &Option<_>)| match count(row, classic.is_some()) {
        Ok(0) => ([0], Status::Unsolvable),
        Ok(count) => ([count.try_into().unwrap_or(i64::MAX)], Status::Solved),
        Err(status) => ([-1], status),
    };
    rows.zip(&classics).map(answer).collect()
}

/// A row that was not rated has NaN.
#[pyfunction]
pub fn rate_many<'py>(py: Python<'py>, puzzles: Column, batch: Batch) -> PyResult<Answers<'py>> {
    let items = puzzles.items()?;
    let rate = |job: &Job, row: usize| {
        let board = job.board(row, items[row])?;
        job.solver.rate(board.puzzle()).map_err(|error| job.failure(row, &error))
    };
    // One rating may take seconds, so a thread takes one row at a time.
    batch.answer(py, batch.chunks(items.len(), false), |job, rows| {
        let answer = |row| match rate(job, row) {
            Ok(rating) => ([rating.score.into()], Status::Solved),
            Err(status) => ([f64::NAN], status),
        };
        rows.map(answer).collect()
    })
}
