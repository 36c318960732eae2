//! Puzzles and grids as text.

mod fpuzzles;
mod grid;
mod hp;
mod iss;
mod json;
mod line;
mod term;

pub use grid::{write_candidates, write_labelled_candidates, write_labelled_grid};

use super::{Alphabet, Record, Syntax};
use crate::prose::{count, list};
use crate::puzzle::{Digit, Grid};
use crate::rules::{Puzzle, Rule};
use std::fmt;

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
}

/// A puzzle in a form that has room for some rules.
struct Written<'a> {
    text: String,
    /// The rules that are left out.
    lost: Vec<&'a Rule>,
}

impl Form {
    /// The form in which input of this kind is answered.
    pub fn answering(syntax: Syntax) -> Form {
        match syntax {
            Syntax::Term => Form::Term,
            Syntax::Line | Syntax::Xml | Syntax::Dimacs | Syntax::Iss => Form::Line,
            Syntax::Grid | Syntax::FPuzzles | Syntax::SudokuMaker | Syntax::SudokuPad => Form::Grid,
            Syntax::Json => Form::Json,
        }
    }

    /// Whether it has room for regions and rules.
    pub fn holds_rules(self) -> bool {
        matches!(self, Form::Json | Form::FPuzzles | Form::SudokuPad | Form::Iss)
    }

    fn holds_pencilmarks(self, puzzle: &Puzzle) -> bool {
        let Some(marks) = puzzle.pencilmarks() else { return true };
        match self {
            Form::Line => puzzle.shape().side() == 9,
            // To f-puzzles, an empty list allows every digit.
            Form::FPuzzles | Form::SudokuPad => !marks.iter().any(|digits| digits.is_empty()),
            _ => self.holds_rules(),
        }
    }

    /// The puzzle for another program, if this is such a form and the grid is not too large for it.
    fn for_setters(self, puzzle: &Puzzle) -> Option<Written<'_>> {
        match self {
            Form::FPuzzles => Some(fpuzzles::write(puzzle, fpuzzles::FPUZZLES)),
            Form::SudokuPad => Some(fpuzzles::write(puzzle, fpuzzles::SUDOKUPAD)),
            Form::Iss if puzzle.shape().side() <= super::iss::MAX_SIDE => Some(iss::write(puzzle)),
            _ => None,
        }
    }

    /// The parts of the puzzle that the form cannot hold, if there are any.
    pub fn loses(self, puzzle: &Puzzle) -> Option<String> {
        const MAX_NAMED: usize = 4;
        let rules = match self.for_setters(puzzle) {
            Some(written) => written.lost,
            None if self == Form::Json => return None,
            None if self == Form::Iss => return Some("a grid above 16x16".into()),
            None => puzzle.rules().variants().iter().collect(),
        };
        let mut lost: Vec<String> = rules.iter().take(MAX_NAMED).map(ToString::to_string).collect();
        lost.extend((rules.len() > MAX_NAMED).then(|| count(rules.len() - MAX_NAMED, "more rule")));
        let loses_regions = puzzle.shape().block().is_none() && !self.holds_rules();
        lost.extend(loses_regions.then(|| "the irregular regions".into()));
        lost.extend((!self.holds_pencilmarks(puzzle)).then(|| "the pencilmarks".into()));
        (!lost.is_empty()).then(|| list(lost))
    }

    /// Writes the digits of a grid, with a final newline.
    pub fn write(self, grid: &Grid) -> String {
        write_grid(grid, self, Alphabet::Numbers)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(
            ["term", "line", "grid", "json", "prolog", "hp", "fpuzzles", "sudokupad", "iss"]
                [*self as usize],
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
        match can_keep_rules {
            true => write_puzzle(&self.puzzle.with_givens(grid.clone()), form, self.alphabet),
            false => write_grid(grid, form, self.alphabet),
        }
    }

    /// The same for as much of a puzzle as the form holds.
    pub fn write_puzzle(&self, puzzle: &Puzzle, form: Form) -> String {
        write_puzzle(puzzle, form, self.alphabet)
    }
}

fn write_puzzle(puzzle: &Puzzle, form: Form, alphabet: Alphabet) -> String {
    match form {
        Form::Json => puzzle.to_json() + "\n",
        Form::FPuzzles | Form::SudokuPad | Form::Iss => form
            .for_setters(puzzle)
            .map_or_else(|| line::write(puzzle.givens()), |written| written.text),
        Form::Line if puzzle.pencilmarks().is_some() && form.holds_pencilmarks(puzzle) => {
            line::write_pencilmarks(puzzle)
        }
        _ => write_grid(puzzle.givens(), form, alphabet),
    }
}

fn write_grid(grid: &Grid, form: Form, alphabet: Alphabet) -> String {
    match form {
        Form::Term => term::write(grid),
        Form::Prolog => term::write(grid).trim_end().to_owned() + ".\n",
        Form::Hp => hp::write(grid),
        Form::Line => line::write(grid),
        Form::Grid => grid::write(grid, alphabet),
        Form::Json | Form::FPuzzles | Form::SudokuPad | Form::Iss => {
            write_puzzle(&Puzzle::new(grid.clone()), form, alphabet)
        }
    }
}

/// Appends digits as numbers, with this between them and this for a blank.
fn push_digits(text: &mut String, digits: &[Digit], separator: &str, blank: &str) {
    let mut number = itoa::Buffer::new();
    for (index, &digit) in digits.iter().enumerate() {
        text.push_str(if index == 0 { "" } else { separator });
        text.push_str(if digit == 0 { blank } else { number.format(digit) });
    }
}
