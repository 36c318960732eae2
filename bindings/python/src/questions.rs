//! Questions about one puzzle.

use crate::errors::bad_input;
use crate::puzzle::Board;
use crate::waiting::ask;
use pyo3::prelude::*;
use sudoku_sat::{Cell, Count, Digit, Error, Outcome, Shape, Step, Technique};

#[pyfunction]
pub fn solve(py: Python, board: &Board, timeout: Option<f64>) -> PyResult<Option<Board>> {
    ask(py, board.puzzle(), timeout, |solver| match solver.solve(board.puzzle())? {
        Outcome::Solved(grid) => Ok(Some(board.solved_by(grid))),
        Outcome::Unsolvable => Ok(None),
        Outcome::Unknown => Err(Error::timed_out()),
    })
}

#[pyfunction]
pub fn count(py: Python, board: &Board, limit: u64, timeout: Option<f64>) -> PyResult<u64> {
    ask(py, board.puzzle(), timeout, |solver| match solver.count(board.puzzle(), limit)? {
        Count::Exactly(count) | Count::AtLeast(count) => Ok(count),
        Count::Unknown => Err(Error::timed_out()),
    })
}

#[derive(IntoPyObject)]
pub struct RatingFields {
    score: f64,
    ep: f64,
    ed: f64,
    hardest_step: &'static str,
}

#[pyfunction]
pub fn rate(py: Python, board: &Board, timeout: Option<f64>) -> PyResult<RatingFields> {
    let rating = ask(py, board.puzzle(), timeout, |solver| solver.rate(board.puzzle()))?;
    Ok(RatingFields {
        score: rating.score.into(),
        ep: rating.first_placement.into(),
        ed: rating.first_elimination.into(),
        hardest_step: rating.hardest_step,
    })
}

/// A row and a column, counted from 1, and a face value.
type Candidate = (usize, usize, u32);

#[derive(IntoPyObject)]
pub struct StepFields {
    technique: String,
    grade: String,
    text: String,
    placed: Vec<Candidate>,
    eliminated: Vec<Candidate>,
    eureka: Option<String>,
}

impl StepFields {
    /// Only its text tells what the step does in layers.
    fn new(step: Step, shape: Shape) -> StepFields {
        let candidate = |(cell, digit): (Cell, Digit)| {
            let value = shape.values().nth(usize::from(digit) - 1)?;
            shape.contains(cell).then(|| (cell.row + 1, cell.column + 1, value))
        };
        StepFields {
            technique: step.technique.to_string(),
            grade: step.technique.grade().to_string(),
            text: step.text,
            placed: step.placed.into_iter().filter_map(candidate).collect(),
            eliminated: step.eliminated.into_iter().filter_map(candidate).collect(),
            eureka: step.eureka,
        }
    }
}

#[pyfunction]
pub fn explain(
    py: Python,
    board: &Board,
    available: bool,
    technique: Option<&str>,
    uniqueness: bool,
    timeout: Option<f64>,
) -> PyResult<Vec<StepFields>> {
    let technique = technique.map(str::parse::<Technique>).transpose().map_err(bad_input)?;
    if let Some(technique) = technique.filter(|one| one.assumes_uniqueness() && !uniqueness) {
        let advice = "pass uniqueness=True to allow it";
        return Err(bad_input(format!(
            "{technique} assumes that the solution is unique; {advice}"
        )));
    }
    let steps = ask(py, board.puzzle(), timeout, |solver| {
        let mut explanation = solver.explain(board.puzzle())?;
        if uniqueness {
            explanation = explanation.assuming_uniqueness();
        }
        if let Some(technique) = technique {
            explanation = explanation.keeping_to(technique)?;
        }
        if available { explanation.available() } else { explanation.collect() }
    })?;
    Ok(steps.into_iter().map(|step| StepFields::new(step, board.puzzle().shape())).collect())
}
