//! Makes puzzles of rows of symbols, whichever form they came from.

use super::row::{Row, Token};
use super::symbol::{Alphabet, Symbol};
use super::{ParseError, Record, Syntax};
use crate::prose::count;
use crate::puzzle::{DigitSet, Grid, MAX_SIDE, PuzzleError, Shape};
use crate::rules::Puzzle;
use std::borrow::Borrow;
use std::collections::HashSet;

const PENCILMARK_CELLS: usize = 729;

type Read = Result<Record, ParseError>;

/// The side of the puzzle that this many cells make, if there is one.
pub(super) fn side_of(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && Shape::for_side(side).is_ok()).then_some(side)
}

fn shape_for(side: usize) -> Result<Shape, PuzzleError> {
    Shape::for_side(side).or_else(|_| Shape::without_blocks(side))
}

/// Reads rows as one grid or, if that is what they are, as a puzzle each.
pub(super) fn read_all(rows: &[Row], syntax: Syntax) -> Vec<Read> {
    match are_whole_puzzles(rows, usual_width(rows)) {
        true => rows.iter().map(|row| read_flat(&row.tokens, row.line, syntax)).collect(),
        false => vec![read_grid(rows, expected_side(rows), syntax)],
    }
}

/// The commonest width, leaving out rows that may be only spacing.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let is_content = |row: &&Row| !row.is_void() && row.stroke().is_none();
    let mut widths: Vec<usize> = rows.iter().filter(is_content).map(Row::width).collect();
    if widths.is_empty() {
        widths.extend(rows.iter().map(Row::width));
    }
    widths.sort_unstable();
    widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// The side that ragged rows were most likely meant to have.
pub(super) fn expected_side(rows: &[impl Borrow<Row>]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.borrow().width()).collect();
    widths.sort_unstable();
    let middle = widths.get(widths.len() / 2).copied().unwrap_or(0);
    if widths.contains(&rows.len()) || rows.len() == 9 && middle < 12 { rows.len() } else { middle }
}

/// Whether each row is a small puzzle, and not a row of a large one: 16 cells can be either.
pub(super) fn are_whole_puzzles(rows: &[Row], width: usize) -> bool {
    let Some(side) = side_of(width) else { return width > MAX_SIDE && rows.len() < width / 2 };
    let has_repeats = |mut symbols: &mut dyn Iterator<Item = Symbol>| {
        let mut seen = HashSet::new();
        Iterator::any(
            &mut symbols,
            |symbol| matches!(symbol, Symbol::Number(number @ 1..) if !seen.insert(number)),
        )
    };
    let is_large =
        |row: &&Row| row.symbols().any(|symbol| (side + 1..=width).contains(&symbol.least_side()));
    let large = rows.iter().filter(is_large).count();
    let repeating = rows.iter().filter(|row| has_repeats(&mut row.symbols())).count();
    if !rows.len().is_multiple_of(width) {
        // Too few rows for the large grid, so only a crowd of large digits speaks for it.
        return large * 2 <= rows.len() || repeating > large || rows.len() == 1;
    }
    let column = |index: usize| {
        rows[..width].iter().filter_map(move |row| Some(row.tokens.get(index)?.symbol))
    };
    match large {
        0 => {
            repeating > 1 || (0..width).filter(|&index| has_repeats(&mut column(index))).count() > 1
        }
        _ => repeating > large,
    }
}

pub(super) fn read_grid(rows: &[impl Borrow<Row>], side: usize, syntax: Syntax) -> Read {
    let rows: Vec<&Row> = rows.iter().map(Borrow::borrow).collect();
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.width() != side) {
        let cause = format!("row {number} has {}, expected {side}", count(row.width(), "cell"));
        let column = row.tokens.get(side).or(row.tokens.last()).map_or(1, |token| token.column);
        return Err(stray(&row.tokens, side).unwrap_or(ParseError::at(row.line, column, cause)));
    } else if rows.len() != side && side <= MAX_SIDE {
        let cause = format!("the grid has {}, expected {side}", count(rows.len(), "row"));
        let column = last.tokens.last().map_or(1, |token| token.column);
        return Err(ParseError::at(
            last.line,
            column,
            format!("{cause} (it starts on line {})", first.line),
        ));
    }
    let drawn = first.block_columns.filter(|&columns| {
        side.is_multiple_of(columns) && rows.iter().all(|row| row.block_columns == Some(columns))
    });
    let drawn = drawn.and_then(|columns| Shape::with_blocks(side / columns, columns).ok());
    let shape = drawn
        .map_or_else(|| shape_for(side), Ok)
        .map_err(|error| ParseError::on(first.line, error))?;
    let tokens: Vec<Token> = rows.iter().flat_map(|row| &row.tokens).copied().collect();
    read_cells(&tokens, shape, first.line, syntax)
}

/// Reads all the cells of a puzzle from one row.
pub(super) fn read_flat(tokens: &[Token], line: u64, syntax: Syntax) -> Read {
    let is_packed = tokens.len() > 1 && tokens[1].column == tokens[0].column + 1;
    if tokens.len() == PENCILMARK_CELLS
        && is_packed
        && tokens.iter().all(|token| token.symbol.least_side() <= 9)
    {
        return read_pencilmarks(tokens, line, syntax);
    }
    let side = tokens.len().isqrt();
    if side * side == tokens.len() && side >= 4 {
        let shape = shape_for(side).map_err(|error| ParseError::on(line, error))?;
        return read_cells(tokens, shape, line, syntax);
    }
    let near = [16, 36, 256, 625, PENCILMARK_CELLS]
        .into_iter()
        .find(|size| size.abs_diff(tokens.len()) <= size / 16 + 1);
    let expected = near.unwrap_or(81);
    let column = tokens.get(expected).or(tokens.last()).map_or(1, |token| token.column);
    let cause = format!("the line has {}, expected {expected}", count(tokens.len(), "cell"));
    Err(stray(tokens, expected.isqrt()).unwrap_or(ParseError::at(line, column, cause)))
}

/// A character that is no cell, which explains a wrong count better than the count does.
fn stray(tokens: &[Token], side: usize) -> Option<ParseError> {
    let token = tokens.iter().find(|token| matches!(token.symbol, Symbol::Bad(_)))?;
    Some(misfit(token, Alphabet::Numbers, side))
}

fn misfit(token: &Token, alphabet: Alphabet, side: usize) -> ParseError {
    let found = match token.symbol {
        Symbol::Number(u32::MAX) => "a huge number".to_owned(),
        Symbol::Number(number) => number.to_string(),
        Symbol::Blank(c) | Symbol::Letter(c) => format!("{c:?}"),
        Symbol::Bad(c) if c.is_ascii_alphanumeric() || c == '-' => {
            format!("a word that starts with {c:?}")
        }
        Symbol::Bad(c) => format!("{c:?}"),
    };
    let (first, last) = (alphabet.spell(1), alphabet.spell(side.min(MAX_SIDE) as u16));
    let cause = format!("found {found}, expected a digit from {first} to {last} or a blank");
    ParseError::at(token.line, token.column, cause)
}

fn read_cells(tokens: &[Token], shape: Shape, line: u64, syntax: Syntax) -> Read {
    let side = shape.side();
    let (alphabet, doubt) = Alphabet::of(tokens.iter().map(|token| token.symbol), side);
    let x = x_as_a_digit(tokens, alphabet, side);
    let digit = |(index, token): (usize, &Token)| {
        let symbol =
            x.filter(|&x| token.symbol == Symbol::Blank(x)).map_or(token.symbol, Symbol::Letter);
        alphabet.digit(symbol, side).ok_or_else(|| match misfit(token, alphabet, side) {
            // Parsed JSON no longer knows its columns.
            error if syntax == Syntax::Json => {
                ParseError::on(line, format_args!("in {}, {}", shape.cell(index), error.cause))
            }
            error => error,
        })
    };
    let digits = tokens.iter().enumerate().map(digit).collect::<Result<_, _>>()?;
    let givens = Grid::from_digits(shape, digits).map_err(|error| ParseError::on(line, error))?;
    Ok(Record {
        alphabet,
        warnings: Vec::from_iter(doubt),
        lacks_regions: shape.block().is_none(),
        ..Record::new(Puzzle::new(givens), line, syntax)
    })
}

/// An alphabet that reaches X uses it as a digit, in the case of its other letters, unless there
/// are more of them than a digit can have.
fn x_as_a_digit(tokens: &[Token], alphabet: Alphabet, side: usize) -> Option<char> {
    alphabet.digit(Symbol::Letter('X'), side)?;
    let is_upper = tokens.iter().any(|token| matches!(token.symbol, Symbol::Letter('A'..='Z')));
    let x = if is_upper { 'X' } else { 'x' };
    (tokens.iter().filter(|token| token.symbol == Symbol::Blank(x)).count() <= side).then_some(x)
}

/// Nine characters for each cell: the digit where it is a candidate, and a blank where not.
fn read_pencilmarks(tokens: &[Token], line: u64, syntax: Syntax) -> Read {
    let mut marks = vec![DigitSet::EMPTY; 81];
    for (index, token) in tokens.iter().enumerate() {
        let digit = index % 9 + 1;
        match token.symbol.least_side() {
            0 => {}
            found if found == digit => marks[index / 9] |= DigitSet::single(digit as u16),
            found => {
                let cause =
                    format!("found {found} in a line of pencilmarks, expected {digit} or a blank");
                return Err(ParseError::at(line, token.column, cause));
            }
        }
    }
    // A cell with one candidate is a given.
    let mut givens = Grid::empty(Shape::CLASSIC);
    for (slot, set) in givens.digits_mut().iter_mut().zip(&mut marks) {
        if let Some(digit) = set.only() {
            (*slot, *set) = (digit, DigitSet::up_to(9));
        }
    }
    let puzzle =
        Puzzle::new(givens).with_pencilmarks(marks).map_err(|error| ParseError::on(line, error))?;
    Ok(Record::new(puzzle, line, syntax))
}
