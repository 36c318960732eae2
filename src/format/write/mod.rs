//! Puzzles and grids as text.

mod facts;
mod grid;
mod iss;
mod json;
mod line;
pub(super) mod link;
mod losses;
mod matrix;

pub use grid::{write_candidates, write_labelled_candidates, write_labelled_grid};

use super::{Record, Syntax};
use crate::grid::{Alphabet, Grid};
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::solve::Solver;
use link::Site;
use std::fmt;
use std::ops::Range;

/// The work that writing may spend on a solution: a few seconds. It is no time limit, so that a
/// puzzle is written the same on every run.
const WORK_TO_SOLVE: u64 = 30 << 20;

/// A kind of output, in which puzzles and solutions are written. [`Syntax`] is a kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Form {
    /// A Prolog term, with x for blanks
    Term,
    /// One line, with . for blanks
    Line,
    /// A drawn grid
    Grid,
    /// One JSON object on one line
    Json,
    /// A term with a full stop, as Prolog reads it
    Prolog,
    /// The matrix of an HP calculator, with 0 for blanks
    Hp,
    /// A link to f-puzzles
    #[cfg_attr(feature = "cli", value(name = "fpuzzles", alias = "f-puzzles"))]
    FPuzzles,
    /// A link to SudokuPad
    #[cfg_attr(feature = "cli", value(name = "sudokupad"))]
    SudokuPad,
    /// The text of Interactive Sudoku Solver
    Iss,
    /// Facts for ASP or Prolog, such as initial(1,4,7).
    Facts,
}

impl Form {
    /// The form in which input of this kind is answered.
    pub fn answering(syntax: Syntax) -> Form {
        match syntax {
            Syntax::Term => Form::Term,
            Syntax::Line | Syntax::Xml | Syntax::Dimacs | Syntax::Iss | Syntax::Facts => Form::Line,
            Syntax::Grid | Syntax::FPuzzles | Syntax::SudokuMaker | Syntax::SudokuPad => Form::Grid,
            Syntax::Json => Form::Json,
        }
    }

    /// Whether it has room for regions and rules.
    pub fn holds_rules(self) -> bool {
        matches!(self, Form::Json | Form::FPuzzles | Form::SudokuPad | Form::Iss)
    }

    /// Writes the face values of a grid, with a final newline. A drawn grid has its layers under it.
    pub fn write(self, grid: &Grid) -> String {
        write_grid(grid, self, Alphabet::Numbers)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            [
                "term",
                "line",
                "grid",
                "json",
                "prolog",
                "hp",
                "fpuzzles",
                "sudokupad",
                "iss",
                "facts",
            ][*self as usize],
        )
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Form::Term.write(self).trim_end())
    }
}

impl Record {
    /// Writes a grid, such as the solution, with the letters or numbers that this record used.
    pub fn write_grid(&self, grid: &Grid, form: Form) -> String {
        let can_keep_rules =
            form.holds_rules() && form != Form::Json && grid.shape() == self.puzzle.shape();
        if can_keep_rules {
            write_puzzle(&self.puzzle.with_givens(grid.clone()), form, self.puzzle.alphabet())
        } else {
            write_grid(grid, form, self.puzzle.alphabet())
        }
    }

    /// The same for as much of a puzzle as the form holds.
    pub fn write_puzzle(&self, puzzle: &Puzzle, form: Form) -> String {
        write_puzzle(puzzle, form, self.puzzle.alphabet())
    }
}

fn bounded_solver() -> Solver {
    Solver::new().work(WORK_TO_SOLVE)
}

fn write_puzzle(puzzle: &Puzzle, form: Form, alphabet: Alphabet) -> String {
    match form {
        Form::Json => puzzle.to_json() + "\n",
        Form::FPuzzles => link::write(puzzle, Site::FPuzzles),
        Form::SudokuPad => link::write(puzzle, Site::SudokuPad),
        Form::Iss => iss::write(puzzle).map_or_else(|_| line::write(puzzle.givens()), |it| it.text),
        Form::Line if puzzle.pencilmarks().is_some() && form.holds_pencilmarks(puzzle) => {
            line::write_pencilmarks(puzzle)
        }
        _ => write_grid(puzzle.givens(), form, alphabet),
    }
}

pub(crate) fn write_grid(grid: &Grid, form: Form, alphabet: Alphabet) -> String {
    match form {
        Form::Term => matrix::term(grid),
        Form::Prolog => matrix::term(grid).trim_end().to_owned() + ".\n",
        Form::Hp => matrix::hp(grid),
        Form::Facts => facts::write(grid),
        Form::Line => line::write(grid),
        Form::Grid => grid::write(grid, alphabet),
        Form::Json | Form::FPuzzles | Form::SudokuPad | Form::Iss => {
            write_puzzle(&as_puzzle(grid), form, alphabet)
        }
    }
}

/// The puzzle that has a grid's digits for its givens, with any holes and layers.
fn as_puzzle(grid: &Grid) -> Puzzle {
    match grid.layout().and_then(|layout| Rules::laid_out(layout.clone()).ok()) {
        Some(rules) => Puzzle::blank(rules).with_givens(grid.clone()),
        None => Puzzle::new(grid.clone()),
    }
}

/// What stands between the numbers of a form, and in place of one.
struct Spelling {
    separator: &'static str,
    blank: &'static str,
    hole: &'static str,
}

impl Spelling {
    /// Appends the face values of the cells at these places in reading order.
    fn push(&self, text: &mut String, grid: &Grid, places: Range<usize>) {
        let shape = grid.shape();
        let mut number = itoa::Buffer::new();
        for (index, &digit) in places.clone().zip(&grid.digits()[places.clone()]) {
            text.push_str(if index == places.start { "" } else { self.separator });
            text.push_str(match digit {
                0 if grid.is_hole(shape.cell(index)) => self.hole,
                0 => self.blank,
                _ => number.format(shape.digits().value(digit)),
            });
        }
    }
}
