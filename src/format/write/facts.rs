//! A grid as facts that ASP and Prolog both read, a row to a line.

use crate::grid::{Cell, Grid};

pub(super) fn write(grid: &Grid) -> String {
    let shape = grid.shape();
    let mut text = format!("size({}).\n", shape.rows().max(shape.columns()));
    for row in 0..shape.rows() {
        let fact = |column| {
            let value = grid.value(Cell::new(row, column))?;
            Some(format!("initial({},{},{value}).", row + 1, column + 1))
        };
        let facts = Vec::from_iter((0..shape.columns()).filter_map(fact));
        if !facts.is_empty() {
            text += &(facts.join(" ") + "\n");
        }
    }
    text
}
