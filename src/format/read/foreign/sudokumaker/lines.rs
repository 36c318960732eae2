//! The two kinds of line that may branch: those of one element that share a cell are one line.

use super::clues::Element;
use crate::grid::{Cell, UnionFind};
use crate::rules::{Rule, without_repeats};
use std::collections::HashMap;

type Line = Vec<Cell>;

pub(super) fn renbans(lines: Vec<Line>) -> Vec<Rule> {
    let renban = |branches: Vec<Line>| Rule::Renban { cells: without_repeats(branches.concat()) };
    joined(lines).into_iter().map(renban).collect()
}

pub(super) fn region_sums(lines: Vec<Line>, element: Element) -> Vec<Rule> {
    joined(lines).into_iter().map(|branches| region_sum(branches, element)).collect()
}

/// A segment is what stays connected once the steps between regions are cut. With single totals,
/// it is all the cells in one region.
fn region_sum(branches: Vec<Line>, element: Element) -> Rule {
    let region = |cell: &Cell| element.regions.get(element.shape.index(*cell))?.as_i64();
    let in_one_region = |a: &Cell, b: &Cell| region(a) == region(b);
    let mut cells = without_repeats(branches.concat());
    if element.value["singleRegionTotals"] == true {
        cells.sort_by_key(region);
        let groups = cells.chunk_by(in_one_region).map(<[Cell]>::to_vec).collect();
        return Rule::EqualSums { groups };
    }
    match &branches[..] {
        [path] if element.are_regions_houses && *path == cells => Rule::RegionSumLine { cells },
        [ring] if element.are_regions_houses && ring.split_last() == Some((&cells[0], &cells)) => {
            let cut = cells.iter().position(|cell| !in_one_region(cell, &cells[0]));
            cells.rotate_left(cut.unwrap_or(0));
            Rule::RegionSumLine { cells }
        }
        _ => {
            let pieces = branches.iter().flat_map(|branch| branch.chunk_by(in_one_region));
            let segments = joined(pieces.map(<[Cell]>::to_vec).collect());
            let groups = segments.iter().map(|pieces| without_repeats(pieces.concat())).collect();
            Rule::EqualSums { groups }
        }
    }
}

/// The lines in groups that are connected by shared cells, in the order of their first lines.
fn joined(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let mut connected = UnionFind::new(lines.len());
    let mut first_through: HashMap<Cell, usize> = HashMap::new();
    for (line, cells) in lines.iter().enumerate() {
        for &cell in cells {
            connected.join(line, *first_through.entry(cell).or_insert(line));
        }
    }
    let mut groups = vec![Vec::new(); lines.len()];
    for (line, cells) in lines.into_iter().enumerate() {
        groups[connected.root(line)].push(cells);
    }
    groups.retain(|group| !group.is_empty());
    groups
}
