//! The rule of 45: houses that hold every digit have a known total, so the sums within them fix the
//! total of the cells that are left over. Implied constraints and the techniques both build on it.

use crate::model::{CellSet, Houses};
use std::collections::BTreeSet;

/// Where cages cover the grid, a larger union says the same as the smaller one that it leaves.
const MAX_BLOCKS_IN_UNION: usize = 4;

/// Cells whose digits add up to a total.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub cells: CellSet,
    pub total: i64,
}

impl Area {
    /// A union of full houses that share no cell.
    pub(super) fn of_houses(cells: CellSet, digit_count: usize) -> Area {
        debug_assert!(cells.len().is_multiple_of(digit_count));
        Area { cells, total: (cells.len() * (digit_count + 1) / 2) as i64 }
    }
}

/// How some numbered areas lie on a region.
pub(crate) struct Split {
    /// Those that are wholly in it, and share no cell with an earlier one of these.
    pub inside: Vec<usize>,
    /// The others that have a cell in it.
    pub crossing: Vec<usize>,
    /// The region less those inside.
    pub innies: Area,
}

impl Split {
    pub fn new(region: Area, areas: impl Iterator<Item = (usize, Area)>) -> Split {
        let room = region.cells.len();
        let mut inside = Vec::with_capacity(room);
        let mut crossing = Vec::with_capacity(room);
        let mut innies = region;
        for (number, area) in areas {
            if (area.cells - innies.cells).is_empty() {
                innies.cells = innies.cells - area.cells;
                innies.total -= area.total;
                inside.push(number);
            } else if !(area.cells & region.cells).is_empty() {
                crossing.push(number);
            }
        }
        Split { inside, crossing, innies }
    }
}

/// Unions of full houses that share no cell: extras, runs of rows or columns, and blocks that
/// touch. `sets` has the cells of each house.
pub(crate) fn regions(houses: &Houses, sets: &[CellSet]) -> Vec<Area> {
    let lines = houses.lines().len();
    let mut regions = sets[houses.plain().len()..].to_vec();
    for direction in houses.line_families() {
        for first in direction.clone() {
            let mut run = CellSet::EMPTY;
            for line in (first..direction.end).take_while(|&line| houses.is_full(line)) {
                run |= sets[line];
                regions.push(run);
            }
        }
    }
    // A union has a bit for each of its blocks.
    let touching = touching_blocks(houses).unwrap_or_default();
    let blocks = Vec::from_iter((0..touching.len()).filter(|block| houses.is_full(lines + block)));
    let mut unions: BTreeSet<u32> = blocks.iter().map(|block| 1 << block).collect();
    for _ in 0..MAX_BLOCKS_IN_UNION {
        let mut larger = BTreeSet::new();
        for union in unions {
            let mut cells = CellSet::EMPTY;
            for &block in &blocks {
                if union >> block & 1 == 1 {
                    cells |= sets[lines + block];
                } else if touching[block] & union != 0 {
                    larger.insert(union | 1 << block);
                }
            }
            regions.push(cells);
        }
        unions = larger;
    }
    regions.into_iter().map(|cells| Area::of_houses(cells, houses.digit_count())).collect()
}

/// For each block, a bit for each that it shares an edge with, unless there are too many.
fn touching_blocks(houses: &Houses) -> Option<Vec<u32>> {
    if houses.blocks().len() > u32::BITS as usize {
        return None;
    }
    let mut touching = vec![0; houses.blocks().len()];
    for pair in houses.lines().iter().flat_map(|line| line.windows(2)) {
        if let (Some(a), Some(b)) = (houses.block_of(pair[0]), houses.block_of(pair[1])) {
            touching[a] |= 1 << b;
            touching[b] |= 1 << a;
        }
    }
    Some(touching)
}
