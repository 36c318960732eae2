//! Forms that are not read. Each is only recognised, so that one message can name it.

mod clues;
mod lines;

pub(super) use clues::{DetachedClues, is_padded_table_of_dots, is_row_of_dots};
pub(super) use lines::{HTML_TABLE, RefusedForm, refusal};

use super::cells::{CellRow, Span, Symbol, Token};
use super::line::bulk::ROUNDED;
use crate::format::ParseError;
use serde_json::{Map, Value};

/// A line of text may have a colour code or two. Binary data has more control characters.
const MAX_CONTROLS: usize = 2;
/// No 9x9 with one solution has fewer givens, so a shorter list is of something else.
const MIN_GIVENS: usize = 17;
/// The length of `1.2345678901234567E+80`.
const MAX_FLOAT_LENGTH: usize = 22;

const TRIPLES: &str = "this seems to be a list of cells, each a row, a column and a digit, \
    which is not read; write the puzzle as a grid";
pub(super) const CELL_OBJECTS: &str = "this seems to be a saved game or a list of cell objects, \
    which is not read; write the puzzle as rows of digits";
pub(super) const NOTEBOOK: &str = "this seems to be a Jupyter notebook, which is not read; \
    copy the cell that holds the puzzle into a file of its own";
pub(super) const OPTIONAL_CELLS: &str = "this seems to be a matrix of optional values, as in \
    Haskell's Just 5, which is not read; write plain digits, with 0 for a blank";
/// What stands for such a cell in the text of a sheet.
pub(super) const NO_STORED_VALUE: &str = "formula with no stored value";
pub(super) const RECALCULATE: &str = "open the workbook in a spreadsheet, and save it again";

/// Refuses UTF-16 that has no byte order mark, and binary data.
pub(super) fn check_is_text(line: Span) -> Result<(), ParseError> {
    let is_control = |byte: &u8| byte.is_ascii_control() && !b"\t\x0c\x1b".contains(byte);
    let bytes = line.text.as_bytes();
    if bytes.iter().filter(|byte| is_control(byte)).count() <= MAX_CONTROLS {
        return Ok(());
    }
    // In UTF-16, every second byte of ASCII text is zero.
    let zeros = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let is_utf16 = zeros(0).abs_diff(zeros(1)) * 3 > bytes.len();
    Err(ParseError::whole(if is_utf16 {
        "this seems to be UTF-16 with no byte order mark; save it as UTF-8"
    } else {
        "this seems to be a binary file, and not text, gzip, xlsx or ods"
    }))
}

/// The refusal of a line of words in which a spreadsheet has lost a puzzle.
pub(super) fn name(line: Span) -> Option<ParseError> {
    let line = line.trim(char::is_whitespace);
    if line.text == NO_STORED_VALUE {
        Some(line.error(format!("found a {NO_STORED_VALUE}; {RECALCULATE}")))
    } else {
        line.text.split([',', ';', '\t']).any(is_rounded_puzzle).then(|| line.error(ROUNDED))
    }
}

/// `4.007E+78`: up to 81 digits, less the zeros that it started with.
fn is_rounded_puzzle(field: &str) -> bool {
    field.contains(['E', 'e'])
        && field.parse::<f64>().is_ok_and(|number| (1e50..1e81).contains(&number))
}

/// Refuses rows that are a list of cells.
pub(super) fn check_rows(rows: &[CellRow]) -> Result<(), ParseError> {
    let is_triple = |row: &&CellRow| row.width() == 3 && row.symbols().all(|s| s.least_side() <= 9);
    let is_list =
        rows.len() >= MIN_GIVENS && rows.iter().filter(is_triple).count() + 1 >= rows.len();
    if is_list { Err(ParseError::on(rows[0].line, TRIPLES)) } else { Ok(()) }
}

/// Refuses a number such as `8.10050096008E78`, which may happen to have the length of a 4x4.
pub(super) fn check_is_not_a_float(cells: &[Token]) -> Result<(), ParseError> {
    let is_digit = |cell: &Token| matches!(cell.symbol, Symbol::Number(..10));
    let [first, point, rest @ ..] = cells else { return Ok(()) };
    let mut others = rest.iter().filter(|cell| !is_digit(cell)).map(|cell| cell.symbol);
    let is_float = cells.len() <= MAX_FLOAT_LENGTH
        && is_digit(first)
        && point.symbol == Symbol::Blank('.')
        && matches!(others.next(), Some(Symbol::Letter('E' | 'e')))
        && others.all(|symbol| symbol == Symbol::Bad('+'));
    if is_float { Err(first.error(ROUNDED)) } else { Ok(()) }
}

/// Refuses SudokuWiki's packing: a letter for the variant, `9B`, and two characters a cell.
pub(super) fn check_is_not_packed(cells: &[Token]) -> Result<(), ParseError> {
    match cells {
        [variant, side, version, ..]
            if matches!(variant.symbol, Symbol::Letter('A'..='Z'))
                && [side.symbol, version.symbol] == [Symbol::Number(9), Symbol::Letter('B')]
                && cells.iter().any(|cell| matches!(cell.symbol, Symbol::Letter('a'..='z'))) =>
        {
            Err(variant.error(
                "this seems to be a puzzle in SudokuWiki's packing, which is not read; \
                 export it as 81 cells",
            ))
        }
        _ => Ok(()),
    }
}

/// Whether the value is an object for one cell, or holds such objects.
pub(super) fn has_cell_objects(value: &Value) -> bool {
    let is_cell = |members: &Map<String, Value>| {
        let is_digit = |key| members.get(key).is_some_and(|v: &Value| v.is_number() || v.is_null());
        ["value", "digit", "val", "number"].into_iter().any(is_digit)
    };
    match value {
        Value::Object(members) => is_cell(members) || members.values().any(has_cell_objects),
        Value::Array(items) => items.iter().any(has_cell_objects),
        _ => false,
    }
}
