//! Boards and replies, each checked against its puzzle. The columns of a call have one length.

use super::Status;
use super::batch::{Answers, Batch, Job};
use super::item::{Column, Item, are_mostly_classic};
use pyo3::prelude::*;
use sudoku_sat::{Digit, Error, Grid, Puzzle, Violation};

#[pyfunction]
pub fn verify_many<'py>(
    py: Python<'py>,
    boards: Column,
    puzzles: Option<Column>,
    batch: Batch,
) -> PyResult<Answers<'py>> {
    let boards = boards.items()?;
    let puzzles = puzzles.as_ref().map(Column::items).transpose()?;
    let verify = |job: &Job, row: usize| {
        let Some(puzzles) = &puzzles else {
            return Ok(verdict(job, row, job.board(row, boards[row])?.verify(&job.solver, None)));
        };
        let question = job.board(row, puzzles[row])?;
        let violations = match boards[row] {
            // It may have rules of its own.
            Item::Board(_) => job.board(row, boards[row])?.verify(&job.solver, Some(&question)),
            reply => job.solver.verify(question.puzzle(), &grid_in(reply, question.puzzle())?),
        };
        Ok(verdict(job, row, violations))
    };
    let are_classic = are_mostly_classic(puzzles.as_ref().unwrap_or(&boards));
    batch.answer(py, batch.chunks(boards.len(), are_classic), |job, rows| {
        let statuses = rows.map(|row| verify(job, row).unwrap_or_else(|status| status));
        statuses.map(|status| ([status == Status::Solved], status)).collect()
    })
}

/// Each row has its right cells and its blank cells, with NaN for what is not known.
#[pyfunction]
pub fn score_many<'py>(
    py: Python<'py>,
    replies: Column,
    puzzles: Column,
    solutions: Option<Column>,
    batch: Batch,
) -> PyResult<Answers<'py>> {
    let replies = replies.items()?;
    let puzzles = puzzles.items()?;
    let solutions = solutions.as_ref().map(Column::items).transpose()?;
    let answer = |job: &Job, row: usize| match job.board(row, puzzles[row]) {
        Ok(question) => {
            let solution = solutions.as_ref().map_or(Item::Missing, |solutions| solutions[row]);
            let (right, status) = score(job, row, question.puzzle(), replies[row], solution);
            let right = right.map_or(f64::NAN, |right| right as f64);
            ([right, question.puzzle().blank_cells() as f64], status)
        }
        Err(status) => ([f64::NAN; 2], status),
    };
    let chunks = batch.chunks(replies.len(), are_mostly_classic(&puzzles));
    batch.answer(py, chunks, |job, rows| rows.map(|row| answer(job, row)).collect())
}

/// The right cells, if they can be told, and the status.
fn score(
    job: &Job,
    row: usize,
    puzzle: &Puzzle,
    reply: Item,
    solution: Item,
) -> (Option<usize>, Status) {
    let Ok(grid) = grid_in(reply, puzzle) else { return (Some(0), Status::Invalid) };
    let reference = match (solution, grid_in(solution, puzzle)) {
        (Item::Missing, _) => None,
        // `solve_many` gives zeros where it found none.
        (_, Ok(grid)) => Some(grid).filter(|grid| grid.filled().next().is_some()),
        (_, Err(status)) => {
            job.warn(row, "invalid: the reference is no grid for this puzzle".into());
            return (None, status);
        }
    };
    let violations = match &reference {
        Some(reference) => job.solver.verify_against(puzzle, &grid, reference),
        None => job.solver.verify(puzzle, &grid),
    };
    if let Err(Error::Unsupported(reason)) = &violations {
        job.warn(row, format!("invalid: {reason}"));
    }
    let status = verdict(job, row, violations);
    if status == Status::Solved && reference.is_none() {
        return (Some(puzzle.blank_cells()), status);
    }
    (job.solver.right_cells(puzzle, &grid, reference.as_ref()).ok(), status)
}

fn verdict(job: &Job, row: usize, violations: Result<Vec<Violation>, Error>) -> Status {
    match violations {
        Ok(violations) if violations.is_empty() => Status::Solved,
        Ok(_) => Status::Unsolved,
        Err(error) => job.failure(row, &error),
    }
}

/// The grid that someone gives for this puzzle.
fn grid_in(item: Item, puzzle: &Puzzle) -> Result<Grid, Status> {
    let grid = match (item, item.digits()) {
        (_, Some(digits)) if puzzle.layout().is_ordinary() => {
            Grid::from_digits(puzzle.shape(), digits).ok()
        }
        (Item::Text(text), _) => puzzle.read_reply(text).ok(),
        (Item::Board(board), _) => Some(board.grid().clone()),
        // The numbers are face values, which the reader knows how to take.
        (_, Some(numbers)) => {
            let cell = |&number: &Digit| (number != Digit::MAX).then_some(number);
            let rows = numbers.chunks(numbers.len().isqrt());
            let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.iter().map(cell))));
            puzzle.read_reply(&serde_json::Value::from(rows).to_string()).ok()
        }
        (_, None) => None,
    };
    grid.ok_or(Status::Invalid)
}
