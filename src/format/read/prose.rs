//! Lines that hold no puzzle: comments, titles, and strays among a collection.

use super::cells::{Row, Span};
use super::output::Output;
use super::{ParseError, line, rare};
use crate::format::Syntax;
use crate::prose::excerpt;

/// How many different titles to remember, and how many letters of each.
const MAX_TITLES: usize = 16;
const MAX_TITLE_LETTERS: usize = 80;
/// After this many stray lines in a row, the collection has ended and a text has begun.
const MAX_STRAYS: usize = 3;
/// What our own output has in place of an answer. A pipe must not lose count of them.
const VERDICTS: [&str; 3] = ["invalid", "unsolvable", "unknown"];

#[derive(Default)]
pub(super) struct Prose {
    /// The titles so far, less their numbers. One like them is a title in a collection too.
    titles: Vec<String>,
    /// The stray lines since the last puzzle, and the count of puzzles that tells when that was.
    strays: (usize, u64),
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
            || text.starts_with('#')
                && !is_numbered_row(text)
                && !super::program::is_lisp_array(text)
    }

    pub fn take(&mut self, line: Span, output: &mut Output) {
        let text = line.text.trim();
        let title: String =
            text.chars().filter(|c| c.is_alphabetic()).take(MAX_TITLE_LETTERS).collect();
        let stray = || line.error(format!("found {}, expected a puzzle", excerpt(text)));
        if let Some(refusal) = rare::name(line) {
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
            output.doubt(0, || line.error(cause()));
            self.cut_off = stump(line).map(|error| (error, output.record_count()));
            if !title.is_empty() && self.titles.len() < MAX_TITLES && !self.titles.contains(&title)
            {
                self.titles.push(title);
            }
        }
    }

    fn count_stray(&mut self, output: &mut Output) {
        let (strays, puzzles) = self.strays;
        let strays = if puzzles == output.puzzle_count() { strays + 1 } else { 1 };
        self.strays = (strays, output.puzzle_count());
        output.in_collection = strays < MAX_STRAYS;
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
    let is_puzzle = |field: &str| field.len() == 81 && line::is_puzzle_word(field);
    match first {
        "#" => !text.starts_with("#\t"),
        // A row that was commented out, when it starts with its puzzle.
        _ if first.split(line::is_separator).any(line::is_puzzle_word) => false,
        _ => rest.split([',', ';', '\t']).any(is_puzzle),
    }
}

/// What is wrong with the line, if a word of it is the start of a puzzle.
fn stump(line: Span) -> Option<ParseError> {
    let rows = line.words(line::is_separator).map(|w| Row::new(w.as_cells().collect(), w.line));
    let is_cells = |row: &Row| row.is_stump() && row.symbols().all(|symbol| symbol.is_plain());
    rows.filter(is_cells).last()?.read_flat(Syntax::Line).err()
}
