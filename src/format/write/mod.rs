//! Puzzles and grids as text.

mod grid;
mod hp;
mod json;
mod line;
mod term;

pub use grid::{write_candidates, write_labelled_candidates, write_labelled_grid};

use super::{Alphabet, Record, Syntax};
use crate::prose::{count, list};
use crate::puzzle::{Digit, Grid};
use crate::rules::Puzzle;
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
}

impl Form {
    /// The form in which input of this kind is answered.
    pub fn answering(syntax: Syntax) -> Form {
        match syntax {
            Syntax::Term => Form::Term,
            Syntax::Line | Syntax::Xml | Syntax::Dimacs => Form::Line,
            Syntax::Grid | Syntax::FPuzzles => Form::Grid,
            Syntax::Json => Form::Json,
        }
    }

    fn holds_pencilmarks(self, puzzle: &Puzzle) -> bool {
        self == Form::Json
            || puzzle.pencilmarks().is_none()
            || self == Form::Line && puzzle.shape().side() == 9
    }

    /// The parts of the puzzle that the form cannot hold, if there are any.
    pub fn loses(self, puzzle: &Puzzle) -> Option<String> {
        const MAX_NAMED: usize = 4;
        let rules = puzzle.rules().variants();
        let mut lost: Vec<String> = rules.iter().take(MAX_NAMED).map(ToString::to_string).collect();
        lost.extend((rules.len() > MAX_NAMED).then(|| count(rules.len() - MAX_NAMED, "more rule")));
        lost.extend(puzzle.shape().block().is_none().then(|| "the irregular regions".into()));
        lost.extend((!self.holds_pencilmarks(puzzle)).then(|| "the pencilmarks".into()));
        (self != Form::Json && !lost.is_empty()).then(|| list(lost))
    }

    /// Writes the digits of a grid, with a final newline.
    pub fn write(self, grid: &Grid) -> String {
        write_grid(grid, self, Alphabet::Numbers)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["term", "line", "grid", "json", "prolog", "hp"][*self as usize])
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
        write_grid(grid, form, self.alphabet)
    }

    /// The same for as much of a puzzle as the form holds.
    pub fn write_puzzle(&self, puzzle: &Puzzle, form: Form) -> String {
        write_puzzle(puzzle, form, self.alphabet)
    }
}

fn write_puzzle(puzzle: &Puzzle, form: Form, alphabet: Alphabet) -> String {
    match form {
        Form::Json => puzzle.to_json() + "\n",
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
        Form::Json => Puzzle::new(grid.clone()).to_json() + "\n",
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
