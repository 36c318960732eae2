//! New puzzles.

use crate::errors::{bad_input, choose, exception};
use crate::puzzle::Board;
use crate::waiting::{interruptibly, time_limit};
use pyo3::prelude::*;
use std::ops::ControlFlow;
use sudoku_sat::{Error, Generator, Grade, Kind, Symmetry};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct GenerateOptions {
    /// An empty grid with the rules.
    blank: Py<Board>,
    seed: u64,
    symmetry: String,
    difficulty: Option<String>,
    clues: Option<(usize, usize)>,
    pattern: Option<Py<Board>>,
    rating: Option<(f64, f64)>,
    kind: Option<String>,
    timeout: Option<f64>,
}

impl GenerateOptions {
    fn generator(&self) -> PyResult<Generator> {
        let mut generator = Generator::new(self.blank.get().puzzle().rules().clone(), self.seed)
            .symmetry(choose("symmetry", &self.symmetry, Symmetry::NAMED)?);
        if let Some(name) = &self.difficulty {
            generator = generator.grade(choose("difficulty", name, Grade::NAMED)?);
        }
        if let Some((fewest, most)) = self.clues {
            generator = generator.clues(fewest..=most);
        }
        if let Some(pattern) = &self.pattern {
            generator = generator.pattern(pattern.get().puzzle().givens().clone());
        }
        if let Some((lowest, highest)) = self.rating {
            generator = generator.rating(lowest..=highest);
        }
        if let Some(name) = &self.kind {
            generator = generator.kind(choose("kind", name, Kind::NAMED)?);
        }
        if let Some(limit) = time_limit(self.timeout) {
            generator = generator.timeout(limit);
        }
        Ok(generator)
    }
}

/// The puzzles that were made, and why it gave up if they are too few.
#[pyfunction]
pub fn generate(
    py: Python,
    options: GenerateOptions,
    count: u64,
    threads: usize,
) -> PyResult<(Vec<String>, Option<String>)> {
    let generator = options.generator()?;
    let mut made = Vec::new();
    let mut failure = None;
    let ending = interruptibly(py, |cancel| {
        generator.cancelled_by(cancel).series(count, threads, |results| {
            for result in results {
                match result {
                    Ok((puzzle, _)) => made.push(Board::from(puzzle).shortest()),
                    Err(error) => {
                        failure = Some(error);
                        // Other threads are at work on later puzzles.
                        cancel.cancel();
                        return ControlFlow::Break(());
                    }
                }
            }
            if cancel.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    })?;
    match failure.or(ending.err()) {
        None => Ok((made, None)),
        Some(error @ Error::GaveUp(_)) => Ok((made, Some(error.to_string()))),
        Some(Error::NoSolution) => Err(bad_input("no grid keeps these rules")),
        Some(error) => Err(exception(error)),
    }
}
