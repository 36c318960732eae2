//! `show --to pdf`: gathers the puzzles, grades and solves them, and writes one file.

use super::batch::in_turn;
use super::input::Input;
use super::options::{LimitArgs, with_time_left};
use super::printer::Printer;
use super::report::Report;
use super::{Status, files, terminal};
use crate::prose::{count, list};
use anyhow::{bail, ensure};
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;
use sudoku_sat::draw::{Book, Paper, PerPage, Picture};
use sudoku_sat::{Error, Grid, Record, Solver, Uniqueness, map_in_order};

const MAX_CHARACTERS_NAMED: usize = 8;

#[derive(clap::Args)]
#[command(next_help_heading = "Books, with --to pdf")]
pub struct BookArgs {
    /// How many puzzles share a page [default: 2]
    #[arg(long, value_name = "N")]
    per_page: Option<PerPage>,
    /// The size of a page [default: a4]
    #[arg(long, ignore_case = true)]
    paper: Option<Paper>,
    /// The heading of each page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Add the solutions at the back
    #[arg(long)]
    solutions: bool,
}

/// What a book says of a puzzle, besides drawing it.
#[derive(Default)]
struct Finding {
    label: String,
    solution: Option<Grid>,
}

impl BookArgs {
    pub fn refuse_if_given(&self) -> anyhow::Result<()> {
        let is_given = self.per_page.is_some()
            || self.paper.is_some()
            || self.title.is_some()
            || self.solutions;
        ensure!(!is_given, "--per-page, --paper, --title and --solutions are for --to pdf");
        Ok(())
    }

    pub fn write(
        &self,
        input: Input,
        limits: &LimitArgs,
        output: Option<&Path>,
    ) -> anyhow::Result<Status> {
        match output {
            Some(path) => files::check_output(path)?,
            None if std::io::stdout().is_terminal() => {
                bail!("a PDF is not for a terminal; give --output FILE")
            }
            None => {}
        }
        let mut records: Vec<(Arc<str>, Record)> = Vec::new();
        let conclusion = in_turn(input, None, |record, _, report| {
            records.push((report.source.clone(), record.clone()));
            Ok(())
        })?;
        ensure!(!records.is_empty(), "there is no puzzle to make a book of");

        let (solver, mut findings) = (limits.solver(), Vec::new());
        let printer = Printer::new(Some(records.len() as u64));
        let examine = |(source, record): &(Arc<str>, Record)| {
            let mut report = Report::new(source.clone(), None);
            (self.examine(&solver, record, &mut report), report)
        };
        map_in_order(limits.jobs.threads(), records.iter(), examine, |(finding, report)| {
            findings.push(finding);
            printer.print(report, 1, 1);
        });
        let status = conclusion.status.max(printer.finish().status);

        let mut book = Book::new();
        book =
            book.paper(self.paper.unwrap_or_default()).per_page(self.per_page.unwrap_or_default());
        if let Some(title) = &self.title {
            book = book.title(title);
        }
        for ((_, record), Finding { label, solution }) in records.iter().zip(&findings) {
            let picture = Picture::of_record(record);
            book.add(solution.iter().fold(picture, Picture::filled), label);
        }
        let pdf = book.to_pdf();
        warn_of_missing(&pdf.missing);
        match output {
            Some(path) => files::write(path, |file| Ok(file.write_all(&pdf.bytes)?))?,
            None => terminal::print(&pdf.bytes),
        }
        Ok(status)
    }

    /// An improper puzzle is printed all the same. It is a failure only if its solution is wanted.
    fn examine(&self, solver: &Solver, record: &Record, report: &mut Report) -> Finding {
        let (mut finding, start) = (Finding::default(), Instant::now());
        if self.solutions {
            let error = match solver.uniqueness(&record.puzzle) {
                Ok(Uniqueness::Unique(solution) | Uniqueness::Multiple(solution, _)) => {
                    finding.solution = Some(solution);
                    None
                }
                Ok(Uniqueness::Unknown) => Some(Error::timed_out()),
                Ok(Uniqueness::Unsolvable) => Some(Error::NoSolution),
                Err(error) => Some(error),
            };
            if let Some(error) = error {
                report.note(record, format_args!("left out of the solutions: {error}"));
                report.status.raise(Status::of_error(&error));
                return finding;
            }
        }
        if Picture::of_record(record).title().is_some() && !self.solutions {
            return finding;
        }
        match with_time_left(solver, start.elapsed()).quick_grade(&record.puzzle) {
            Ok(grade) => finding.label = grade.map_or(String::new(), |grade| format!("{grade:?}")),
            Err(error) => report.warn(record, error),
        }
        finding
    }
}

fn warn_of_missing(missing: &[char]) {
    let name = |&character: &char| format!("'{character}' (U+{:04X})", u32::from(character));
    let mut named = Vec::from_iter(missing.iter().take(MAX_CHARACTERS_NAMED).map(name));
    if missing.len() > MAX_CHARACTERS_NAMED {
        named.push(count(missing.len() - MAX_CHARACTERS_NAMED, "more character"));
    }
    if !named.is_empty() {
        terminal::note(format_args!(
            "warning: the book's font cannot print {}; a question mark stands for each character",
            list(named)
        ));
    }
}
