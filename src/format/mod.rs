//! Text to puzzles and back: `read` and `write` each have a file for each form.

mod dots;
mod iss;
pub(crate) mod progress;
mod read;
mod record;
pub(crate) mod stored;
pub mod table;
pub(crate) mod wording;
mod write;

pub use crate::puzzle::Syntax;
pub use read::{Item, Reader, looks_like_a_puzzle, read_reply};
pub use record::Record;
pub(crate) use write::write_grid;
pub use write::{Form, write_candidates, write_labelled_candidates, write_labelled_grid};

use crate::grid::{Grid, Shape};
use crate::puzzle::Puzzle;
use crate::rules::Rule;
use std::fmt;

/// What to assume about the input, in place of recognising it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The only kind of input to look for.
    pub syntax: Option<Syntax>,
    /// The block shape of every puzzle.
    pub shape: Option<Shape>,
    /// Rules to add to every puzzle.
    pub rules: Vec<Rule>,
    /// Whether to pass a grid whose side has no block shape, for which the caller has regions.
    pub takes_any_side: bool,
    /// The column or key that holds the puzzle. The input must then be a table or JSON objects,
    /// which may stand in a list within one object. A dotted name reaches a deeper member.
    pub column: Option<String>,
    /// A further column or key, which may hold anything. A table must have it, and an object that
    /// lacks it gets a warning.
    pub answer_column: Option<String>,
    /// Others that will be asked of [`table::Row::field`]. A row in a list that lacks a named key
    /// takes it from the objects around the list.
    pub other_columns: Vec<String>,
    /// Whether to keep the rows of CSV for [`Reader::take_rows`]. Each is then exactly one record,
    /// and the table runs to the end of the input. Naming a column has the same effect.
    pub keeps_rows: bool,
    /// Whether to ask about the typed rules alone: see [`Puzzle::ignoring_unread`].
    pub ignores_unread: bool,
    /// A puzzle whose layout is not the ordinary one, for which the input holds boards. Bare cells
    /// then give a record of this puzzle, with those cells and any layers as its solution.
    pub boards_for: Option<Puzzle>,
}

impl ReadOptions {
    /// That of the puzzle is first, and then that of the answer.
    fn named_columns(&self) -> impl Iterator<Item = &String> {
        self.column.iter().chain(&self.answer_column).chain(&self.other_columns)
    }

    fn names_a_column(&self) -> bool {
        self.named_columns().next().is_some()
    }

    fn wants_rows(&self) -> bool {
        self.keeps_rows || self.names_a_column()
    }
}

/// Input that could not be read as a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1, unless the fault is with the input as a whole.
    pub line: Option<u64>,
    /// The column in characters, counted from 1, where one place is to blame.
    pub column: Option<usize>,
    /// What was found, and what was expected.
    pub cause: String,
    /// The kind of record that it stands in place of, if it stands for one.
    pub syntax: Option<Syntax>,
    /// Whether so many bad records came directly before it that a program need not show it too.
    /// The last error that was worth showing says so.
    pub is_repeat: bool,
}

impl ParseError {
    pub(crate) fn whole(cause: impl fmt::Display) -> ParseError {
        ParseError {
            line: None,
            column: None,
            cause: cause.to_string(),
            syntax: None,
            is_repeat: false,
        }
    }

    pub(crate) fn on(line: u64, cause: impl fmt::Display) -> ParseError {
        ParseError { line: Some(line), ..ParseError::whole(cause) }
    }

    fn at(line: u64, column: usize, cause: impl fmt::Display) -> ParseError {
        ParseError { column: Some(column), ..ParseError::on(line, cause) }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for ParseError {}

impl std::str::FromStr for Puzzle {
    type Err = ParseError;

    /// Reads text that holds exactly one puzzle, in any form.
    fn from_str(text: &str) -> Result<Puzzle, ParseError> {
        Reader::new(text.as_bytes()).only().map(|record| record.puzzle)
    }
}

/// Whether a grid of the same size has each of the givens.
fn keeps_givens(grid: &Grid, givens: &Grid) -> bool {
    givens.filled().all(|(cell, digit)| grid.get(cell) == Some(digit))
}

/// Whether its blocks are those that a reader assumes when none are stated.
fn has_usual_blocks(shape: Shape) -> bool {
    Shape::for_side(shape.side()) == Ok(shape)
}
