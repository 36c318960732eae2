//! `show`: prints puzzles without solving them, which makes it the converter.

#[cfg(feature = "pdf")]
mod book;
mod equivalents;

use crate::cli::batch::{Batch, PictureArgs, can_draw};
use crate::cli::exit::Exit;
use crate::cli::flags::{LimitArgs, Target};
use crate::cli::forms;
use crate::cli::input::InputArgs;
use equivalents::EquivalenceArgs;
use std::io::IsTerminal;
use sudoku_sat::Form;
use sudoku_sat::draw::Picture;

const EXAMPLES: &str = "\
Examples:
  sudoku-sat show --demo easy
  sudoku-sat show killer.json --to svg --output killer.svg
  sudoku-sat generate -n 12 | sudoku-sat show --to pdf --solutions --output book.pdf
  sudoku-sat show train.csv --distinct --exclude test.csv
  sudoku-sat show pasted.tsv --to term
  sudoku-sat show killer.json --to json           JSON holds every rule
  sudoku-sat show killer.json --to sudokupad      a link to play it";

/// Print puzzles unsolved: in any form, as pictures, or as a book
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The form of the output [default: grid; for equivalent puzzles, line or the input's table]
    #[arg(long, value_name = "FORM", value_parser = Target::parser(&[Target::Svg, Target::Pdf, Target::Csv]))]
    to: Option<Target>,
    #[command(flatten)]
    equivalence: EquivalenceArgs,
    #[command(flatten)]
    pictures: PictureArgs,
    #[cfg(feature = "pdf")]
    #[command(flatten)]
    book: book::BookArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let target = self.pictures.target(self.to)?;
        #[cfg(feature = "pdf")]
        match target {
            Some(Target::Pdf) if !self.equivalence.are_given() => {
                return self.book.write(
                    self.input.open(),
                    &self.limits,
                    self.pictures.output.as_deref(),
                );
            }
            _ => self.book.refuse_if_given()?,
        }
        match target {
            _ if self.equivalence.are_given() || target == Some(Target::Csv) => {
                self.equivalence.run(self.input.open(), target, &self.limits)
            }
            Some(Target::Pdf) => {
                anyhow::bail!("this build has no books; build it with the feature pdf")
            }
            None => Ok(self.print(Form::Grid)),
            Some(Target::Text(form)) => Ok(self.print(form)),
            Some(_) => self.draw(),
        }
    }

    fn draw(&self) -> anyhow::Result<Exit> {
        let input = self.input.open();
        let writer = self.pictures.writer("")?;
        let summary = writer.draw_each(input, &mut |record, number, report, writer| {
            if can_draw(record, report) {
                writer.add(number.into(), &Picture::of_record(record), report)?;
            }
            Ok(())
        })?;
        Ok(summary.exit)
    }

    fn print(&self, form: Form) -> Exit {
        let batch = Batch::new(1, Some(form)).lines_in_chunk(1024);
        let draws_variants = form == Form::Grid && std::io::stdout().is_terminal();
        // A conversion that was asked for must be faithful. A mere look need not be.
        let is_conversion = self.to.is_some();
        let summary = batch.answer_each(self.input.open().chunks(), &|record, report| {
            if draws_variants && forms::is_variant(&record.puzzle) {
                report.text(form, &Picture::of_record(record).to_text());
            } else if is_conversion && let Some(reason) = forms::refusal(form, &record.puzzle) {
                report.refuse(record, &reason);
            } else {
                report.warn_of_loss(record, form);
                report.puzzle(record, form, None);
            }
        });
        summary.exit
    }
}
