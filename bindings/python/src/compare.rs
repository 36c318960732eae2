//! Encodings, encoders and solvers, measured on the same puzzles.

use crate::encoder::Encoder;
use crate::errors::{bad_input, choose, exception};
use crate::formula::encoding;
use crate::puzzle::Board;
use crate::waiting::{interruptibly, time_limit};
use pyo3::prelude::*;
use std::collections::HashMap;
use sudoku_sat::compare::{Experiment, cactus_plot, csv, latex, markdown, table};
use sudoku_sat::{Cancel, Error, Reduction};

const REDUCTIONS: [(&str, Reduction); 3] =
    [("off", Reduction::Off), ("givens", Reduction::Givens), ("on", Reduction::On)];

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct CompareOptions {
    /// Each name, with its TOML if it is not built in.
    encodings: Vec<(String, Option<String>)>,
    encoders: Vec<Encoder>,
    solvers: Vec<String>,
    presolve: Vec<String>,
    timeout: Option<f64>,
}

#[derive(IntoPyObject)]
pub struct Measurements {
    /// These two are JSON.
    figures: String,
    runs: String,
    /// The figures in each form, by its name.
    forms: HashMap<&'static str, String>,
    plot: String,
    failures: Vec<String>,
    warnings: Vec<String>,
}

impl CompareOptions {
    fn experiment(&self, cancel: &Cancel) -> PyResult<Experiment> {
        let encodings = self.encodings.iter().map(|(name, toml)| encoding(name, toml.as_deref()));
        let solvers = self.solvers.iter().map(|name| name.parse().map_err(bad_input));
        let reductions = self.presolve.iter().map(|name| choose("presolve", name, &REDUCTIONS));
        let encoders = self.encoders.iter().map(|encoder| encoder.ready(self.timeout, cancel));
        let encodings = encodings.collect::<PyResult<_>>()?;
        let experiment = Experiment::new(encodings, solvers.collect::<PyResult<_>>()?)
            .map_err(exception)?
            .reductions(reductions.collect::<PyResult<_>>()?)
            .encoders(encoders.collect::<PyResult<_>>()?)
            .cancelled_by(cancel);
        Ok(match time_limit(self.timeout) {
            Some(limit) => experiment.timeout(limit),
            None => experiment,
        })
    }
}

#[pyfunction]
pub fn compare(
    py: Python,
    boards: Vec<Py<Board>>,
    options: CompareOptions,
) -> PyResult<Measurements> {
    let puzzles = boards.iter().map(|board| board.get().settled(py));
    let puzzles = puzzles.collect::<PyResult<Vec<_>>>()?;
    interruptibly(py, |cancel| {
        let mut experiment = options.experiment(cancel)?;
        let mut runs = Vec::new();
        for (index, puzzle) in puzzles.iter().enumerate() {
            experiment.measure(puzzle).map_err(|error| match error {
                Error::FormulaTooLarge | Error::Unsupported(_) => {
                    bad_input(format!("the puzzle at index {index}: {error}"))
                }
                _ => exception(error),
            })?;
            runs.extend(experiment.last_rows());
        }
        let figures = experiment.figures();
        Ok(Measurements {
            figures: serde_json::to_string(&figures).map_err(bad_input)?,
            runs: serde_json::to_string(&runs).map_err(bad_input)?,
            forms: HashMap::from([
                ("table", table(&figures)),
                ("csv", csv(&figures)),
                ("markdown", markdown(&figures)),
                ("latex", latex(&figures)),
            ]),
            plot: cactus_plot(&figures),
            failures: experiment.failures().map(ToString::to_string).collect(),
            warnings: experiment.warnings().collect(),
        })
    })?
}
