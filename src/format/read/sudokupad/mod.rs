//! SudokuPad's own links, `scl` and `ctc`. They hold givens, regions and cages. All else is drawn.

mod unzip;

use super::Found;
use super::fpuzzles::{number, warning_of_drawings};
use super::packed::unpack;
use crate::format::{ParseError, Record, Syntax};
use crate::prose::{excerpt, list};
use crate::puzzle::{Cell, Digit, Grid, Shape};
use crate::rules::{About, Puzzle, Rule, Rules, without_repeats};
use serde_json::Value;
use std::collections::BTreeSet;

/// A key, and the short name that it may have instead.
type Key = (&'static str, &'static str);
const CELLS: Key = ("cells", "ce");
const REGIONS: Key = ("regions", "re");
const CAGES: Key = ("cages", "ca");
const VALUE: Key = ("value", "v");
const DRAWINGS: [Key; 4] = [("lines", "l"), ("arrows", "a"), ("overlays", "o"), ("underlays", "u")];

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

fn member(object: &Value, (name, short): Key) -> &Value {
    object.get(name).unwrap_or(&object[short])
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.trim().into(),
        Value::Array(lines) => Vec::from_iter(lines.iter().map(text_of)).join("\n"),
        other => other.to_string(),
    }
}

pub(super) fn read_packed(packed: &str, line: u64) -> Found {
    let text = unpack(packed).map_err(|cause| ParseError::on(line, cause))?;
    let value =
        serde_json::from_str(&text).or_else(|_| serde_json::from_str(&unzip::to_json(&text)));
    let value =
        value.map_err(|_| ParseError::on(line, "the link does not hold a SudokuPad puzzle"))?;
    let mut drawn = BTreeSet::new();
    let puzzle = read_puzzle(&value, &mut drawn).map_err(|cause| ParseError::on(line, cause))?;
    let mut warnings =
        Vec::from_iter((!drawn.is_empty()).then(|| warning_of_drawings(&list(drawn))));
    if warnings.is_empty()
        && puzzle.rules().variants().is_empty()
        && !puzzle.about().rules_text.is_empty()
    {
        warnings.push("the puzzle's rules are given only in words, and just those of plain Sudoku are applied".into());
    }
    Ok(Record { warnings, ..Record::new(puzzle, line, Syntax::SudokuPad) })
}

/// The grid within the board, which may have margins for clues.
#[derive(Clone, Copy)]
struct Frame {
    shape: Shape,
    corner: Cell,
}

impl Frame {
    /// It is `None` if one of the cells is outside.
    fn cells(self, list: &Value) -> Option<Vec<Cell>> {
        let back = (-(self.corner.row as isize), -(self.corner.column as isize));
        items(list)
            .iter()
            .map(|place| self.shape.step(cell_at(place)?, back))
            .collect::<Option<_>>()
            .map(without_repeats)
    }
}

fn cell_at(place: &Value) -> Option<Cell> {
    Some(Cell::new(number(&place[0])? as usize, number(&place[1])? as usize))
}

/// The square that the regions span, or else the whole board.
fn frame_of(rows: &[Value], regions: &[Value]) -> Fallible<Frame> {
    let board = [
        Cell::new(0, 0),
        Cell::new(
            rows.len().max(1) - 1,
            rows.iter().map(|row| items(row).len()).fold(1, usize::max) - 1,
        ),
    ];
    let spanned: Vec<Cell> = regions.iter().flat_map(items).filter_map(cell_at).collect();
    let extent = |cells: &[Cell], of: fn(&Cell) -> usize| {
        let start = cells.iter().map(of).min().unwrap_or(0);
        (start, cells.iter().map(of).max().map_or(0, |end| end + 1 - start))
    };
    let square = |cells: &[Cell]| match (
        extent(cells, |cell| cell.row),
        extent(cells, |cell| cell.column),
    ) {
        ((row, height), (column, width)) if height == width && width > 1 => {
            Some((Cell::new(row, column), width))
        }
        _ => None,
    };
    let tiled = square(&spanned)
        .filter(|&(_, side)| regions.iter().any(|region| items(region).len() == side));
    let (corner, side) =
        tiled.or(square(&board)).ok_or("unsupported shape: the grid is not square")?;
    Ok(Frame { shape: Shape::without_blocks(side)?, corner })
}

fn read_puzzle(value: &Value, drawn: &mut BTreeSet<&str>) -> Fallible<Puzzle> {
    let (rows, regions) = (items(member(value, CELLS)), items(member(value, REGIONS)));
    let frame @ Frame { shape, corner } = frame_of(rows, regions)?;
    let has_entry = |key| !items(member(value, key)).is_empty();
    drawn.extend(DRAWINGS.into_iter().filter(|&key| has_entry(key)).map(|(name, _)| name));

    let mut givens = Grid::empty(shape);
    for (row, entries) in rows.iter().enumerate() {
        for (column, entry) in items(entries).iter().enumerate() {
            let text = text_of(member(entry, VALUE));
            let inside = shape
                .step(Cell::new(row, column), (-(corner.row as isize), -(corner.column as isize)));
            match (inside, text.parse::<Digit>().ok().filter(|&digit| givens.has_digit(digit))) {
                _ if text.is_empty() => {}
                (Some(cell), Some(digit)) => givens.set(cell, Some(digit)),
                (Some(cell), None) => {
                    return Err(format!(
                        "unsupported shape: {cell} has {}, expected 1 to {}",
                        excerpt(&text),
                        shape.side()
                    )
                    .into());
                }
                (None, _) => drawn.extend(["clues outside the grid"]),
            }
            let has_marks =
                ["pencilMarks", "centremarks"].iter().any(|key| !items(&entry[key]).is_empty());
            drawn.extend(has_marks.then_some("pencilmarks"));
        }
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
    let switches = [("antiknight", Rule::AntiKnight), ("antiking", Rule::AntiKing)];
    let mut variants = Vec::from_iter(
        switches.into_iter().filter(|(name, _)| setting(name) == "true").map(|(_, rule)| rule),
    );
    for cage in
        items(member(value, CAGES)).iter().filter(|cage| !items(member(cage, CELLS)).is_empty())
    {
        match read_cage(cage, frame) {
            Some(rule) => variants.extend(rule),
            None => drawn.extend(["cages"]),
        }
    }
    let puzzle = Puzzle::new(givens)
        .with_rules(Rules::with_regions(shape.side(), &labels)?.and(variants)?)?;
    Ok(puzzle.with_about(About::new(&setting("title"), &setting("author"), &setting("rules"))))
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

/// The cage's rule, if it has one. It is `None` if the cage is a drawing, whose meaning is not known.
fn read_cage(cage: &Value, frame: Frame) -> Option<Option<Rule>> {
    let (cells, text) = (frame.cells(member(cage, CELLS))?, text_of(member(cage, VALUE)));
    let is_in_one =
        |line: fn(&Cell) -> usize| cells.iter().all(|cell| line(cell) == line(&cells[0]));
    let is_in_a_line = is_in_one(|cell| cell.row) || is_in_one(|cell| cell.column);
    let can_differ = cage["unique"] != false && cells.len() <= frame.shape.side();
    Some(match number(&cage["sum"]).or(text.parse().ok()) {
        _ if text.eq_ignore_ascii_case("foglight") => None,
        Some(sum @ 1..) if can_differ => Some(Rule::Cage { cells, sum: Some(sum) }),
        Some(sum @ 1..) => {
            Some(Rule::Sum { cells, sum: sum.try_into().ok()?, weights: Vec::new() })
        }
        None if cage["hidden"] == true && is_in_a_line => None,
        None if cage["unique"] == true && cage["hidden"] == true => {
            Some(Rule::ExtraRegion { cells })
        }
        None if cage["unique"] == true && ["", "?"].contains(&&text[..]) => {
            Some(Rule::Cage { cells, sum: None })
        }
        _ => return None,
    })
}
