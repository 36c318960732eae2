//! The usual reasons why a rule has no meaning, each as the end of a sentence.

use crate::grid::{Cell, Digit, DigitRange, Layout, Shape};
use crate::model::CellSet;
use std::collections::HashSet;
use std::hash::Hash;

pub(in crate::rules) fn are_all_different<T: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
) -> bool {
    let mut met = HashSet::new();
    items.into_iter().all(|item| met.insert(item))
}

/// The least range that holds the values of all these cells.
pub(in crate::rules) fn range_of(cells: &[Cell], layout: &Layout) -> DigitRange {
    let ranges = cells.iter().map(|&cell| layout.digits_of(cell));
    ranges.reduce(DigitRange::joined).unwrap_or(layout.shape().digits())
}

pub(in crate::rules) fn fault_in_area(cells: &[Cell]) -> Option<&'static str> {
    (!are_all_different(cells)).then_some("names a cell twice")
}

/// For a rule whose constraints grow too fast with the side.
pub(in crate::rules) fn fault_in_size(shape: Shape) -> Option<&'static str> {
    (shape.side() > CellSet::MAX_SIDE).then_some("is for grids of up to 16x16")
}

/// For a rule that goes through the sets of different digits that its cells could hold.
pub(in crate::rules) fn fault_in_set(cells: &[Cell], shape: Shape) -> Option<&'static str> {
    let too_many =
        (cells.len() > shape.digit_count()).then_some("has more cells than there are digits");
    fault_in_size(shape).or(fault_in_area(cells)).or(too_many)
}

pub(in crate::rules) fn fault_in_digits(digits: &[Digit], shape: Shape) -> Option<&'static str> {
    let is_out = |&digit: &Digit| digit == 0 || usize::from(digit) > shape.digit_count();
    digits.iter().any(is_out).then_some("lists a digit that is out of range")
}

/// Why the cells are not what a clue outside the grid sees: a whole line, from either end.
pub(in crate::rules) fn fault_in_view(cells: &[Cell], shape: Shape) -> Option<&'static str> {
    let backwards: Vec<Cell> = cells.iter().rev().copied().collect();
    (!is_whole_line(cells, shape) && !is_whole_line(&backwards, shape))
        .then_some("must cover one whole row or column, in order from the clue")
}

/// Whether the cells are one whole row from the left, or one whole column from the top.
pub(in crate::rules) fn is_whole_line(cells: &[Cell], shape: Shape) -> bool {
    let row = (0..shape.columns()).map(|column| Cell::new(cells[0].row, column));
    let column = (0..shape.rows()).map(|row| Cell::new(row, cells[0].column));
    row.eq(cells.iter().copied()) || column.eq(cells.iter().copied())
}
