//! The items that come before the rules: the shape, the houses, the groups of cells and the givens.

use super::canvas::Canvas;
use super::encoded;
use crate::format::iss::symbol;
use crate::grid::{Cell, DigitRange};
use crate::puzzle::Puzzle;
use crate::rules::Rules;

pub(super) fn write(puzzle: &Puzzle, canvas: &Canvas) -> String {
    [shape(canvas), houses(puzzle.rules(), canvas), groups(canvas), givens(puzzle, canvas)].concat()
}

fn shape(canvas: &Canvas) -> String {
    let (rows, columns) = canvas.size;
    let range = canvas.range;
    let values = format!("~{}-{}", range.lowest, range.highest());
    if !canvas.is_sudoku() {
        return format!(".Shape~{rows}x{columns}{values}~Raw");
    }
    let side = rows.max(columns);
    let size = canvas.shape().house_size();
    let values = if range == (DigitRange { lowest: 1, count: side }) { "" } else { &values };
    let region_size = if size == side { String::new() } else { format!(".RegionSize~{size}") };
    format!(".Shape~{rows}x{columns}{values}{region_size}")
}

/// Whether ISS takes the regions as the pieces of a jigsaw. It goes by their sizes alone, so the
/// cells that are in no piece must not pass for one.
pub(super) fn has_jigsaw(rules: &Rules, canvas: &Canvas) -> bool {
    let shape = canvas.shape();
    let piece_sizes = shape.side()..=canvas.range.count;
    let rest = shape.cell_count() - rules.region_cells().len() * shape.house_size();
    let rest_has_no_repeats = rest == shape.house_size()
        && rest == shape.digit_count()
        && rules.layout().is_latin_square();
    canvas.is_sudoku()
        && !canvas.has_boxes()
        && !rules.region_cells().is_empty()
        && shape.house_size() < shape.cell_count()
        && piece_sizes.contains(&shape.house_size())
        && (!piece_sizes.contains(&rest) || rest_has_no_repeats)
}

fn houses(rules: &Rules, canvas: &Canvas) -> String {
    let shape = canvas.shape();
    let differing = |houses: &[Vec<Cell>]| -> String {
        let long = houses.iter().filter(|cells| cells.len() > 1);
        long.map(|cells| canvas.item("AllDifferent", cells)).collect()
    };
    if canvas.has_boxes() {
        String::new()
    } else if has_jigsaw(rules, canvas) {
        let labels =
            shape.cells().map(|cell| symbol(rules.region_of(cell).unwrap_or(shape.side())));
        format!(".NoBoxes.Jigsaw~{}", String::from_iter(labels))
    } else if canvas.is_sudoku() {
        format!(".NoBoxes{}", differing(rules.region_cells()))
    } else {
        let lines = Vec::from_iter(rules.layout().lines().into_iter().map(|line| line.cells));
        differing(&lines) + &differing(rules.region_cells())
    }
}

/// Declares each `Var`, keeps each group to its own values, and gives each hole one value.
fn groups(canvas: &Canvas) -> String {
    let mut text = String::new();
    for group in &canvas.groups {
        if let Some((label, size)) = &group.declaration {
            text += &format!(".Var~{}~{}~{size}", &group.prefix[1..], encoded(label));
        } else if !group.prefix.is_empty() {
            continue;
        }
        let range = canvas.range_of(group.cells[0]);
        let is_hole = |cell| canvas.layout.is_hole(cell);
        if range != canvas.range {
            text += &canvas.given_where(group, |cell| !is_hole(cell), range);
        }
        let filler = DigitRange { lowest: canvas.filler.unwrap_or(range.lowest), count: 1 };
        text += &canvas.given_where(group, is_hole, filler);
    }
    text
}

fn givens(puzzle: &Puzzle, canvas: &Canvas) -> String {
    let shape = puzzle.shape();
    let cells = shape.cells().zip(puzzle.candidates());
    cells
        .filter(|(cell, digits)| {
            digits.len() < shape.digit_count() && !canvas.layout.is_hole(*cell)
        })
        .map(|(cell, digits)| canvas.allowed_digits(cell, digits.iter()))
        .collect()
}
