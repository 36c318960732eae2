//! `dimacs`: writes the formula for another solver.

use crate::cli::batch::in_turn;
use crate::cli::input::InputArgs;
use crate::cli::options::FormulaArgs;
use crate::cli::report::Report;
use crate::cli::terminal::Stdout;
use crate::cli::{Status, reasons, save};
use anyhow::{Context, bail};
use std::path::{Path, PathBuf};
use sudoku_sat::dimacs::Export;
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
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    formula: FormulaArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let export = self.formula.export()?.implied(self.implied);
        let form = self.out_dir.as_ref().map(|_| Form::Line);
        let conclusion = in_turn(self.input.open(), form, |record, place, report| {
            if self.out_dir.is_none() && !place.is_only {
                bail!("the input has several records; give --out-dir DIR to write a file for each");
            }
            warn_of_clashes(record, report);
            match &self.out_dir {
                Some(folder) => write_file(&export, folder, place.index + 1, record, report),
                None => export.write(&record.puzzle, Stdout).with_context(|| report.place(record)),
            }
        })?;
        Ok(conclusion.status)
    }
}

fn write_file(
    export: &Export,
    folder: &Path,
    number: usize,
    record: &Record,
    report: &mut Report,
) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let stem = Path::new(&*report.source).file_stem().unwrap_or_default().to_string_lossy();
    let path = folder.join(format!("{stem}-{number:06}.cnf"));
    match save::atomically(&path, |file| Ok(export.write(&record.puzzle, file)?)) {
        Ok(()) => report.line(path.display()),
        Err(error) => match error.downcast_ref() {
            Some(error @ sudoku_sat::Error::FormulaTooLarge) => report.failure(record, error),
            _ => return Err(error),
        },
    }
    Ok(())
}

fn warn_of_clashes(record: &Record, report: &mut Report) {
    if reasons::clashes(&record.puzzle).is_some() {
        report
            .warn(record, format_args!("the formula has {}", reasons::at_a_glance(&record.puzzle)));
    }
}
