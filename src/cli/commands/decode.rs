//! `decode`: turns another solver's answer back into the puzzle's solution.

use crate::cli::Status;
use crate::cli::options::NumberingArgs;
use crate::cli::printer::Printer;
use crate::cli::report::Report;
use anyhow::{Context, bail};
use std::io::Read;
use std::path::{Path, PathBuf};
use sudoku_sat::dimacs::{CnfFile, Legend};
use sudoku_sat::{Form, Grid, Outcome, Puzzle, Record, Shape, Syntax};

const EXAMPLES: &str = "\
Examples:
  cadical f.cnf | sudoku-sat decode f.cnf
  minisat f.cnf model.txt; sudoku-sat decode f.cnf model.txt --to grid
  sudoku-sat decode --numbering rcd < model.txt   anyone's model, with no formula";

const STDIN: &str = "-";
const BOTH_ON_STDIN: &str = "the formula and the model cannot both come from standard input";

/// Turn a SAT solver's answer back into a checked grid
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The formula. It needs the comments of `sudoku-sat dimacs`, unless there is a --numbering
    #[arg(required_unless_present = "numbering")]
    cnf: Option<PathBuf>,
    /// The solver's output or result file [default: standard input]
    model: Option<PathBuf>,
    /// The form of the output
    #[arg(long, value_name = "FORM", default_value = "term")]
    to: Form,
    #[command(flatten)]
    numbering: NumberingArgs,
}

impl Args {
    /// What the variables mean, and where the model is.
    fn legend(&self) -> anyhow::Result<(Legend, &Path)> {
        let (shape, model) =
            (self.numbering.shape()?, self.model.as_deref().unwrap_or(STDIN.as_ref()));
        let blank = || Puzzle::new(Grid::empty(shape.unwrap_or(Shape::CLASSIC)));
        match (self.cnf.as_deref(), self.numbering.numbering) {
            (None, scheme) => Ok((Legend::numbered(blank(), scheme.unwrap_or_default())?, model)),
            (Some(cnf), None) if cnf == model && model == Path::new(STDIN) => bail!(BOTH_ON_STDIN),
            (Some(cnf), None) => Ok((read(cnf, Legend::read)?, model)),
            (Some(cnf), Some(scheme)) => {
                if self.model.is_none() && (cnf == model || is_model(cnf)) {
                    return Ok((Legend::numbered(blank(), scheme)?, cnf));
                } else if cnf == model && model == Path::new(STDIN) {
                    bail!(BOTH_ON_STDIN);
                }
                Ok((read(cnf, |cnf| CnfFile::read(cnf)?.legend(Some(scheme), shape))?, model))
            }
        }
    }

    pub fn run(self) -> anyhow::Result<Status> {
        let (legend, model) = self.legend()?;
        let outcome = read(model, |model| legend.decode(model))?;

        let record = Record::new(legend.puzzle().clone(), 0, Syntax::Term);
        let report = Report::new(name(self.cnf.as_deref().unwrap_or(model)).into(), Some(self.to));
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

/// Whether a lone file is the model, not the formula. A solver's output is seldom DIMACS at all.
fn is_model(path: &Path) -> bool {
    path.is_file() && read(path, CnfFile::read).map_or(true, |file| file.may_be_a_model())
}

/// What messages call a file.
pub fn name(path: &Path) -> String {
    if path == Path::new(STDIN) { "stdin".into() } else { path.display().to_string() }
}

pub fn read<T>(
    path: &Path,
    parse: impl FnOnce(Box<dyn Read>) -> Result<T, sudoku_sat::Error>,
) -> anyhow::Result<T> {
    let input: std::io::Result<Box<dyn Read>> = match path == Path::new(STDIN) {
        true => Ok(Box::new(std::io::stdin())),
        false => std::fs::File::open(path).map(|file| Box::new(file) as _),
    };
    input.map_err(Into::into).and_then(parse).with_context(|| name(path))
}
