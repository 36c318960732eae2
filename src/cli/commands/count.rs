//! `count`: how many solutions.

use crate::cli::batch::Batch;
use crate::cli::input::InputArgs;
use crate::cli::options::SolverArgs;
use crate::cli::report::Report;
use crate::cli::{Status, reasons};
use crate::solve::{Found, Goal};
use crate::{Count, Error, Form, Record};
use serde_json::json;

const EXAMPLES: &str = "\
Examples:
  sudoku-sat count .....1..1.43.31.
  sudoku-sat count puzzles.txt --limit 1000000
  sudoku-sat count ................ --rules diagonal";

/// Counting takes longer than solving, so threads share it in smaller pieces.
const LINES_IN_CHUNK: usize = 256;

/// Count solutions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop at this many, and print N+
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// json for an object a puzzle [default: a number]
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,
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
        let batch = Batch::new(self.solving.threads(), Some(Form::for_verdicts(self.to)));
        let batch = Batch { wants_stats: self.stats, ..batch.in_lanes(&solver, LINES_IN_CHUNK) };
        let goal = Goal { limit: self.limit, keep: 1 };
        let answer = |record: &Record, tally: Option<&_>, report: &mut Report| match solver.resume(
            &record.puzzle,
            tally,
            goal,
            &mut report.stats,
        ) {
            Ok(found) => print(record, &found, report),
            Err(error) => report.failure(record, &error),
        };
        Ok(batch
            .for_each_tallied(self.input.open(), (&solver, self.limit), |_, _| false, answer)
            .status)
    }
}

fn print(record: &Record, found: &Found, report: &mut Report) {
    let (count, is_exact) = match found.count {
        Count::Exactly(count) => (count, true),
        Count::AtLeast(count) => (count, false),
        Count::Unknown => return report.failure(record, &Error::timed_out()),
    };
    if count == 0 {
        report.status.raise(Status::No);
        report.note(record, reasons::at_a_glance(&record.puzzle));
    }
    match report.form(record) {
        Form::Json => {
            let status = if count == 0 { "unsolvable" } else { "solved" };
            report.object(
                record,
                status,
                found.solutions.first(),
                json!({ "count": count, "exact": is_exact }),
            );
        }
        _ => report.line(found.count),
    }
}
