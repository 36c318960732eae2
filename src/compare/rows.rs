//! The single runs behind the figures, for people's own plots and tests.

use super::Experiment;
use super::report::{megabytes, milliseconds};
use super::run::RunEnd;
use serde::Serialize;

/// One pair's run on one puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// Which of the puzzles measured it is, counted from 1.
    pub puzzle: usize,
    /// The name of the encoding, or the command of the encoder.
    pub encoding: String,
    /// The name or the command of the solver.
    pub solver: String,
    /// `solved`, `unsolvable` or `timeout`.
    pub status: &'static str,
    /// The variables of the formula.
    pub variables: usize,
    /// The clauses of the formula.
    pub clauses: u64,
    /// The time to make the clauses and load them.
    pub encode_ms: f64,
    /// The solving time. For a time-out, it is at least the limit.
    pub solve_ms: f64,
    /// The conflicts, if the solver reports them.
    pub conflicts: Option<u64>,
    /// The decisions, if the solver reports them.
    pub decisions: Option<u64>,
    /// The solver's processor time, from its own report or from the operating system.
    pub cpu_ms: Option<f64>,
    /// The peak memory in MiB, if the solver is a separate program.
    pub memory_mb: Option<f64>,
    /// The propagations, if the solver reports them.
    pub propagations: Option<u64>,
    /// `off`, `givens` or `on`.
    pub presolve: &'static str,
}

impl Experiment {
    /// The runs on the puzzle that was measured last, by encoding and then by solver.
    pub fn last_rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for (entrant, solver, runs) in self.pairs() {
            let size = entrant.formulas[self.puzzles - 1].size;
            rows.extend(runs.last().map(|run| Row {
                puzzle: self.puzzles,
                encoding: entrant.maker.name(),
                solver: solver.to_string(),
                status: match run.end {
                    RunEnd::Solved => "solved",
                    RunEnd::Unsolvable => "unsolvable",
                    RunEnd::TimedOut => "timeout",
                },
                variables: size.variables,
                clauses: size.clauses,
                encode_ms: milliseconds(run.encoding),
                solve_ms: milliseconds(run.solving),
                conflicts: run.effort.conflicts,
                decisions: run.effort.decisions,
                cpu_ms: run.resources.cpu.map(milliseconds),
                memory_mb: run.resources.memory.map(megabytes),
                propagations: run.effort.propagations,
                presolve: entrant.maker.reduction().name(),
            }));
        }
        rows
    }
}
