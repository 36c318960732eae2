//! How cells lie together, for the plain checks.

use super::{Breaches, Inspection};
use crate::grid::{Cell, Layout};
use std::collections::BTreeSet;

/// Each whole 2x2 square whose top left is one of these cells, in reading order.
pub(in crate::rules) fn squares(layout: &Layout, cells: &[Cell]) -> Vec<[Cell; 4]> {
    let square = |&cell: &Cell| {
        let step = |step| layout.step(cell, step);
        Some([cell, step((0, 1))?, step((1, 0))?, step((1, 1))?])
    };
    cells.iter().filter_map(square).collect()
}

/// Splits cells into the parts that hang together, given those that each leads to.
pub(in crate::rules) fn parts(
    cells: &[Cell],
    leads_to: impl Fn(Cell) -> Vec<Cell>,
) -> Vec<Vec<Cell>> {
    let mut left = BTreeSet::from_iter(cells.iter().copied());
    let mut parts = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut part = vec![first];
        let mut next = 0;
        while let Some(&cell) = part.get(next) {
            part.extend(leads_to(cell).into_iter().filter(|other| left.remove(other)));
            next += 1;
        }
        parts.push(part);
    }
    parts
}

/// The first cell of each part, unless there is just one. With no part, the stand-in is at fault.
pub(in crate::rules) fn unless_one_part(
    parts: Vec<Vec<Cell>>,
    stand_in: Cell,
) -> Option<Vec<Cell>> {
    match parts.len() {
        0 => Some(vec![stand_in]),
        1 => None,
        _ => Some(parts.iter().map(|part| part[0]).collect()),
    }
}

impl Inspection<'_> {
    /// Tests that the cells whose values are chosen make one area, perhaps of a given size.
    pub fn test_one_area(
        &self,
        cells: &[Cell],
        is_chosen: impl Fn(u32) -> bool,
        size: Option<u32>,
    ) -> Breaches {
        let Some(values) = self.digits(cells) else { return Vec::new() };
        let chosen = cells.iter().zip(values).filter(|&(_, value)| is_chosen(value));
        let chosen = Vec::from_iter(chosen.map(|(&cell, _)| cell));
        let areas = parts(&chosen, |cell| self.layout().neighbours(cell).collect());
        let has_other_size = size.is_some_and(|size| size as usize != chosen.len());
        Vec::from_iter(unless_one_part(areas, cells[0]).or(has_other_size.then_some(chosen)))
    }
}
