//! A puzzle part way through a solve, as a player would keep it: digits, and candidates.

use super::{Grade, Step};
use crate::puzzle::{Candidates, Cell, Digit, DigitSet, Grid, Puzzle, Rules};

pub(crate) struct Board<'a> {
    pub rules: &'a Rules,
    pub grid: Grid,
    /// A filled cell has no candidates.
    pub candidates: Candidates,
    /// For each house, whether it has changed since it was found to have no single position.
    pub(super) is_dirty: Vec<bool>,
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut board =
            Board::with(puzzle.rules(), Grid::empty(puzzle.shape()), puzzle.candidates());
        puzzle.givens().filled().for_each(|(cell, digit)| board.place(cell, digit));
        board
    }

    /// The board for presolved candidates, in which a cell's only digit is already out of its houses.
    pub(super) fn presolved(rules: &'a Rules, candidates: &Candidates) -> Self {
        let mut board = Board::with(rules, Grid::empty(rules.shape()), candidates.clone());
        for (slot, set) in board.grid.digits_mut().iter_mut().zip(&mut board.candidates) {
            if let Some(digit) = set.only() {
                (*slot, *set) = (digit, DigitSet::EMPTY);
            }
        }
        board
    }

    fn with(rules: &'a Rules, grid: Grid, candidates: Candidates) -> Self {
        Board { rules, grid, candidates, is_dirty: vec![true; rules.houses().len()] }
    }

    /// The easiest step that a named technique gives, up to a grade.
    pub fn easiest_step(&mut self, limit: Grade) -> Option<Step> {
        let mut step = self.single_position().or_else(|| self.single_candidate());
        if limit >= Grade::Medium {
            step = step.or_else(|| self.candidate_lines());
        }
        if limit >= Grade::Hard {
            step = step.or_else(|| self.tuple());
        }
        if limit >= Grade::Expert {
            step = step.or_else(|| self.pattern());
        }
        step
    }

    pub(super) fn pattern(&self) -> Option<Step> {
        self.fish().or_else(|| self.xy_wing())
    }

    pub fn apply(&mut self, step: &Step) {
        step.placed.iter().for_each(|&(cell, digit)| self.place(cell, digit));
        for &(cell, digit) in &step.eliminated {
            self.keep(self.rules.shape().index(cell), !DigitSet::single(digit));
        }
    }

    fn place(&mut self, cell: Cell, digit: Digit) {
        let index = self.rules.shape().index(cell);
        self.grid.set(cell, Some(digit));
        self.keep(index, DigitSet::EMPTY);
        for &peer in self.rules.houses_of(index).flat_map(|house| &self.rules.houses()[house]) {
            if self.candidates[peer].contains(digit) {
                self.keep(peer, !DigitSet::single(digit));
            }
        }
    }

    fn keep(&mut self, index: usize, allowed: DigitSet) {
        self.candidates[index] &= allowed;
        self.rules.houses_of(index).for_each(|house| self.is_dirty[house] = true);
    }

    pub fn cell(&self, index: usize) -> Cell {
        self.rules.shape().cell(index)
    }

    /// The houses in the order in which people tend to scan them: blocks, rows, columns.
    pub(super) fn scan_order(&self) -> impl Iterator<Item = usize> + use<> {
        let lines = 2 * self.rules.shape().side();
        (lines..self.rules.houses().len()).chain(0..lines)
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
