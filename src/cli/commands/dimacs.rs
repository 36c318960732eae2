//! `dimacs`: writes the formula for another solver.

use crate::cli::batch::one_at_a_time;
use crate::cli::exit::Exit;
use crate::cli::flags::FormulaArgs;
use crate::cli::input::InputArgs;
use crate::cli::output::{OutDir, Report};
use crate::cli::reasons;
use crate::cli::system::terminal::Stdout;
use anyhow::{Context, bail};
use std::fs::File;
use std::path::PathBuf;
use sudoku_sat::dimacs::{Part, Scheme};
use sudoku_sat::{Error, Form, Record};

const EXAMPLES: &str = "\
Examples:
  sudoku-sat dimacs puzzle.pl > f.cnf
  sudoku-sat dimacs large.txt --presolve on --encoding triads > f.cnf
  sudoku-sat dimacs puzzle.pl --only rules > rules.cnf
  sudoku-sat dimacs puzzles.txt --out-dir cnf     writes cnf/puzzles-000001.cnf and on

Here auto means the textbook formula: the extended encoding, with no presolve.";

/// Write a puzzle's formula as DIMACS CNF
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Write a file for each puzzle here, and print its name
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Write only one of the two parts, which together are the whole formula
    #[arg(long, value_name = "PART")]
    only: Option<PartFlag>,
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

#[derive(Clone, Copy, clap::ValueEnum)]
enum PartFlag {
    /// The clauses of the givens and pencilmarks
    Givens,
    /// The clauses of the cells, the houses and any variant rules
    Rules,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let export = self
            .formula
            .export()?
            .implied(self.implied)
            .numbering(self.numbering)
            .annotate(self.annotate);
        let export = match self.only {
            Some(PartFlag::Givens) => export.only(Part::Givens),
            Some(PartFlag::Rules) => export.only(Part::Rules),
            None => export,
        };
        let mut out_dir = self.out_dir.as_deref().map(|folder| OutDir::new(folder, "cnf"));
        let form = self.out_dir.as_ref().map(|_| Form::Line);
        let summary = one_at_a_time(self.input.open(), form, &mut |record, position, report| {
            if self.out_dir.is_none() && !position.is_only {
                bail!("the input has several records; give --out-dir DIR to write a file for each");
            }
            warn_of_clashes(record, report);
            let Some(out_dir) = &mut out_dir else {
                return export.write(&record.puzzle, Stdout).with_context(|| report.place(record));
            };
            let mut fill = |file: &mut File| Ok(export.write(&record.puzzle, file)?);
            if let Err(error) = out_dir.write(position.number.into(), report, &mut fill) {
                match error.downcast_ref() {
                    Some(error @ (Error::FormulaTooLarge | Error::InDoubt(_))) => {
                        report.failure(record, error)
                    }
                    _ => return Err(error),
                }
            }
            Ok(())
        })?;
        if let Some(out_dir) = out_dir {
            out_dir.warn_of_older_files();
        }
        Ok(summary.exit)
    }
}

fn warn_of_clashes(record: &Record, report: &mut Report) {
    if reasons::clashes(&record.puzzle).is_some() {
        report
            .warn(record, format_args!("the formula has {}", reasons::at_a_glance(&record.puzzle)));
    }
}
