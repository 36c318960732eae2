//! `count`: how many solutions.

use crate::cli::batch::Batch;
use crate::cli::input::InputArgs;
use crate::cli::options::{SolverArgs, verdict_form, with_stats};
use crate::cli::pictures::Target;
use crate::cli::report::Report;
use crate::cli::tables::{self, Columns};
use crate::cli::{Status, reasons};
use serde_json::json;
use sudoku_sat::{ClassicAnswer, Count, Error, Estimate, Form, Grid, Record};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat count .....1..1.43.31.
  sudoku-sat count puzzles.txt --limit 1000000
  sudoku-sat count ................ --rules diagonal
  sudoku-sat count half-made.json --estimate";

/// Counting takes longer than solving, so threads share it in smaller pieces.
const LINES_IN_CHUNK: usize = 256;

const ESTIMATE_COLUMNS: Columns = &["status", "estimate", "error", "exact", "reason"];
const COLUMNS: Columns = &["status", "count", "exact", "reason"];

/// Count solutions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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
    #[arg(long, value_name = "FORM", value_parser = tables::targets())]
    to: Option<Target>,
    /// Report the route taken, the formula's size and the times
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    solving: SolverArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let solver = self.solving.solver()?;
        let form = verdict_form(self.to.and_then(Target::form));
        let batch = Batch::new(self.solving.threads(), Some(form));
        if self.estimate {
            let answer = |record: &Record, report: &mut Report| match solver
                .estimate(&record.puzzle, self.seed)
            {
                Ok(estimate) => print_estimate(record, estimate, report),
                Err(error) => report.failure(record, &error),
            };
            let batch = Batch { lines_in_chunk: 1, ..batch };
            let input = self.input.open().tabled(self.to, ESTIMATE_COLUMNS);
            return Ok(batch.answer_each(input.chunks(), answer).status);
        }
        let batch = batch.suiting(&solver, LINES_IN_CHUNK);
        let chunks = self.input.open().tabled(self.to, COLUMNS).chunks();
        let conclusion = with_stats(self.stats, &solver, |solver| {
            let answer =
                |record: &Record, known: Option<ClassicAnswer>, report: &mut Report| match known {
                    Some(known) => print(
                        record,
                        known.count,
                        known.found,
                        known.outcome().into_solution().ok(),
                        report,
                    ),
                    None => match solver.tally(&record.puzzle, self.limit) {
                        Ok(tally) => print(record, tally.count, tally.found, tally.first, report),
                        Err(error) => report.failure(record, &error),
                    },
                };
            batch.search_and_answer(chunks, (solver, self.limit), print_row, answer)
        });
        Ok(conclusion.status)
    }
}

fn print_row(known: &ClassicAnswer, report: &mut Report) -> bool {
    let (count, exact) = match known.count {
        Count::Exactly(count @ 1..) if report.is_table() => (count, "true"),
        Count::AtLeast(count) if report.is_table() => (count, "false"),
        _ => return false,
    };
    report
        .classic_row(&["solved", itoa::Buffer::new().format(count), exact, ""].map(str::as_bytes));
    true
}

fn print(record: &Record, count: Count, found: u64, solution: Option<Grid>, report: &mut Report) {
    let (number, is_exact) = match count {
        Count::Exactly(number) => (number, true),
        Count::AtLeast(number) => (number, false),
        Count::Unknown => {
            let plural = if found == 1 { "" } else { "s" };
            let reason = format!("{}, with {found} solution{plural} found", Error::timed_out());
            report.status.raise(Status::of_error(&Error::timed_out()));
            report.note(record, &reason);
            return match report.form(record) {
                Form::Json => report.object(
                    record,
                    "unknown",
                    None,
                    json!({ "reason": reason, "found": found }),
                ),
                _ => report.line(count),
            };
        }
    };
    let mut members = json!({ "count": number, "exact": is_exact });
    if number == 0 {
        let reason = reasons::at_a_glance(&record.puzzle);
        report.status.raise(Status::No);
        report.note(record, &reason);
        members["reason"] = reason.into();
    }
    match report.form(record) {
        Form::Json => {
            let status = if number == 0 { "unsolvable" } else { "solved" };
            report.object(record, status, solution.as_ref(), members);
        }
        _ => report.line(count),
    }
}

fn print_estimate(record: &Record, estimate: Estimate, report: &mut Report) {
    let Estimate { solutions, error, descents, .. } = estimate;
    let mut details = json!({ "estimate": solutions, "error": error, "exact": descents == 0 });
    if solutions == 0.0 {
        let reason = reasons::at_a_glance(&record.puzzle);
        report.status.raise(Status::No);
        report.note(record, &reason);
        details["reason"] = reason.into();
    } else if descents == 0 {
        report.note(record, "the solutions were few enough to count, so the error is 0");
    } else {
        let percent = 100.0 * error / solutions;
        report.note(
            record,
            format_args!(
                "standard error {error:.1e} ({percent:.1}%), from {descents} random descents"
            ),
        );
    }
    if report.form(record) == Form::Json {
        report.object(
            record,
            if solutions == 0.0 { "unsolvable" } else { "solved" },
            None,
            details,
        );
    } else {
        report.line(estimate);
    }
}
