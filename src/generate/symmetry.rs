//! Symmetries of the grid, and the groups of cells that they map to each other.

use crate::grid::{Cell, Shape};
use std::fmt;

/// How the givens of a generated puzzle are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// Anywhere
    #[default]
    None,
    /// The same after half a turn
    Rotational,
    /// The same with left and right swapped
    Mirror,
    /// The same with rows and columns swapped
    Diagonal,
    /// The same after any turn or reflection
    Dihedral,
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(Symmetry::NAMED[*self as usize].0)
    }
}

impl Symmetry {
    /// Each one, with the name that users know it by.
    pub const NAMED: &[(&str, Symmetry)] = &[
        ("none", Symmetry::None),
        ("rotational", Symmetry::Rotational),
        ("mirror", Symmetry::Mirror),
        ("diagonal", Symmetry::Diagonal),
        ("dihedral", Symmetry::Dihedral),
    ];

    /// Where each of its moves takes a cell. The moves are in the same order for every cell.
    pub(super) fn images(self, shape: Shape, index: usize) -> impl Iterator<Item = usize> {
        // The bits of a move say whether it swaps left with right, top with bottom, and rows with
        // columns.
        let moves: &[u8] = match self {
            Symmetry::None => &[0],
            Symmetry::Rotational => &[0, 0b011],
            Symmetry::Mirror => &[0, 0b001],
            Symmetry::Diagonal => &[0, 0b100],
            Symmetry::Dihedral => &[0, 1, 2, 3, 4, 5, 6, 7],
        };
        let Cell { row, column } = shape.cell(index);
        moves.iter().map(move |bits| {
            let row = if bits & 0b010 == 0 { row } else { shape.rows() - 1 - row };
            let column = if bits & 0b001 == 0 { column } else { shape.columns() - 1 - column };
            let is_transposed = bits & 0b100 != 0;
            shape.index(if is_transposed { Cell::new(column, row) } else { Cell::new(row, column) })
        })
    }

    /// The groups of cells that are given together or not at all. Each has 1, 2, 4 or 8.
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let orbit = |index| {
            let mut cells = Vec::from_iter(self.images(shape, index));
            cells.sort_unstable();
            cells.dedup();
            (cells[0] == index).then_some(cells)
        };
        (0..shape.cell_count()).filter_map(orbit).collect()
    }
}

/// How many orbits of 1, 2, 4 and 8 cells there are to choose from.
#[derive(Clone, Copy, Default)]
pub(super) struct OrbitCounts {
    by_log_size: [usize; 4],
}

impl OrbitCounts {
    /// The most cells that an orbit has.
    pub const LARGEST: usize = 8;

    pub fn of(orbits: &[Vec<usize>]) -> OrbitCounts {
        let mut by_log_size = [0; 4];
        for orbit in orbits {
            by_log_size[orbit.len().ilog2() as usize] += 1;
        }
        OrbitCounts { by_log_size }
    }

    pub fn take(&mut self, orbit: &[usize]) {
        self.by_log_size[orbit.len().ilog2() as usize] -= 1;
    }

    /// Whether some of them have just so many cells. Each size divides the next, so the largest
    /// can be taken first.
    pub fn can_make(self, cells: usize) -> bool {
        let take = |left: usize, power: usize| {
            left - (self.by_log_size[power].min(left >> power) << power)
        };
        (0..4).rev().fold(cells, take) == 0
    }
}
