//! `count`: how many solutions.

use crate::cli::batch::Batch;
use crate::cli::input::InputArgs;
use crate::cli::options::{SolverArgs, verdict_form, with_stats};
use crate::cli::report::Report;
use crate::cli::{Status, reasons};
use serde_json::json;
use sudoku_sat::{ClassicAnswer, Count, Error, Event, Form, Grid, Record, Solver};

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
        let batch = Batch::new(self.solving.threads(), Some(verdict_form(self.to)));
        let (batch, chunks) = (batch.suiting(&solver, LINES_IN_CHUNK), self.input.open().chunks());
        let conclusion = with_stats(self.stats, &solver, |solver| {
            let answer = |record: &Record, known, report: &mut Report| match self
                .count(solver, record, known)
            {
                Ok((count, solution)) => print(record, count, solution, report),
                Err(error) => report.failure(record, &error),
            };
            batch.search_and_answer(chunks, (solver, self.limit), |_, _| false, answer)
        });
        Ok(conclusion.status)
    }

    /// The count, and the first solution if the form shows one.
    fn count(
        &self,
        solver: &Solver,
        record: &Record,
        known: Option<ClassicAnswer>,
    ) -> Result<(Count, Option<Grid>), Error> {
        if let Some(known) = known {
            return Ok((known.count, known.outcome().into_solution().ok()));
        } else if self.to != Some(Form::Json) {
            return Ok((solver.count(&record.puzzle, self.limit)?, None));
        }
        let mut first = None;
        let count = solver.watch(&record.puzzle, self.limit, |event| {
            if let Event::Solution(grid) = event {
                first.get_or_insert(grid);
            }
        })?;
        Ok((count, first))
    }
}

fn print(record: &Record, found: Count, solution: Option<Grid>, report: &mut Report) {
    let (count, is_exact) = match found {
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
                solution.as_ref(),
                json!({ "count": count, "exact": is_exact }),
            );
        }
        _ => report.line(found),
    }
}
