//! A grid drawn with rules between its blocks.

use crate::format::Alphabet;
use crate::puzzle::{Digit, DigitSet, Grid, Shape};
use std::fmt::{self, Write};

pub(super) fn write(grid: &Grid, alphabet: Alphabet) -> String {
    draw_digits(grid, alphabet, 0)
}

/// A drawn grid of numbers, with its rows and columns labelled from 0.
pub fn write_labelled_grid(grid: &Grid) -> String {
    let (shape, width) = (grid.shape(), grid.shape().side().to_string().len());
    let header = drawn_row(shape, (0..shape.side()).map(|column| column.to_string()), width)
        .replace('|', " ");
    format!("{:width$} {}\n{}", "", header.trim_end(), draw_digits(grid, Alphabet::Numbers, width))
}

/// A drawn grid with all of each cell's candidates in it.
pub fn write_candidates(sets: &[DigitSet], shape: Shape) -> String {
    let separator = if shape.side() > 9 { "," } else { "" };
    let spell =
        |set: &DigitSet| Vec::from_iter(set.iter().map(|digit| digit.to_string())).join(separator);
    let cells: Vec<String> = sets.iter().map(spell).collect();
    draw(shape, &cells, cells.iter().map(String::len).max().unwrap_or(1), 0)
}

/// `label_width` is 0 for no labels.
fn draw_digits(grid: &Grid, alphabet: Alphabet, label_width: usize) -> String {
    let spell = |&digit: &Digit| if digit == 0 { "x".into() } else { alphabet.spell(digit) };
    let cells: Vec<String> = grid.digits().iter().map(spell).collect();
    draw(grid.shape(), &cells, alphabet.spell(grid.shape().side() as Digit).len(), label_width)
}

fn draw(shape: Shape, cells: &[String], width: usize, label_width: usize) -> String {
    let margin = |label: &str| {
        if label_width == 0 { String::new() } else { format!("{label:>label_width$} ") }
    };
    let rule =
        drawn_row(shape, (0..shape.side()).map(|_| ""), width).replace(' ', "-").replace('|', "+");
    let rule = format!("{}{rule}\n", margin(""));
    let mut text = String::new();
    for (index, row) in cells.chunks(shape.side()).enumerate() {
        if index.is_multiple_of(shape.block().map_or(shape.side(), |(rows, _)| rows)) {
            text += &rule;
        }
        let _ =
            writeln!(text, "{}{}", margin(&index.to_string()), drawn_row(shape, row.iter(), width));
    }
    text + &rule
}

fn drawn_row(shape: Shape, cells: impl Iterator<Item = impl fmt::Display>, width: usize) -> String {
    let block_columns = shape.block().map_or(shape.side(), |(_, columns)| columns);
    let mut text = String::new();
    for (index, cell) in cells.enumerate() {
        let _ = write!(
            text,
            "{}{cell:>width$} ",
            if index.is_multiple_of(block_columns) { "| " } else { "" }
        );
    }
    text + "|"
}
