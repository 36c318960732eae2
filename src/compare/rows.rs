//! The single runs behind the figures, for people's own plots and tests.

use super::Experiment;
use super::report::{as_csv, cell_text, milliseconds};
use super::run::RunEnd;
use serde::Serialize;

/// One pair's run on one puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// Which of the puzzles measured it is, counted from 1.
    pub puzzle: usize,
    /// The name of the encoding.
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
}

impl Experiment {
    /// The runs on the puzzle that was measured last, by encoding and then by solver.
    pub fn last_rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for (encoding, solver, runs) in self.pairs() {
            rows.extend(runs.last().map(|run| Row {
                puzzle: self.puzzles,
                encoding: self.encodings[encoding].name().into(),
                solver: solver.to_string(),
                status: match run.end {
                    RunEnd::Solved => "solved",
                    RunEnd::Unsolvable => "unsolvable",
                    RunEnd::TimedOut => "timeout",
                },
                variables: run.size.variables,
                clauses: run.size.clauses,
                encode_ms: milliseconds(run.encoding),
                solve_ms: milliseconds(run.solving),
                conflicts: run.effort.conflicts,
                decisions: run.effort.decisions,
            }));
        }
        rows
    }
}

/// Rows as CSV, with the same fields as they have in JSON. Those of the first puzzle get a header.
pub fn rows_csv(rows: &[Row]) -> String {
    let safe = |row: &Row| Row {
        encoding: cell_text(&row.encoding),
        solver: cell_text(&row.solver),
        ..row.clone()
    };
    as_csv(rows.iter().map(safe), rows.first().is_some_and(|row| row.puzzle == 1))
}
