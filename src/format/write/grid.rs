//! A grid drawn with rules between its blocks.

use crate::grid::{Alphabet, Digit, DigitSet, Grid, Shape};
use std::fmt::{self, Write};

pub(super) fn write(grid: &Grid, alphabet: Alphabet) -> String {
    let width = alphabet.spell(grid.shape().digit_count() as Digit).len();
    draw(grid.shape(), &spell_digits(grid, alphabet), width, 0)
}

/// A drawn grid of numbers, with its rows and columns labelled from 0.
pub fn write_labelled_grid(grid: &Grid) -> String {
    Alphabet::Numbers.write_labelled_grid(grid)
}

/// A drawn grid with all of each cell's candidates in it.
pub fn write_candidates(sets: &[DigitSet], shape: Shape) -> String {
    Alphabet::Numbers.write_candidates(sets, shape)
}

/// The same with its rows and columns labelled from 0.
pub fn write_labelled_candidates(sets: &[DigitSet], shape: Shape) -> String {
    Alphabet::Numbers.write_labelled_candidates(sets, shape)
}

impl Alphabet {
    /// As [`write_labelled_grid`], in this alphabet.
    pub fn write_labelled_grid(self, grid: &Grid) -> String {
        draw_labelled(grid.shape(), &spell_digits(grid, self))
    }

    /// As [`write_candidates`], in this alphabet.
    pub fn write_candidates(self, sets: &[DigitSet], shape: Shape) -> String {
        let cells = spell_sets(sets, shape, self);
        draw(shape, &cells, widest(&cells), 0)
    }

    /// As [`write_labelled_candidates`], in this alphabet.
    pub fn write_labelled_candidates(self, sets: &[DigitSet], shape: Shape) -> String {
        draw_labelled(shape, &spell_sets(sets, shape, self))
    }
}

fn spell_digits(grid: &Grid, alphabet: Alphabet) -> Vec<String> {
    let spell = |&digit: &Digit| if digit == 0 { "x".into() } else { alphabet.spell(digit) };
    grid.digits().iter().map(spell).collect()
}

fn spell_sets(sets: &[DigitSet], shape: Shape, alphabet: Alphabet) -> Vec<String> {
    sets.iter().map(|&set| alphabet.spell_candidates(set, shape.digit_count())).collect()
}

fn widest(cells: &[String]) -> usize {
    cells.iter().map(String::len).max().unwrap_or(1)
}

fn draw_labelled(shape: Shape, cells: &[String]) -> String {
    let label_width = shape.rows().max(shape.columns()).to_string().len();
    let width = widest(cells).max(label_width);
    header(shape, width, label_width) + &draw(shape, cells, width, label_width)
}

fn header(shape: Shape, width: usize, label_width: usize) -> String {
    let labels = drawn_row(shape, 0..shape.columns(), width).replace('|', " ");
    format!("{:label_width$} {}\n", "", labels.trim_end())
}

/// `label_width` is 0 for no labels.
fn draw(shape: Shape, cells: &[String], width: usize, label_width: usize) -> String {
    let margin = |label: &str| {
        if label_width == 0 { String::new() } else { format!("{label:>label_width$} ") }
    };
    let rule = drawn_row(shape, (0..shape.columns()).map(|_| ""), width)
        .replace(' ', "-")
        .replace('|', "+");
    let rule = format!("{}{rule}\n", margin(""));
    let mut text = String::new();
    for (index, row) in cells.chunks(shape.columns()).enumerate() {
        if index.is_multiple_of(shape.block().map_or(shape.rows(), |(rows, _)| rows)) {
            text += &rule;
        }
        let _ =
            writeln!(text, "{}{}", margin(&index.to_string()), drawn_row(shape, row.iter(), width));
    }
    text + &rule
}

fn drawn_row(shape: Shape, cells: impl Iterator<Item = impl fmt::Display>, width: usize) -> String {
    let block_columns = shape.block().map_or(shape.columns(), |(_, columns)| columns);
    let mut text = String::new();
    for (index, cell) in cells.enumerate() {
        let bar = if index.is_multiple_of(block_columns) { "| " } else { "" };
        let _ = write!(text, "{bar}{cell:>width$} ");
    }
    text + "|"
}
