//! Maps, which give each cell the label of its region.

use super::{CellRow, MIN_SIDE, Symbol};
use crate::format::read::Found;
use crate::format::{ParseError, Record};
use crate::grid::{Grid, PuzzleError};
use crate::rules::Rules;
use std::collections::HashMap;
use std::hash::Hash;

/// The record with these regions in place of its blocks.
pub fn with_rules(record: Record, rules: Rules) -> Found {
    let puzzle = record.puzzle.with_rules(rules);
    let puzzle = puzzle.map_err(|error| ParseError::on(record.line, error))?;
    Ok(Record { puzzle, lacks_regions: false, ..record })
}

/// The regions of a map that was read as a grid. If it counts from 0, its blanks are one of them.
pub fn rules_of(map: &Grid) -> Result<Rules, PuzzleError> {
    let regions = Vec::from_iter(map.digits().iter().map(|&label| Some(label.into())));
    Rules::with_regions(map.shape().side(), &regions)
}

/// Whether what was read as a grid is meant as a map of regions.
pub fn is_map(grid: &Grid) -> bool {
    let side = grid.shape().side();
    let blanks = grid.digits().iter().filter(|&&digit| digit == 0).count();
    blanks <= largest_patch(side) && patches(grid.digits()) == Some(Patches::Regions)
}

/// What a map shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Patches {
    Regions,
    Cages,
}

/// What the rows are a map of, if they are one.
pub fn patches_in(rows: &[CellRow]) -> Option<Patches> {
    let blanks: usize = rows.iter().map(|row| row.count(Symbol::is_blank)).sum();
    let is_square = rows.iter().all(|row| row.width() == rows.len());
    if !is_square || blanks > largest_patch(rows.len()) {
        return None;
    }
    patches(&Vec::from_iter(rows.iter().flat_map(CellRow::symbols)))
}

/// A map with a slip in it still counts, so that the slip is reported.
pub fn patches<T: Eq + Hash>(labels: &[T]) -> Option<Patches> {
    let side = labels.len().isqrt();
    if side < MIN_SIDE || !is_patchwork(labels, side) {
        return None;
    }
    // A board that repeats one row has only stripes.
    let across = labels.chunks(side).flat_map(|row| row.windows(2)).filter(|two| two[0] == two[1]);
    let down = labels.iter().zip(&labels[side..]).filter(|(above, below)| above == below);
    let sizes = sizes(labels);
    if across.count().min(down.count()) < side / 2
        || sizes.iter().any(|&size| size > largest_patch(side))
        || sizes.len() + 1 < side
    {
        None
    } else if sizes.len() > side + 1 {
        Some(Patches::Cages)
    } else {
        Some(Patches::Regions)
    }
}

fn largest_patch(side: usize) -> usize {
    side + side / 2
}

/// How many cells have each label.
pub fn sizes<T: Eq + Hash>(labels: &[T]) -> Vec<usize> {
    let mut sizes = HashMap::new();
    for label in labels {
        *sizes.entry(label).or_default() += 1;
    }
    sizes.into_values().collect()
}

/// Whether most cells have the label of a neighbour. In a solution, none does.
pub fn is_patchwork<T: Eq>(labels: &[T], side: usize) -> bool {
    let matches_a_neighbour = |cell: usize| {
        let across = [
            (!cell.is_multiple_of(side)).then(|| cell - 1),
            (cell % side + 1 < side).then_some(cell + 1),
        ];
        let others =
            across.into_iter().chain([cell.checked_sub(side), Some(cell + side)]).flatten();
        others.filter_map(|other| labels.get(other)).any(|label| *label == labels[cell])
    };
    // A region may wrap round the edges, and leave a few cells alone.
    let joined = (0..labels.len()).filter(|&cell| matches_a_neighbour(cell)).count();
    2 * joined > labels.len()
}
