//! The figures for each pair of encoding and solver, as a table, CSV or JSON.

use super::Experiment;
use super::run::{Run, RunEnd};
use crate::deadline::Duration;
use crate::prose::{columns, printable, thousands};
use crate::solve::Backend;
use serde::Serialize;

/// One pair's figures. Sizes, the encoding time and efforts are means for a puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The name of the encoding.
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
    /// The solving times of the runs that finished, from the shortest.
    #[serde(skip)]
    pub finished: Vec<Duration>,
}

pub(super) fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

impl Experiment {
    /// The figures of each pair, by encoding and then by solver. None if no puzzle was measured.
    pub fn figures(&self) -> Vec<Figures> {
        let pairs = self.pairs().filter(|_| self.puzzles > 0);
        pairs.map(|(encoding, solver, runs)| self.figures_of(encoding, solver, runs)).collect()
    }

    fn figures_of(&self, encoding: usize, solver: &Backend, runs: &[Run]) -> Figures {
        let puzzles = self.puzzles;
        let totals = self.all_totals[encoding];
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
        let mean_effort = |of: fn(&Run) -> Option<u64>| {
            let reported: Vec<u64> = runs.iter().filter_map(of).collect();
            let total: f64 = reported.iter().map(|&count| count as f64).sum();
            // A mean that left out the time-outs, or cut them short, would flatter.
            (!reported.is_empty() && finished.len() == puzzles)
                .then(|| (10.0 * total / reported.len() as f64).round() / 10.0)
        };
        let penalised = |run: &Run| match run.end {
            RunEnd::Solved | RunEnd::Unsolvable => run.solving,
            RunEnd::TimedOut => self.time.timeout.unwrap_or(run.solving).saturating_mul(2),
        };
        let mean_time = |of: &dyn Fn(&Run) -> Duration| {
            let total = runs.iter().map(of).fold(Duration::ZERO, Duration::saturating_add);
            milliseconds(total / puzzles as u32)
        };
        Figures {
            encoding: self.encodings[encoding].name().into(),
            solver: solver.to_string(),
            puzzles,
            variables: mean_size(totals.variables),
            clauses: mean_size(totals.clauses),
            solved_by_propagation: totals.solved_by_propagation,
            solved_by_probing: totals.solved_by_probing,
            encode_ms: mean_time(&|run| run.encoding),
            median_ms: percentile(50),
            p95_ms: percentile(95),
            worst_ms: percentile(100),
            timeouts: puzzles - finished.len(),
            conflicts: mean_effort(|run| run.effort.conflicts),
            decisions: mean_effort(|run| run.effort.decisions),
            par2_ms: mean_time(&penalised),
            finished,
        }
    }
}

/// The figures in aligned columns, for reading.
pub fn table(all: &[Figures]) -> String {
    let header = "encoding,solver,variables,clauses,propagation,probing,encode ms,median ms,p95 ms,\
                  worst ms,timeouts,conflicts,decisions,PAR-2 ms";
    let mut rows = vec![header.split(',').map(String::from).collect()];
    for pair in all {
        let share = |count: usize| {
            let percent = 100.0 * count as f64 / pair.puzzles as f64;
            format!("{} ({percent:.1}%)", thousands(count as u64))
        };
        let time = |milliseconds: f64| format!("{milliseconds:.3}");
        let effort = |mean: Option<f64>| mean.map_or("-".into(), |mean| format!("{mean:.1}"));
        rows.push(vec![
            printable(&pair.encoding),
            printable(&pair.solver),
            thousands(pair.variables),
            thousands(pair.clauses),
            share(pair.solved_by_propagation),
            share(pair.solved_by_probing),
            time(pair.encode_ms),
            time(pair.median_ms),
            time(pair.p95_ms),
            time(pair.worst_ms),
            pair.timeouts.to_string(),
            effort(pair.conflicts),
            effort(pair.decisions),
            time(pair.par2_ms),
        ]);
    }
    columns(&rows, |column| column >= 2)
}

/// The figures as CSV, with the same fields as they have in JSON.
pub fn csv(all: &[Figures]) -> String {
    let safe = |figures: &Figures| Figures {
        encoding: cell_text(&figures.encoding),
        solver: cell_text(&figures.solver),
        ..figures.clone()
    };
    as_csv(all.iter().map(safe), true)
}

pub(super) fn as_csv(rows: impl Iterator<Item = impl Serialize>, has_header: bool) -> String {
    let mut writer = csv::WriterBuilder::new().has_headers(has_header).from_writer(Vec::new());
    for row in rows {
        writer.serialize(row).expect("a row is flat");
    }
    let bytes = writer.into_inner().expect("memory can be written to");
    String::from_utf8(bytes).expect("the fields are text")
}

/// A name, after an apostrophe if a spreadsheet would take it for a formula.
pub(super) fn cell_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, printable(name))
}
