//! A grid of digits, some of which may be blank.

use super::{Candidates, Cell, DigitSet, PuzzleError, Shape};

/// A digit, from 1 up to the number of digits.
pub type Digit = u16;

/// A partly or wholly filled grid. It knows its shape, but no rules.
///
/// It prints as a Prolog term.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    digits: Vec<Digit>,
}

impl Grid {
    /// A grid of blanks.
    pub fn empty(shape: Shape) -> Grid {
        Grid { shape, digits: vec![0; shape.cell_count()] }
    }

    /// A grid from its digits in reading order, with 0 for a blank.
    pub fn from_digits(shape: Shape, digits: Vec<Digit>) -> Result<Grid, PuzzleError> {
        if digits.len() != shape.cell_count() {
            let found = digits.len();
            let expected = shape.cell_count();
            return Err(PuzzleError(format!("{found} cells, but a {shape} grid has {expected}")));
        }
        if let Some(index) =
            digits.iter().position(|&digit| usize::from(digit) > shape.digit_count())
        {
            let cell = shape.cell(index);
            let digit = digits[index];
            let top = shape.digit_count();
            return Err(PuzzleError(format!("{cell} is {digit}, expected 1 to {top}")));
        }
        Ok(Grid { shape, digits })
    }

    /// The grid of each cell's only candidate, if every cell has just one.
    pub(crate) fn settled(shape: Shape, candidates: &Candidates) -> Option<Grid> {
        Some(Grid { shape, digits: candidates.iter().map(DigitSet::only).collect::<Option<_>>()? })
    }

    /// The side and the block shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The digits in reading order, with 0 for a blank.
    pub fn digits(&self) -> &[Digit] {
        &self.digits
    }

    pub(crate) fn digits_mut(&mut self) -> &mut [Digit] {
        &mut self.digits
    }

    /// The rows from the top, with 0 for a blank.
    pub fn rows(&self) -> impl Iterator<Item = &[Digit]> {
        self.digits.chunks(self.shape.columns())
    }

    /// The digit in a cell, or `None` if the cell is blank or outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        let digit = self.shape.contains(cell).then(|| self.digits[self.shape.index(cell)])?;
        (digit != 0).then_some(digit)
    }

    /// Fills or clears a cell.
    ///
    /// # Panics
    /// If the cell or the digit does not fit the grid.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        assert!(self.shape.contains(cell), "{cell} is outside the grid");
        assert!(digit.is_none_or(|digit| self.has_digit(digit)), "the digit is out of range");
        self.digits[self.shape.index(cell)] = digit.unwrap_or(0);
    }

    /// The filled cells with their digits, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.shape.cells().zip(self.digits.iter().copied()).filter(|&(_, digit)| digit != 0)
    }

    /// Whether no cell is blank.
    pub fn is_full(&self) -> bool {
        !self.digits.contains(&0)
    }

    /// Whether the digit is one that this size of grid uses.
    pub(crate) fn has_digit(&self, digit: Digit) -> bool {
        (1..=self.shape.digit_count()).contains(&digit.into())
    }
}
