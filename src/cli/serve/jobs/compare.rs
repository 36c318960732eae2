//! Encodings measured against each other, with the plot.

use super::formula::{Presolve, built_in};
use super::{Answer, Job, Reply};
use crate::cli::serve::limits;
use anyhow::ensure;
use serde::Deserialize;
use serde_json::json;
use std::collections::HashSet;
use std::time::Instant;
use sudoku_sat::compare::{Experiment, cactus_plot};
use sudoku_sat::{Backend, Reduction};

/// One run says little, since a solver's luck turns on the order of the variables.
const COPIES: u64 = 10;

/// Only these: a request never names a program.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum BuiltInSolver {
    Varisat,
    Batsat,
}

#[derive(Deserialize)]
struct Request {
    encodings: Vec<String>,
    solver: BuiltInSolver,
    #[serde(with = "Presolve")]
    presolve: Reduction,
}

/// Measures the puzzle, and shuffled copies of it if it can be shuffled.
pub fn compare(job: &Job) -> Answer {
    let (puzzle, Request { mut encodings, solver, presolve }) = (job.puzzle()?, job.asks()?);
    ensure!(!encodings.is_empty(), "choose at least one encoding");
    let mut met = HashSet::new();
    encodings.retain(|name| met.insert(name.clone()));
    let encodings = encodings.iter().map(|name| built_in(name)).collect::<Result<_, _>>()?;
    let solver = match solver {
        BuiltInSolver::Varisat => Backend::Varisat,
        BuiltInSolver::Batsat => Backend::Batsat,
    };
    let mut experiment = Experiment::new(encodings, vec![solver])?
        .reduction(presolve)
        .timeout(limits::TIME_FOR_A_COMPARED_RUN)
        .cancelled_by(&job.cancel);
    let start = Instant::now();
    experiment.measure(&puzzle)?;
    for copy in (1..COPIES).filter_map(|seed| puzzle.permuted(seed)) {
        // The next copy may take as long as all before it.
        if start.elapsed() > limits::TIME_FOR_A_JOB / 2 {
            break;
        }
        experiment.measure(&copy)?;
    }
    let figures = experiment.figures();
    Reply::json(json!({ "figures": figures, "plot": cactus_plot(&figures) }))
}
