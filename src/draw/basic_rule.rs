//! What holds before any variant rule, for a reader who may never have met a Sudoku.

use super::borders::holes_in_grids;
use crate::grid::{Digit, Layout};
use crate::prose::{choice, list};
use crate::puzzle::Puzzle;

/// Whether a reader who knows Sudoku would guess the digits or the houses wrongly.
pub(super) fn is_unusual(layout: &Layout) -> bool {
    !layout.is_latin_square() || !layout.shape().is_ordinary()
}

pub(super) fn of(puzzle: &Puzzle) -> String {
    let layout = puzzle.layout();
    let grid = layout.grid_shape();
    let [first, last] = [1, grid.digit_count() as Digit].map(|it| puzzle.alphabet().spell(it));
    let regions = puzzle.rules().region_cells();
    let region = if grid.block().is_some() { "block" } else { "outlined region" };
    let mut houses = if layout.has_lines() { vec!["row", "column"] } else { Vec::new() };
    houses.extend(regions.first().map(|_| region));
    let lines = layout.lines();
    let mut all_cells = lines.iter().map(|line| &line.cells).chain(regions);

    let mut text = if houses.is_empty() {
        format!("Use the digits {first} to {last}.")
    } else if all_cells.all(|cells| cells.len() == grid.digit_count()) {
        format!("Put {first} to {last} once in each {}.", list(houses))
    } else {
        format!("Use the digits {first} to {last}, with no repeats in a {}.", choice(houses))
    };
    let grids = layout.corners().len();
    if !layout.has_lines() {
        text += " Digits may repeat in a row or a column.";
    } else if grids > 1 {
        text += &format!(" Each of the {grids} grids of {grid} has its own rows and columns.");
    }
    if !holes_in_grids(layout).is_empty() {
        text += " A dark cell stays empty";
        text += if layout.has_lines() { ", and its row and column go on past it." } else { "." };
    }
    if puzzle.pencilmarks().is_some() {
        text += " A cell with small digits holds one of them.";
    }
    text
}
