//! The matrix of an HP calculator, which has no commas.

use super::push_digits;
use crate::puzzle::Grid;

pub(super) fn write(grid: &Grid) -> String {
    let mut text = String::new();
    for row in grid.rows() {
        text.push_str(if text.is_empty() { "[[ " } else { " ]\n [ " });
        push_digits(&mut text, row, " ", "0");
    }
    text + " ]]\n"
}
