//! The rows and columns of each grid, where several may overlap and any may have holes.

use super::{Colour, Mark, Pen, Texture};
use crate::grid::{Cell, Layout};

/// The cell that is at this place in the grid with this corner.
pub(in crate::rules) fn within(corner: Cell, place: Cell) -> Cell {
    Cell::new(corner.row + place.row, corner.column + place.column)
}

/// The row of a cell in the grid with this corner, holes included.
pub(in crate::rules) fn row_of(cell: Cell, corner: Cell, layout: &Layout) -> Vec<Cell> {
    let columns = corner.column..corner.column + layout.grid_shape().columns();
    columns.map(|column| Cell::new(cell.row, column)).collect()
}

/// The same for its column.
pub(in crate::rules) fn column_of(cell: Cell, corner: Cell, layout: &Layout) -> Vec<Cell> {
    let rows = corner.row..corner.row + layout.grid_shape().rows();
    rows.map(|row| Cell::new(row, cell.column)).collect()
}

/// Whether the cells are a row of one grid from the left, or a column from the top, less its holes.
pub(super) fn is_whole_line(cells: &[Cell], layout: &Layout) -> bool {
    let first = cells[0];
    let lines_in = |corner| [row_of(first, corner, layout), column_of(first, corner, layout)];
    let mut lines = layout.grids_at(first).flat_map(lines_in);
    lines.any(|line| line.iter().filter(|&&cell| !layout.is_hole(cell)).eq(cells))
}

/// A mark of a whole-grid rule, as it lies in the grid with this corner.
pub(super) fn moved(mark: &Mark, corner: Cell, layout: &Layout) -> Mark {
    let last = layout.grid_shape().rows() - 1;
    match *mark {
        Mark::Shade { ref cells } => {
            Mark::Shade { cells: cells.iter().map(|&place| within(corner, place)).collect() }
        }
        Mark::Diagonal { rises } => {
            let place = |column| Cell::new(if rises { last - column } else { column }, column);
            let cells = (0..=last).map(|column| within(corner, place(column))).collect();
            Mark::Line { cells, pen: Pen(Colour::DARK_BLUE, Texture::Thin), label: String::new() }
        }
        ref other => other.clone(),
    }
}
