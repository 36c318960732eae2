//! What reading and writing the text of Interactive Sudoku Solver have in common: its names for
//! cells and lines, and its packings of relations and automata.

pub(super) mod nfa;

use crate::draw::area::ray;
use crate::grid::{Cell, Digit, DigitRange, Shape};
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

/// The most rows, columns and values.
pub(super) const MAX_SIDE: usize = 16;
/// It reads as leniently as a browser does.
pub(super) const BASE_64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
/// A row or a column is one character.
const BASE: u32 = 17;
/// The comments in which we keep the title, the author and the rules text.
pub(super) const NOTES: [&str; 3] = ["# title:", "# author:", "# rules:"];

/// What the cells of [`LACKING_LAYERS`](crate::rules::LACKING_LAYERS) start with. ISS names them for
/// where it shows them: the digits that the rows lack stand in a column.
pub(super) const LACKING_PREFIXES: [&str; 3] = ["DGC", "DGR", "DGB"];
/// The name of an automaton that has no label.
pub(super) const UNNAMED_AUTOMATON: &str = "automaton";

pub(super) fn symbol(number: usize) -> char {
    char::from_digit(number as u32, BASE).unwrap_or('?')
}

pub(super) fn name_of(cell: Cell) -> String {
    format!("R{}C{}", symbol(cell.row + 1), symbol(cell.column + 1))
}

pub(super) fn cell_named(name: &str) -> Option<Cell> {
    let &[b'R' | b'r', row, b'C' | b'c', column] = name.as_bytes() else { return None };
    let index = |byte| (char::from(byte).to_digit(BASE)? as usize).checked_sub(1);
    Some(Cell::new(index(row)?, index(column)?))
}

/// The diagonal that a little killer clue at this cell runs along. Each edge has one direction.
pub(super) fn diagonal_from(first: Cell, shape: Shape) -> Option<Vec<Cell>> {
    let bottom = shape.rows() - 1;
    let right = shape.columns() - 1;
    let step = match (first.row, first.column) {
        (_, 0) => (1, 1),
        (0, _) => (1, -1),
        (row, column) if column == right && row < bottom => (-1, -1),
        (row, column) if row == bottom && column < right => (-1, 1),
        _ => return None,
    };
    let cells = ray(first, step, shape);
    let last = cells[cells.len() - 1];
    // In a rectangle, one that could start at either end does so at the left or the top.
    let starts_elsewhere = step == (-1, -1) && last.column == 0 || step == (-1, 1) && last.row == 0;
    (cells.len() > 1 && !starts_elsewhere).then_some(cells)
}

/// The numbers of the bits that are set, six to a character and lowest first.
pub(super) fn bits_in(text: &str) -> Option<Vec<usize>> {
    let sextets: Vec<usize> =
        text.chars().map(|c| URL_SAFE.as_str().find(c)).collect::<Option<_>>()?;
    Some((0..6 * sextets.len()).filter(|bit| sextets[bit / 6] >> (bit % 6) & 1 == 1).collect())
}

/// The text that has these bits.
pub(super) fn text_of_bits(bits: &[bool]) -> String {
    let sextet =
        |bits: &[bool]| bits.iter().rev().fold(0, |sextet, &bit| sextet << 1 | usize::from(bit));
    bits.chunks(6).map(|bits| char::from(URL_SAFE.as_str().as_bytes()[sextet(bits)])).collect()
}

/// Each pair of face values. A relation has a bit for each, in this order.
pub(super) fn all_pairs(range: DigitRange) -> impl Iterator<Item = [Digit; 2]> {
    range.values().flat_map(move |a| range.values().map(move |b| [a as Digit, b as Digit]))
}

pub(super) fn pairs_in(key: &str, range: DigitRange) -> Option<Vec<[Digit; 2]>> {
    let all = Vec::from_iter(all_pairs(range));
    bits_in(key)?.into_iter().map(|bit| all.get(bit).copied()).collect()
}

pub(super) fn key_of(range: DigitRange, holds: impl Fn(Digit, Digit) -> bool) -> String {
    text_of_bits(&Vec::from_iter(all_pairs(range).map(|[a, b]| holds(a, b))))
}
