//! The items of ISS that speak of the whole grid: its shape, its regions and its global rules.

use super::items::{IssItem, TextFault};
use crate::format::iss::MAX_SIDE;
use crate::format::read::foreign::fpuzzles;
use crate::grid::{Cell, Shape};
use crate::rules::{Rule, Rules};
use std::collections::BTreeMap;

pub(super) fn shape_of(items: &[IssItem]) -> Result<Shape, TextFault> {
    let mut shapes = items.iter().filter(|item| item.name == "Shape");
    let Some(item) = shapes.next() else { return Ok(Shape::CLASSIC) };
    if let Some(other) = shapes.find(|other| other.arguments != item.arguments) {
        return Err(other.fault("the puzzle has another shape already"));
    }
    let argument = |index: usize| item.arguments.get(index).copied().unwrap_or_default();
    let side =
        match argument(0).split_once('x').map(|(rows, columns)| (rows.parse(), columns.parse())) {
            Some((Ok(rows @ 1..=MAX_SIDE), Ok(columns))) if rows == columns => rows,
            Some((Ok(1..=MAX_SIDE), Ok(1..=MAX_SIDE))) => {
                return Err(item.fault("unsupported shape: the grid is not square"));
            }
            _ => return Err(item.fault("expected a size from 1x1 to 16x16")),
        };
    if ![String::new(), side.to_string(), format!("1-{side}")].contains(&argument(1).into()) {
        return Err(item.fault(format_args!("unsupported shape: the digits are not 1 to {side}")));
    } else if !["", "Sudoku"].contains(&argument(2)) {
        return Err(item.fault("unsupported shape: rows and columns may have repeats"));
    }
    Shape::for_side(side).or(Shape::without_blocks(side)).map_err(|error| item.fault(error))
}

/// The rows, columns and regions. Where there are blocks too, jigsaw pieces are extra regions.
pub(super) fn houses_of(
    items: &[IssItem],
    shape: Shape,
    no_blocks: bool,
) -> Result<(Rules, Vec<Rule>), TextFault> {
    let mut pieces: Vec<Vec<Cell>> = Vec::new();
    for item in items.iter().filter(|item| item.name == "Jigsaw") {
        let layout = item.arguments.last().filter(|layout| layout.len() == shape.cell_count());
        let layout = layout.ok_or_else(|| {
            item.fault(format_args!("expected a label for each of {} cells", shape.cell_count()))
        })?;
        let mut labelled: BTreeMap<u8, Vec<Cell>> = BTreeMap::new();
        for (cell, label) in shape.cells().zip(layout.bytes()) {
            labelled.entry(label).or_default().push(cell);
        }
        // One label may stand for the cells that are in no piece.
        let (whole, rest): (Vec<_>, Vec<_>) =
            labelled.into_values().partition(|cells| cells.len() == shape.house_size());
        if rest.len() > 1 {
            let found = format!("the region at {} has {} cells", rest[0][0], rest[0].len());
            return Err(item.fault(format_args!("{found}, expected {}", shape.house_size())));
        }
        pieces.extend(whole);
    }
    let mut regions =
        Vec::from_iter(shape.cells().map(|cell| shape.block_of(cell).filter(|_| !no_blocks)));
    let mut extras = Vec::new();
    for (number, cells) in pieces.into_iter().enumerate() {
        if cells.iter().any(|&cell| regions[shape.index(cell)].is_some()) {
            extras.push(Rule::ExtraRegion { cells });
        } else {
            for cell in cells {
                regions[shape.index(cell)] = Some(number);
            }
        }
    }
    Ok((Rules::with_regions(shape.side(), &regions)?, extras))
}

/// The rules of an item that can only stand outside all groups. Windows and disjoint sets follow
/// the usual blocks, even where the puzzle has none.
pub(super) fn whole_grid_rules(
    item: &IssItem,
    houses: &Rules,
) -> Option<Result<Vec<Rule>, &'static str>> {
    let shape = houses.shape();
    let side = houses.shape().side();
    let usual = Shape::for_side(side).ok();
    Some(Ok(match (item.name, &item.arguments[..]) {
        ("Shape" | "Jigsaw" | "SearchPriority", _)
        | ("NoBoxes" | "AntiConsecutive" | "RegionSameValues", []) => vec![],
        ("RegionSize", [size]) if size.parse() == Ok(side) => vec![],
        ("RegionSize", _) => {
            return Some(Err("unsupported rule: regions that are not as large as a row"));
        }
        ("FullRankTies", ["none"]) => vec![Rule::DistinctRanks],
        ("FullRankTies", ["any" | "only-unclued"]) => vec![],
        ("Diagonal", ["1" | "+1"]) => vec![Rule::RisingDiagonal],
        ("Diagonal", ["-1"]) => vec![Rule::FallingDiagonal],
        ("AntiKnight", []) => vec![Rule::AntiKnight],
        ("AntiKing", []) => vec![Rule::AntiKing],
        ("AntiTaxicab", []) => vec![Rule::AntiTaxicab],
        ("StrictKropki", []) => vec![Rule::NonConsecutive, Rule::NegativeRatio],
        ("StrictXV", []) => vec![Rule::NegativeXv],
        ("GlobalEntropy", []) => vec![Rule::GlobalEntropy { groups: Vec::new() }],
        ("GlobalMod", []) => vec![Rule::GlobalModularity],
        ("DutchFlatmates", []) => vec![Rule::DutchFlatmates],
        ("DisjointSets", []) if usual == Some(shape) => vec![Rule::Disjoint],
        ("DisjointSets", []) => {
            usual.into_iter().flat_map(fpuzzles::default_disjoint_groups).collect()
        }
        ("Windoku", []) if shape.block().is_some_and(|(rows, columns)| rows == columns) => {
            vec![Rule::Windoku]
        }
        ("Windoku", []) => {
            usual.and_then(Shape::block).map(|block| windows(block, side)).unwrap_or_default()
        }
        _ => return None,
    }))
}

fn windows((rows, columns): (usize, usize), side: usize) -> Vec<Rule> {
    let starts = |length: usize| (1..side - length).step_by(length + 1);
    let window = |top, left| {
        (0..side).map(|place| Cell::new(top + place / columns, left + place % columns)).collect()
    };
    starts(rows)
        .flat_map(|top| {
            starts(columns).map(move |left| Rule::ExtraRegion { cells: window(top, left) })
        })
        .collect()
}
