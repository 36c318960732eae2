//! Encodings measured against each other, with the plot.

use super::formula::{ReductionName, encoding_named};
use super::{PageError, Request};
use crate::compare::{Experiment, Figures, cactus_plot};
use crate::encode::Encoding;
use crate::solve::{Backend, Reduction, Solver};
use serde::{Deserialize, Serialize};

/// One run says little, since a solver's luck turns on the order of the variables.
const COPIES: u64 = 10;

#[derive(Deserialize)]
struct CompareRequest {
    encodings: Vec<String>,
    solver: String,
    #[serde(with = "ReductionName")]
    presolve: Reduction,
}

#[derive(Serialize)]
pub(super) struct CompareReply {
    figures: Vec<Figures>,
    plot: String,
    /// The time limit of each run.
    limit_ms: u128,
}

/// A request never names a program.
fn built_in_solver(name: &str) -> Result<Backend, PageError> {
    match name.parse() {
        Ok(solver @ (Backend::Varisat | Backend::Batsat | Backend::Teaching(_))) => Ok(solver),
        _ => Err(PageError(format!(
            "{name:?} is no built-in solver; expected `varisat` or `batsat`, or a teaching solver"
        ))),
    }
}

/// Measures the puzzle, and shuffled copies of it if it can be shuffled.
pub(super) fn compare(request: &Request) -> Result<CompareReply, PageError> {
    let puzzle = request.puzzle()?;
    let CompareRequest { encodings: names, solver, presolve } = request.members()?;
    let mut encodings: Vec<Encoding> = Vec::new();
    for name in &names {
        if !encodings.iter().any(|encoding| encoding.name() == name) {
            encodings.push(encoding_named(name)?);
        }
    }
    if encodings.is_empty() {
        return Err(PageError("choose at least one encoding".into()));
    }
    let mut experiment = Experiment::new(encodings, vec![built_in_solver(&solver)?])?
        .reduction(presolve)
        .timeout(request.page.time_for_a_compared_run)
        .cancelled_by(request.cancel);
    // A further copy may take as long as all before it.
    let half_time = Solver::new().timeout(request.page.time_for_a_job / 2).deadline();
    experiment.measure(&puzzle)?;
    for copy in (1..COPIES).filter_map(|seed| puzzle.permuted(seed)) {
        if half_time.has_passed() {
            break;
        }
        experiment.measure(&copy)?;
    }
    let figures = experiment.figures();
    let limit_ms = request.page.time_for_a_compared_run.as_millis();
    Ok(CompareReply { plot: cactus_plot(&figures), figures, limit_ms })
}
