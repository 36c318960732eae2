//! Lines that hold no puzzle: comments, titles, and strays among a collection.

use super::{is_puzzle_word, is_separator};
use crate::format::ParseError;
use crate::format::read::cells::{CellRow, Span};
use crate::format::read::output::Output;
use crate::format::read::program::is_lisp_array;
use crate::format::read::refusals;
use crate::prose::excerpt;
use crate::puzzle::Syntax;

/// How many different titles to remember, and how many letters of each.
const MAX_TITLES: usize = 16;
const MAX_TITLE_LETTERS: usize = 80;
/// After this many stray lines in a row, the collection has ended and a text has begun.
const MAX_STRAYS: usize = 3;
/// What our own output has in place of an answer. A pipe must not lose count of them.
const VERDICTS: [&str; 3] = ["invalid", "unsolvable", "unknown"];
/// How the message about a stray line ends.
const STRAY: &str = ", expected a puzzle";

/// Whether the error is only about words that came after a puzzle.
pub fn is_stray(error: &ParseError) -> bool {
    error.cause.ends_with(STRAY)
}

#[derive(Default)]
pub struct Prose {
    /// The titles so far, less their numbers. One like them is a title in a collection too.
    titles: Vec<String>,
    /// The stray lines since the last puzzle.
    strays: usize,
    /// How many puzzles there had been at the last of them.
    puzzles_at_stray: u64,
    /// The last title, if it has cells in it, and the count of records that tells when it came.
    cut_off: Option<(ParseError, u64)>,
    /// Inside a section of an `.sdk` file that holds the player's progress.
    in_saved_state: bool,
}

impl Prose {
    pub fn is_in_saved_state(&self) -> bool {
        self.in_saved_state
    }

    /// Whether the line is a comment, or part of a player's progress.
    pub fn is_comment(&mut self, line: Span) -> bool {
        let text = line.text.trim();
        let is = |name: &str| text.eq_ignore_ascii_case(name);
        self.in_saved_state =
            !is("[Puzzle]") && (self.in_saved_state || is("[State]") || is("[PencilMarks]"));
        self.in_saved_state
            || text.starts_with('%')
            || text.starts_with("//")
            || text.starts_with('#') && !is_numbered_row(text) && !is_lisp_array(text)
    }

    pub fn take(&mut self, line: Span, output: &mut Output) {
        let text = line.text.trim();
        let title: String =
            text.chars().filter(|c| c.is_alphabetic()).take(MAX_TITLE_LETTERS).collect();
        let stray = || line.error(format!("found {}{STRAY}", excerpt(text)));
        if let Some(refusal) = refusals::name(line) {
            output.refuse(refusal);
        } else if text == "\"\"" {
            output.fault(line.error("the field is empty, expected a puzzle"));
        } else if VERDICTS.contains(&text) {
            output.fault(stray());
        } else if output.in_collection && (!self.titles.contains(&title) || stump(line).is_some()) {
            output.fault(stray());
            self.count_stray(output);
        } else {
            let cause = || format!("no puzzle found; the text starts {}", excerpt(text));
            output.note_near_miss(0, || line.error(cause()));
            self.cut_off = stump(line).map(|error| (error, output.record_count()));
            if !title.is_empty() && self.titles.len() < MAX_TITLES && !self.titles.contains(&title)
            {
                self.titles.push(title);
            }
        }
    }

    fn count_stray(&mut self, output: &mut Output) {
        let is_in_a_row = self.puzzles_at_stray == output.puzzle_count();
        self.strays = if is_in_a_row { self.strays + 1 } else { 1 };
        self.puzzles_at_stray = output.puzzle_count();
        output.in_collection = self.strays < MAX_STRAYS;
    }

    /// A line of puzzles shows that a title with cells in it, just above, was a line cut short.
    pub fn report_cut_off_line(&mut self, output: &mut Output) {
        if let Some((error, records)) = self.cut_off.take()
            && records == output.record_count()
        {
            output.fault(error);
        }
    }
}

/// Whether a line that starts with `#` is a row of a table, or its header, and no comment.
fn is_numbered_row(text: &str) -> bool {
    let Some((first, rest)) = text.split_once([',', ';', '\t']) else { return false };
    let is_puzzle = |field: &str| field.len() == 81 && is_puzzle_word(field);
    match first {
        "#" => !text.starts_with("#\t"),
        // A row that was commented out, when it starts with its puzzle.
        _ if first.split(is_separator).any(is_puzzle_word) => false,
        _ => rest.split([',', ';', '\t']).any(is_puzzle),
    }
}

/// What is wrong with the line, if a word of it is the start of a puzzle.
fn stump(line: Span) -> Option<ParseError> {
    let rows = line.words(is_separator).map(Span::as_row);
    let is_cells = |row: &CellRow| row.is_stump() && row.symbols().all(|symbol| symbol.is_plain());
    rows.filter(is_cells).last()?.read_flat(Syntax::Line).err()
}
