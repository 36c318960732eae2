//! The fast path for files of millions of classic lines.
//!
//! It takes only lines that `line` or `csv` would plainly read as one classic puzzle with nothing
//! to remark on. Anything else, valid or not, is left to them.

use super::MIN_PUZZLE_WORD;
use crate::format::read::data::csv::Table;
use crate::format::read::input::lines::Lines;
use crate::format::read::output::Output;
use crate::format::table::cut::cut;
use crate::grid::Classic;

/// 81 cells and a line end.
const SHORTEST_LINE: usize = 82;
/// What parts the words of a line that is in no table.
const GAPS: &[u8] = b" \t,;:";
/// How many significant digits of a number a spreadsheet keeps.
const KEPT_DIGITS: usize = 15;
/// A rounded number has only zeros from here on, even if it was padded with zeros in front.
const ROUNDED_FROM: usize = 2 * KEPT_DIGITS;

pub const ROUNDED: &str = "a spreadsheet seems to have rounded this puzzle as a number, \
    since only zeros follow its first 15 digits; store the original as text or, if these are \
    all the givens, write the blanks as dots";

/// Where the puzzle stands in a row of a table.
#[derive(Clone, Copy)]
pub struct Column {
    pub delimiter: u8,
    pub index: usize,
}

/// Takes the run of such lines that comes next, and tells whether there was one.
pub fn read(lines: &mut Lines, table: Option<&Table>, output: &mut Output) -> bool {
    let column = match table.map(Table::plain_column) {
        Some(None) => return false,
        column => column.flatten(),
    };
    if !output.takes_classic() {
        return false;
    }
    let first = lines.number();
    let held = lines.held();
    let mut count = 0;
    let mut taken = 0;
    let mut ends = Vec::new();
    while let Some((givens, length)) = plain_line(&held[taken..], column, &mut ends) {
        if count == 0 {
            output.reserve(held.len() / SHORTEST_LINE);
        }
        output.push_classic(givens, first + count);
        count += 1;
        taken += length;
    }
    if count > 0 {
        lines.skip(count, taken);
    }
    count > 0
}

/// The givens of the first line, and its length with its line end.
#[inline]
fn plain_line(
    bytes: &[u8],
    column: Option<Column>,
    ends: &mut Vec<usize>,
) -> Option<(Classic, usize)> {
    let is_gap = |byte: u8| column.map_or(GAPS.contains(&byte), |column| byte == column.delimiter);
    let is_id = |byte: &&u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let skip_id = |start: usize| {
        let end = start + bytes[start..].iter().take(MIN_PUZZLE_WORD - 1).take_while(is_id).count();
        is_gap(*bytes.get(end)?).then_some(end + 1)
    };
    let mut start = match column {
        Some(column) => (0..column.index).try_fold(0, |start, _| skip_id(start))?,
        None => 0,
    };
    // With no header, a line may start with an id. One call of `digits` keeps the givens in place.
    let givens = loop {
        match digits(bytes.get(start..)?.first_chunk()?) {
            Some(givens) => break givens,
            None if column.is_none() && start == 0 => start = skip_id(0)?,
            None => return None,
        }
    };
    let end = start + 81;
    let mut line_end = end;
    if is_gap(*bytes.get(end)?) && givens.contains(&0) {
        line_end += harmless_tail(&bytes[end..], &givens)?;
        if let Some(Column { delimiter, .. }) = column
            && bytes[end..line_end].contains(&b'"')
        {
            // A quote that the line leaves open has no answer here.
            cut(&bytes[end..=line_end], delimiter, false, ends)?;
        }
    }
    match bytes[line_end..] {
        [b'\n', ..] => Some((givens, line_end + 1)),
        [b'\r', b'\n', ..] => Some((givens, line_end + 2)),
        _ => None,
    }
}

/// The length of the rest of the line, unless it could hold another puzzle.
#[inline]
fn harmless_tail(rest: &[u8], givens: &Classic) -> Option<usize> {
    let length = memchr::memchr2(b'\n', b'\r', rest)?;
    let mut tail = &rest[..length];
    if let Some((word, after)) = tail[1..].split_first_chunk()
        && is_solution(word, givens)
        && after.first().is_none_or(|byte| GAPS.contains(byte))
    {
        tail = after;
    }
    let is_harmless = |word: &[u8]| {
        word.len() < MIN_PUZZLE_WORD || word.try_into().is_ok_and(|word| is_solution(word, givens))
    };
    let has_no_puzzle =
        tail.len() < MIN_PUZZLE_WORD || tail.split(|byte| GAPS.contains(byte)).all(is_harmless);
    has_no_puzzle.then_some(length)
}

/// Whether the word is a full grid that keeps the givens. Like `digits`, it has no early exit.
#[inline]
fn is_solution(word: &[u8; 81], givens: &Classic) -> bool {
    let mut faults = 0;
    for (&byte, &given) in word.iter().zip(givens) {
        let digit = byte.wrapping_sub(b'0');
        faults |=
            u8::from(digit.wrapping_sub(1) > 8) | u8::from(given != 0) & u8::from(given != digit);
    }
    faults == 0
}

/// Whether the word is a puzzle of which a spreadsheet has kept only the first digits. A 4x4 is
/// too short to tell.
pub fn is_rounded(word: &str) -> bool {
    let significant = word.trim_matches('0');
    let leading_zeros = word.len() - word.trim_start_matches('0').len();
    word.len() >= MIN_PUZZLE_WORD
        && leading_zeros < KEPT_DIGITS
        && significant.len() <= KEPT_DIGITS
        && significant.bytes().all(|byte| byte.is_ascii_digit())
}

/// The givens, unless they may have been rounded. It has no early exit, so that it compiles to
/// vector instructions.
#[inline(always)]
pub fn digits(text: &[u8; 81]) -> Option<Classic> {
    let mut digits = [0; 81];
    let mut largest = 0;
    for (digit, &byte) in digits.iter_mut().zip(text) {
        *digit = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        largest = largest.max(*digit);
    }
    let may_be_rounded = text[ROUNDED_FROM..] == [b'0'; 81 - ROUNDED_FROM];
    (largest <= 9 && !may_be_rounded).then_some(digits)
}
