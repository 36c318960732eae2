//! `rate`: how hard, on the scale of Sudoku Explainer.

use crate::cli::Status;
use crate::cli::batch::Batch;
use crate::cli::input::InputArgs;
use crate::cli::options::{LimitArgs, verdict_form};
use crate::cli::pictures::Target;
use crate::cli::report::Report;
use crate::cli::tables::{self, Columns};
use serde_json::json;
use sudoku_sat::{Form, Rating, Record};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat rate --demo hard
  sudoku-sat rate puzzles.txt --timeout 10
  sudoku-sat rate puzzles.txt --to json           also EP and ED";

const COLUMNS: Columns = &["status", "rating", "ep", "ed", "hardest_step", "reason"];

/// Rate puzzles on the scale of Sudoku Explainer 1.2.1
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// json for an object a puzzle, or csv for a table [default: the rating and the hardest step]
    #[arg(long, value_name = "FORM", value_parser = tables::targets())]
    to: Option<Target>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let solver = self.limits.solver();
        let batch = Batch::new(
            self.limits.jobs.threads(),
            Some(verdict_form(self.to.and_then(Target::form))),
        );
        let chunks = self.input.open().tabled(self.to, COLUMNS).chunks();
        let conclusion = batch.answer_each(chunks, |record, report| {
            match solver.rate(&record.puzzle) {
                Ok(rating) => print(record, &rating, report),
                Err(error) => report.failure(record, &error),
            }
            report.flush();
        });
        Ok(conclusion.status)
    }
}

fn print(record: &Record, rating: &Rating, report: &mut Report) {
    if report.form(record) != Form::Json {
        return report.line(format_args!("{} {}", rating.score, rating.hardest_step));
    }
    let members = json!({
        "rating": f64::from(rating.score),
        "ep": f64::from(rating.first_placement),
        "ed": f64::from(rating.first_elimination),
        "hardest_step": rating.hardest_step,
    });
    report.object(record, "solved", Some(&rating.solution), members);
}
