//! A Prolog term, a row to a line.

use super::push_digits;
use crate::puzzle::Grid;

pub(super) fn write(grid: &Grid) -> String {
    let mut text = String::new();
    for row in grid.rows() {
        text.push_str(if text.is_empty() { "[[" } else { "],\n [" });
        push_digits(&mut text, row, ", ", "x");
    }
    text + "]]\n"
}
