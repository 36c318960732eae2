//! `show --to pdf`: gathers the puzzles, grades and solves them, and writes one file.

use crate::cli::batch::{can_draw, one_at_a_time};
use crate::cli::exit::Exit;
use crate::cli::flags::{LimitArgs, with_time_left};
use crate::cli::input::Input;
use crate::cli::output::{Printer, Report};
use crate::cli::system::{files, terminal};
use crate::prose::{count, list};
use anyhow::{bail, ensure};
use std::io::IsTerminal;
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
struct BookEntry {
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
    ) -> anyhow::Result<Exit> {
        match output {
            Some(path) => files::check_output(path)?,
            None if std::io::stdout().is_terminal() => {
                bail!("a PDF is not for a terminal; give --output FILE")
            }
            None => {}
        }
        let mut records: Vec<(Arc<str>, Record)> = Vec::new();
        let reading = one_at_a_time(input, None, &mut |record, _, report| {
            if can_draw(record, report) {
                records.push((report.source.clone(), record.clone()));
            }
            Ok(())
        })?;
        ensure!(!records.is_empty(), "there is no puzzle to make a book of");

        let solver = limits.solver();
        let mut entries = Vec::new();
        let printer = Printer::new(Some(records.len() as u64));
        let examine = |(source, record): &(Arc<str>, Record)| {
            let mut report = Report::new(source.clone(), None);
            (self.examine(&solver, record, &mut report), report.printout)
        };
        map_in_order(limits.threads(), records.iter(), examine, |(entry, printout)| {
            entries.push(entry);
            printer.print(printout, 1, 1);
        });
        let exit = reading.exit.max(printer.finish().exit);

        let mut book = Book::new()
            .paper(self.paper.unwrap_or_default())
            .per_page(self.per_page.unwrap_or_default());
        if let Some(title) = &self.title {
            book = book.title(title);
        }
        for ((_, record), BookEntry { label, solution }) in records.iter().zip(&entries) {
            let picture = Picture::of_record(record);
            book.add(solution.iter().fold(picture, Picture::filled), label);
        }
        let pdf = book.to_pdf();
        warn_of_missing(&pdf.missing);
        match output {
            Some(path) => files::write_bytes(path, &pdf.bytes)?,
            None => terminal::print(&pdf.bytes),
        }
        Ok(exit)
    }

    /// An improper puzzle is printed all the same. It is a failure only if its solution is wanted.
    fn examine(&self, solver: &Solver, record: &Record, report: &mut Report) -> BookEntry {
        let start = Instant::now();
        let mut entry = BookEntry::default();
        if self.solutions {
            match any_solution(solver, record) {
                Ok(solution) => entry.solution = Some(solution),
                Err(error) => {
                    report.note(record, format_args!("left out of the solutions: {error}"));
                    report.raise(Exit::of_error(&error));
                    return entry;
                }
            }
        }
        if Picture::of_record(record).title().is_some() && !self.solutions {
            return entry;
        }
        match with_time_left(solver, start.elapsed()).quick_grade(&record.puzzle) {
            Ok(grade) => entry.label = grade.map_or(String::new(), |grade| format!("{grade:?}")),
            Err(error) => report.warn(record, error),
        }
        entry
    }
}

fn any_solution(solver: &Solver, record: &Record) -> Result<Grid, Error> {
    match solver.uniqueness(&record.puzzle)? {
        Uniqueness::Unique(solution) | Uniqueness::Multiple(solution, _) => Ok(solution),
        Uniqueness::Unknown => Err(Error::timed_out()),
        Uniqueness::Unsolvable => Err(Error::NoSolution),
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
