//! The items of ISS that can only stand outside `Or`, `And` and `Replicate`: its global rules, its
//! connected areas, and the regions that are to be found.

use super::clues::ItemContext;
use super::houses::Houses;
use super::items::{IssItem, number};
use crate::format::read::foreign::{Reading, fpuzzles};
use crate::grid::{Cell, Shape};
use crate::prose::excerpt;
use crate::rules::Rule;

const NO_WINDOWS: &str =
    "there are no windows, since ISS gives each as many cells as there are values";

/// The rules of the item, if it is of these kinds.
pub(super) fn read(
    clue: ItemContext,
    item: &IssItem,
    houses: &Houses,
    warnings: &mut Vec<String>,
) -> Option<Reading> {
    let shape = clue.shape;
    let is_square = shape.rows() == shape.columns();
    Some(Ok(match (item.name, &item.arguments[..]) {
        ("Shape" | "Jigsaw" | "SearchPriority" | "Var" | "RegionSize", _)
        | ("NoBoxes" | "AntiConsecutive", []) => vec![],
        ("Diagonal" | "Windoku" | "DisjointSets", _) if !is_square => {
            return Some(Err("the rule needs a square grid".into()));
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
        ("Doppelganger", []) => vec![Rule::Doppelganger],
        ("YinYang", []) => vec![Rule::YinYang { layer: None }],
        ("ChaosConstruction", []) => vec![Rule::Chaos],
        ("RegionSameValues", []) => same_digits(houses),
        ("DisjointSets", []) if shape.block().is_some() => vec![Rule::Disjoint],
        // These follow the boxes, even where the puzzle has none.
        ("DisjointSets", []) => shape
            .tilings()
            .into_iter()
            .take(1)
            .flat_map(fpuzzles::default_disjoint_groups)
            .collect(),
        ("Windoku", []) => {
            let windows = windows(shape, houses.region_size.unwrap_or(shape.digit_count()));
            warnings.extend(windows.is_empty().then(|| item.fault(NO_WINDOWS).cause));
            windows
        }
        ("ConnectedValues", _) => return Some(connected(clue, item).map(|rule| vec![rule])),
        ("ChaosArrow" | "ChaosCount", _) => {
            return Some(chaos_clue(clue, item).map(|rule| vec![rule]));
        }
        _ => return None,
    }))
}

/// Our rule knows of rows, columns and regions, and ISS's of the other pieces too.
fn same_digits(houses: &Houses) -> Vec<Rule> {
    let shape = houses.shape;
    let size = shape.house_size();
    let is_a_house =
        |cell: &Cell| if size == shape.columns() { cell.row == 0 } else { cell.column == 0 };
    if houses.extra_pieces.is_empty() || size < shape.side() || size == shape.digit_count() {
        return vec![Rule::SameDigits];
    }
    let house = match houses.rules(shape.digits(), &[]) {
        Ok(rules) if houses.has_regions() => Some(rules.region_cells()[0].clone()),
        _ => (size == shape.side()).then(|| shape.cells().filter(is_a_house).collect()),
    };
    let rows_are_as_large = house.is_some().then_some(Rule::SameDigits);
    let groups = house.into_iter().chain(houses.extra_pieces.iter().cloned()).collect();
    rows_are_as_large.into_iter().chain([Rule::SameValues { groups }]).collect()
}

/// Windows of so many cells have the shape that boxes of that size would have.
fn windows(shape: Shape, size: usize) -> Vec<Rule> {
    let tiled =
        shape.with_region_size(size).ok().and_then(|sized| sized.tilings().first()?.block());
    let Some((rows, columns)) = tiled else { return Vec::new() };
    if rows == columns && size == shape.side() && shape.block() == tiled {
        return vec![Rule::Windoku];
    }
    let starts = |length: usize| (1..shape.side() - length).step_by(length + 1);
    let window = |top, left| {
        (0..size).map(|place| Cell::new(top + place / columns, left + place % columns)).collect()
    };
    starts(rows)
        .flat_map(|top| {
            starts(columns).map(move |left| Rule::ExtraRegion { cells: window(top, left) })
        })
        .collect()
}

/// `.ConnectedValues~VS~1_2~5`.
fn connected(clue: ItemContext, item: &IssItem) -> Reading<Rule> {
    let layer = match (item.argument(0), clue.groups.with_prefix(item.argument(0))) {
        ("", _) => None,
        (prefix, None) => return Err(format!("the puzzle has no cells named {}", excerpt(prefix))),
        (_, Some(group)) if group.layer.size().is_none() && group.width != clue.shape.columns() => {
            return Err("unsupported rule: an area among the digits that boxes lack".into());
        }
        (_, Some(group)) => Some(group.layer.name()),
    };
    let size = Some(item.argument(2)).filter(|size| !size.is_empty()).map(number).transpose()?;
    Ok(Rule::Connected { layer, digits: clue.values(item.argument(1))?, size })
}

/// `.ChaosArrow~R1C1~0~CC1~CC2~-~CC1~CC10`, or a count.
fn chaos_clue(clue: ItemContext, item: &IssItem) -> Reading<Rule> {
    let labels = clue.groups.with_prefix("CC").ok_or("the rule needs .ChaosConstruction")?.layer;
    let cell = clue.cell(item.argument(0))?;
    let offset = match item.argument(1) {
        "" | "0" => 0,
        "1" => 1,
        other => return Err(format!("found {}, expected an offset of 0 or 1", excerpt(other))),
    };
    let listed = item.arguments.get(2..).unwrap_or_default();
    if listed.is_empty() && !clue.shape.contains(cell) {
        return Err("a clue that is not in the grid must list its cells".into());
    }
    let below = |cells: Vec<Cell>| {
        let below = cells.into_iter().map(|label| Some(clue.shape.cell(labels.index(label)?)));
        below.collect::<Option<Vec<Cell>>>().ok_or("expected cells such as CC1 after the offset")
    };
    if item.name == "ChaosCount" {
        return Ok(Rule::ChaosCount { cell, cells: below(clue.cells(listed)?)?, offset });
    }
    let arms = if listed.is_empty() { Vec::new() } else { clue.segments(listed)? };
    Ok(Rule::ChaosArrow {
        cell,
        arms: arms.into_iter().map(below).collect::<Result<_, _>>()?,
        offset,
    })
}
