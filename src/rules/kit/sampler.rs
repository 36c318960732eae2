//! Random cells and numbers, from which each rule makes its example.

use super::{column_of, row_of};
use crate::grid::{Cell, Digit, Layout, Shape};
use std::ops::RangeInclusive;

pub(in crate::rules) struct Sampler {
    pub shape: Shape,
    pub rng: fastrand::Rng,
    layout: Layout,
    /// Those of the grid and of the layers.
    cells: Vec<Cell>,
}

impl Sampler {
    pub fn new(layout: Layout, seed: u64) -> Sampler {
        let cells = layout.variables().filter(|&cell| !layout.is_hole(cell)).collect();
        Sampler { shape: layout.shape(), rng: fastrand::Rng::with_seed(seed), layout, cells }
    }

    /// The top digit.
    pub fn top(&self) -> u32 {
        self.shape.digits().highest()
    }

    /// The name of one of the layers, or else none.
    pub fn layer(&mut self) -> Option<String> {
        let layers = self.layout.layers();
        layers.get(self.rng.usize(..=layers.len())).map(|layer| layer.name())
    }

    pub fn number(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.rng.u32(range)
    }

    pub fn digit(&mut self) -> Digit {
        self.number(self.shape.values()) as Digit
    }

    /// A total that this many digits can make if they may repeat, or one just beyond that.
    pub fn total(&mut self, count: usize) -> u32 {
        let digits: u32 = (0..count).map(|_| self.number(self.shape.values())).sum();
        (digits + self.number(0..=2)).saturating_sub(1)
    }

    pub fn cell(&mut self) -> Cell {
        self.cells[self.rng.usize(..self.cells.len())]
    }

    /// Different cells, anywhere.
    pub fn cells(&mut self, count: RangeInclusive<usize>) -> Vec<Cell> {
        let mut all = self.cells.clone();
        self.rng.shuffle(&mut all);
        all.truncate(self.rng.usize(count));
        all
    }

    /// A king's walk, which may cross itself, and jump from one layer to another.
    pub fn line(&mut self, length: RangeInclusive<usize>) -> Vec<Cell> {
        let mut line = vec![self.cell()];
        let length = self.rng.usize(length);
        while line.len() < length {
            if !self.layout.layers().is_empty() && self.rng.bool() {
                line.push(self.cell());
                continue;
            }
            let step = (self.rng.isize(-1..=1), self.rng.isize(-1..=1));
            line.extend(self.layout.step(line[line.len() - 1], step).filter(|_| step != (0, 0)));
        }
        line
    }

    /// A row from the left, or a column from the top.
    pub fn whole_line(&mut self) -> Vec<Cell> {
        let cell = self.cells[self.rng.usize(..self.layout.cells().count())];
        let line_of = if self.rng.bool() { row_of } else { column_of };
        let corner = self.layout.grids_at(cell).last().expect("a cell is in some grid");
        let mut line = line_of(cell, corner, &self.layout);
        line.retain(|&cell| !self.layout.is_hole(cell));
        line
    }

    /// A row or a column, from either end.
    pub fn view(&mut self) -> Vec<Cell> {
        let mut line = self.whole_line();
        if self.rng.bool() {
            line.reverse();
        }
        line
    }

    /// Two cells that share an edge, in either order. With layers or holes, they are any two.
    pub fn neighbours(&mut self) -> [Cell; 2] {
        let is_plain = self.layout.layers().is_empty() && !self.layout.has_holes();
        let line = if is_plain { self.whole_line() } else { self.cells(2..=2) };
        let start = self.rng.usize(1..line.len());
        let mut pair = [line[start - 1], line[start]];
        self.rng.shuffle(&mut pair);
        pair
    }
}
