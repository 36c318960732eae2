//! Where a rule is.

use crate::puzzle::{Cell, Shape};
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

pub(in crate::rules) fn has_repeats(cells: &[Cell]) -> bool {
    cells.iter().collect::<HashSet<_>>().len() < cells.len()
}

/// Why the cells are not what a clue outside the grid sees: a whole line, from either end.
pub(in crate::rules) fn fault_in_view(cells: &[Cell], shape: Shape) -> Option<&'static str> {
    let backwards: Vec<Cell> = cells.iter().rev().copied().collect();
    (!is_whole_line(cells, shape) && !is_whole_line(&backwards, shape))
        .then_some("must cover one whole row or column, in order from the clue")
}

/// Whether the cells are one whole row from the left, or one whole column from the top.
pub(in crate::rules) fn is_whole_line(cells: &[Cell], shape: Shape) -> bool {
    let row = (0..shape.side()).map(|column| Cell::new(cells[0].row, column));
    let column = (0..shape.side()).map(|row| Cell::new(row, cells[0].column));
    row.eq(cells.iter().copied()) || column.eq(cells.iter().copied())
}
