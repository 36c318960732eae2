//! Makes puzzles of rows of cells, whichever form they came from.

use super::digits::{Spelling, misfit};
use super::regions::Patches;
use super::{
    CellRow, FIRST_LARGE_SIDE, MIN_SIDE, Symbol, Token, candidates, overlapping, regions,
    usual_width,
};
use crate::format::read::{Found, refusals};
use crate::format::{ParseError, Record};
use crate::grid::{Alphabet, Digit, Grid, MAX_SIDE, Shape};
use crate::prose::count;
use crate::puzzle::{Puzzle, Syntax};
use std::collections::{HashMap, HashSet};

/// The lengths of line that a wrong count is compared with, besides 81.
const OTHER_LENGTHS: [usize; 5] = [16, 36, 256, 625, candidates::LINE_LENGTH];
/// With fewer cells than this, a lone row is more likely a table of something else than a 9x9
/// that lacks some cells.
const MIN_DAMAGED_PUZZLE: usize = 32;
const NOT_UTF8: &str = "a byte that is not UTF-8";

/// The side of the puzzle that this many cells make, if there is one.
pub fn side_of(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && Shape::for_side(side).is_ok()).then_some(side)
}

/// Reads rows as one grid or, if that is what they are, as a puzzle each.
pub fn all(rows: &[CellRow], syntax: Syntax) -> Vec<Found> {
    if are_whole_puzzles(rows, usual_width(rows)) {
        rows.iter().map(|row| row.read_flat(syntax)).collect()
    } else {
        vec![grid(rows, likeliest_side(rows), syntax)]
    }
}

/// Whether rows found among other data were meant as a puzzle, so that a fault in them is worth
/// a message. Programs are full of small tables that were not.
pub fn is_meant(rows: &[CellRow]) -> bool {
    let width = usual_width(rows);
    let count =
        |test: &dyn Fn(Symbol) -> bool| rows.iter().map(|row| row.count(test)).sum::<usize>();
    let cells = count(&|_| true);
    let blanks = count(&Symbol::is_blank);
    let side = match rows.len() {
        1 => side_of(width).unwrap_or(width.isqrt().max(9)),
        height => width.max(height).max(9),
    };
    let fitting = count(&|symbol| symbol.least_side() <= side);
    let is_sparse = blanks * 3 >= cells && blanks < cells;
    let has_the_shape = match rows.len() {
        1 => side_of(width).is_some() || width >= MIN_DAMAGED_PUZZLE && is_sparse,
        height if height.abs_diff(width) * 2 < width => width >= MIN_SIDE,
        _ => side_of(width).is_some() || width >= 9 && is_sparse,
    };
    let tokens = || rows.iter().flat_map(|row| &row.tokens);
    has_the_shape && (fitting * 4 >= cells * 3 || candidates::are_lists(tokens(), cells.isqrt()))
}

/// The side that ragged rows were most likely meant to have.
pub fn likeliest_side(rows: &[CellRow]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(CellRow::width).collect();
    widths.sort_unstable();
    let middle = widths.get(widths.len() / 2).copied().unwrap_or(0);
    // Nine rows are a 9x9, unless they are wide enough to be part of a 12x12.
    if widths.contains(&rows.len()) || rows.len() == 9 && middle < 12 { rows.len() } else { middle }
}

/// Whether each row is a small puzzle, and not a row of a large one: 16 cells can be either.
/// Digits too large for the small puzzle speak for the large one, and repeats speak against it.
pub fn are_whole_puzzles(rows: &[CellRow], width: usize) -> bool {
    let Some(side) = side_of(width) else {
        // Wide rows of small digits are damaged lines.
        let has_small_digits =
            || rows.iter().flat_map(CellRow::symbols).all(|s| s.is_bad() || s.least_side() <= 9);
        return rows.len() < width / 2
            && (width > MAX_SIDE || width >= MIN_DAMAGED_PUZZLE && has_small_digits());
    };
    let is_large = |symbol: Symbol| (side + 1..=width).contains(&symbol.least_side());
    let large = rows.iter().filter(|row| row.symbols().any(is_large)).count();
    let repeating = rows.iter().filter(|row| has_repeats(row.symbols())).count();
    if !rows.len().is_multiple_of(width) {
        // Too few rows for the large grid, so only a crowd of large digits speaks for it.
        return large * 2 <= rows.len() || repeating > large || rows.len() == 1;
    }
    let column = |index: usize| {
        rows[..width].iter().filter_map(move |row| Some(row.tokens.get(index)?.symbol))
    };
    match large {
        // One repeat may be a clash in the large grid.
        0 => repeating > 1 || (0..width).filter(|&index| has_repeats(column(index))).count() > 1,
        _ => repeating > large,
    }
}

fn has_repeats(mut symbols: impl Iterator<Item = Symbol>) -> bool {
    let mut seen = HashSet::new();
    symbols.any(|symbol| matches!(symbol, Symbol::Number(number @ 1..) if !seen.insert(number)))
}

/// Reads rows, of which there is at least one, as a grid of this side.
pub fn grid(rows: &[CellRow], side: usize, syntax: Syntax) -> Found {
    if let Some(found) = overlapping::read(rows, syntax) {
        return found;
    }
    refusals::check_rows(rows)?;
    let first = &rows[0];
    let last = &rows[rows.len() - 1];
    if let Some((number, row)) = (1..).zip(rows).find(|(_, row)| row.width() != side) {
        let cause = format!("row {number} has {}, expected {side}", count(row.width(), "cell"));
        return Err(miscount(&row.tokens, row.line, side, side, cause));
    } else if rows.len() != side && side <= MAX_SIDE {
        let height = count(rows.len(), "row");
        let start = first.line;
        let cause = format!("the grid has {height}, expected {side} (it starts on line {start})");
        return Err(miscount(&last.tokens, last.line, side, side, cause));
    }
    let is_shared = |&columns: &usize| {
        side.is_multiple_of(columns) && rows.iter().all(|row| row.block_columns == Some(columns))
    };
    let drawn = first.block_columns.filter(is_shared);
    let drawn = drawn.and_then(|columns| Shape::with_blocks(side / columns, columns).ok());
    let shape = drawn.map_or_else(|| shape_for(side, first.line), Ok)?;
    let tokens: Vec<Token> = rows.iter().flat_map(|row| &row.tokens).copied().collect();
    record(&tokens, shape, first.line, syntax)
}

/// Reads all the cells of a puzzle from one row.
pub fn flat(tokens: &[Token], line: u64, syntax: Syntax) -> Found {
    let length = tokens.len();
    let side = tokens.len().isqrt();
    refusals::check_is_not_a_float(tokens)?;
    if candidates::is_line(tokens) {
        return candidates::read_line(tokens, line, syntax);
    } else if let Some(found) = overlapping::read_flat(tokens, line, syntax) {
        return found;
    } else if side * side == length && side >= MIN_SIDE {
        return record(tokens, shape_for(side, line)?, line, syntax);
    }
    refusals::check_is_not_packed(tokens)?;
    let is_near = |other: &usize| other.abs_diff(length) <= other / 16 + 1;
    let expected = OTHER_LENGTHS.into_iter().find(is_near).unwrap_or(81);
    let cause = format!("the line has {}, expected {expected}", count(length, "cell"));
    Err(miscount(tokens, line, expected, expected.isqrt(), cause))
}

fn shape_for(side: usize, line: u64) -> Result<Shape, ParseError> {
    let shape = Shape::for_side(side).or_else(|_| Shape::without_blocks(side));
    shape.map_err(|error| ParseError::on(line, error))
}

/// A character that is no cell explains a wrong count better than the count does.
fn miscount(
    tokens: &[Token],
    line: u64,
    expected: usize,
    side: usize,
    cause: String,
) -> ParseError {
    if let Some(token) = tokens.iter().find(|token| token.symbol.is_bad()) {
        misfit(token, Alphabet::Numbers, side)
    } else if let Some(token) = tokens.iter().find(|token| token.symbol == Symbol::REPLACED) {
        token.error(format!("{cause}; here is {NOT_UTF8}, so save the file as UTF-8"))
    } else {
        let column = tokens.get(expected).or(tokens.last()).map_or(1, |token| token.column);
        ParseError::at(line, column, cause)
    }
}

/// A small map of regions in letters, as a grid of their numbers. A large one has an alphabet.
fn lettered_map(tokens: &[Token], shape: Shape) -> Option<Grid> {
    let is_lettered = tokens.iter().all(|token| matches!(token.symbol, Symbol::Letter(_)));
    if !is_lettered || shape.digit_count() >= FIRST_LARGE_SIDE {
        return None;
    }
    let letters = Vec::from_iter(tokens.iter().map(|token| token.symbol));
    regions::patches(&letters).filter(|&patches| patches == Patches::Regions)?;
    let mut numbers = HashMap::new();
    let number = |letter| {
        let next = numbers.len() as Digit;
        *numbers.entry(letter).or_insert(next)
    };
    Grid::from_digits(shape, letters.into_iter().map(number).collect()).ok()
}

fn record(tokens: &[Token], shape: Shape, line: u64, syntax: Syntax) -> Found {
    if candidates::are_lists(tokens.iter(), shape.digit_count()) {
        return candidates::read_lists(tokens, shape, line, syntax);
    }
    if let Some(map) = lettered_map(tokens, shape).filter(|_| syntax != Syntax::Json) {
        let lacks_regions = shape.block().is_none();
        let record = Record::new(Puzzle::new(map), line, syntax);
        return Ok(Record { is_lettered_map: true, lacks_regions, ..record });
    }
    let digits = Spelling::of(tokens, shape.digit_count());
    let digit = |(index, token): (usize, &Token)| {
        digits.read(token).map_err(|error| match syntax {
            // Parsed JSON no longer knows its columns.
            Syntax::Json => {
                ParseError::on(line, format!("in {}, {}", shape.cell(index), error.cause))
            }
            _ => error,
        })
    };
    let givens = tokens.iter().enumerate().map(digit).collect::<Result<_, _>>()?;
    digits.check_zeros(tokens)?;
    let givens = Grid::from_digits(shape, givens).map_err(|error| ParseError::on(line, error))?;
    let mut record = Record::new(Puzzle::new(givens).written_in(digits.alphabet), line, syntax);
    record.lacks_regions = shape.block().is_none();
    record.warnings.extend(digits.doubt.map(String::from));
    if tokens.iter().any(|token| token.symbol == Symbol::REPLACED) {
        record.warnings.push(format!("{NOT_UTF8} stands as a cell, and was read as a blank"));
    }
    Ok(record)
}
