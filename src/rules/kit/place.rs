//! Where a rule is.

use crate::grid::{Cell, Digit, Layout};
use crate::prose::{list, printable};
use std::collections::HashSet;
use std::fmt;

/// The cells of a rule, and how a message points to them.
pub(in crate::rules) enum Place {
    /// A whole-grid rule, which names no cell.
    Everywhere,
    /// `in the layer shade`, for a rule on a whole layer. It names no cell either.
    InLayer(String),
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
    /// A whole layer, or else the whole grid.
    pub fn of_layer(name: Option<&str>) -> Place {
        name.map_or(Place::Everywhere, |name| Place::InLayer(name.into()))
    }

    pub fn cells(&self) -> &[Cell] {
        match self {
            Place::Everywhere | Place::InLayer(_) => &[],
            Place::At(cells) | Place::From(cells) | Place::InLine(cells) => cells,
            Place::Between(cells) => cells,
        }
    }

    /// Why no rule can be here in this layout.
    pub fn fault(&self, layout: &Layout) -> Option<String> {
        if let Some(&cell) = self.cells().iter().find(|&&cell| !layout.contains(cell)) {
            return Some(format!("names {cell}, {}", why_missing(cell, layout)));
        }
        match self {
            Place::Everywhere => None,
            Place::InLayer(name) => match layout.layer_named(name) {
                None => Some("names a layer that the puzzle does not have".into()),
                Some(_) => None,
            },
            Place::Between([a, b]) if a == b => Some("names a cell twice".into()),
            _ if self.cells().is_empty() => Some("has no cells".into()),
            _ if self.cells().len() > 2 * layout.variable_count() => {
                Some("is longer than the grid can hold".into())
            }
            _ => None,
        }
    }

    /// Names the first of these face values that no cell here can hold.
    pub fn fault_in_digits(&self, digits: &[Digit], layout: &Layout) -> Option<String> {
        let mut ranges = match self {
            _ if digits.is_empty() => return None,
            Place::Everywhere => vec![layout.shape().digits()],
            Place::InLayer(name) => vec![layout.layer_named(name)?.digits],
            _ => self.cells().iter().map(|&cell| layout.digits_of(cell)).collect(),
        };
        ranges.sort_unstable_by_key(|range| (range.lowest, range.count));
        ranges.dedup();
        let fits = |digit: Digit| ranges.iter().any(|range| range.values().contains(&digit.into()));
        let stray = digits.iter().find(|&&digit| !fits(digit))?;
        let verb = if self.cells().len() == 1 { "cell holds" } else { "cells hold" };
        Some(format!(
            "lists a digit that is out of range: {stray}, but its {verb} {}",
            list(&ranges)
        ))
    }
}

fn why_missing(cell: Cell, layout: &Layout) -> String {
    let Some(name) = cell.layer().filter(|_| !layout.is_hole(cell)) else {
        let outside = || format!("which is outside the {} grid", layout.shape());
        return if layout.is_hole(cell) { "which is a hole".into() } else { outside() };
    };
    match layout.layer(name) {
        None => format!("but the puzzle has no layer {name}"),
        Some(layer) => {
            let last = layer.cell(layer.cell_count() - 1);
            format!("but that layer runs from {} to {last}", layer.cell(0))
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self, self.cells()) {
            (Place::Everywhere, _) => Ok(()),
            (Place::InLayer(name), _) => write!(f, " in the layer {}", printable(name)),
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
