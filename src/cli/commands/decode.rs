//! `decode`: turns another solver's answer back into the puzzle's solution.

use crate::cli::exit::Exit;
use crate::cli::flags::{block_shape, shape_if_chosen};
use crate::cli::input::{one_puzzle, raw};
use crate::cli::output::{Report, Status};
use crate::cli::system::terminal;
use anyhow::bail;
use std::path::{Path, PathBuf};
use sudoku_sat::dimacs::{CnfFile, Legend, Origin, Scheme};
use sudoku_sat::{Form, Grid, Outcome, Puzzle, Record, Shape, Syntax};

const EXAMPLES: &str = "\
Examples:
  cadical f.cnf | sudoku-sat decode f.cnf
  minisat f.cnf model.txt; sudoku-sat decode f.cnf model.txt --to grid
  sudoku-sat decode --numbering rcd < model.txt   anyone's model, with no formula";

/// Turn a SAT solver's answer back into a checked grid
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The formula. Unless `sudoku-sat dimacs` wrote it, its numbering and size are worked out
    #[arg(required_unless_present = "numbering")]
    cnf: Option<PathBuf>,
    /// The solver's output or result file [default: standard input]
    model: Option<PathBuf>,
    /// Check the grid against this puzzle [default: the formula's positive units are the givens]
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    puzzle: Option<PathBuf>,
    /// Go by the puzzle's typed rules alone, though some of it was not read
    #[arg(long, requires = "puzzle")]
    ignore_unread: bool,
    /// The form of the output [default: term, or grid if there are layers to show]
    #[arg(long, value_name = "FORM")]
    to: Option<Form>,
    /// dense, rcd, or a linear expression in r, c and d, each from 1, such as 81d+9r+c-90
    #[arg(long, value_name = "HOW", allow_hyphen_values = true, help_heading = "Variables")]
    numbering: Option<Scheme>,
    /// The side of the grid [default: worked out from the formula, or else 9]
    #[arg(long, value_name = "SIDE", help_heading = "Variables")]
    size: Option<usize>,
    /// The rows and columns of a block, such as 4x3
    #[arg(long, value_name = "RxC", value_parser = block_shape, help_heading = "Variables")]
    block: Option<Shape>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Exit> {
        let shape = shape_if_chosen(self.size, self.block)?;
        let puzzle = self.puzzle.as_deref().map(|path| one_puzzle(path, shape, self.ignore_unread));
        let puzzle = puzzle.transpose()?;
        let (cnf, model) = self.files()?;
        let legend = match cnf {
            Some(cnf) => self.read_legend(cnf, shape, puzzle)?,
            None => {
                let blank = || Puzzle::new(Grid::empty(shape.unwrap_or(Shape::CLASSIC)));
                Legend::numbered(puzzle.unwrap_or_else(blank), self.numbering.unwrap_or_default())?
            }
        };
        let outcome = raw::read(model, |model| legend.decode(model))?;

        let record = Record::new(legend.puzzle().clone(), 0, Syntax::Term);
        let has_layers = !record.puzzle.layout().layers().is_empty();
        let form = self.to.unwrap_or(if has_layers { Form::Grid } else { Form::Term });
        let report = Report::new(raw::name(cnf.unwrap_or(model)).into(), Some(form));
        let summary = report.print_alone(|report| match outcome {
            Outcome::Solved(grid) => report.solution(&record, &grid),
            Outcome::Unsolvable => {
                let reason = "the solver says that there is no solution";
                report.no_answer(&record, Status::Unsolvable, Exit::No, reason);
            }
            Outcome::Unknown => {
                report.no_answer(&record, Status::Unknown, Exit::GaveUp, "the solver gave up");
            }
        });
        Ok(summary.exit)
    }

    /// The formula, if there is one, and the model. With `--numbering`, a lone file may be either.
    fn files(&self) -> anyhow::Result<(Option<&Path>, &Path)> {
        let model = self.model.as_deref().unwrap_or(raw::STDIN.as_ref());
        let Some(first) = self.cnf.as_deref() else { return Ok((None, model)) };
        let may_be_model = self.numbering.is_some() && self.model.is_none();
        if may_be_model && (raw::is_stdin(first) || is_model(first)) {
            return Ok((None, first));
        } else if raw::is_stdin(first) && raw::is_stdin(model) {
            bail!("the formula and the model cannot both come from standard input");
        }
        Ok((Some(first), model))
    }

    /// What the formula's variables mean.
    fn read_legend(
        &self,
        cnf: &Path,
        shape: Option<Shape>,
        puzzle: Option<Puzzle>,
    ) -> anyhow::Result<Legend> {
        let legend = raw::read(cnf, |cnf| match (&puzzle, self.numbering) {
            (Some(puzzle), scheme) => CnfFile::read(cnf)?.legend_for(scheme, puzzle),
            (None, Some(scheme)) => CnfFile::read(cnf)?.legend(Some(scheme), shape),
            (None, None) => Legend::find(cnf, shape),
        })?;
        if let Some(found) = legend.scheme().filter(|_| legend.origin() == Origin::Inferred) {
            let name = raw::name(cnf);
            let grid = legend.puzzle().shape();
            terminal::note(format_args!("{name}: read as a {grid} grid in the numbering {found}"));
        }
        Ok(legend)
    }
}

/// Whether a lone file is the model, not the formula. A solver's output is seldom DIMACS at all.
fn is_model(path: &Path) -> bool {
    path.is_file() && raw::read(path, CnfFile::read).map_or(true, |file| file.may_be_a_model())
}
