//! Pencilmarks: grids that list each cell's candidates, and lines of 729 characters.

use super::{CellRow, FIRST_LARGE_SIDE, Span, Symbol, Token, is_bar};
use crate::format::read::Found;
use crate::format::{ParseError, Record};
use crate::grid::{Digit, DigitSet, Grid, PuzzleError, Shape};
use crate::puzzle::{Puzzle, Syntax};

/// Nine characters for each of 81 cells.
pub const LINE_LENGTH: usize = 729;
/// How many cells a line of lists may have: a row, or a whole 9x9.
const WIDTHS: [usize; 4] = [4, 6, 9, 81];
/// One number of several digits in a full grid is a slip. A position has more open cells.
const MIN_OPEN_CELLS: usize = 2;
/// What forums put in a cell to point at it or at a candidate, as in `*12`, `3-5` and `1(27)`.
const POINTERS: &str = "*#^@%&$'\"`~+-=<>()[]{}";
/// They also name a cell with a letter or two, as in `a12`.
const MAX_NAME_LETTERS: usize = 2;
/// In `.sdx`, the mark before a digit that the player placed.
const PLACED: char = 'u';

/// The row in a line such as `| 1269 269* 4 | 2368 a238 7 | 1289 189 58 |`.
pub fn read(line: Span) -> Option<Vec<CellRow>> {
    let is_list = line.text.contains(['(', '[', '{']) && !line.text.contains(is_bar);
    if is_list || line.text.trim_start().starts_with(['(', '[', '{']) {
        return None;
    }
    let is_gap = |c: char| c.is_whitespace() || is_bar(c) || ",;:".contains(c);
    let mut words = line.words(is_gap).peekable();
    let label = words.next_if(|word| word.text.len() == 1 && starts_with_label(line));
    let words: Vec<(Span, u32)> =
        words.map(|word| Some((word, listed_digits(word.text)?))).collect::<Option<_>>()?;
    let named = words.iter().filter(|(word, _)| word.text.contains(is_name_letter)).count();
    // With a lone digit in every cell, it is an ordinary row.
    let is_special = |(word, digits): &(Span, u32)| *digits > 9 || word.text.starts_with(PLACED);
    // Nine words of nine characters are a whole puzzle, with `*` or `-` for its blanks.
    let is_puzzle = words.iter().all(|(word, _)| word.text.len() == words.len())
        && words.iter().any(|(word, _)| word.text.contains(['*', '-', 'x', 'X']));
    if !WIDTHS.contains(&words.len())
        || named * 2 > words.len()
        || is_puzzle
        || !words.iter().any(is_special)
    {
        return None;
    }
    let cells = words.iter().map(|&(word, digits)| word.token(Symbol::Number(digits)));
    Some(vec![CellRow::new(label.map(Span::as_cell).into_iter().chain(cells).collect(), line.line)])
}

/// `A | 12 3 45 | ...`
fn starts_with_label(line: Span) -> bool {
    let mut boxes = line.text.split(is_bar);
    let is_alone = boxes.next().is_some_and(|first| first.trim().len() == 1);
    is_alone && boxes.next().is_some_and(|second| second.trim().contains(' '))
}

fn is_name_letter(c: char) -> bool {
    c.is_ascii_alphabetic() && !matches!(c, PLACED | 'x' | 'X')
}

/// The digits of a cell as one number, less its pointers. Plain lists go up.
fn listed_digits(word: &str) -> Option<u32> {
    let is_pointer = |c: char| POINTERS.contains(c);
    let core = word.trim_matches(|c: char| c.is_ascii_alphabetic() || is_pointer(c));
    let digits = || core.chars().filter(|&c| !is_pointer(c));
    let is_list = word != "-1"
        && (1..=9).contains(&digits().count())
        && digits().all(|c| matches!(c, '1'..='9'))
        && word.chars().filter(char::is_ascii_alphabetic).count() <= MAX_NAME_LETTERS
        && (core.contains(is_pointer) || digits().is_sorted());
    let number = is_list.then(|| digits().collect::<String>().parse().ok())??;
    digit_set(Symbol::Number(number), 9).map(|_| number)
}

/// The digits that a number is written with, if they are different digits of the grid.
fn digit_set(symbol: Symbol, side: usize) -> Option<DigitSet> {
    let Symbol::Number(mut rest @ 1..) = symbol else { return None };
    let mut set = DigitSet::EMPTY;
    while rest > 0 {
        let digit = (rest % 10) as Digit;
        if digit == 0 || usize::from(digit) > side || set.contains(digit) {
            return None;
        }
        set |= DigitSet::single(digit);
        rest /= 10;
    }
    Some(set)
}

/// Whether the cells of a whole grid are lists of candidates.
pub fn are_lists<'a>(tokens: impl Iterator<Item = &'a Token>, side: usize) -> bool {
    let open = tokens.map(|token| Some(usize::from(digit_set(token.symbol, side)?.len() > 1)));
    side < FIRST_LARGE_SIDE && open.sum::<Option<usize>>() >= Some(MIN_OPEN_CELLS)
}

pub fn read_lists(tokens: &[Token], shape: Shape, line: u64, syntax: Syntax) -> Found {
    let marks = tokens.iter().filter_map(|token| digit_set(token.symbol, shape.digit_count()));
    let record = record(marks.collect(), shape, line, syntax)?;
    Ok(Record { lacks_regions: shape.block().is_none(), ..record })
}

/// Whether the cells are a line of pencilmarks. A 27x27 has as many, but has gaps or letters.
pub fn is_line(tokens: &[Token]) -> bool {
    tokens.len() == LINE_LENGTH
        && tokens[1].column == tokens[0].column + 1
        && tokens.iter().all(|token| token.symbol.least_side() <= 9)
}

/// Nine characters for each cell: the digit where it is a candidate, and a blank where not.
pub fn read_line(tokens: &[Token], line: u64, syntax: Syntax) -> Found {
    let mut marks = vec![DigitSet::EMPTY; 81];
    for (index, token) in tokens.iter().enumerate() {
        let digit = index % 9 + 1;
        match token.symbol.least_side() {
            0 => {}
            found if found == digit => marks[index / 9] |= DigitSet::single(digit as Digit),
            found => {
                return Err(token.error(format!(
                    "found {found} in a line of pencilmarks, expected {digit} or a blank"
                )));
            }
        }
    }
    record(marks, Shape::CLASSIC, line, syntax)
}

/// The puzzle with these candidates. A cell that has only one is a given.
pub fn puzzle(mut marks: Vec<DigitSet>, shape: Shape) -> Result<Puzzle, PuzzleError> {
    let mut givens = Grid::empty(shape);
    for (cell, set) in shape.cells().zip(&mut marks) {
        if let Some(digit) = set.only() {
            givens.set(cell, Some(digit));
            *set = DigitSet::up_to(shape.digit_count());
        }
    }
    Puzzle::new(givens).with_pencilmarks(marks)
}

pub fn record(marks: Vec<DigitSet>, shape: Shape, line: u64, syntax: Syntax) -> Found {
    let puzzle = puzzle(marks, shape).map_err(|error| ParseError::on(line, error))?;
    Ok(Record::new(puzzle, line, syntax))
}
