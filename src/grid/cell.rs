//! The cells of a grid and of its layers, and their names.

use super::{LayerName, PuzzleError};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::{fmt, str::FromStr};

/// The bits of a cell's `row` that hold the row itself. Those above hold its layer's name.
const ROW_BITS: u32 = 16;
/// The row of every cell of a list.
const LIST_ROW: usize = (1 << ROW_BITS) - 1;

/// A position in a grid, counted from 0. It prints counted from 1, as `r1c1`.
///
/// A cell of a [`Layer`](super::Layer) prints as `shade.r1c1`, or as `totals.3` if the layer is a
/// list. Its `row` lies beyond any grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

    /// The cell in the same row and column of a layer.
    pub(crate) fn in_layer(self, layer: LayerName) -> Cell {
        Cell::new(layer.number() << ROW_BITS | self.row & LIST_ROW, self.column)
    }

    /// An item of a list, counted from 0.
    pub(crate) fn in_list(list: LayerName, item: usize) -> Cell {
        Cell::new(LIST_ROW, item).in_layer(list)
    }

    /// The layer that it is in, unless it is a cell of the grid itself.
    #[inline]
    pub(crate) fn layer(self) -> Option<LayerName> {
        LayerName::numbered(self.row >> ROW_BITS)
    }

    /// Its row and column within its layer or grid. An item of a list has none.
    pub(crate) fn position(self) -> Option<Cell> {
        match self.layer() {
            None => Some(self),
            Some(_) if self.row & LIST_ROW == LIST_ROW => None,
            Some(_) => Some(Cell::new(self.row & LIST_ROW, self.column)),
        }
    }

    /// The two numbers of a name such as `R0C4`, which may lie outside any grid.
    pub(crate) fn numbers_in(name: &str) -> Option<(usize, usize)> {
        let (row, column) = name.trim().strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        Some((row.parse::<u16>().ok()?.into(), column.parse::<u16>().ok()?.into()))
    }

    fn in_grid_named(name: &str) -> Option<Cell> {
        let (row, column) = Cell::numbers_in(name)?;
        Some(Cell::new(row.checked_sub(1)?, column.checked_sub(1)?))
    }

    fn in_layer_named(name: &str) -> Option<Cell> {
        let (layer, place) = name.trim().split_once('.')?;
        let layer = || LayerName::new(layer).ok();
        match place.parse::<u16>() {
            Ok(item) => Some(Cell::in_list(layer()?, usize::from(item).checked_sub(1)?)),
            Err(_) => Some(Cell::in_grid_named(place)?.in_layer(layer()?)),
        }
    }
}

/// The grid comes first, in reading order, and then the layers in the order of their names.
impl Ord for Cell {
    fn cmp(&self, other: &Cell) -> Ordering {
        let within_a_layer = (self.row, self.column).cmp(&(other.row, other.column));
        self.layer().cmp(&other.layer()).then(within_a_layer)
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Cell) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(layer) = self.layer() {
            write!(f, "{layer}.")?;
        }
        let column = self.column.saturating_add(1);
        match self.position() {
            Some(Cell { row, .. }) => write!(f, "r{}c{column}", row.saturating_add(1)),
            None => write!(f, "{column}"),
        }
    }
}

impl FromStr for Cell {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Cell, PuzzleError> {
        Cell::in_grid_named(name).or_else(|| Cell::in_layer_named(name)).ok_or_else(|| {
            PuzzleError(format!("{name:?} is not a cell, expected a name like r1c1"))
        })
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
