//! Fog, as SudokuPad takes it from its own links and from those of f-puzzles.

use super::value::{items, text_of};
use crate::grid::Cell;
use crate::puzzle::{Fog, Trigger};
use serde_json::Value;

/// No grid that SudokuPad can show is wider, so a range is cut off here.
const MAX_SIDE: usize = 32;
/// One for each cell of such a grid. Fog has no bearing on the solutions, so more are passed over.
pub(super) const MAX_TRIGGERS: usize = MAX_SIDE * MAX_SIDE;

pub(super) fn new(mut clear: Vec<Cell>, triggers: Vec<Trigger>) -> Fog {
    clear.sort_unstable();
    clear.dedup();
    Fog { clear, triggers }
}

/// The entries of `triggereffect` that lift fog. `place` finds a cell of the board in the grid.
pub(super) fn triggers(list: &Value, place: impl Fn(Cell) -> Option<Cell>) -> Vec<Trigger> {
    let cells = |names| cells_named(&text_of(names)).into_iter().filter_map(&place).collect();
    let lifting = items(list).iter().filter(|entry| entry["effect"]["type"] == "foglight");
    lifting
        .take(MAX_TRIGGERS)
        .map(|entry| Trigger {
            cells: cells(&entry["trigger"]["cell"]),
            clears: cells(&entry["effect"]["cells"]),
        })
        .collect()
}

/// The cells in a text such as `r1c1r2c2,r4c4-r6c6`, where a dash spans a rectangle.
pub(super) fn cells_named(text: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut corner: Option<Cell> = None;
    for name in text.split(['r', 'R']) {
        let numbers = name.trim_end_matches(|c: char| !c.is_ascii_digit());
        let Ok(cell) = format!("r{numbers}").parse::<Cell>() else { continue };
        if cell.row.max(cell.column) >= MAX_SIDE || cells.len() > MAX_SIDE * MAX_SIDE {
            continue;
        }
        let start = corner.take().unwrap_or(cell);
        if name.ends_with('-') {
            corner = Some(cell);
            continue;
        }
        for row in start.row..=cell.row {
            cells.extend((start.column..=cell.column).map(|column| Cell::new(row, column)));
        }
    }
    cells
}
