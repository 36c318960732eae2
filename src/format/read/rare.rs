//! Forms that are not read. Each is only recognised, so that one message can name it.

use super::ParseError;
use super::cells::{Row, Span, Token};
use serde_json::{Map, Value};

/// Five 9x9 grids that overlap at their corners make a square of this side.
const SAMURAI_SIDE: usize = 21;
/// A line of text may have a colour code or two. Binary data has more control characters.
const MAX_CONTROLS: usize = 2;
/// No 9x9 with one solution has fewer givens, so a shorter list is of something else.
const MIN_GIVENS: usize = 17;

const SAMURAI: &str = "this seems to be a samurai, of five overlapping grids, which is not read";
const TRIPLES: &str = "this seems to be a list of cells, each a row, a column and a digit, \
    which is not read; write the puzzle as a grid";
pub(super) const CELL_OBJECTS: &str = "this seems to be a saved game or a list of cell objects, \
    which is not read; write the puzzle as rows of digits";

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
    Err(ParseError::whole(match is_utf16 {
        true => "this seems to be UTF-16 with no byte order mark; save it as UTF-8",
        false => "this seems to be a binary file, and not text, gzip or xlsx",
    }))
}

/// The refusal of a line that is plainly in a form of another program's.
pub(super) fn name(line: Span) -> Option<ParseError> {
    let line = line.trim(char::is_whitespace);
    let cause = if is_game_id(line.text) {
        "this seems to be a game id of Simon Tatham's Solo or of JSudoku, which is not read"
    } else if line.text.split([',', ';', '\t']).any(is_rounded_puzzle) {
        "a spreadsheet seems to have rounded this puzzle as a number; store it as text"
    } else {
        return None;
    };
    Some(line.error(cause))
}

/// `3x3:b4b7e8_1a5`
fn is_game_id(text: &str) -> bool {
    let Some((kind, rest)) = text.split_once(':') else { return false };
    matches!(kind.as_bytes(), [b'2'..=b'9', b'x' | b'j', ..])
        && rest.len() >= MIN_GIVENS
        && !text.contains(' ')
}

/// `4.007E+78`: up to 81 digits, less the zeros that it started with.
fn is_rounded_puzzle(field: &str) -> bool {
    field.contains(['E', 'e'])
        && field.parse::<f64>().is_ok_and(|number| (1e50..1e81).contains(&number))
}

/// Refuses rows that are a samurai, or a list of cells.
pub(super) fn check_rows(rows: &[Row]) -> Result<(), ParseError> {
    // Where spaces stand for the gaps, a row has only the cells of one, two or three grids.
    let widths = || rows.iter().map(Row::width);
    let has_gaps = rows.len() == SAMURAI_SIDE
        && widths().all(|width| [9, 18, SAMURAI_SIDE].contains(&width))
        && widths().any(|width| width == 18);
    let is_triple = |row: &Row| row.width() == 3 && row.symbols().all(|s| s.least_side() <= 9);
    if has_gaps {
        Err(ParseError::on(rows[0].line, SAMURAI))
    } else if rows.len() >= MIN_GIVENS
        && rows.iter().filter(|r| is_triple(r)).count() + 1 >= rows.len()
    {
        Err(ParseError::on(rows[0].line, TRIPLES))
    } else if rows.len() == SAMURAI_SIDE {
        let cells: Vec<Token> = rows.iter().flat_map(|row| &row.tokens).copied().collect();
        check_cells(&cells, rows[0].line)
    } else {
        Ok(())
    }
}

/// Refuses a 21x21 whose digits are small and stay out of a samurai's gaps.
pub(super) fn check_cells(cells: &[Token], line: u64) -> Result<(), ParseError> {
    let is_gap =
        |along: usize, across: usize| (9..12).contains(&along) && !(6..15).contains(&across);
    let fits = |(index, cell): (usize, &Token)| {
        let (row, column) = (index / SAMURAI_SIDE, index % SAMURAI_SIDE);
        match is_gap(row, column) || is_gap(column, row) {
            true => cell.symbol.is_blank() || cell.symbol.is_bad(),
            false => cell.symbol.least_side() <= 9,
        }
    };
    let is_samurai = cells.len() == SAMURAI_SIDE * SAMURAI_SIDE
        && cells.iter().enumerate().all(fits)
        && cells.iter().filter(|cell| !cell.symbol.is_blank()).count() >= MIN_GIVENS;
    if is_samurai { Err(ParseError::on(line, SAMURAI)) } else { Ok(()) }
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
