//! The figures for each pair of encoding and solver.

use super::Experiment;
use super::entrant::{Entrant, FormulaFacts};
use super::run::{Run, RunEnd};
use crate::deadline::Duration;
use crate::solve::Backend;
use serde::Serialize;

/// One pair's figures. Sizes, the encoding time and efforts are means for a puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The name of the encoding, or the command of the encoder.
    pub encoding: String,
    /// The name or the command of the solver.
    pub solver: String,
    /// How many puzzles were measured.
    pub puzzles: usize,
    /// The variables of the formula.
    pub variables: u64,
    /// The clauses of the formula.
    pub clauses: u64,
    /// How many puzzles unit propagation solves alone.
    pub solved_by_propagation: usize,
    /// How many it solves with failed-literal probing.
    pub solved_by_probing: usize,
    /// The time to make the clauses and load them.
    pub encode_ms: f64,
    /// The median solving time. Here and below, a time-out counts as the limit.
    pub median_ms: f64,
    /// The 95th percentile of the solving times.
    pub p95_ms: f64,
    /// The longest solving time.
    pub worst_ms: f64,
    /// How many runs reached the time limit.
    pub timeouts: usize,
    /// The conflicts, if the solver reports them and no run timed out.
    pub conflicts: Option<f64>,
    /// The decisions, if the solver reports them and no run timed out.
    pub decisions: Option<f64>,
    /// The mean solving time, with a time-out counted as twice the limit.
    pub par2_ms: f64,
    /// The solver's processor time. This and the next four are known only if no run timed out.
    pub cpu_ms: Option<f64>,
    /// The peak memory in MiB, if the solver is a separate program.
    pub memory_mb: Option<f64>,
    /// The propagations, if the solver reports them.
    pub propagations: Option<f64>,
    /// The most conflicts on one puzzle.
    pub worst_conflicts: Option<u64>,
    /// The most decisions on one puzzle.
    pub worst_decisions: Option<u64>,
    /// `off`, `givens` or `on`.
    pub presolve: &'static str,
    /// The solving times of the runs that finished, from the shortest.
    #[serde(skip)]
    pub finished: Vec<Duration>,
}

pub(super) fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

pub(super) fn megabytes(bytes: u64) -> f64 {
    rounded(bytes as f64 / f64::from(1 << 20), 2)
}

fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (number * scale).round() / scale
}

/// Of those that there are.
fn mean(numbers: impl Iterator<Item = f64>, decimals: i32) -> Option<f64> {
    let numbers = Vec::from_iter(numbers);
    let total: f64 = numbers.iter().sum();
    (!numbers.is_empty()).then(|| rounded(total / numbers.len() as f64, decimals))
}

impl Experiment {
    /// The figures of each pair, by encoding and then by solver. None if no puzzle was measured.
    pub fn figures(&self) -> Vec<Figures> {
        let pairs = self.pairs().into_iter();
        pairs.map(|(entrant, solver, runs)| self.figures_of(entrant, solver, runs)).collect()
    }

    fn figures_of(&self, entrant: &Entrant, solver: &Backend, runs: &[Run]) -> Figures {
        let puzzles = self.puzzles;
        let total = |of: fn(&FormulaFacts) -> u64| entrant.formulas.iter().map(of).sum::<u64>();
        let sorted_times = |is_counted: fn(&&Run) -> bool| {
            let mut times: Vec<Duration> =
                runs.iter().filter(is_counted).map(|run| run.solving).collect();
            times.sort_unstable();
            times
        };
        let times = sorted_times(|_| true);
        let finished = sorted_times(|run| run.end != RunEnd::TimedOut);
        let percentile =
            |percent: usize| milliseconds(times[(puzzles * percent).div_ceil(100) - 1]);
        let mean_size = |total: u64| (total + puzzles as u64 / 2) / puzzles as u64;
        // A figure that left out the time-outs, or cut them short, would flatter.
        let whole = || runs.iter().filter(|_| finished.len() == puzzles);
        let mean_effort =
            |of: fn(&Run) -> Option<u64>| mean(whole().filter_map(of).map(|count| count as f64), 1);
        let penalised = |run: &Run| match run.end {
            RunEnd::Solved | RunEnd::Unsolvable => run.solving,
            RunEnd::TimedOut => self.time.timeout.unwrap_or(run.solving).saturating_mul(2),
        };
        let mean_time = |of: &dyn Fn(&Run) -> Duration| {
            let total = runs.iter().map(of).fold(Duration::ZERO, Duration::saturating_add);
            milliseconds(total / puzzles as u32)
        };
        Figures {
            encoding: entrant.maker.name(),
            solver: solver.to_string(),
            puzzles,
            variables: mean_size(total(|facts| facts.size.variables as u64)),
            clauses: mean_size(total(|facts| facts.size.clauses)),
            solved_by_propagation: total(|facts| facts.is_solved_by_propagation.into()) as usize,
            solved_by_probing: total(|facts| facts.is_solved_by_probing.into()) as usize,
            encode_ms: mean_time(&|run| run.encoding),
            median_ms: percentile(50),
            p95_ms: percentile(95),
            worst_ms: percentile(100),
            timeouts: puzzles - finished.len(),
            conflicts: mean_effort(|run| run.effort.conflicts),
            decisions: mean_effort(|run| run.effort.decisions),
            par2_ms: mean_time(&penalised),
            cpu_ms: mean(whole().filter_map(|run| run.resources.cpu).map(milliseconds), 3),
            memory_mb: mean(whole().filter_map(|run| run.resources.memory).map(megabytes), 2),
            propagations: mean_effort(|run| run.effort.propagations),
            worst_conflicts: whole().filter_map(|run| run.effort.conflicts).max(),
            worst_decisions: whole().filter_map(|run| run.effort.decisions).max(),
            presolve: entrant.maker.reduction().name(),
            finished,
        }
    }
}

/// Whether the rows must say which presolve they had, to be told apart.
pub(super) fn differ_in_presolve(all: &[Figures]) -> bool {
    all.iter().any(|figures| figures.presolve != all[0].presolve)
}
