//! `count`: how many solutions.

use crate::cli::batch::Batch;
use crate::cli::exit::Exit;
use crate::cli::flags::{EncoderArgs, SolverArgs, Target, verdict_form, with_stats};
use crate::cli::input::{Columns, InputArgs};
use crate::cli::output::{Report, RunSummary, Status};
use crate::cli::own_encoder::OwnEncoder;
use crate::cli::reasons;
use serde::Serialize;
use sudoku_sat::{ClassicAnswer, Count, Error, Estimate, Grid, GridCount, Record, Solver};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat count .....1..1.43.31.
  sudoku-sat count puzzles.txt --limit 1000000
  sudoku-sat count ................ --rules diagonal
  sudoku-sat count ................ --encoder 'python3 mine.py'
  sudoku-sat count half-made.json --estimate";

/// Counting takes longer than solving, so threads share it in smaller pieces.
const LINES_IN_CHUNK: usize = 256;

const ESTIMATE_COLUMNS: Columns = &["status", "estimate", "error", "exact", "reason"];
const COLUMNS: Columns = &["status", "count", "exact", "reason"];

/// Count solutions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("encoder", |it| it.conflicts_with_all(["encoding", "presolve", "estimate"])))]
#[command(mut_arg("numbering", |it| it.requires("encoder")))]
pub struct Args {
    /// Stop at this many, and print N+
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Estimate the number by random descents, for when there are too many to count
    #[arg(long, conflicts_with_all = ["limit", "stats"])]
    estimate: bool,
    /// The seed of those descents
    #[arg(long, value_name = "N", default_value_t = 0, requires = "estimate")]
    seed: u64,
    /// json for an object a puzzle, or csv for a table [default: a number]
    #[arg(long, value_name = "FORM", value_parser = Target::parser(&[Target::Csv]))]
    to: Option<Target>,
    /// Report the route taken, the formula's size and the times
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solving: SolverArgs,
    #[command(flatten)]
    encoder: EncoderArgs,
}

#[derive(Serialize)]
struct CountDetails {
    count: u64,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

#[derive(Serialize)]
struct UnfinishedCountDetails {
    found: u64,
    reason: String,
}

#[derive(Serialize)]
struct EstimateDetails {
    error: f64,
    estimate: f64,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let solver = self.solving.solver()?;
        let batch = Batch::new(self.solving.threads(), Some(verdict_form(self.to)));
        let summary = if self.estimate {
            self.estimate_each(&solver, batch)
        } else if let Some(encoder) = OwnEncoder::chosen(&self.encoder, &self.solving)? {
            with_stats(self.stats, &solver, |solver| self.count_grids(&encoder, solver, batch))
        } else {
            let batch = batch.suiting(&solver, LINES_IN_CHUNK);
            with_stats(self.stats, &solver, |solver| self.count_each(solver, batch))
        };
        Ok(summary.exit)
    }

    fn count_each(&self, solver: &Solver, batch: Batch) -> RunSummary {
        let chunks = self.input.open().adding_columns(self.to, COLUMNS).chunks();
        batch.search_and_answer(
            chunks,
            solver,
            self.limit,
            |_, known, report| print_classic(known, report),
            &|record, known, report| {
                if let Some(known) = known {
                    let first = known.outcome().into_solution().ok();
                    return print(record, known.count, known.found, first, report);
                }
                match solver.tally(&record.puzzle, self.limit) {
                    Ok(tally) => print(record, tally.count, tally.found, tally.first, report),
                    Err(error) => report.failure(record, &error),
                }
            },
        )
    }

    fn count_grids(&self, encoder: &OwnEncoder, solver: &Solver, batch: Batch) -> RunSummary {
        let chunks = self.input.open().adding_columns(self.to, COLUMNS).chunks();
        batch.lines_in_chunk(1).answer_each(chunks, &|record, report| {
            let Some(formula) = encoder.formula(record, report) else { return };
            match formula.count(&report.with_time_left(solver), self.limit) {
                Ok(grids) => print_grids(record, grids, report),
                Err(error) => report.failure(record, &error),
            }
        })
    }

    fn estimate_each(&self, solver: &Solver, batch: Batch) -> RunSummary {
        let chunks = self.input.open().adding_columns(self.to, ESTIMATE_COLUMNS).chunks();
        batch.lines_in_chunk(1).answer_each(chunks, &|record, report| match solver
            .estimate(&record.puzzle, self.seed)
        {
            Ok(estimate) => print_estimate(record, estimate, report),
            Err(error) => report.failure(record, &error),
        })
    }
}

/// The fast path: answers a line that has a solution with a row.
fn print_classic(known: &ClassicAnswer, report: &mut Report) -> bool {
    let (count, exact) = match known.count {
        Count::Exactly(count @ 1..) if report.is_table() => (count, "true"),
        Count::AtLeast(count) if report.is_table() => (count, "false"),
        _ => return false,
    };
    let mut digits = itoa::Buffer::new();
    report
        .classic_row(&[Status::Solved.word(), digits.format(count), exact, ""].map(str::as_bytes));
    true
}

fn print(record: &Record, count: Count, found: u64, first: Option<Grid>, report: &mut Report) {
    let (Count::Exactly(number) | Count::AtLeast(number)) = count else {
        return print_unfinished(record, found, report);
    };
    let reason = (number == 0).then(|| note_no_solution(record, report));
    if report.is_json(record) {
        let status = if number == 0 { Status::Unsolvable } else { Status::Solved };
        let exact = matches!(count, Count::Exactly(_));
        report.object(
            record,
            status,
            first.as_ref(),
            CountDetails { count: number, exact, reason },
        );
    } else {
        report.line(count);
    }
}

/// The count of a wrong formula is printed too, since it shows how wrong that is.
fn print_grids(record: &Record, grids: GridCount, report: &mut Report) {
    let GridCount { tally, fault, .. } = grids;
    let Some(fault) = fault else {
        return print(record, tally.count, tally.found, tally.first, report);
    };
    report.raise(Exit::of_error(&fault));
    report.note(record, &fault);
    if report.is_json(record) {
        let exact = matches!(tally.count, Count::Exactly(_));
        let details = CountDetails { count: tally.found, exact, reason: Some(fault.to_string()) };
        report.object(record, Status::of_error(&fault), None, details);
    } else {
        report.line(tally.count);
    }
}

fn print_unfinished(record: &Record, found: u64, report: &mut Report) {
    let plural = if found == 1 { "" } else { "s" };
    let reason = format!("{}, with {found} solution{plural} found", Error::timed_out());
    report.raise(Exit::GaveUp);
    report.note(record, &reason);
    if report.is_json(record) {
        report.object(record, Status::Unknown, None, UnfinishedCountDetails { found, reason });
    } else {
        report.line(Count::Unknown);
    }
}

fn print_estimate(record: &Record, estimate: Estimate, report: &mut Report) {
    let Estimate { solutions, error, descents, .. } = estimate;
    let mut details =
        EstimateDetails { error, estimate: solutions, exact: descents == 0, reason: None };
    let mut status = Status::Solved;
    if solutions == 0.0 {
        status = Status::Unsolvable;
        details.reason = Some(note_no_solution(record, report));
    } else if details.exact {
        report.note(record, "the solutions were few enough to count, so the error is 0");
    } else {
        let percent = 100.0 * error / solutions;
        let spread = format!("standard error {error:.1e} ({percent:.1}%)");
        report.note(record, format_args!("{spread}, from {descents} random descents"));
    }
    if report.is_json(record) {
        report.object(record, status, None, details);
    } else {
        report.line(estimate);
    }
}

/// Returns the reason that it gave.
fn note_no_solution(record: &Record, report: &mut Report) -> String {
    let reason = reasons::at_a_glance(&record.puzzle);
    report.raise(Exit::No);
    report.note(record, &reason);
    reason
}
