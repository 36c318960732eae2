//! Text to puzzles and back: `read` and `write` each have a file for each form.

mod alphabet;
mod iss;
mod read;
pub(crate) mod stored;
pub mod table;
mod write;

pub(crate) use alphabet::Alphabet;
pub use read::{Item, Reader, looks_like_a_puzzle, read_reply};
pub use write::{Form, write_candidates, write_labelled_candidates, write_labelled_grid};

use crate::puzzle::{Grid, Shape};
use crate::rules::{Puzzle, Rule};
use std::fmt;

/// A kind of input, which is read. [`Form`] is a kind of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Syntax {
    /// A bracketed matrix: Prolog, Python, numpy, MiniZinc
    #[cfg_attr(feature = "cli", value(aliases = ["matrix", "prolog"]))]
    Term,
    /// One puzzle to a line, also as a column of a CSV file
    #[cfg_attr(feature = "cli", value(aliases = ["sdm", "pencilmark"]))]
    Line,
    /// One row to a line: drawn, or saved from a spreadsheet
    #[cfg_attr(feature = "cli", value(aliases = ["sdk", "ss", "spreadsheet"]))]
    Grid,
    /// JSON objects and arrays
    Json,
    /// f-puzzles: its JSON, a link, or the packed value
    #[cfg_attr(feature = "cli", value(name = "fpuzzles", alias = "f-puzzles"))]
    FPuzzles,
    /// OpenSudoku XML
    #[cfg_attr(feature = "cli", value(alias = "opensudoku"))]
    Xml,
    /// Givens as DIMACS unit clauses, in the rcd numbering
    #[cfg_attr(feature = "cli", value(aliases = ["cnf", "rcd"]))]
    Dimacs,
    /// Interactive Sudoku Solver: its text, or a link
    Iss,
    /// SudokuMaker: a link, or its JSON
    #[cfg_attr(feature = "cli", value(name = "sudokumaker"))]
    SudokuMaker,
    /// SudokuPad's own links, scl and ctc
    #[cfg_attr(feature = "cli", value(name = "sudokupad", aliases = ["scl", "ctc"]))]
    SudokuPad,
}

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
    /// The column or key that holds the puzzle. The input must then be a table or JSON objects.
    pub column: Option<String>,
    /// A further column or key that must be there, and that may hold anything.
    pub answer_column: Option<String>,
    /// Whether to keep the rows of CSV for [`Reader::take_rows`]. Each is then exactly one record,
    /// and the table runs to the end of the input. Naming a column has the same effect.
    pub keeps_rows: bool,
}

impl ReadOptions {
    fn names_a_column(&self) -> bool {
        self.column.is_some() || self.answer_column.is_some()
    }

    fn wants_rows(&self) -> bool {
        self.keeps_rows || self.names_a_column()
    }
}

/// A puzzle, with where and how it was written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// What was read.
    pub puzzle: Puzzle,
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The kind of input that it was.
    pub syntax: Syntax,
    /// Doubts about the reading that the user should hear of.
    pub warnings: Vec<String>,
    /// The grid under `solution`, if the puzzle came as a JSON object with one. It is not checked.
    pub solution: Option<Grid>,
    pub(crate) alphabet: Alphabet,
    /// Whether it is bare digits, with a side that has no block shape.
    pub(crate) lacks_regions: bool,
}

impl Record {
    /// A record of a puzzle that was not read, so that it can be written like one that was.
    pub fn new(puzzle: Puzzle, line: u64, syntax: Syntax) -> Record {
        Record {
            puzzle,
            line,
            syntax,
            warnings: Vec::new(),
            solution: None,
            alphabet: Alphabet::Numbers,
            lacks_regions: false,
        }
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
