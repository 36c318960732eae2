//! Cells inside a string: a field of a CSV file, a JSON value, or a literal in a program.

use super::{CellRow, MIN_SIDE, Span, Symbol, assemble, usual_width};
use crate::format::read::Found;
use crate::format::read::data::prompt;
use crate::format::read::foreign::{iss, link};
use crate::format::read::input::lookalike::plain;
use crate::format::read::line::{bulk, jigsaw, killer};
use crate::format::{ParseError, Record};
use crate::puzzle::{Puzzle, Syntax};

/// The rows of a string that holds nothing but cells: one row, lines of them, or a matrix.
pub fn rows(string: Span) -> Option<Vec<CellRow>> {
    let string = Span { text: &plain(string.text), ..string };
    if string.text.len() < MIN_SIDE || string.text.split_whitespace().any(is_word) {
        return None;
    }
    let row_end = if string.text.contains('[') { ']' } else { '\n' };
    let is_padding = |c: char| row_end == ']' && (c.is_whitespace() || "[,".contains(c));
    let pieces = string.split(|c| c == row_end).map(|piece| piece.trim(is_padding));
    let rows: Vec<CellRow> = pieces.filter_map(row).collect();
    let is_cells = |row: &CellRow| row.width() >= MIN_SIDE && row.is_plausible();
    // One damaged row must not make text of the whole string.
    (rows.iter().filter(|row| is_cells(row)).count() * 2 > rows.len()).then_some(rows)
}

fn is_word(word: &str) -> bool {
    let word = word.trim_matches(|c: char| c.is_ascii_punctuation() && !"._-*".contains(c));
    word.len() > 1
        && word.chars().all(|c| c.is_lowercase() && c != 'x')
        && word.len() < 16
        && !Symbol::of_word(word).is_plain()
}

fn row(span: Span) -> Option<CellRow> {
    // Between quotes, spaces can be blanks, since it shows where the row starts and ends.
    let has_spaces_for_blanks = [9, 81].contains(&span.text.len())
        && span.text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
        && span.text.contains("  ");
    if has_spaces_for_blanks {
        Some(CellRow::new(span.as_cells_or_spaces().collect(), span.line))
    } else {
        CellRow::split(span)
    }
}

/// The puzzles in a string that is where a puzzle belongs. `None` if it is words, or too short.
pub fn read(string: Span, syntax: Syntax) -> Option<Vec<Found>> {
    // Data sets have millions of these.
    if let Some(givens) = string.text.as_bytes().try_into().ok().and_then(bulk::digits) {
        return Some(vec![Ok(Record::new(Puzzle::from_classic(&givens), string.line, syntax))]);
    }
    let string = Span { text: &plain(string.text), ..string };
    let word = string.trim(char::is_whitespace);
    if bulk::is_rounded(word.text) {
        return Some(vec![Err(word.error(bulk::ROUNDED))]);
    } else if !word.text.contains(char::is_whitespace)
        && let Some(link) = link::read(word)
    {
        return Some(vec![link.found]);
    } else if let Some(found) = variant(word) {
        return Some(vec![found]);
    }
    match &rows(string)?[..] {
        [row] => (row.width() >= MIN_SIDE * MIN_SIDE).then(|| vec![row.read_flat(syntax)]),
        rows => {
            // The columns were counted from the start of the string, over all its lines.
            let unplaced =
                |found: Found| found.map_err(|error| ParseError { column: None, ..error });
            Some(assemble::all(&without_rules(rows), syntax).into_iter().map(unplaced).collect())
        }
    }
}

/// The same where the name of the string says that it has the puzzle, which words may surround.
pub fn read_named(string: Span, syntax: Syntax) -> Option<Vec<Found>> {
    let found = read(string, syntax);
    let is_read = |found: &Vec<Found>| found.iter().all(Result::is_ok);
    if found.as_ref().is_some_and(is_read) {
        return found;
    }
    let in_words = prompt::read(string, syntax);
    if found.is_none() || in_words.as_ref().is_some_and(is_read) { in_words } else { found }
}

/// The puzzle in a string that has rules as well as cells.
pub fn variant(string: Span) -> Option<Found> {
    let string = Span { text: &plain(string.text), ..string };
    let read_iss = || iss::starts(string.text).then(|| iss::read(string.text, string.line));
    read_iss().or_else(|| killer::read(string)).or_else(|| jigsaw::read(string))
}

/// The rows less the rules drawn between them. There is at least one.
pub fn without_rules(rows: &[CellRow]) -> Vec<CellRow> {
    super::without_rules(rows, usual_width(rows)).into_iter().cloned().collect()
}
