//! Puzzles written one to a line, alone or as a column of a CSV file.

use super::row::{Row, Span};
use super::symbol::Symbol;
use super::{ParseError, Record, Syntax, table};
use crate::puzzle::Classic;

/// What CSV files call the column of puzzles, likeliest first, and the column of answers.
const PUZZLE_COLUMNS: [&str; 11] = [
    "puzzle", "puzzles", "quizzes", "quiz", "question", "problem", "givens", "unsolved", "board",
    "grid", "sudoku",
];
const SOLUTION_COLUMNS: [&str; 3] = ["solution", "answer", "solved"];

/// The first line of a CSV collection.
pub(super) struct Header {
    delimiter: u8,
    puzzles: usize,
    solutions: Vec<usize>,
}

impl Header {
    pub fn read(text: &str) -> Option<Header> {
        let delimiter = [',', ';', '\t', '|']
            .into_iter()
            .max_by_key(|&delimiter| text.matches(delimiter).count())?;
        let names: Vec<String> =
            Span::of(text).fields(delimiter).map(|name| name.text.to_lowercase()).collect();
        let puzzles = PUZZLE_COLUMNS
            .iter()
            .find_map(|wanted| names.iter().position(|name| name == wanted))?;
        let is_solution =
            |&index: &usize| SOLUTION_COLUMNS.iter().any(|name| names[index].starts_with(name));
        let solutions = (0..names.len()).filter(is_solution).collect();
        let is_table =
            names.iter().filter(|name| name.starts_with(char::is_alphabetic)).count() > 1;
        is_table.then_some(Header { delimiter: delimiter as u8, puzzles, solutions })
    }
}

/// Whether a command-line argument is a puzzle typed out, rather than the name of a file.
pub fn looks_like_a_puzzle(text: &str) -> bool {
    let is_cell =
        |&c: &char| Symbol::of_char(c).is_plain() || " ,|".contains(c) || c.is_ascii_uppercase();
    let length = text.chars().count();
    text.trim_start().starts_with(['[', '{'])
        || text.contains('\n')
        || super::fpuzzles::holds_link(text)
        || length >= 12 && text.chars().filter(is_cell).count() * 10 >= length * 9
        || length >= 256 && !text.contains('/')
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;:|\"'#=()[]".contains(c)
}

/// Reads the line if it holds a puzzle, or something meant as one.
///
/// A bare line of 16 cells is left to the reader of drawn grids, which can see its neighbours.
pub(super) fn read(
    text: &str,
    line: u64,
    header: Option<&Header>,
    may_be_row: bool,
    in_collection: bool,
) -> Option<Result<Record, ParseError>> {
    let mut parts = vec![Span::of(text)];
    if let Some(header) = header {
        let fields: Vec<Span> = parts[0].fields(header.delimiter.into()).collect();
        if let Some(field) = fields.get(header.puzzles).filter(|field| field.text.len() >= 16)
            && let Some(row) =
                Row::read_span(field.trim(|c| c == '[' || c == ']'), line).filter(Row::is_plausible)
        {
            return Some(table::read_flat(&row.tokens, line, Syntax::Line));
        }
        let is_kept = |(index, field)| (!header.solutions.contains(&index)).then_some(field);
        parts = fields.into_iter().enumerate().filter_map(is_kept).collect();
    }
    let words: Vec<Span> = parts
        .into_iter()
        .flat_map(|part| part.split(is_separator))
        .filter(|word| !word.text.is_empty())
        .collect();
    let has_blanks = |word: &&Span| word.text.chars().any(|c| Symbol::of_char(c).least_side() == 0);
    let is_alone = words.len() == 1;
    let mut found: Vec<&Span> =
        words.iter().filter(|word| is_long_puzzle(word.text, is_alone, in_collection)).collect();
    // A long number may be an id, if something of a puzzle's length follows.
    if found.iter().any(|word| word.text.len() >= 81) {
        found.retain(|word| word.text.len() > 64 || word.text.contains('.'));
    } else if found.is_empty() && !is_alone && !may_be_row {
        found.extend(words.iter().filter(|word| is_four_by_four(word.text)));
    }
    // The solution may come first. A damaged puzzle must not be passed over for its solution.
    let word = found.iter().copied().find(has_blanks).or(found.first().copied())?;
    Some(table::read_flat(&word.as_chars(line).collect::<Vec<_>>(), line, Syntax::Line))
}

fn is_long_puzzle(word: &str, is_alone: bool, in_collection: bool) -> bool {
    let length = word.chars().count();
    let count =
        |test: fn(Symbol) -> bool| word.chars().filter(|&c| test(Symbol::of_char(c))).count();
    if length < 32
        || count(|s| matches!(s, Symbol::Blank('-' | '_' | '*') | Symbol::Bad(_))) == length
            && !(in_collection && length == 81)
    {
        return false;
    }
    let is_dashed = word.contains("-----")
        && count(|s| matches!(s, Symbol::Number(_) | Symbol::Letter('A'..='N'))) == 0
        && length != 81;
    let is_grouped = word.matches(['/', '!']).count() >= 3;
    let is_lettered = length >= 100 && count(|s| matches!(s, Symbol::Bad(_))) * 50 < length;
    let is_mostly_cells = count(Symbol::is_plain) * 8 >= length * 7;
    !is_dashed && !is_grouped && (is_mostly_cells || is_lettered || is_alone && length == 81)
}

fn is_four_by_four(word: &str) -> bool {
    let is_rule = word.chars().all(|c| "-_*".contains(c));
    word.chars().count() == 16
        && word.chars().all(|c| Symbol::of_char(c).least_side() <= 4)
        && !is_rule
}

/// The fast path: the givens and the length of a first line that `read` would plainly take as a
/// classic puzzle. Anything else, valid or not, is left to `read`.
#[inline]
pub(super) fn plain_classic(bytes: &[u8], header: Option<&Header>) -> Option<(Classic, usize)> {
    let is_id = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    let is_gap =
        |byte: u8| header.map_or(b" \t,;:".contains(&byte), |header| byte == header.delimiter);
    let skip_field = |start: usize| {
        let end = start + bytes[start..].iter().take(31).take_while(|byte| is_id(byte)).count();
        is_gap(*bytes.get(end)?).then_some(end + 1)
    };
    let at = |start: usize| Some((start + 81, digits(bytes.get(start..)?.first_chunk()?)?));
    let (end, givens) = match header {
        Some(header) => at((0..header.puzzles).try_fold(0, |start, _| skip_field(start))?)?,
        None => at(0).or_else(|| at(skip_field(0)?))?,
    };
    let rest = match bytes[end..] {
        [b'\n', ..] => return Some((givens, end + 1)),
        [b'\r', b'\n', ..] => return Some((givens, end + 2)),
        [gap, ..] if is_gap(gap) && givens.contains(&0) => &bytes[end..],
        _ => return None,
    };
    let line_end = memchr::memchr2(b'\n', b'\r', rest)?;
    match rest[line_end..] {
        [b'\n', ..] => Some((givens, end + line_end + 1)),
        [b'\r', b'\n', ..] => Some((givens, end + line_end + 2)),
        _ => None,
    }
}

/// Has no early exit, so that it compiles to vector instructions.
#[inline]
fn digits(text: &[u8; 81]) -> Option<Classic> {
    let mut digits = [0; 81];
    let mut largest = 0;
    for (digit, &byte) in digits.iter_mut().zip(text) {
        *digit = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        largest = largest.max(*digit);
    }
    (largest <= 9).then_some(digits)
}
