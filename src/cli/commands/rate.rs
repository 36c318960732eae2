//! `rate`: how hard, on the scale of Sudoku Explainer.

use crate::cli::batch::Batch;
use crate::cli::exit::Exit;
use crate::cli::flags::{LimitArgs, Target, verdict_form};
use crate::cli::input::{Columns, InputArgs};
use crate::cli::output::{Report, Status};
use sudoku_sat::{Rating, Record};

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
    #[arg(long, value_name = "FORM", value_parser = Target::parser(&[Target::Csv]))]
    to: Option<Target>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// EP and ED are Sudoku Explainer's names for the ratings up to the first placement and up to the
/// first elimination.
#[derive(serde::Serialize)]
struct RatingDetails {
    ed: f64,
    ep: f64,
    hardest_step: &'static str,
    rating: f64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let solver = self.limits.solver();
        let batch = Batch::new(self.limits.threads(), Some(verdict_form(self.to)));
        let chunks = self.input.open().adding_columns(self.to, COLUMNS).chunks();
        let summary = batch.answer_each(chunks, &|record, report| {
            match solver.rate(&record.puzzle) {
                Ok(rating) => print(record, &rating, report),
                Err(error) => report.failure(record, &error),
            }
            report.flush();
        });
        Ok(summary.exit)
    }
}

fn print(record: &Record, rating: &Rating, report: &mut Report) {
    if !report.is_json(record) {
        return report.line(format_args!("{} {}", rating.score, rating.hardest_step));
    }
    let details = RatingDetails {
        ed: rating.first_elimination.into(),
        ep: rating.first_placement.into(),
        hardest_step: rating.hardest_step,
        rating: rating.score.into(),
    };
    report.object(record, Status::Solved, Some(&rating.solution), details);
}
