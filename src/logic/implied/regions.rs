//! Sums that follow from the known total of a house: innies, outies and complements.

use super::equation::{Area, Collector, Equation};
use crate::puzzle::{CellSet, Constraint, Houses, Linear};
use std::collections::BTreeSet;

/// Where cages cover the grid, a larger union says the same as the smaller one that it leaves.
const MAX_BLOCKS_IN_UNION: usize = 4;

/// For each region of whole houses: what the sums in it leave over, or stick out of it.
pub(super) fn derive(houses: &Houses, sums: &mut Collector) {
    if sums.areas.is_empty() {
        return;
    }
    let (plain, extras) = sums.peers.houses().split_at(houses.plain().len());
    let extras = extras.iter().map(|&cells| Area { cells, total: sums.house_total() });
    let areas: Vec<Area> = sums.areas.iter().copied().chain(extras).collect();
    for cells in regions(houses, sums.peers.houses()) {
        let total = (cells.len() / houses.side()) as i64 * sums.house_total();
        let (innies, crossing) = subtract_inner(Area { cells, total }, &areas);
        if innies.cells == cells && crossing.is_empty() {
            continue;
        }
        if innies.cells != cells {
            sums.offer(innies.into());
        }
        let (mut outies, mut mixed) = (Equation::from(innies), Equation::from(innies));
        for area in crossing {
            // One that overlaps those before it would bring in more cells than it takes away.
            if (area.cells & cells) - outies.plus == CellSet::EMPTY {
                outies = subtract(outies, area).unwrap_or(outies);
            }
            if 2 * (area.cells & cells).len() > area.cells.len() {
                mixed = subtract(mixed, area).unwrap_or(mixed);
            }
        }
        for &house in plain {
            if (house - outies.minus).is_empty() {
                (outies.minus, outies.total) =
                    (outies.minus - house, outies.total + sums.house_total());
            }
        }
        for equation in [outies, mixed] {
            if equation.plus != cells {
                sums.offer(equation);
            }
        }
    }
}

/// Takes away areas that lie wholly in the region, and returns with the rest those that cross it.
fn subtract_inner(mut rest: Area, areas: &[Area]) -> (Area, Vec<Area>) {
    let (region, mut crossing) = (rest.cells, Vec::new());
    for &area in areas {
        if area.cells == region {
            continue;
        } else if (area.cells - rest.cells).is_empty() {
            rest = Area { cells: rest.cells - area.cells, total: rest.total - area.total };
        } else if !(area.cells & region).is_empty() {
            crossing.push(area);
        }
    }
    (rest, crossing)
}

/// It is `None` if a cell would be subtracted twice.
fn subtract(equation: Equation, area: Area) -> Option<Equation> {
    let Equation { plus, minus, total } = equation;
    (area.cells & minus).is_empty().then(|| Equation {
        plus: plus - area.cells,
        minus: minus | (area.cells - plus),
        total: total - area.total,
    })
}

/// Unions of houses that share no cell: runs of rows or columns, blocks that touch, and extras.
pub(in crate::logic) fn regions(houses: &Houses, sets: &[CellSet]) -> Vec<CellSet> {
    let (side, plain) = (houses.side(), houses.plain().len());
    let mut regions = sets[plain..].to_vec();
    for lines in sets[..2 * side].chunks(side) {
        for first in 0..side {
            let mut run = CellSet::EMPTY;
            for &line in &lines[first..] {
                run = run | line;
                regions.push(run);
            }
        }
    }
    let blocks = &sets[2 * side..plain];
    let touching = touching_blocks(houses);
    let mut unions: BTreeSet<u32> = (0..blocks.len()).map(|block| 1 << block).collect();
    for _ in 0..MAX_BLOCKS_IN_UNION {
        let mut larger = BTreeSet::new();
        for union in unions {
            let members = (0..blocks.len()).filter(|block| union >> block & 1 == 1);
            regions.push(members.fold(CellSet::EMPTY, |cells, block| cells | blocks[block]));
            let next = (0..blocks.len())
                .filter(|&block| union >> block & 1 == 0 && touching[block] & union != 0);
            larger.extend(next.map(|block| union | 1 << block));
        }
        unions = larger;
    }
    regions
}

/// For each block, a bit for each that it shares an edge with.
fn touching_blocks(houses: &Houses) -> Vec<u32> {
    let mut touching = vec![0; houses.blocks().len()];
    for pair in houses.lines().iter().flat_map(|line| line.windows(2)) {
        if let (Some(a), Some(b)) = (houses.block_of(pair[0]), houses.block_of(pair[1])) {
            touching[a] |= 1 << b;
            touching[b] |= 1 << a;
        }
    }
    touching
}

/// Shortens each long sum, by subtracting the houses that it covers most of. The result must be
/// a fifth shorter to be worth having as well.
pub(super) fn complements(constraints: &[Constraint], sums: &mut Collector) {
    for constraint in constraints {
        let Constraint::Linear(sum) = constraint else { continue };
        if sum.is_distinct || 2 * sum.terms.len() <= sums.side {
            continue;
        }
        let units: CellSet =
            sum.terms.iter().filter(|term| term.1 == 1).map(|term| term.0).collect();
        for kind in sums.peers.houses().chunks(sums.side) {
            let covered = kind.iter().filter(|&&house| 2 * (house & units).len() > sums.side);
            let taken = covered.clone().flat_map(|house| house.iter()).map(|cell| (cell, -1));
            let total = sum.total - covered.count() as i64 * sums.house_total();
            let shorter = Linear::new(sum.terms.iter().copied().chain(taken), total);
            if 5 * shorter.terms.len() < 4 * sum.terms.len() {
                sums.keep(shorter);
            }
        }
    }
}
