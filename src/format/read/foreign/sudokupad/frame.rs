//! Where the grid lies on SudokuPad's board, which may have margins for clues.

use crate::format::read::foreign::value::{items, number};
use crate::format::read::foreign::{Fallible, paint};
use crate::grid::{Cell, Shape};
use crate::puzzle::GridPoint;
use crate::rules::without_repeats;
use serde_json::Value;

#[derive(Clone, Copy)]
pub(super) struct GridOnBoard {
    pub shape: Shape,
    corner: Cell,
}

impl GridOnBoard {
    /// The rectangle that the regions mark out, or else the whole board.
    pub fn of(rows: &[Value], regions: &[Value]) -> Fallible<GridOnBoard> {
        let width = rows.iter().map(|row| items(row).len()).fold(1, usize::max);
        let board =
            GridOnBoard::around(&[Cell::new(0, 0), Cell::new(rows.len().max(1) - 1, width - 1)]);
        let spanned: Vec<Cell> = regions.iter().flat_map(items).filter_map(cell_at).collect();
        let sizes = || regions.iter().map(|region| items(region).len());
        let is_square = |frame: &GridOnBoard| frame.shape.rows() == frame.shape.columns();
        let is_marked_out = |frame: &GridOnBoard| {
            let side = frame.shape.side();
            let is_covered =
                spanned.len() == frame.shape.cell_count() && sizes().all(|size| size >= side);
            // On a square board, a rectangle of regions is more likely a part of the grid.
            is_square(frame) && sizes().any(|size| size == side)
                || is_covered && (is_square(frame) || !board.as_ref().is_some_and(is_square))
        };
        let frame = GridOnBoard::around(&spanned).filter(is_marked_out).or(board);
        Ok(frame.ok_or("unsupported shape: the grid has only one cell, or is too large")?)
    }

    /// The least rectangle that holds the cells, if that is more than one.
    fn around(cells: &[Cell]) -> Option<GridOnBoard> {
        let rows = || cells.iter().map(|cell| cell.row);
        let columns = || cells.iter().map(|cell| cell.column);
        let corner = Cell::new(rows().min()?, columns().min()?);
        let height = rows().max()? + 1 - corner.row;
        let width = columns().max()? + 1 - corner.column;
        let shape = Shape::rectangle(height, width).ok().filter(|shape| shape.side() > 1)?;
        Some(GridOnBoard { shape, corner })
    }

    /// Where a cell of the board is in the grid, if it is.
    pub fn place(self, cell: Cell) -> Option<Cell> {
        self.shape.step(cell, (-(self.corner.row as isize), -(self.corner.column as isize)))
    }

    /// It is `None` if one of the cells is outside.
    pub fn cells(self, list: &Value) -> Option<Vec<Cell>> {
        let cells = items(list).iter().map(|place| self.place(cell_at(place)?));
        cells.collect::<Option<_>>().map(without_repeats)
    }

    /// A point of the board, measured from the corner of the grid.
    pub fn point(self, [row, column]: GridPoint) -> GridPoint {
        [row - self.corner.row as f64, column - self.corner.column as f64].map(paint::rounded)
    }
}

pub(super) fn cell_at(place: &Value) -> Option<Cell> {
    Some(Cell::new(number(&place[0])? as usize, number(&place[1])? as usize))
}
