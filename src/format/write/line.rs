//! A whole grid on one line.

use super::push_digits;
use crate::grid::Grid;
use crate::puzzle::Puzzle;

pub(super) fn write(grid: &Grid) -> String {
    let mut text = String::new();
    let separator = if grid.shape().digit_count() > 9 { " " } else { "" };
    push_digits(&mut text, grid.digits(), separator, ".");
    text + "\n"
}

/// Nine characters for each cell of a 9x9: the digit where it is a candidate, and `.` where not.
pub(super) fn write_pencilmarks(puzzle: &Puzzle) -> String {
    let mut text = String::new();
    for set in puzzle.candidates() {
        let marks =
            [1, 2, 3, 4, 5, 6, 7, 8, 9].map(|digit| if set.contains(digit) { digit } else { 0 });
        push_digits(&mut text, &marks, "", ".");
    }
    text + "\n"
}
