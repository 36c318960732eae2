//! The size of a grid, its blocks, and the names of its cells.

use super::{DigitRange, PuzzleError};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// The largest side of a grid.
pub const MAX_SIDE: usize = 256;

/// A position in a grid, counted from 0. It prints counted from 1, as `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub column: usize,
}

impl Cell {
    /// The cell in this row and column, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Cell {
        Cell { row, column }
    }

    /// The two numbers of a name such as `R0C4`, which may lie outside any grid.
    pub(crate) fn numbers_in(name: &str) -> Option<(usize, usize)> {
        let (row, column) = name.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        Some((row.parse::<u16>().ok()?.into(), column.parse::<u16>().ok()?.into()))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row.saturating_add(1), self.column.saturating_add(1))
    }
}

impl FromStr for Cell {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Cell, PuzzleError> {
        match Cell::numbers_in(name) {
            Some((row @ 1.., column @ 1..)) => Ok(Cell::new(row - 1, column - 1)),
            _ => Err(PuzzleError(format!("{name:?} is not a cell, expected a name like r1c1"))),
        }
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> String {
        cell.to_string()
    }
}

impl TryFrom<String> for Cell {
    type Error = PuzzleError;

    fn try_from(name: String) -> Result<Cell, PuzzleError> {
        name.parse()
    }
}

/// The side of a grid and, unless its regions are irregular, the shape of its blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    side: u16,
    /// 0 when the grid has no rectangular blocks.
    block_rows: u16,
}

impl Shape {
    /// 9x9 with 3x3 blocks.
    pub const CLASSIC: Shape = Shape { side: 9, block_rows: 3 };

    /// The usual shape for a side: blocks as square as can be, and never taller than wide.
    pub fn for_side(side: usize) -> Result<Shape, PuzzleError> {
        Shape::without_blocks(side)?;
        match (2..=side.isqrt()).rev().find(|&rows| side.is_multiple_of(rows)) {
            Some(rows) => Shape::with_blocks(rows, side / rows),
            None => Err(PuzzleError(format!(
                "a {side}x{side} grid has no block shape; \
                 use f-puzzles JSON to give it irregular regions"
            ))),
        }
    }

    /// The grid whose blocks have this many rows and columns.
    pub fn with_blocks(rows: usize, columns: usize) -> Result<Shape, PuzzleError> {
        if rows < 2 || columns < 2 {
            return Err(PuzzleError("a block has at least 2 rows and 2 columns".into()));
        }
        let shape = Shape::without_blocks(rows.saturating_mul(columns))?;
        Ok(Shape { block_rows: rows as u16, ..shape })
    }

    pub(crate) fn without_blocks(side: usize) -> Result<Shape, PuzzleError> {
        match side {
            0 => Err(PuzzleError("a grid has at least one cell".into())),
            1..=MAX_SIDE => Ok(Shape { side: side as u16, block_rows: 0 }),
            _ => Err(PuzzleError(format!(
                "a side of {side} is over the side limit of {MAX_SIDE}; use a smaller grid"
            ))),
        }
    }

    /// The side of the square.
    pub fn side(self) -> usize {
        self.side.into()
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.side()
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.side()
    }

    /// The number of digits that a cell may hold.
    pub fn digit_count(self) -> usize {
        self.side()
    }

    pub(crate) fn digits(self) -> DigitRange {
        DigitRange { lowest: 1, count: self.digit_count() }
    }

    /// The number of cells in a row, a column or a block.
    pub fn house_size(self) -> usize {
        self.side()
    }

    /// The rows and columns of a block, or `None` when the regions are irregular.
    pub fn block(self) -> Option<(usize, usize)> {
        let columns = self.side.checked_div(self.block_rows)?;
        Some((self.block_rows.into(), columns.into()))
    }

    /// The number of cells.
    pub fn cell_count(self) -> usize {
        self.rows() * self.columns()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count()).map(move |index| self.cell(index))
    }

    /// Whether the cell lies in the grid.
    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows() && cell.column < self.columns()
    }

    pub(crate) fn index(self, cell: Cell) -> usize {
        cell.row * self.columns() + cell.column
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.columns(), index % self.columns())
    }

    /// The cell that many rows down and columns to the right, if it is in the grid.
    pub(crate) fn step(self, from: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let cell =
            Cell::new(from.row.checked_add_signed(down)?, from.column.checked_add_signed(right)?);
        self.contains(cell).then_some(cell)
    }

    /// The number of the block that holds the cell, in reading order.
    pub(crate) fn block_of(self, cell: Cell) -> Option<usize> {
        let (rows, columns) = self.block()?;
        Some(cell.row / rows * rows + cell.column / columns)
    }

    /// The shape with blocks on their side, if that is a different one.
    pub(crate) fn transposed(self) -> Option<Shape> {
        let (rows, columns) = self.block()?;
        (rows != columns).then_some(Shape { block_rows: columns as u16, ..self })
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0}x{0}", self.side)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_blocks_are_wide() {
        let block = |side| Shape::for_side(side).ok().and_then(Shape::block);
        let sides = [4, 6, 8, 10, 12, 225, 256];
        let blocks = [(2, 2), (2, 3), (2, 4), (2, 5), (3, 4), (15, 15), (16, 16)];
        assert_eq!(sides.map(block), blocks.map(Some));
        assert_eq!([0, 1, 3, 7, 257, 289].map(block), [None; 6]);
    }

    #[test]
    fn cells_are_named_from_one() {
        assert_eq!("R2C10".parse(), Ok(Cell::new(1, 9)));
        assert_eq!(Cell::new(1, 9).to_string(), "r2c10");
        assert!("r0c1".parse::<Cell>().is_err());
    }
}
