//! Cells inside a string: a field of a CSV file, a JSON value, or a literal in a program.

use super::cells::{MIN_SIDE, Row, Span, Symbol, assemble};
use super::{Found, ParseError, bulk, iss, jigsaw, killer, link};
use crate::format::{Record, Syntax};
use crate::rules::Puzzle;

/// The rows of a string that holds nothing but cells: one row, lines of them, or a matrix.
pub(super) fn rows(string: Span) -> Option<Vec<Row>> {
    if string.text.len() < MIN_SIDE || string.text.split_whitespace().any(is_word) {
        return None;
    }
    let row_end = if string.text.contains('[') { ']' } else { '\n' };
    let is_padding = |c: char| row_end == ']' && (c.is_whitespace() || "[,".contains(c));
    let pieces = string.split(|c| c == row_end).map(|piece| piece.trim(is_padding));
    let rows: Vec<Row> = pieces.filter_map(row).collect();
    let is_cells = |row: &Row| row.width() >= MIN_SIDE && row.is_plausible();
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

fn row(span: Span) -> Option<Row> {
    let row = Row::split(span);
    // Between quotes, spaces can be blanks, since it shows where the row starts and ends.
    let has_spaces_for_blanks = [9, 81].contains(&span.text.len())
        && span.text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
        && span.text.contains("  ");
    match has_spaces_for_blanks {
        true => Some(Row::new(span.as_cells_or_spaces().collect(), span.line)),
        false => row,
    }
}

/// The puzzles in a string that is where a puzzle belongs. `None` if it is words, or too short.
pub(super) fn read(string: Span, syntax: Syntax) -> Option<Vec<Found>> {
    // Data sets have millions of these.
    if let Some(givens) = string.text.as_bytes().try_into().ok().and_then(bulk::digits) {
        return Some(vec![Ok(Record::new(Puzzle::from_classic(&givens), string.line, syntax))]);
    }
    let word = string.trim(char::is_whitespace);
    if !word.text.contains(char::is_whitespace)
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

/// The puzzle in a string that has rules as well as cells.
pub(super) fn variant(string: Span) -> Option<Found> {
    let read_iss = || iss::starts(string.text).then(|| iss::read(string.text, string.line));
    read_iss().or_else(|| killer::read(string)).or_else(|| jigsaw::read(string))
}

/// The rows less the rules drawn between them. There is at least one.
pub(super) fn without_rules(rows: &[Row]) -> Vec<Row> {
    let kept = super::cells::without_rules(rows, super::cells::usual_width(rows));
    kept.into_iter().cloned().collect()
}
