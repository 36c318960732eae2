//! The items of ISS that lay out the grid: its shape, its values and its regions.

use super::items::{IssItem, TextFault, number};
use crate::format::iss::MAX_SIDE;
use crate::grid::{Cell, DigitRange, Layer, Layout, PuzzleError, Shape};
use crate::rules::{Rule, Rules};
use std::collections::BTreeMap;

/// Items whose meaning rests on rows and columns with no repeats.
const NOT_FOR_RAW_GRIDS: [&str; 15] = [
    "ChaosConstruction",
    "DisjointSets",
    "Doppelganger",
    "FullRank",
    "FullRankTies",
    "HiddenSkyscraper",
    "Indexing",
    "Jigsaw",
    "NumberedRoom",
    "RegionSameValues",
    "RegionSize",
    "Sandwich",
    "Skyscraper",
    "Windoku",
    "XSum",
];

/// The grid as the text declares it.
pub(super) struct Houses {
    /// It has blocks only if the puzzle has.
    pub shape: Shape,
    /// The size that `.RegionSize` gives.
    pub region_size: Option<usize>,
    has_lines: bool,
    /// The region of each cell, where jigsaw pieces take the place of blocks.
    jigsaw: Option<Vec<Option<usize>>>,
    /// The pieces that lie over blocks or other pieces.
    pub extra_pieces: Vec<Vec<Cell>>,
}

impl Houses {
    pub fn of(items: &[IssItem]) -> Result<Houses, TextFault> {
        let has = |name| items.iter().any(|item| item.name == name);
        let (mut shape, has_lines) = match only(items, "Shape", "shape")? {
            Some(item) => shape_in(item).map_err(|cause| item.fault(cause))?,
            None => (Shape::rectangle(9, 9)?, true),
        };
        let mut region_size = None;
        if let Some(item) = only(items, "RegionSize", "region size")? {
            let size = number(item.argument(0)).map_err(|cause| item.fault(cause))?;
            shape = shape.with_region_size(size).map_err(|error| item.fault(error))?;
            region_size = Some(size);
        }
        if has_lines && !has("NoBoxes") {
            shape = shape.tilings().first().copied().unwrap_or(shape);
        }
        let mut houses =
            Houses { shape, region_size, has_lines, jigsaw: None, extra_pieces: Vec::new() };
        // ISS's doppelganger rule knows of boxes alone.
        let are_extra = shape.block().is_some() || has("Doppelganger");
        for item in items.iter().filter(|item| item.name == "Jigsaw") {
            for (number, cells) in pieces_in(item, shape)?.into_iter().enumerate() {
                houses.add_piece(cells, item.offset + number, are_extra);
            }
        }
        Ok(houses)
    }

    fn add_piece(&mut self, cells: Vec<Cell>, number: usize, is_extra: bool) {
        let shape = self.shape;
        let is_taken = |regions: &Vec<Option<usize>>| {
            cells.iter().any(|&cell| regions[shape.index(cell)].is_some())
        };
        if is_extra || self.jigsaw.as_ref().is_some_and(is_taken) {
            return self.extra_pieces.push(cells);
        }
        let regions = self.jigsaw.get_or_insert_with(|| vec![None; shape.cell_count()]);
        for cell in cells {
            regions[shape.index(cell)] = Some(number);
        }
    }

    /// Why the item has no meaning in this grid.
    pub fn fault_in(&self, item: &IssItem) -> Option<&'static str> {
        (!self.has_lines && NOT_FOR_RAW_GRIDS.contains(&item.name))
            .then_some("the rule is not for a Raw grid")
    }

    pub fn has_regions(&self) -> bool {
        self.shape.block().is_some() || self.jigsaw.is_some()
    }

    /// The rows, columns and regions, with these digits and layers.
    pub fn rules(&self, digits: DigitRange, layers: &[Layer]) -> Result<Rules, PuzzleError> {
        let mut layout = Layout::new(self.shape.with_values(digits.values())?);
        if !self.has_lines {
            layout = layout.without_lines();
        }
        let layout = layers.iter().copied().try_fold(layout, Layout::with_layer)?;
        let rules = match &self.jigsaw {
            Some(regions) => Rules::laid_out_with_regions(layout, regions),
            None => Rules::laid_out(layout),
        };
        rules?.and(self.extra_pieces.iter().map(|cells| Rule::ExtraRegion { cells: cells.clone() }))
    }
}

/// The item of this name. It may come again, but must say the same.
fn only<'a>(
    items: &'a [IssItem<'a>],
    name: &str,
    noun: &str,
) -> Result<Option<&'a IssItem<'a>>, TextFault> {
    let mut all = items.iter().filter(|item| item.name == name);
    let Some(first) = all.next() else { return Ok(None) };
    match all.find(|other| other.arguments != first.arguments) {
        Some(other) => Err(other.fault(format_args!("the puzzle has another {noun} already"))),
        None => Ok(Some(first)),
    }
}

/// The shape of `.Shape~6x8~0-7~Raw`, with no blocks, and whether its rows and columns have no repeats.
fn shape_in(item: &IssItem) -> Result<(Shape, bool), Box<dyn std::error::Error>> {
    let sides = item.argument(0).split_once('x');
    let shape = match sides.map(|(rows, columns)| (rows.parse(), columns.parse())) {
        Some((Ok(rows @ 1..=MAX_SIDE), Ok(columns @ 1..=MAX_SIDE))) => {
            Shape::rectangle(rows, columns)?
        }
        _ => return Err("expected a size from 1x1 to 16x16".into()),
    };
    let has_lines = match item.argument(2) {
        "" | "Sudoku" => true,
        "Raw" => false,
        _ => return Err("unsupported shape: expected the type Sudoku or Raw".into()),
    };
    let range = item.argument(1);
    if range.is_empty() {
        return Ok((shape, has_lines));
    }
    let (lowest, highest) = range.split_once('-').unwrap_or(("1", range));
    let shape = shape.with_values(number(lowest)?..=number(highest)?)?;
    if shape.digits().lowest > 1 || shape.digit_count() > MAX_SIDE {
        Err(format!("expected at most {MAX_SIDE} values, from 0 or 1").into())
    } else if has_lines && shape.digit_count() < shape.side() {
        Err(format!("the digits {} are too few for a {shape} grid", shape.digits()).into())
    } else {
        Ok((shape, has_lines))
    }
}

fn pieces_in(item: &IssItem, shape: Shape) -> Result<Vec<Vec<Cell>>, TextFault> {
    let layout = item.arguments.last().filter(|layout| layout.len() == shape.cell_count());
    let layout = layout.ok_or_else(|| {
        item.fault(format_args!("expected a label for each of {} cells", shape.cell_count()))
    })?;
    let mut labelled: BTreeMap<u8, Vec<Cell>> = BTreeMap::new();
    for (cell, label) in shape.cells().zip(layout.bytes()) {
        labelled.entry(label).or_default().push(cell);
    }
    // One label may stand for the cells that are in no piece.
    let is_piece =
        |cells: &Vec<Cell>| cells.len() == shape.house_size() && cells.len() < layout.len();
    let (pieces, rest): (Vec<_>, Vec<_>) = labelled.into_values().partition(is_piece);
    if rest.len() > 1 {
        let found = format!("the region at {} has {} cells", rest[0][0], rest[0].len());
        return Err(item.fault(format_args!("{found}, expected {}", shape.house_size())));
    }
    Ok(pieces)
}
