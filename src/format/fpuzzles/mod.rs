//! f-puzzles, the format in which setters exchange variant puzzles.

mod clues;
mod unpack;

use super::{ParseError, Record, Syntax};
use crate::prose::{excerpt, list};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Shape};
use crate::rules::{Puzzle, Rule, Rules};
use serde_json::Value;

/// Keys that say nothing about the solution.
const NOT_RULES: [&str; 9] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// What a cell may carry besides rules: a player's digits, colours and notes.
const CELL_KEYS: [&str; 11] = [
    "value",
    "given",
    "givenPencilMarks",
    "region",
    "parity",
    "c",
    "cArray",
    "highlight",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
];

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub(super) fn is_one(value: &Value) -> bool {
    let has_rule = |members: &serde_json::Map<String, Value>| {
        members.keys().any(|key| clues::is_rule_key(key))
    };
    value["grid"][0][0].is_object()
        || value.get("size").is_some()
            && (value.get("grid").is_none()
                && value.get("puzzle").is_none()
                && value.get("board").is_none())
        || value.as_object().is_some_and(has_rule)
}

pub(super) fn holds_link(text: &str) -> bool {
    packed_value(text.trim()).is_some()
}

/// Reads the line if it holds a link or a packed value.
pub(super) fn read_link(text: &str, line: u64) -> Option<Result<Record, ParseError>> {
    if !text.contains("N4") && !text.contains("://") && !text.contains("f-puzzles.com") {
        return None;
    }
    let packed =
        text.split(|c: char| c.is_whitespace() || "\"',;<>".contains(c)).find_map(packed_value)?;
    let value = packed.and_then(|packed| {
        let json =
            unpack::unpack(&percent_encoding::percent_decode_str(packed).decode_utf8_lossy())?;
        serde_json::from_str(&json).map_err(|_| "the packed value does not hold f-puzzles JSON")
    });
    Some(value.map_err(|cause| ParseError::on(line, cause)).and_then(|value| read(&value, line)))
}

fn packed_value(word: &str) -> Option<Result<&str, &'static str>> {
    let after =
        |mark: &str| word.split_once(mark).map(|(_, rest)| rest).filter(|rest| rest.len() >= 16);
    // Packed JSON starts with these two characters, because it starts with a brace.
    let is_bare = word.starts_with("N4") && word.len() >= 24 && word.contains(char::is_lowercase);
    let packed =
        if is_bare { Some(word) } else { after("load=").or(after("fpuzzles")).or(after("fpuz")) };
    let is_site = ["f-puzzles.com/", "sudokupad.app/", "crackingthecryptic.com/sudoku/"]
        .iter()
        .any(|site| word.contains(site));
    match packed.filter(|packed| packed.starts_with('N')) {
        Some(packed) => packed.split(['&', '?', '#']).next().map(Ok),
        None if is_site => {
            Some(Err("the link holds no f-puzzles puzzle, only an id or another format; \
             open it and export the long link, which has ?load="))
        }
        None => None,
    }
}

pub(super) fn read(value: &Value, line: u64) -> Result<Record, ParseError> {
    let puzzle = read_puzzle(value).map_err(|cause| ParseError::on(line, cause))?;
    let is_untagged = |drawing: &Value| drawing.get("fromConstraint").is_none();
    let drawn = DRAWINGS
        .into_iter()
        .filter(|&key| value[key].as_array().is_some_and(|all| all.iter().any(is_untagged)));
    let drawn = Some(list(drawn)).filter(|keys| !keys.is_empty());
    let warnings = drawn.map(|keys| format!("the puzzle has drawings ({keys}) that may stand for a rule given only in words; no such rule is applied"));
    Ok(Record { warnings: Vec::from_iter(warnings), ..Record::new(puzzle, line, Syntax::FPuzzles) })
}

fn read_puzzle(value: &Value) -> Fallible<Puzzle> {
    let members = value.as_object().ok_or("f-puzzles JSON must be an object")?;
    let is_set = |value: &Value| {
        !(value.is_null() || *value == false || value.as_array().is_some_and(Vec::is_empty))
    };
    let keys = || {
        members.iter().filter(|(key, value)| {
            is_set(value) && !NOT_RULES.contains(&&key[..]) && !DRAWINGS.contains(&&key[..])
        })
    };
    let unknown =
        list(keys().filter(|(key, _)| !clues::is_rule_key(key)).map(|(key, _)| excerpt(key)));
    if !unknown.is_empty() {
        return Err(format!("unsupported rule: {unknown}").into());
    }
    let side = match value.get("size") {
        Some(size) => number(size).ok_or("\"size\" must be a whole number")? as usize,
        None => value["grid"].as_array().ok_or("\"size\" is missing")?.len(),
    };
    let shape = Shape::without_blocks(side)?;
    let cells = grid_cells(value, side)?;

    let (mut givens, mut marks, mut regions, mut variants) =
        (Grid::empty(shape), Vec::new(), Vec::new(), Vec::new());
    let usual = Shape::for_side(side).ok();
    for (cell, entry) in shape.cells().zip(cells) {
        let read =
            read_cell(entry, cell, side, usual).map_err(|cause| format!("{cell} {cause}"))?;
        givens.set(cell, read.given);
        marks.push(read.marks);
        regions.push(read.region);
        variants.extend(read.parity);
    }
    for (key, clues) in keys() {
        variants.extend(clues::read(key, clues, shape)?);
    }
    let rules = Rules::with_regions(side, &regions)?.and(variants)?;
    Ok(Puzzle::new(givens).with_rules(rules)?.with_pencilmarks(marks)?)
}

/// The entries of the grid in reading order. A puzzle with nothing in its cells may leave it out.
fn grid_cells(value: &Value, side: usize) -> Fallible<Vec<&Value>> {
    let Some(grid) = value.get("grid") else { return Ok(vec![&Value::Null; side * side]) };
    let rows = grid
        .as_array()
        .filter(|rows| rows.len() == side)
        .ok_or(format!("\"grid\" must have {side} rows"))?;
    let mut cells = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let row = row.as_array().map_or(&[][..], Vec::as_slice);
        if row.len() != side {
            return Err(format!(
                "row {number} of \"grid\" has {} cells, expected {side}",
                row.len()
            )
            .into());
        }
        cells.extend(row);
    }
    Ok(cells)
}

struct CellEntry {
    given: Option<Digit>,
    marks: DigitSet,
    region: Option<usize>,
    parity: Option<Rule>,
}

fn read_cell(
    entry: &Value,
    cell: Cell,
    side: usize,
    usual: Option<Shape>,
) -> Result<CellEntry, String> {
    if !entry.is_object() && !entry.is_null() {
        return Err("must be an object, such as {\"value\": 5, \"given\": true} or {}".into());
    } else if let Some(key) = entry
        .as_object()
        .and_then(|members| members.keys().find(|key| !CELL_KEYS.contains(&&key[..])))
    {
        return Err(format!("has the unsupported key {}", excerpt(key)));
    }
    let digit = |value: &Value| {
        let digit = number(value).filter(|&digit| (1..=side).contains(&(digit as usize)));
        digit
            .map(|digit| digit as Digit)
            .ok_or(format!("has the digit {}, expected 1 to {side}", excerpt(&value.to_string())))
    };
    let given = match &entry["given"] {
        Value::Bool(true) => Some(&entry["value"])
            .filter(|value| !value.is_null() && **value != 0)
            .map(digit)
            .transpose()?,
        Value::Bool(false) | Value::Null => None,
        _ => return Err("has a \"given\" that is neither true nor false".into()),
    };
    let marks = match &entry["givenPencilMarks"] {
        Value::Array(marks) if !marks.is_empty() => {
            marks.iter().map(digit).collect::<Result<_, _>>()?
        }
        Value::Array(_) | Value::Null => DigitSet::up_to(side),
        _ => return Err("has \"givenPencilMarks\" that are not a list".into()),
    };
    let region = match entry.get("region") {
        None => usual.map_or(Some(cell.row), |shape| shape.block_of(cell)),
        Some(Value::Null) => None,
        Some(region) => {
            Some(number(region).ok_or("has a \"region\" that is not a whole number")? as usize)
        }
    };
    let parity = match &entry["parity"] {
        Value::Null => None,
        parity if parity == "Odd" || parity == "odd" => Some(Rule::Odd { cell }),
        parity if parity == "Even" || parity == "even" => Some(Rule::Even { cell }),
        _ => return Err("has a \"parity\" that is neither Odd nor Even".into()),
    };
    Ok(CellEntry { given, marks, region, parity })
}

/// A whole number, which f-puzzles often writes as a string.
fn number(value: &Value) -> Option<u32> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value
            .as_f64()
            .and_then(|number| Some(number as u32).filter(|&whole| f64::from(whole) == number)),
    }
}
