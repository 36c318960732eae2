//! SudokuPad's own links, `scl` and `ctc`. They hold givens, regions, cages and a few rules for
//! the whole grid. All else is drawn.

mod cages;
mod digits;
mod drawings;
mod frame;
mod global;
mod unzip;

use super::extras::Extras;
use super::packed::{json_or_null, unpack};
use super::value::{items, solution_values, text_of};
use super::{Fallible, record};
use crate::format::read::Found;
use crate::grid::{Cell, Grid, Layout};
use crate::prose::excerpt;
use crate::puzzle::{About, Puzzle, Syntax};
use crate::rules::{Rule, Rules};
use frame::{GridOnBoard, cell_at};
use serde_json::Value;
use std::collections::{BTreeMap, HashSet};

/// A key, and the short name that it may have instead.
type KeyNames = (&'static str, &'static str);
const CELLS: KeyNames = ("cells", "ce");
const REGIONS: KeyNames = ("regions", "re");
const CAGES: KeyNames = ("cages", "ca");
const VALUE: KeyNames = ("value", "v");

fn member(object: &Value, (name, short): KeyNames) -> &Value {
    object.get(name).unwrap_or(&object[short])
}

pub(super) fn read_packed(packed: &str, line: u64) -> Found {
    record(line, Syntax::SudokuPad, &|extras| {
        let text = unpack(packed)?;
        let mut value = json_or_null(&text)?;
        if value.is_null() {
            value = json_or_null(&unzip::to_json(&text))?;
        }
        if value.is_null() {
            return Err("the link does not hold a SudokuPad puzzle".into());
        }
        let setting = |name| setting(&value, name);
        extras.about = About::new(&setting("title"), &setting("author"), &setting("rules"));
        read_puzzle(&value, extras)
    })
}

fn read_puzzle(value: &Value, extras: &mut Extras) -> Fallible<Puzzle> {
    let regions = items(member(value, REGIONS));
    let mut frame = GridOnBoard::of(items(member(value, CELLS)), regions)?;
    let has_lines = setting(value, "norowcol") != "true";
    let labels = region_labels(regions, frame)?;
    let givens = given_values(value, frame)?;
    // The solution has a character for each cell of the board, margins and all.
    let solution = solution_values(&setting(value, "solution").into());
    if solution.len() == board(value).count() {
        let inside =
            board(value).zip(solution).filter(|((cell, _), _)| frame.place(*cell).is_some());
        extras.solution = inside.map(|(_, value)| value).collect();
    }
    // A region that is too large for digits is only an outline, and is refused.
    let sizes = regions.iter().map(|region| items(region).len());
    let largest = sizes
        .max()
        .filter(|size| (1..=digits::highest_likely(frame.shape) as usize).contains(size));
    let size = largest.filter(|&size| !has_lines || size > frame.shape.side());
    let sized = frame.shape.with_region_size(size.unwrap_or(frame.shape.side()))?;
    frame.shape = digits::read(sized, has_lines, givens.values().copied(), extras)?;
    let shape = frame.shape;

    let mut variants = cages::read(value, frame, has_lines, extras);
    let mut layout = Layout::new(shape);
    if !has_lines {
        // Overlapping grids leave cells between them that nothing speaks of.
        let named = HashSet::<Cell>::from_iter(variants.iter().flat_map(Rule::cells));
        let is_unused = |cell: &Cell| {
            let index = shape.index(*cell);
            labels[index].is_none()
                && !named.contains(cell)
                && !givens.contains_key(cell)
                && extras.solution.get(index) == Some(&None)
        };
        layout =
            layout.without_lines().with_holes(&Vec::from_iter(shape.cells().filter(is_unused)))?;
    }
    let houses = Rules::laid_out_with_regions(layout, &labels)?;
    drawings::read(value, frame, &houses, &variants, extras);
    variants.extend(global::read(value, shape, extras));
    let mut grid = Grid::empty(shape);
    for (cell, value) in givens {
        grid.set(cell, shape.digits().digit(value));
    }
    Ok(Puzzle::new(grid).with_rules(houses.and(variants)?)?)
}

fn given_values(puzzle: &Value, frame: GridOnBoard) -> Fallible<BTreeMap<Cell, u32>> {
    let top = digits::highest_likely(frame.shape);
    let mut givens = BTreeMap::new();
    for (cell, entry) in board(puzzle) {
        let text = text_of(member(entry, VALUE));
        let Some(cell) = frame.place(cell).filter(|_| !text.is_empty()) else { continue };
        let Some(value) = text.parse().ok().filter(|&value| value <= top) else {
            let found = excerpt(&text);
            return Err(
                format!("unsupported shape: {cell} has {found}, expected 0 to {top}").into()
            );
        };
        givens.insert(cell, value);
    }
    Ok(givens)
}

/// The region of each cell.
fn region_labels(regions: &[Value], frame: GridOnBoard) -> Fallible<Vec<Option<usize>>> {
    let shape = frame.shape;
    let mut labels = vec![None; shape.cell_count()];
    for (label, region) in regions.iter().enumerate() {
        for cell in frame.cells(region).ok_or("a region has a cell outside the grid")? {
            if labels[shape.index(cell)].replace(label).is_some() {
                return Err(format!("unsupported shape: {cell} is in two regions").into());
            }
        }
    }
    Ok(labels)
}

/// Each cell of the board, with what it holds.
fn board(puzzle: &Value) -> impl Iterator<Item = (Cell, &Value)> {
    items(member(puzzle, CELLS)).iter().enumerate().flat_map(|(row, entries)| {
        (0..).zip(items(entries)).map(move |(column, entry)| (Cell::new(row, column), entry))
    })
}

/// What the metadata says. Older links keep it in cages with no cells, as `title: ...`.
fn setting(puzzle: &Value, name: &str) -> String {
    let short = if name == "title" { "t" } else { name };
    let stated = ["metadata", "metaData"]
        .into_iter()
        .flat_map(|key| [name, short].map(|name| text_of(&puzzle[key][name])))
        .find(|text| !text.is_empty());
    let in_cage = |cage| {
        Some(text_of(member(cage, VALUE)).strip_prefix(name)?.strip_prefix(':')?.trim().to_owned())
    };
    stated.unwrap_or_else(|| {
        Vec::from_iter(items(member(puzzle, CAGES)).iter().filter_map(in_cage)).join("\n")
    })
}
