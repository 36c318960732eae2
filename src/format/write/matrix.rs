//! A grid in brackets, a row to a line.

use super::Spelling;
use crate::grid::Grid;

/// A Prolog term.
pub(super) fn term(grid: &Grid) -> String {
    write(grid, "", Spelling { separator: ", ", blank: "x", hole: "-" })
}

/// The matrix of an HP calculator, which has no commas, and nothing but numbers.
pub(super) fn hp(grid: &Grid) -> String {
    let blank = if grid.shape().digits().lowest > 0 { "0" } else { "-1" };
    write(grid, " ", Spelling { separator: " ", blank, hole: "-1" })
}

fn write(grid: &Grid, padding: &str, spelling: Spelling) -> String {
    let columns = grid.shape().columns();
    let mut text = String::from("[");
    for row in 0..grid.shape().rows() {
        if row > 0 {
            text.extend([spelling.separator.trim_end(), "\n "]);
        }
        text.extend(["[", padding]);
        spelling.push(&mut text, grid, row * columns..(row + 1) * columns);
        text.extend([padding, "]"]);
    }
    text + "]\n"
}
