//! `show`: prints puzzles without solving them, which makes it the converter.

use super::equivalents::EquivalenceArgs;
use crate::cli::Status;
use crate::cli::batch::Batch;
use crate::cli::input::InputArgs;
use crate::cli::options::LimitArgs;
use crate::cli::pictures::{PictureArgs, Target};
use crate::cli::report::Report;
use std::io::IsTerminal;
use sudoku_sat::draw::Picture;
use sudoku_sat::{Form, Puzzle, Record, Shape};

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
    book: crate::cli::book::BookArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    input: InputArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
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
                self.equivalence.run(self.input.open(), target, self.limits.jobs.threads())
            }
            Some(Target::Pdf) => {
                anyhow::bail!("this build has no books; build it with the feature pdf")
            }
            None => Ok(self.print(Form::Grid)),
            Some(Target::Text(form)) => Ok(self.print(form)),
            Some(_) => self.draw(),
        }
    }

    fn draw(&self) -> anyhow::Result<Status> {
        let input = self.input.open();
        let conclusion =
            self.pictures.gallery("")?.draw_each(input, |record, number, report, gallery| {
                gallery.add(number, &Picture::of_record(record), report)
            })?;
        Ok(conclusion.status)
    }

    fn print(&self, form: Form) -> Status {
        let batch = Batch { lines_in_chunk: 1024, ..Batch::new(1, Some(form)) };
        let draws_variants = form == Form::Grid && std::io::stdout().is_terminal();
        let show = |record: &Record, report: &mut Report| {
            if draws_variants && is_variant(&record.puzzle) {
                return report.text(form, &Picture::of_record(record).to_text());
            }
            // A conversion that was asked for must be faithful. A mere look need not be.
            if self.to.is_none() || can_convert(record, form, report) {
                warn_of_loss(record, form, report);
                report.puzzle(record, form, None);
            }
        };
        batch.answer_each(self.input.open().chunks(), show).status
    }
}

/// Whether the plain grid would hide regions or rules.
pub fn is_variant(puzzle: &Puzzle) -> bool {
    puzzle.shape().block().is_none() || !puzzle.rules().variants().is_empty()
}

/// Whether the form holds the whole puzzle. If not, the record is refused.
pub fn can_convert(record: &Record, form: Form, report: &mut Report) -> bool {
    let Some(lost) = form.loses(&record.puzzle) else { return true };
    let reason = format!("the {form} form cannot hold {lost}; use --to json");
    report.no_answer(record, "invalid", Status::BadInput, reason);
    false
}

/// Says what a puzzle written in this form will not carry with it.
pub fn warn_of_loss(record: &Record, form: Form, report: &mut Report) {
    if let Some(caveat) = caveat(form, &record.puzzle) {
        report.warn(record, caveat);
    }
}

/// What someone who keeps the puzzle in this form needs to know.
pub fn caveat(form: Form, puzzle: &Puzzle) -> Option<String> {
    if let Some(lost) = form.loses(puzzle) {
        return Some(format!("the {form} form leaves out {lost}; --to json keeps everything"));
    }
    let shape = puzzle.shape();
    let hides_blocks =
        form != Form::Grid && !form.holds_rules() && Shape::for_side(shape.side()) != Ok(shape);
    let (rows, columns) = shape.block().filter(|_| hides_blocks)?;
    Some(format!("the {form} form does not show the blocks; read it with --block {rows}x{columns}"))
}
