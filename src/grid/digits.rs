//! A grid of digits, some of which may be blank.

use super::{Candidates, Cell, DigitRange, DigitSet, Layout, PuzzleError, Shape};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A digit, from 1 up to the number of digits. Where a puzzle's digits start at 0, this is still
/// its place among them, and [`Grid::value`] gives its face value.
pub type Digit = u16;

/// A partly or wholly filled grid, with any layers. It knows its shape, but no rules.
///
/// It prints as a Prolog term. Two grids are equal whatever their helper layers hold.
#[derive(Clone, Debug)]
pub struct Grid {
    shape: Shape,
    /// The cells, and then those of each layer. A hole has 0.
    digits: Vec<Digit>,
    /// It is needed only for holes and layers.
    layout: Option<Arc<Layout>>,
}

impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        self.shape == other.shape && self.counted_digits() == other.counted_digits()
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape, self.counted_digits()).hash(state);
    }
}

impl Grid {
    /// A grid of blanks.
    pub fn empty(shape: Shape) -> Grid {
        Grid { shape, digits: vec![0; shape.cell_count()], layout: None }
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
            let range = shape.digits();
            let value = range.value(digits[index]);
            return Err(PuzzleError(format!("{cell} is {value}, expected {range}")));
        }
        Ok(Grid { shape, digits, layout: None })
    }

    /// A grid from the digits of its cells and then of its layers, as far as they go. Whatever
    /// stands in a hole is dropped.
    pub(crate) fn of_variables(layout: &Arc<Layout>, mut digits: Vec<Digit>) -> Grid {
        digits.resize(layout.variable_count(), 0);
        if layout.has_holes() {
            for (digit, cell) in digits.iter_mut().zip(layout.variables()) {
                *digit = if layout.is_hole(cell) { 0 } else { *digit };
            }
        }
        let is_needed = layout.has_holes() || !layout.layers().is_empty();
        Grid { shape: layout.shape(), digits, layout: is_needed.then(|| layout.clone()) }
    }

    /// Its cells alone, with a blank for each hole.
    pub(crate) fn without_layout(mut self) -> Grid {
        self.digits.truncate(self.shape.cell_count());
        Grid { layout: None, ..self }
    }

    /// Its holes and layers, if it has any.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_deref()
    }

    /// The digits of the cells, and then of the layers.
    pub(crate) fn variable_digits(&self) -> &[Digit] {
        &self.digits
    }

    fn counted_digits(&self) -> &[Digit] {
        &self.digits[..self.layout().map_or(self.digits.len(), Layout::counted)]
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        match self.layout() {
            None => self.shape.contains(cell).then(|| self.shape.index(cell)),
            Some(layout) => layout.index(cell).filter(|_| !layout.is_hole(cell)),
        }
    }

    /// Whether the cell is a hole.
    pub fn is_hole(&self, cell: Cell) -> bool {
        self.layout().is_some_and(|layout| layout.is_hole(cell))
    }

    /// The face value in a cell of the grid or of a layer, unless it is blank.
    pub fn value(&self, cell: Cell) -> Option<u32> {
        Some(self.digits_of(cell).value(self.get(cell)?))
    }

    fn digits_of(&self, cell: Cell) -> DigitRange {
        self.layout().map_or(self.shape.digits(), |layout| layout.digits_of(cell))
    }

    /// The grid of each cell's only candidate, if every cell has just one.
    pub(crate) fn settled(shape: Shape, candidates: &Candidates) -> Option<Grid> {
        let digits = candidates.iter().map(DigitSet::only).collect::<Option<_>>()?;
        Some(Grid { shape, digits, layout: None })
    }

    /// The side and the block shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The digits in reading order, with 0 for a blank or a hole.
    pub fn digits(&self) -> &[Digit] {
        &self.digits[..self.shape.cell_count()]
    }

    pub(crate) fn digits_mut(&mut self) -> &mut [Digit] {
        &mut self.digits[..self.shape.cell_count()]
    }

    /// The rows from the top, with 0 for a blank.
    pub fn rows(&self) -> impl Iterator<Item = &[Digit]> {
        self.digits().chunks(self.shape.columns())
    }

    /// The digit in a cell, or `None` if the cell is blank or outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        let digit = self.digits[self.index(cell)?];
        (digit != 0).then_some(digit)
    }

    /// Fills or clears a cell.
    ///
    /// # Panics
    /// If the cell or the digit does not fit the grid.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        let Some(index) = self.index(cell) else { panic!("{cell} is outside the grid") };
        let range = self.digits_of(cell).iter();
        assert!(digit.is_none_or(|digit| range.contains(&digit)), "the digit is out of range");
        self.digits[index] = digit.unwrap_or(0);
    }

    /// The filled cells with their digits, in reading order. Those of layers are left out.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.shape.cells().zip(self.digits.iter().copied()).filter(|&(_, digit)| digit != 0)
    }

    /// Whether no cell is blank. The layers may be.
    pub fn is_full(&self) -> bool {
        match self.layout() {
            None => !self.digits.contains(&0),
            Some(layout) => layout.cells().all(|cell| self.get(cell).is_some()),
        }
    }

    /// Whether the digit is one that this size of grid uses.
    pub(crate) fn has_digit(&self, digit: Digit) -> bool {
        (1..=self.shape.digit_count()).contains(&digit.into())
    }
}
