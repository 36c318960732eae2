//! Cells that all differ.

use super::state::{CellId, Cells, Census, Digits, has_several, if_single};

/// Every digit needs a place in a house. Placed digits leave their peers without a propagator.
#[inline]
pub(super) fn house(grid: &mut Cells, cells: &[CellId], all: Digits) -> bool {
    let mut census = Census::default();
    for &cell in cells {
        census.add(grid[cell]);
    }
    census.once == all && census.place_hidden(grid, cells, all)
}

/// For cells that are not peers, because they differ only in one alternative of an `Either`.
pub(super) fn distinct(grid: &mut Cells, cells: &[CellId]) -> bool {
    let mut placed = Census::default();
    for &cell in cells {
        placed.add(if_single(grid[cell]));
    }
    for &cell in cells {
        if has_several(grid[cell]) {
            grid[cell] &= !placed.once;
        }
    }
    placed.twice == 0 && grid.union(cells).count_ones() as usize >= cells.len()
}

/// The cells that two houses do not share hold the same digits in each.
#[inline]
pub(super) fn leftovers(grid: &mut Cells, [first, second]: &[Vec<CellId>; 2]) -> bool {
    let (in_first, in_second) = (grid.union(first), grid.union(second));
    if in_first != in_second {
        for &cell in first.iter().chain(second) {
            grid[cell] &= in_first & in_second;
        }
    }
    true
}
