//! Text to puzzles. One invariant holds for every form:
//!
//! > Every puzzle and every rule in the input becomes a record, or gets a message that names its
//! > place.
//!
//! `input` unpacks and decodes the bytes, and cuts them into lines. `Parser::choose` picks the form
//! of each line, and that form's module reads it. Records and messages gather in `output`.
//!
//! | Module | What it reads |
//! |---|---|
//! | `line` | a puzzle on one line, and the fast path for millions of them |
//! | `grid` | a row to a line: bare, drawn, or in LaTeX or YAML |
//! | `program` | a matrix in brackets, alone or in a program |
//! | `data` | CSV, JSON and workbooks |
//! | `foreign` | the files and links of f-puzzles, SudokuMaker, SudokuPad, ISS and OpenSudoku |
//! | `dimacs` | givens as unit clauses |
//! | `facts` | givens as the facts of a logic program |
//! | `board` | a board for a puzzle with a layout of its own |
//! | `reply` | the grid in someone's answer |
//! | `refusals` | nothing: it names the forms that are not read |
//!
//! Most forms only find rows of cells, which `cells` makes into puzzles.

mod board;
mod cells;
mod data;
mod dimacs;
mod facts;
mod foreign;
mod grid;
mod input;
mod item;
mod line;
mod output;
mod parser;
mod program;
mod refusals;
mod reply;

pub(super) use data::json::{LAYOUT_KEYS, OUR_KEYS};
pub(super) use data::names::is_solution_name;
pub use item::Item;
pub use line::looks_like_a_puzzle;
pub use reply::read_reply;

use super::table::Rows;
use super::{ParseError, ReadOptions, Record};
use input::lines::Lines;
use input::source::RawInput;
use output::Output;
use parser::Parser;
use std::io::Read;

/// The longest line, and the largest JSON object, CSV row or XML tag.
const MAX_LINE_BYTES: usize = 16 << 20;
/// The same for JSON in which a key is named, since one object may hold a model's whole run.
const MAX_RUN_BYTES: usize = 256 << 20;
/// The deepest nesting of brackets.
const MAX_NESTING: usize = 64;

/// A puzzle, or the reason why what was meant as one could not be read.
type Found = Result<Record, ParseError>;

/// An iterator over the puzzles in a stream, in whichever forms they are written.
///
/// Every puzzle and every rule in the input becomes a record, or gets an error or a warning that
/// names its place. Reading goes on after a bad record, and input with no puzzle gives one error.
/// Memory does not grow with the length of the input.
///
/// ```
/// let text = "# two puzzles\n.....1..1.43.31.\n[[1,x,x,x],[x,x,2,x],[x,3,x,x],[x,x,x,4]]\n";
/// let lines: Vec<u64> = sudoku_sat::Reader::new(text.as_bytes()).flatten().map(|r| r.line).collect();
/// assert_eq!(lines, [2, 3]);
/// ```
pub struct Reader<'a> {
    source: RawInput<'a>,
    /// The text being read: the whole input, or one sheet of a workbook.
    text: Option<(Lines<'a>, Parser)>,
    output: Output,
    is_idle: Option<fn() -> bool>,
    batch: std::vec::IntoIter<Item>,
}

impl<'a> Reader<'a> {
    /// A reader that recognises the form by itself.
    pub fn new(input: impl Read + Send + 'a) -> Self {
        Reader::with_options(input, ReadOptions::default())
    }

    /// A reader with some of its choices made for it.
    pub fn with_options(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Reader {
            source: RawInput::new(input),
            text: None,
            output: Output::new(options),
            is_idle: None,
            batch: Vec::new().into_iter(),
        }
    }

    /// Some rows can be judged only by what follows them. `is_idle` tells when nothing is coming
    /// for now, so that a program that writes such a puzzle and waits still gets its answer.
    pub fn watching(self, is_idle: fn() -> bool) -> Self {
        Reader { is_idle: Some(is_idle), ..self }
    }

    /// A reader of a file. If that cannot be opened, the one record is the error.
    pub fn open(path: &std::path::Path, options: ReadOptions) -> Self {
        match std::fs::File::open(path) {
            Ok(file) => Reader::with_options(file, options),
            Err(error) => {
                let mut reader = Reader::new(std::io::empty());
                reader.output.stop(ParseError::whole(error));
                reader
            }
        }
    }

    /// How many bytes have been taken from the input.
    pub fn position(&self) -> u64 {
        self.source.position()
    }

    /// The next record, where there must be one.
    pub fn first(&mut self) -> Result<Record, ParseError> {
        self.next().unwrap_or_else(|| Err(output::no_puzzle()))
    }

    /// The one puzzle that the input must hold.
    pub(crate) fn only(mut self) -> Result<Record, ParseError> {
        let first = self.first()?;
        match self.next() {
            Some(second) => Err(ParseError::on(second?.line, "a second puzzle, expected only one")),
            None => Ok(first),
        }
    }

    /// The records that can be had without waiting for more input, at least one.
    pub fn next_batch(&mut self) -> Option<Vec<Item>> {
        while !self.output.is_stopped() && !self.is_batch_due() {
            self.advance();
        }
        self.output.take_batch()
    }

    /// The rows that the records of the last batch came in: JSON objects, and with
    /// [`ReadOptions::keeps_rows`] those of CSV and workbooks.
    pub fn take_rows(&mut self) -> Rows {
        std::mem::take(&mut self.output.rows_of_last_batch)
    }

    fn is_batch_due(&mut self) -> bool {
        let is_ready = |(lines, parser): &mut (Lines, Parser)| parser.is_ready(lines);
        self.output.is_full()
            || self.output.has_items() && !self.text.as_mut().is_some_and(is_ready)
    }

    fn advance(&mut self) {
        let output = &mut self.output;
        let Some((lines, parser)) = &mut self.text else {
            self.text = self.source.next_text(output).map(|lines| (lines, Parser::default()));
            return;
        };
        let result = if parser.is_ready(lines) {
            parser.step(lines, output)
        } else if lines.is_exhausted() {
            parser.finish(lines.number(), output);
            self.text = None;
            Ok(())
        } else if self.is_idle.is_some_and(|is_idle| parser.could_settle(output) && is_idle()) {
            parser.settle(output);
            output.release();
            Ok(())
        } else if output.pairing.is_holding()
            && !is_worth_waiting(self.is_idle, parser, lines, output)
        {
            output.release();
            Ok(())
        } else {
            lines.note_puzzles(output.puzzle_count());
            let limit = parser.max_line_bytes(lines, output);
            lines.limit_to(limit);
            lines.fill()
        };
        if let Err(error) = result {
            if let Some((_, parser)) = &mut self.text {
                parser.settle(output);
            }
            output.stop(error);
        }
    }
}

/// Whether to keep a grid back while more input is awaited, since its map or its clues may follow.
/// A program that writes puzzles one at a time must get each answer, and soon.
fn is_worth_waiting(
    is_idle: Option<fn() -> bool>,
    parser: &Parser,
    lines: &mut Lines,
    output: &Output,
) -> bool {
    if output.is_in_workbook() {
        // It is all in memory, so there is no wait.
        return true;
    }
    let has_begun_more = !lines.held().is_empty() || parser.is_within_a_grid();
    match is_idle {
        Some(is_idle) => (has_begun_more || output.expects_a_map()) && !is_idle(),
        None => has_begun_more || output.pairing.has_jigsaws(),
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.batch.len() == 0 {
            self.batch = self.next_batch()?.into_iter();
        }
        self.batch.next().map(Item::into_record)
    }
}
