//! Solves a list of strings and puzzles.

use super::batch::{Batch, Job, Warnings};
use super::item::{Column, InKind, Item, are_mostly_classic};
use super::{Status, solution_of, solve_classics};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use std::ops::Range;

/// Taking the GIL from a busy thread means a wait of milliseconds, so it is done seldom.
const ANSWERS_FOR_TAKING_THE_GIL: usize = 4096;

enum Solution {
    /// The solution of a classic line, as ASCII.
    Line([u8; 81]),
    Other(Box<InKind>),
}

#[derive(IntoPyObject)]
pub struct Solutions {
    /// The empty string stands where there is none.
    solutions: Py<PyList>,
    statuses: Py<PyList>,
    warnings: Warnings,
}

#[pyfunction]
pub fn solve_items(
    py: Python,
    puzzles: Column,
    words: Vec<Py<PyString>>,
    batch: Batch,
) -> PyResult<Solutions> {
    let items = puzzles.items()?;
    let mut answers = Solutions {
        solutions: PyList::empty(py).unbind(),
        statuses: PyList::empty(py).unbind(),
        warnings: Vec::new(),
    };

    // Making the strings takes as long as solving easy puzzles, so it goes on beside the solving.
    let mut waiting = Vec::new();
    let mut progress = Ok(());
    let chunks = batch.chunks(items.len(), are_mostly_classic(&items));
    let solve = |job: &Job, rows| solve_chunk(job, &items, rows);
    let warnings = batch.run(py, chunks, solve, |solved| {
        waiting.extend(solved);
        if waiting.len() >= ANSWERS_FOR_TAKING_THE_GIL && progress.is_ok() {
            progress = Python::attach(|py| answers.append(py, &mut waiting, &words));
        }
    })?;
    progress?;
    answers.append(py, &mut waiting, &words)?;
    Ok(Solutions { warnings, ..answers })
}

impl Solutions {
    fn append(
        &mut self,
        py: Python,
        waiting: &mut Vec<Result<Solution, Status>>,
        words: &[Py<PyString>],
    ) -> PyResult<()> {
        let solutions = self.solutions.bind(py);
        let statuses = self.statuses.bind(py);
        for answer in waiting.drain(..) {
            let status = answer.as_ref().err().copied().unwrap_or(Status::Solved);
            statuses.append(&words[status as usize])?;
            match answer {
                Ok(Solution::Line(line)) => solutions.append(PyString::from_bytes(py, &line)?)?,
                Ok(Solution::Other(solution)) => solutions.append(*solution)?,
                Err(_) => solutions.append("")?,
            }
        }
        Ok(())
    }
}

fn solve_chunk(job: &Job, items: &[Item], rows: Range<usize>) -> Vec<Result<Solution, Status>> {
    let classics = Vec::from_iter(items[rows.clone()].iter().map(Item::classic));
    let mut from_lanes = solve_classics(&job.solver, &Vec::from_iter(classics.iter().flatten()));
    let mut answers = Vec::with_capacity(rows.len());
    for (row, classic) in rows.zip(&classics) {
        answers.push(match classic.as_ref().and_then(|_| from_lanes.next()) {
            Some(answer) => answer.map(|digits| Solution::Line(digits.map(|digit| b'0' + digit))),
            None => solve_item(job, row, items[row]),
        });
    }
    answers
}

fn solve_item(job: &Job, row: usize, item: Item) -> Result<Solution, Status> {
    let board = job.board(row, item)?;
    let outcome = job.solver.solve(board.puzzle()).map_err(|error| job.failure(row, &error))?;
    let solved = board.solved_by(solution_of(outcome)?);
    Ok(Solution::Other(Box::new(match item {
        Item::Text(_) => InKind::Text(solved.in_kind()),
        _ => InKind::Board(solved),
    })))
}
