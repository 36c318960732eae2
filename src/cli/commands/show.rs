//! `show`: prints puzzles without solving them, which makes it the converter.

use crate::cli::Status;
use crate::cli::batch::Batch;
use crate::cli::input::InputArgs;
use crate::cli::report::Report;
use crate::{Form, Record};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat show --demo easy
  sudoku-sat show pasted.tsv --to term
  sudoku-sat show killer.json --to json           only JSON holds variant rules";

/// Print puzzles unsolved, in any form
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The form of the output [default: grid]
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,
    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let form = self.to.unwrap_or(Form::Grid);
        let batch = Batch { lines_in_chunk: 1024, ..Batch::new(1, Some(form)) };
        let show = |record: &Record, report: &mut Report| match form.loses(&record.puzzle) {
            // A conversion that was asked for must be faithful. A mere look need not be.
            Some(lost) if self.to.is_some() => {
                let reason = format!("the {form} form cannot hold {lost}; use --to json");
                report.no_answer(record, "invalid", Status::BadInput, reason);
            }
            _ => {
                warn_of_loss(record, form, report);
                report.puzzle(record, form, None);
            }
        };
        Ok(batch.for_each(self.input.open(), show).status)
    }
}

/// Says what a puzzle written in this form will not carry with it.
pub fn warn_of_loss(record: &Record, form: Form, report: &mut Report) {
    form.caveat(&record.puzzle).into_iter().for_each(|caveat| report.warn(record, caveat));
}
