//! Where a rule is.

use crate::grid::{Cell, Shape};
use std::collections::HashSet;
use std::fmt;

/// The cells of a rule, and how a message points to them.
pub(in crate::rules) enum Place {
    /// A whole-grid rule, which names no cell.
    Everywhere,
    /// `at r1c1`, for an area.
    At(Vec<Cell>),
    /// `from r1c1`, for a line.
    From(Vec<Cell>),
    /// `between r1c1 and r1c2`.
    Between([Cell; 2]),
    /// `in row 1`, for a whole row or column.
    InLine(Vec<Cell>),
}

impl Place {
    pub fn cells(&self) -> &[Cell] {
        match self {
            Place::Everywhere => &[],
            Place::At(cells) | Place::From(cells) | Place::InLine(cells) => cells,
            Place::Between(cells) => cells,
        }
    }

    /// Why no rule can be here in a grid of this shape.
    pub fn fault(&self, shape: Shape) -> Option<String> {
        if let Some(cell) = self.cells().iter().find(|&&cell| !shape.contains(cell)) {
            return Some(format!("names {cell}, which is outside the {shape} grid"));
        }
        match self {
            Place::Everywhere => None,
            Place::Between([a, b]) if a == b => Some("names a cell twice".into()),
            _ if self.cells().is_empty() => Some("has no cells".into()),
            _ if self.cells().len() > 2 * shape.cell_count() => {
                Some("is longer than the grid can hold".into())
            }
            _ => None,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self, self.cells()) {
            (Place::Everywhere, _) => Ok(()),
            (_, []) => write!(f, " with no place"),
            (Place::At(_), [first, ..]) => write!(f, " at {first}"),
            (Place::From(_), [first, ..]) => write!(f, " from {first}"),
            (Place::Between([a, b]), _) => write!(f, " between {a} and {b}"),
            (Place::InLine(_), [a, b, ..]) if a.row == b.row => {
                write!(f, " in row {}", a.row.saturating_add(1))
            }
            (Place::InLine(_), [a, ..]) => write!(f, " in column {}", a.column.saturating_add(1)),
        }
    }
}

/// The cells in the order in which they first come. A line that loops or branches names some again.
pub(crate) fn without_repeats(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut met = HashSet::new();
    cells.retain(|&cell| met.insert(cell));
    cells
}
