//! The size of a grid, its digits and its blocks.

use super::{Cell, DigitRange, PuzzleError};
use std::fmt;
use std::ops::RangeInclusive;

/// The largest side of a grid.
pub const MAX_SIDE: usize = 256;

/// The rows and columns of a grid, its digits and, unless its regions are irregular, the shape of
/// its blocks.
///
/// ```
/// let shape = sudoku_sat::Shape::rectangle(4, 6)?.with_values(0..=7)?.with_block(2, 3)?;
/// assert_eq!((shape.cell_count(), shape.digit_count(), shape.house_size()), (24, 8, 6));
/// # Ok::<(), sudoku_sat::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: u16,
    columns: u16,
    /// 0 when the grid has no rectangular blocks.
    block_rows: u16,
    region_size: u16,
    lowest: u16,
    digit_count: u16,
}

impl Shape {
    /// 9x9 with 3x3 blocks.
    pub const CLASSIC: Shape =
        Shape { rows: 9, columns: 9, block_rows: 3, region_size: 9, lowest: 1, digit_count: 9 };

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
        Shape::rectangle(side, side)
    }

    /// A grid with no blocks. Its digits run from 1 to its longer side, and so many cells make a region.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Shape, PuzzleError> {
        let sized = Shape::CLASSIC.resized(rows, columns)?;
        let side = sized.side() as u16;
        Ok(Shape { block_rows: 0, region_size: side, digit_count: side, ..sized })
    }

    /// The same digits and blocks in another rectangle.
    pub(super) fn resized(self, rows: usize, columns: usize) -> Result<Shape, PuzzleError> {
        match rows.max(columns) {
            _ if rows.min(columns) == 0 => Err(PuzzleError("a grid has at least one cell".into())),
            ..=MAX_SIDE => Ok(Shape { rows: rows as u16, columns: columns as u16, ..self }),
            side => Err(PuzzleError(format!(
                "a side of {side} is over the side limit of {MAX_SIDE}; use a smaller grid"
            ))),
        }
    }

    /// The same grid with these digits, at face value.
    pub fn with_values(self, values: RangeInclusive<u32>) -> Result<Shape, PuzzleError> {
        let DigitRange { lowest, count } = DigitRange::of(values)?;
        Ok(Shape { lowest: lowest as u16, digit_count: count as u16, ..self })
    }

    /// The same grid, tiled by blocks of so many rows and columns.
    pub fn with_block(self, rows: usize, columns: usize) -> Result<Shape, PuzzleError> {
        if !self.rows().is_multiple_of(rows) || !self.columns().is_multiple_of(columns) {
            return Err(PuzzleError(format!(
                "blocks of {rows}x{columns} do not tile a {self} grid"
            )));
        }
        Ok(Shape { block_rows: rows as u16, ..self.with_region_size(rows * columns)? })
    }

    /// The same grid with no blocks, for irregular regions of so many cells.
    pub fn with_region_size(self, size: usize) -> Result<Shape, PuzzleError> {
        if !(1..=MAX_SIDE).contains(&size) {
            return Err(PuzzleError(format!(
                "a region has from 1 to {MAX_SIDE} cells, not {size}"
            )));
        }
        Ok(Shape { block_rows: 0, region_size: size as u16, ..self })
    }

    pub(super) fn with_block_of(self, other: Shape) -> Shape {
        Shape { block_rows: other.block_rows, region_size: other.region_size, ..self }
    }

    /// Each way to tile the grid with blocks of its region size: the squarest first, and a wide one
    /// before a tall one.
    pub(crate) fn tilings(self) -> Vec<Shape> {
        let size = self.house_size();
        let heights = (2..size).filter(|&rows| size.is_multiple_of(rows));
        let mut heights = Vec::from_iter(heights);
        heights.sort_by_key(|&rows| rows.abs_diff(size / rows));
        heights.into_iter().filter_map(|rows| self.with_block(rows, size / rows).ok()).collect()
    }

    /// The side of a square, or the longer side of a rectangle.
    pub fn side(self) -> usize {
        self.rows().max(self.columns())
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of digits that a cell may hold.
    pub fn digit_count(self) -> usize {
        self.digit_count.into()
    }

    /// Their face values. Everywhere else, a [`Digit`](super::Digit) counts from 1.
    pub fn values(self) -> RangeInclusive<u32> {
        self.digits().values()
    }

    pub(crate) fn digits(self) -> DigitRange {
        DigitRange { lowest: self.lowest.into(), count: self.digit_count() }
    }

    /// The number of cells in a block or a region.
    pub fn house_size(self) -> usize {
        self.region_size.into()
    }

    /// Whether it is n by n, with the digits 1 to n and regions of n cells.
    pub fn is_ordinary(self) -> bool {
        self.lowest == 1 && [self.columns, self.region_size, self.digit_count] == [self.rows; 3]
    }

    /// The rows and columns of a block, or `None` when the regions are irregular.
    pub fn block(self) -> Option<(usize, usize)> {
        let columns = self.region_size.checked_div(self.block_rows)?;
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
        Some(cell.row / rows * self.columns().div_ceil(columns) + cell.column / columns)
    }

    /// The shape with blocks on their side, if that is a different one.
    pub(crate) fn transposed(self) -> Option<Shape> {
        let (rows, columns) = self.block()?;
        self.with_block(columns, rows).ok().filter(|_| rows != columns)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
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
