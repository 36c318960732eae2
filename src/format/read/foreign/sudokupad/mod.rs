//! SudokuPad's own links, `scl` and `ctc`. They hold givens, regions, cages and a few rules for
//! the whole grid. All else is drawn.

mod cages;
mod drawings;
mod global;
mod unzip;

use super::extras::Extras;
use super::packed::{json_or_null, unpack};
use super::value::{items, number, solution_digits, text_of};
use super::{Fallible, paint, record};
use crate::format::read::Found;
use crate::grid::{Cell, Digit, Grid, Shape};
use crate::prose::excerpt;
use crate::puzzle::{About, GridPoint, Puzzle, Syntax};
use crate::rules::{Rules, without_repeats};
use serde_json::Value;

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

/// The grid within the board, which may have margins for clues.
#[derive(Clone, Copy)]
struct GridOnBoard {
    shape: Shape,
    corner: Cell,
}

impl GridOnBoard {
    /// Where a cell of the board is in the grid, if it is.
    fn place(self, cell: Cell) -> Option<Cell> {
        self.shape.step(cell, (-(self.corner.row as isize), -(self.corner.column as isize)))
    }

    /// It is `None` if one of the cells is outside.
    fn cells(self, list: &Value) -> Option<Vec<Cell>> {
        let cells = items(list).iter().map(|place| self.place(cell_at(place)?));
        cells.collect::<Option<_>>().map(without_repeats)
    }

    /// A point of the board, measured from the corner of the grid.
    fn point(self, [row, column]: GridPoint) -> GridPoint {
        [row - self.corner.row as f64, column - self.corner.column as f64].map(paint::rounded)
    }
}

fn cell_at(place: &Value) -> Option<Cell> {
    Some(Cell::new(number(&place[0])? as usize, number(&place[1])? as usize))
}

/// The square that the regions span, or else the whole board.
fn frame_of(rows: &[Value], regions: &[Value]) -> Fallible<GridOnBoard> {
    let width = rows.iter().map(|row| items(row).len()).fold(1, usize::max);
    let board = [Cell::new(0, 0), Cell::new(rows.len().max(1) - 1, width - 1)];
    let spanned: Vec<Cell> = regions.iter().flat_map(items).filter_map(cell_at).collect();
    let is_tiled = |&(_, side): &(Cell, usize)| regions.iter().any(|it| items(it).len() == side);
    let square = square_around(&spanned).filter(is_tiled).or(square_around(&board));
    let (corner, side) = square.ok_or("unsupported shape: the grid is not square")?;
    Ok(GridOnBoard { shape: Shape::without_blocks(side)?, corner })
}

/// The corner and the side of the least rectangle that holds the cells, if that is a square.
fn square_around(cells: &[Cell]) -> Option<(Cell, usize)> {
    let rows = || cells.iter().map(|cell| cell.row);
    let columns = || cells.iter().map(|cell| cell.column);
    let corner = Cell::new(rows().min()?, columns().min()?);
    let height = rows().max()? + 1 - corner.row;
    let width = columns().max()? + 1 - corner.column;
    (height == width && width > 1).then_some((corner, width))
}

fn read_puzzle(value: &Value, extras: &mut Extras) -> Fallible<Puzzle> {
    let rows = items(member(value, CELLS));
    let regions = items(member(value, REGIONS));
    let frame @ GridOnBoard { shape, .. } = frame_of(rows, regions)?;

    let mut givens = Grid::empty(shape);
    for (cell, entry) in board(value) {
        let text = text_of(member(entry, VALUE));
        let Some(cell) = frame.place(cell).filter(|_| !text.is_empty()) else { continue };
        let Some(digit) = text.parse::<Digit>().ok().filter(|&digit| givens.has_digit(digit))
        else {
            let found = excerpt(&text);
            let top = shape.digit_count();
            return Err(
                format!("unsupported shape: {cell} has {found}, expected 1 to {top}").into()
            );
        };
        givens.set(cell, Some(digit));
    }
    let mut labels = vec![None; shape.cell_count()];
    for (label, region) in regions.iter().enumerate() {
        for cell in frame.cells(region).ok_or("a region has a cell outside the grid")? {
            if labels[shape.index(cell)].replace(label).is_some() {
                return Err(format!("unsupported shape: {cell} is in two regions").into());
            }
        }
    }

    let setting = |name: &str| setting(value, name);
    if setting("norowcol") == "true" {
        return Err("unsupported shape: rows and columns may have repeats".into());
    }
    let houses = Rules::with_regions(shape.side(), &labels)?;
    // The solution has a character for each cell of the board, margins and all.
    let solution = solution_digits(&setting("solution").into());
    if solution.len() == board(value).count() {
        let inside =
            board(value).zip(solution).filter(|((cell, _), _)| frame.place(*cell).is_some());
        extras.solution = inside.map(|(_, digit)| digit).collect();
    }
    let mut variants = cages::read(value, frame, extras);
    drawings::read(value, frame, &houses, &variants, extras);
    variants.extend(global::read(value, shape, extras));
    Ok(Puzzle::new(givens).with_rules(houses.and(variants)?)?)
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
