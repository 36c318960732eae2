//! A puzzle part way through a solve, as a player would keep it: digits, and candidates.

use super::Step;
use crate::puzzle::{Candidates, Cell, Digit, DigitSet, Grid, Houses, Problem};
use std::sync::OnceLock;

pub(crate) struct Board<'a> {
    pub houses: &'a Houses,
    pub grid: Grid,
    /// A filled cell has no candidates.
    pub candidates: Candidates,
    /// For each house, whether it has changed since it was found to have no single position.
    pub(super) is_dirty: Vec<bool>,
    places: OnceLock<Vec<Vec<DigitSet>>>,
}

impl<'a> Board<'a> {
    pub fn new(problem: Problem<'a>) -> Self {
        let houses = &problem.network.houses;
        let mut board = Board::with(houses, Grid::empty(problem.shape()), problem.candidates());
        for (cell, digit) in problem.givens.filled() {
            board.place(cell, digit);
        }
        board
    }

    /// The board for presolved candidates, in which a cell's only digit is already out of its houses.
    pub(super) fn presolved(houses: &'a Houses, candidates: &Candidates) -> Self {
        let mut board = Board::with(houses, Grid::empty(houses.shape()), candidates.clone());
        for (slot, set) in board.grid.digits_mut().iter_mut().zip(&mut board.candidates) {
            if let Some(digit) = set.only() {
                (*slot, *set) = (digit, DigitSet::EMPTY);
            }
        }
        board
    }

    fn with(houses: &'a Houses, grid: Grid, candidates: Candidates) -> Self {
        let is_dirty = vec![true; houses.all().len()];
        Board { houses, grid, candidates, is_dirty, places: OnceLock::new() }
    }

    pub fn apply(&mut self, step: &Step) {
        for &(cell, digit) in &step.placed {
            self.place(cell, digit);
        }
        for &(cell, digit) in &step.eliminated {
            self.keep(self.houses.shape().index(cell), !DigitSet::single(digit));
        }
    }

    fn place(&mut self, cell: Cell, digit: Digit) {
        let index = self.houses.shape().index(cell);
        self.grid.set(cell, Some(digit));
        self.keep(index, DigitSet::EMPTY);
        for &peer in self.houses.of(index).flat_map(|house| &self.houses.all()[house]) {
            if self.candidates[peer].contains(digit) {
                self.keep(peer, !DigitSet::single(digit));
            }
        }
    }

    fn keep(&mut self, index: usize, allowed: DigitSet) {
        self.candidates[index] &= allowed;
        self.places.take();
        for house in self.houses.of(index) {
            self.is_dirty[house] = true;
        }
    }

    pub fn cell(&self, index: usize) -> Cell {
        self.houses.shape().cell(index)
    }

    /// The houses in the order in which people tend to scan them: blocks, rows, columns.
    pub(super) fn scan_order(&self) -> impl Iterator<Item = usize> + use<> {
        let lines = 2 * self.houses.shape().side();
        (lines..self.houses.all().len()).chain(0..lines)
    }

    /// For each digit, the positions in the house, counted from 1, where it can go.
    pub(super) fn places_in(&self, house: usize) -> &[DigitSet] {
        let of_house = |cells: &Vec<usize>| {
            let mut places = vec![DigitSet::EMPTY; self.houses.side()];
            for (position, &cell) in (1..).zip(cells) {
                for digit in self.candidates[cell].iter() {
                    places[usize::from(digit) - 1] |= DigitSet::single(position);
                }
            }
            places
        };
        &self.places.get_or_init(|| self.houses.all().iter().map(of_house).collect())[house]
    }

    /// The candidates among `digits` that these cells still have.
    pub(super) fn among(
        &self,
        cells: impl IntoIterator<Item = usize>,
        digits: DigitSet,
    ) -> Vec<(Cell, Digit)> {
        let of_cell = |index: usize| {
            (self.candidates[index] & digits).iter().map(move |digit| (self.cell(index), digit))
        };
        cells.into_iter().flat_map(of_cell).collect()
    }
}
