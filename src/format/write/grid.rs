//! A grid drawn with rules between its blocks, and its layers under it.

use crate::grid::{Alphabet, Cell, Digit, DigitSet, Grid, Layer, Layout, Shape};
use std::fmt::Write;

pub(super) fn write(grid: &Grid, alphabet: Alphabet) -> String {
    let shape = grid.shape();
    let width = alphabet.within(shape).spell(shape.digit_count() as Digit).len();
    let mut text = Frame::of(grid).draw(&spell_digits(grid, alphabet), width, 0);
    text.extend(grid.shown_layers().map(|layer| write_layer(grid, layer)));
    text
}

/// A list follows its name, and rows stand under it.
fn write_layer(grid: &Grid, layer: &Layer) -> String {
    let width = layer.size().map_or(0, |_| layer.digits.highest().to_string().len());
    let spell = |cell| {
        let nothing = if grid.is_hole(cell) { "." } else { "x" };
        format!("{:>width$}", grid.value(cell).map_or(nothing.into(), |value| value.to_string()))
    };
    let cells = Vec::from_iter(layer.cells().map(spell));
    let Some((_, columns)) = layer.size() else {
        return format!("{}: {}\n", layer.name, cells.join(" "));
    };
    let rows = cells.chunks(columns).map(|row| format!("  {}\n", row.join(" ")));
    format!("{}:\n{}", layer.name, String::from_iter(rows))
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
        Frame::of(grid).draw_labelled(&spell_digits(grid, self))
    }

    /// As [`write_candidates`], in this alphabet.
    pub fn write_candidates(self, sets: &[DigitSet], shape: Shape) -> String {
        let cells = spell_sets(sets, shape, self);
        Frame { shape, layout: None }.draw(&cells, widest(&cells), 0)
    }

    /// As [`write_labelled_candidates`], in this alphabet.
    pub fn write_labelled_candidates(self, sets: &[DigitSet], shape: Shape) -> String {
        Frame { shape, layout: None }.draw_labelled(&spell_sets(sets, shape, self))
    }

    /// Digits that do not start at 1 are always written at face value.
    fn within(self, shape: Shape) -> Alphabet {
        match shape.digits().lowest {
            1 => self,
            lowest => Alphabet::From(lowest as u16),
        }
    }
}

fn spell_digits(grid: &Grid, alphabet: Alphabet) -> Vec<String> {
    let shape = grid.shape();
    let spell = |cell| match grid.get(cell) {
        Some(digit) => alphabet.within(shape).spell(digit),
        None if grid.is_hole(cell) && grid.layout().is_some_and(is_single) => ".".into(),
        None if grid.is_hole(cell) => String::new(),
        None => "x".into(),
    };
    shape.cells().map(spell).collect()
}

fn is_single(layout: &Layout) -> bool {
    layout.grid_shape() == layout.shape()
}

fn spell_sets(sets: &[DigitSet], shape: Shape, alphabet: Alphabet) -> Vec<String> {
    let highest = shape.digits().highest() as usize;
    sets.iter().map(|&set| alphabet.within(shape).spell_candidates(set, highest)).collect()
}

fn widest(cells: &[String]) -> usize {
    cells.iter().map(String::len).max().unwrap_or(1)
}

/// The rules and bars, which keep out of the gaps between overlapping grids.
struct Frame<'a> {
    shape: Shape,
    layout: Option<&'a Layout>,
}

impl Frame<'_> {
    fn of(grid: &Grid) -> Frame<'_> {
        Frame { shape: grid.shape(), layout: grid.layout() }
    }

    /// Grids whose blocks are out of step are drawn with none.
    fn block(&self) -> (usize, usize) {
        let corners = self.layout.map_or(&[][..], Layout::corners);
        let is_shared = |&(rows, columns): &(usize, usize)| {
            corners.iter().all(|corner| corner.row % rows == 0 && corner.column % columns == 0)
        };
        self.shape.block().filter(is_shared).unwrap_or((self.shape.rows(), self.shape.columns()))
    }

    fn covers(&self, cell: Cell) -> bool {
        self.layout.is_none_or(|layout| layout.grids_at(cell).next().is_some())
    }

    fn draw_labelled(&self, cells: &[String]) -> String {
        let label_width = self.shape.side().to_string().len();
        let width = widest(cells).max(label_width);
        let labels = self.line(&[], ' ', |column| format!(" {column:>width$}"));
        format!("{:label_width$} {labels}\n{}", "", self.draw(cells, width, label_width))
    }

    /// `label_width` is 0 for no labels.
    fn draw(&self, cells: &[String], width: usize, label_width: usize) -> String {
        let margin = |label: &str| {
            if label_width == 0 { String::new() } else { format!("{label:>label_width$} ") }
        };
        let (block_rows, _) = self.block();
        let rule_above = |row: usize| {
            let rows = [row.saturating_sub(1), row.min(self.shape.rows() - 1)];
            format!("{}{}\n", margin(""), self.rule(&rows, width))
        };
        let mut text = String::new();
        for (index, row) in cells.chunks(self.shape.columns()).enumerate() {
            if index.is_multiple_of(block_rows) {
                text += &rule_above(index);
            }
            let spell = |column| format!(" {:>width$}", row.get(column).map_or("", String::as_str));
            let _ =
                writeln!(text, "{}{}", margin(&index.to_string()), self.line(&[index], '|', spell));
        }
        text + &rule_above(self.shape.rows())
    }

    /// For each stack of blocks, whether any of these rows has a grid in it.
    fn stacks(&self, rows: &[usize]) -> Vec<bool> {
        let (_, columns) = self.block();
        let is_used = |first: usize| {
            let has_cell =
                |&row: &usize| (first..first + columns).any(|it| self.covers(Cell::new(row, it)));
            rows.iter().any(has_cell)
        };
        (0..self.shape.columns()).step_by(columns).map(is_used).collect()
    }

    fn rule(&self, rows: &[usize], width: usize) -> String {
        let (_, columns) = self.block();
        let stretch = |is_used| if is_used { "-" } else { " " }.repeat(columns * (width + 1) + 1);
        let stacks = self.stacks(rows);
        joined(&stacks, '+', stacks.iter().copied().map(stretch))
    }

    /// What is spelt for each column, with a bar beside each block that these rows use.
    fn line(&self, rows: &[usize], bar: char, spell: impl Fn(usize) -> String) -> String {
        let (_, columns) = self.block();
        let stacks = self.stacks(rows);
        let stack =
            |index: usize| String::from_iter((index * columns..).take(columns).map(&spell)) + " ";
        joined(&stacks, bar, (0..stacks.len()).map(stack))
    }
}

fn joined(used: &[bool], bar: char, pieces: impl Iterator<Item = String>) -> String {
    let bar_before = |index: usize| {
        let beside = &used[index.saturating_sub(1)..used.len().min(index + 1)];
        if beside.contains(&true) { bar } else { ' ' }
    };
    let mut text = String::from(bar_before(0));
    for (index, piece) in pieces.enumerate() {
        text += &piece;
        text.push(bar_before(index + 1));
    }
    text.trim_end().into()
}
