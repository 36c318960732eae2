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
    header(shape, width, width) + &draw_digits(grid, Alphabet::Numbers, width)
}

/// A drawn grid with all of each cell's candidates in it.
pub fn write_candidates(sets: &[DigitSet], shape: Shape) -> String {
    let (cells, width) = spell_candidates(sets, shape);
    draw(shape, &cells, width, 0)
}

/// The same with its rows and columns labelled from 0.
pub fn write_labelled_candidates(sets: &[DigitSet], shape: Shape) -> String {
    let ((cells, width), label_width) =
        (spell_candidates(sets, shape), shape.side().to_string().len());
    let width = width.max(label_width);
    header(shape, width, label_width) + &draw(shape, &cells, width, label_width)
}

fn spell_candidates(sets: &[DigitSet], shape: Shape) -> (Vec<String>, usize) {
    let separator = if shape.side() > 9 { "," } else { "" };
    let spell =
        |set: &DigitSet| Vec::from_iter(set.iter().map(|digit| digit.to_string())).join(separator);
    let cells: Vec<String> = sets.iter().map(spell).collect();
    let width = cells.iter().map(String::len).max().unwrap_or(1);
    (cells, width)
}

fn header(shape: Shape, width: usize, label_width: usize) -> String {
    let labels = drawn_row(shape, 0..shape.side(), width).replace('|', " ");
    format!("{:label_width$} {}\n", "", labels.trim_end())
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
