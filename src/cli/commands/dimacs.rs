//! `dimacs`: writes the formula for another solver.

use crate::cli::batch::in_turn;
use crate::cli::input::InputArgs;
use crate::cli::options::FormulaArgs;
use crate::cli::report::Report;
use crate::cli::terminal::Stdout;
use crate::cli::{Status, files, reasons, terminal};
use crate::prose::{count, printable};
use anyhow::{Context, bail};
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use sudoku_sat::dimacs::{Export, Scheme};
use sudoku_sat::{Form, Record};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat dimacs puzzle.pl > f.cnf
  sudoku-sat dimacs large.txt --presolve on --encoding triads > f.cnf
  sudoku-sat dimacs puzzles.txt --out-dir cnf     writes cnf/puzzles-000001.cnf and on

Here auto means the textbook formula: the extended encoding, with no presolve.";

/// Write a puzzle's formula as DIMACS CNF
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write a file for each puzzle here, and print its name
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Add what follows from the variant rules, such as the sums that cages leave over
    #[arg(long)]
    implied: bool,
    /// dense, rcd, or a linear expression in r, c and d, each from 1, such as 81d+9r+c-90
    #[arg(long, value_name = "HOW", default_value = "dense", allow_hyphen_values = true)]
    numbering: Scheme,
    /// Say in comments what the clauses and the auxiliary variables mean. Some solvers reject
    /// comments after the header
    #[arg(long)]
    annotate: bool,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    formula: FormulaArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let export = self
            .formula
            .export()?
            .implied(self.implied)
            .numbering(self.numbering)
            .annotate(self.annotate);
        let mut out_dir = self.out_dir.as_deref().map(OutDir::new);
        let form = self.out_dir.as_ref().map(|_| Form::Line);
        let conclusion = in_turn(self.input.open(), form, |record, place, report| {
            if self.out_dir.is_none() && !place.is_only {
                bail!("the input has several records; give --out-dir DIR to write a file for each");
            }
            warn_of_clashes(record, report);
            match &mut out_dir {
                Some(out_dir) => out_dir.write(&export, place.index + 1, record, report),
                None => export.write(&record.puzzle, Stdout).with_context(|| report.place(record)),
            }
        })?;
        if let Some(out_dir) = out_dir {
            out_dir.warn_of_older_files();
        }
        Ok(conclusion.status)
    }
}

/// The folder of `--out-dir`, and what this run has put in it.
struct OutDir<'a> {
    folder: &'a Path,
    stems: HashSet<String>,
    written: HashSet<String>,
}

impl<'a> OutDir<'a> {
    fn new(folder: &'a Path) -> Self {
        OutDir { folder, stems: HashSet::new(), written: HashSet::new() }
    }

    fn write(
        &mut self,
        export: &Export,
        number: usize,
        record: &Record,
        report: &mut Report,
    ) -> anyhow::Result<()> {
        files::create_folder(self.folder)?;
        let stem = Path::new(&*report.source).file_stem().unwrap_or_default();
        // The name is printed for programs to open, so it must need no escapes.
        let stem = stem.to_string_lossy().replace(char::is_control, "_");
        let name = format!("{stem}-{number:06}.cnf");
        let path = self.folder.join(&name);
        self.stems.insert(stem);
        match files::write(&path, |file| Ok(export.write(&record.puzzle, file)?)) {
            Ok(()) => {
                report.line(printable(path.display()));
                self.written.insert(name);
            }
            Err(error) => match error.downcast_ref() {
                Some(error @ sudoku_sat::Error::FormulaTooLarge) => report.failure(record, error),
                _ => return Err(error),
            },
        }
        Ok(())
    }

    /// A pattern such as `STEM-*.cnf` would take them for part of this export.
    fn warn_of_older_files(&self) {
        let is_numbered = |name: &str| {
            let parts = name.strip_suffix(".cnf").and_then(|rest| rest.rsplit_once('-'));
            parts.is_some_and(|(stem, number)| {
                self.stems.contains(stem) && number.parse::<usize>().is_ok()
            })
        };
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let older: BTreeSet<String> = entries
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .filter(|name| is_numbered(name) && !self.written.contains(name))
            .collect();
        if let Some(first) = older.first() {
            terminal::note(format_args!(
                "warning: {} also holds {} that this run did not write, starting with {first}",
                self.folder.display(),
                count(older.len(), "older file"),
            ));
        }
    }
}

fn warn_of_clashes(record: &Record, report: &mut Report) {
    if reasons::clashes(&record.puzzle).is_some() {
        report
            .warn(record, format_args!("the formula has {}", reasons::at_a_glance(&record.puzzle)));
    }
}
