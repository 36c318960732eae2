//! Further values to be found, beside the digits of the grid.

use super::{Cell, DigitRange, LayerName, MAX_SIDE, PuzzleError, Shape};
use std::ops::RangeInclusive;

/// A named set of further cells with their own values: a shading, say, or the totals of some cages.
/// No rule holds in it but those that name its cells.
///
/// ```
/// use sudoku_sat::{Layer, Shape};
///
/// let shade = Layer::over(Shape::CLASSIC, "shade", 0..=1)?;
/// assert_eq!(shade.cells().nth(10), Some("shade.r2c2".parse()?));
/// let totals = Layer::list("totals", 3, 3..=45)?.helper();
/// assert_eq!(totals.cells().last(), Some("totals.3".parse()?));
/// # Ok::<(), sudoku_sat::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    pub(crate) name: LayerName,
    pub(crate) digits: DigitRange,
    /// A list has no rows.
    rows: Option<usize>,
    columns: usize,
    is_helper: bool,
}

impl Layer {
    /// A value for each cell of a grid of this shape.
    pub fn over(
        shape: Shape,
        name: &str,
        values: RangeInclusive<u32>,
    ) -> Result<Layer, PuzzleError> {
        Layer::rectangle(name, shape.rows(), shape.columns(), values)
    }

    /// A value for each cell of so many rows and columns.
    pub fn rectangle(
        name: &str,
        rows: usize,
        columns: usize,
        values: RangeInclusive<u32>,
    ) -> Result<Layer, PuzzleError> {
        let layer = Layer { rows: Some(rows), ..Layer::list(name, columns, values)? };
        if (1..=MAX_SIDE).contains(&rows) && columns <= MAX_SIDE {
            Ok(layer)
        } else {
            Err(PuzzleError(format!(
                "the layer {name} needs from 1 to {MAX_SIDE} rows and columns"
            )))
        }
    }

    /// A list of so many values.
    pub fn list(
        name: &str,
        length: usize,
        values: RangeInclusive<u32>,
    ) -> Result<Layer, PuzzleError> {
        let name = LayerName::new(name)?;
        let in_layer = |error| PuzzleError(format!("in the layer {name}, {error}"));
        let digits = DigitRange::of(values).map_err(in_layer)?;
        if length == 0 {
            return Err(PuzzleError(format!("the layer {name} has no cells")));
        }
        Ok(Layer { name, digits, rows: None, columns: length, is_helper: false })
    }

    /// The same layer as a helper: it must have values that fit, but they are no part of a solution.
    pub fn helper(self) -> Layer {
        Layer { is_helper: true, ..self }
    }

    /// Its name.
    pub fn name(&self) -> String {
        self.name.to_string()
    }

    /// The values that each of its cells may hold.
    pub fn values(&self) -> RangeInclusive<u32> {
        self.digits.values()
    }

    /// Its rows and columns, unless it is a list.
    pub fn size(&self) -> Option<(usize, usize)> {
        Some((self.rows?, self.columns))
    }

    /// Whether it has the rows and columns of a grid of this shape.
    pub fn lies_over(&self, shape: Shape) -> bool {
        self.size() == Some((shape.rows(), shape.columns()))
    }

    /// Whether solutions that differ only here count as one.
    pub fn is_helper(&self) -> bool {
        self.is_helper
    }

    /// The number of its cells.
    pub fn cell_count(&self) -> usize {
        self.rows.unwrap_or(1) * self.columns
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let layer = *self;
        (0..self.cell_count()).map(move |index| layer.cell(index))
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        match self.rows {
            None => Cell::in_list(self.name, index),
            Some(_) => Cell::new(index / self.columns, index % self.columns).in_layer(self.name),
        }
    }

    /// The place of a cell among its own, if it is one of them.
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let row = match (self.rows, cell.position()) {
            (None, None) => 0,
            (Some(rows), Some(Cell { row, .. })) if row < rows => row,
            _ => return None,
        };
        (cell.layer() == Some(self.name) && cell.column < self.columns)
            .then(|| row * self.columns + cell.column)
    }
}
