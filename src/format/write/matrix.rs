//! A grid in brackets, a row to a line.

use super::push_digits;
use crate::grid::Grid;

/// A Prolog term.
pub(super) fn term(grid: &Grid) -> String {
    write(grid, "", ", ", "x")
}

/// The matrix of an HP calculator, which has no commas.
pub(super) fn hp(grid: &Grid) -> String {
    write(grid, " ", " ", "0")
}

fn write(grid: &Grid, padding: &str, separator: &str, blank: &str) -> String {
    let mut text = String::from("[");
    for (index, row) in grid.rows().enumerate() {
        if index > 0 {
            text.extend([separator.trim_end(), "\n "]);
        }
        text.extend(["[", padding]);
        push_digits(&mut text, row, separator, blank);
        text.extend([padding, "]"]);
    }
    text + "]\n"
}
