//! `decode`: turns another solver's answer back into the puzzle's solution.

use crate::cli::Status;
use crate::cli::printer::Printer;
use crate::cli::report::Report;
use anyhow::{Context, bail};
use std::io::Read;
use std::path::{Path, PathBuf};
use sudoku_sat::dimacs::Legend;
use sudoku_sat::{Form, Outcome, Record, Syntax};

const EXAMPLES: &str = "\
Examples:
  cadical f.cnf | sudoku-sat decode f.cnf
  minisat f.cnf model.txt; sudoku-sat decode f.cnf model.txt --to grid";

/// Turn a SAT solver's answer back into a checked grid
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The formula, as `sudoku-sat dimacs` wrote it
    cnf: PathBuf,
    /// The solver's output or result file
    #[arg(default_value = "-")]
    model: PathBuf,
    /// The form of the output
    #[arg(long, value_name = "FORM", default_value = "term")]
    to: Form,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        if self.cnf == Path::new("-") && self.model == self.cnf {
            bail!("the formula and the model cannot both come from standard input");
        }
        let legend = read(&self.cnf, Legend::read)?;
        let outcome = read(&self.model, |model| legend.decode(model))?;

        let record = Record::new(legend.puzzle().clone(), 0, Syntax::Term);
        let report = Report::new(self.cnf.to_string_lossy().into(), Some(self.to));
        let conclusion = Printer::print_alone(report, |report| match outcome {
            Outcome::Solved(grid) => report.solution(&record, &grid),
            Outcome::Unsolvable => report.no_answer(
                &record,
                "unsolvable",
                Status::No,
                "the solver says that there is no solution",
            ),
            Outcome::Unknown => {
                report.no_answer(&record, "unknown", Status::GaveUp, "the solver gave up")
            }
        });
        Ok(conclusion.status)
    }
}

fn read<T>(
    path: &Path,
    parse: impl FnOnce(Box<dyn Read>) -> Result<T, sudoku_sat::Error>,
) -> anyhow::Result<T> {
    if path == Path::new("-") {
        return parse(Box::new(std::io::stdin())).context("stdin");
    }
    let file = std::fs::File::open(path).map_err(sudoku_sat::Error::from);
    file.and_then(|file| parse(Box::new(file))).with_context(|| path.display().to_string())
}
