//! The usual reasons why a rule has no meaning, each as the end of a sentence.

use super::grids::is_whole_line;
use crate::grid::{Cell, DigitRange, Layout};
use crate::rules::Rules;
use std::collections::HashSet;
use std::hash::Hash;

/// The limit on the side or the digits, for rules whose constraints grow fast with those.
const MAX_FOR_COSTLY_RULES: usize = 16;

pub(in crate::rules) fn are_all_different<T: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
) -> bool {
    let mut met = HashSet::new();
    items.into_iter().all(|item| met.insert(item))
}

/// The least range that holds the values of all these cells.
pub(in crate::rules) fn range_of(cells: &[Cell], layout: &Layout) -> DigitRange {
    let ranges = cells.iter().map(|&cell| layout.digits_of(cell));
    ranges.reduce(DigitRange::joined).unwrap_or(layout.shape().digits())
}

pub(in crate::rules) fn fault_in_area(cells: &[Cell]) -> Option<&'static str> {
    (!are_all_different(cells)).then_some("names a cell twice")
}

/// For a rule whose constraints grow too fast with the side.
pub(in crate::rules) fn fault_in_size(layout: &Layout) -> Option<&'static str> {
    (layout.grid_shape().side() > MAX_FOR_COSTLY_RULES).then_some("is for grids of up to 16x16")
}

/// For a rule whose constraints grow too fast with the digits that these cells can hold.
pub(in crate::rules) fn fault_in_range(cells: &[Cell], layout: &Layout) -> Option<&'static str> {
    let fault = fault_in_size(layout).unwrap_or("is for cells whose ranges span up to 16 digits");
    (range_of(cells, layout).count > MAX_FOR_COSTLY_RULES).then_some(fault)
}

/// For a rule that goes through the sets of different digits that its cells could hold.
pub(in crate::rules) fn fault_in_set(cells: &[Cell], layout: &Layout) -> Option<&'static str> {
    let too_many = cells.len() > range_of(cells, layout).count;
    fault_in_range(cells, layout)
        .or(fault_in_area(cells))
        .or(too_many.then_some("has more cells than there are digits"))
}

/// Why the cells are not what a clue outside the grid sees: a whole line, from either end.
pub(in crate::rules) fn fault_in_view(cells: &[Cell], layout: &Layout) -> Option<&'static str> {
    let backwards: Vec<Cell> = cells.iter().rev().copied().collect();
    (!is_whole_line(cells, layout) && !is_whole_line(&backwards, layout))
        .then_some("must cover one whole row or column, in order from the clue")
}

/// For a rule that goes by the rows, columns or regions of its cells.
pub(in crate::rules) fn fault_off_grid(cells: &[Cell]) -> Option<&'static str> {
    cells
        .iter()
        .any(|cell| cell.layer().is_some())
        .then_some("must lie in the grid, not in a layer")
}

/// For a rule that goes by the places in a region.
pub(in crate::rules) fn fault_in_regions(rules: &Rules) -> Option<&'static str> {
    (rules.has_chaos() && rules.region_cells().is_empty())
        .then_some("needs fixed regions, but these are to be found")
}

/// For a rule that passes over cells in no region. Beside holes, such a cell may be in a region
/// that is too small to count as one, and passing over it would be a misreading.
pub(in crate::rules) fn fault_in_membership(cells: &[Cell], rules: &Rules) -> Option<&'static str> {
    let is_stray = |&cell: &Cell| rules.region_of(cell).is_none();
    (rules.layout().has_holes() && cells.iter().any(is_stray))
        .then_some("has a cell that is in no block or whole region")
}
