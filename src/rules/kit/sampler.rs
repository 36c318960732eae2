//! Random cells and numbers, from which each rule makes its example.

use crate::grid::{Cell, Digit, Shape};
use std::ops::RangeInclusive;

pub(in crate::rules) struct Sampler {
    pub shape: Shape,
    pub rng: fastrand::Rng,
}

impl Sampler {
    /// The top digit.
    pub fn top(&self) -> u32 {
        self.shape.digits().highest()
    }

    pub fn number(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.rng.u32(range)
    }

    pub fn digit(&mut self) -> Digit {
        self.number(1..=self.top()) as Digit
    }

    /// A total that this many digits can make if they may repeat, or one just beyond that.
    pub fn total(&mut self, count: usize) -> u32 {
        let digits: u32 = (0..count).map(|_| self.number(1..=self.top())).sum();
        digits + self.number(0..=2) - 1
    }

    pub fn cell(&mut self) -> Cell {
        self.shape.cell(self.rng.usize(..self.shape.cell_count()))
    }

    /// Different cells, anywhere in the grid.
    pub fn cells(&mut self, count: RangeInclusive<usize>) -> Vec<Cell> {
        let mut all: Vec<Cell> = self.shape.cells().collect();
        self.rng.shuffle(&mut all);
        all.truncate(self.rng.usize(count));
        all
    }

    /// A king's walk, which may cross itself.
    pub fn line(&mut self, length: RangeInclusive<usize>) -> Vec<Cell> {
        let mut line = vec![self.cell()];
        let length = self.rng.usize(length);
        while line.len() < length {
            let step = (self.rng.isize(-1..=1), self.rng.isize(-1..=1));
            line.extend(self.shape.step(line[line.len() - 1], step).filter(|_| step != (0, 0)));
        }
        line
    }

    /// A row from the left, or a column from the top.
    pub fn whole_line(&mut self) -> Vec<Cell> {
        let Cell { row, column } = self.cell();
        let is_row = self.rng.bool();
        let cell = |index| if is_row { Cell::new(row, index) } else { Cell::new(index, column) };
        (0..self.shape.house_size()).map(cell).collect()
    }

    /// A row or a column, from either end.
    pub fn view(&mut self) -> Vec<Cell> {
        let mut line = self.whole_line();
        if self.rng.bool() {
            line.reverse();
        }
        line
    }

    /// Two cells that share an edge, in either order.
    pub fn neighbours(&mut self) -> [Cell; 2] {
        let line = self.whole_line();
        let start = self.rng.usize(1..line.len());
        let mut pair = [line[start - 1], line[start]];
        self.rng.shuffle(&mut pair);
        pair
    }
}
