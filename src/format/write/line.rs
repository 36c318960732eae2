//! A whole grid on one line.

use super::Spelling;
use crate::grid::Grid;
use crate::puzzle::Puzzle;

/// A blank is a dot. Where there are holes those are the dots, as in the usual text of a samurai,
/// and a blank is 0 unless that is a digit.
pub(super) fn write(grid: &Grid) -> String {
    let shape = grid.shape();
    let has_holes = grid.layout().is_some_and(|layout| layout.has_holes());
    let spelling = Spelling {
        separator: if shape.digits().highest() > 9 { " " } else { "" },
        blank: if has_holes && shape.digits().lowest > 0 { "0" } else { "." },
        hole: ".",
    };
    let mut text = String::new();
    spelling.push(&mut text, grid, 0..shape.cell_count());
    text + "\n"
}

/// Nine characters for each cell of a 9x9: the digit where it is a candidate, and `.` where not.
pub(super) fn write_pencilmarks(puzzle: &Puzzle) -> String {
    let mut text = String::new();
    for set in puzzle.candidates() {
        let mark = |(digit, mark)| if set.contains(digit) { mark } else { '.' };
        text.extend((1..).zip('1'..='9').map(mark));
    }
    text + "\n"
}
