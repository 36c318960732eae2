//! Solves the rows of a numpy array.

use super::batch::{Batch, Job};
use super::{Status, solution_of, solve_classics};
use crate::errors::bad_input;
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use sudoku_sat::{Classic, Digit, Grid, Puzzle, Shape, Solver};

trait Integer: Element + Copy + Default + TryFrom<Digit> + TryInto<Digit> {}

impl<T: Element + Copy + Default + TryFrom<Digit> + TryInto<Digit>> Integer for T {}

/// Both arrays have a row for each puzzle, one integer type, and C order. It fills in the rows of
/// `solutions` that it can, and returns the statuses.
#[pyfunction]
pub fn solve_array<'py>(
    puzzles: &Bound<'py, PyAny>,
    solutions: &Bound<'py, PyAny>,
    side: usize,
    batch: Batch,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let job = ArrayJob { shape: Shape::for_side(side).map_err(bad_input)?, batch };
    let for_each_type = [
        ArrayJob::run::<u8>,
        ArrayJob::run::<i8>,
        ArrayJob::run::<u16>,
        ArrayJob::run::<i16>,
        ArrayJob::run::<u32>,
        ArrayJob::run::<i32>,
        ArrayJob::run::<u64>,
        ArrayJob::run::<i64>,
    ];
    for run in for_each_type {
        if let Some(statuses) = run(&job, puzzles, solutions)? {
            return Ok(PyArray1::from_vec(puzzles.py(), statuses));
        }
    }
    Err(PyTypeError::new_err("expected two arrays of one integer type"))
}

struct ArrayJob {
    shape: Shape,
    batch: Batch,
}

impl ArrayJob {
    /// `None` if the arrays are of another type.
    fn run<T: Integer>(
        &self,
        puzzles: &Bound<PyAny>,
        solutions: &Bound<PyAny>,
    ) -> PyResult<Option<Vec<u8>>> {
        let Ok(input) = puzzles.cast::<PyArray2<T>>() else { return Ok(None) };
        let Ok(output) = solutions.cast::<PyArray2<T>>() else { return Ok(None) };
        let input = input.try_readonly()?;
        let input = input.as_slice()?;
        let mut output = output.try_readwrite()?;
        let output = output.as_slice_mut()?;

        let cells = self.shape.cell_count();
        let is_classic = self.shape == Shape::CLASSIC;
        let mut statuses = vec![Status::Unknown as u8; input.len() / cells];
        let rows = self.batch.chunk_length(statuses.len(), is_classic);
        let chunks = input.chunks(rows * cells).zip(output.chunks_mut(rows * cells));
        let chunks = chunks.zip(statuses.chunks_mut(rows));
        let solve = |job: &Job, ((input, output), statuses): ((&[T], &mut [T]), &mut [u8])| {
            if is_classic {
                solve_classic_rows(&job.solver, input, output, statuses);
            } else {
                statuses[0] = solve_row(&job.solver, self.shape, input, output) as u8;
            }
        };
        self.batch.run(puzzles.py(), chunks, solve, |()| {})?;
        Ok(Some(statuses))
    }
}

/// A number that is no digit stays out of range, for the library to refuse.
fn narrow<T: Integer>(number: T) -> Digit {
    number.try_into().unwrap_or(Digit::MAX)
}

/// The Python half picks a type that holds every digit.
fn widen<T: Integer>(digit: Digit) -> T {
    T::try_from(digit).unwrap_or_default()
}

fn solve_classic_rows<T: Integer>(
    solver: &Solver,
    input: &[T],
    output: &mut [T],
    statuses: &mut [u8],
) {
    let bytes =
        Vec::from_iter(input.iter().map(|&number| narrow(number).min(u8::MAX.into()) as u8));
    let puzzles: Vec<&Classic> = bytes.as_chunks().0.iter().collect();
    let rows = output.as_chunks_mut::<81>().0.iter_mut().zip(statuses);
    for ((row, status), answer) in rows.zip(solve_classics(solver, &puzzles)) {
        *status = answer.err().unwrap_or(Status::Solved) as u8;
        if let Ok(solution) = answer {
            for (cell, digit) in row.iter_mut().zip(solution) {
                *cell = widen(digit.into());
            }
        }
    }
}

fn solve_row<T: Integer>(solver: &Solver, shape: Shape, input: &[T], output: &mut [T]) -> Status {
    let Ok(givens) = Grid::from_digits(shape, input.iter().copied().map(narrow).collect()) else {
        return Status::Invalid;
    };
    let outcome = solver.solve(&Puzzle::new(givens)).map_err(|error| Status::of_error(&error));
    match outcome.and_then(solution_of) {
        Ok(solution) => {
            for (cell, &digit) in output.iter_mut().zip(solution.digits()) {
                *cell = widen(digit);
            }
            Status::Solved
        }
        Err(status) => status,
    }
}
