//! f-puzzles, the format in which setters exchange variant puzzles.

mod clues;

pub(super) use clues::is_rule_key;

use super::names::Name;
use super::packed::unpack;
use super::{Found, rare};
use crate::format::{ParseError, Record, Syntax};
use crate::prose::{excerpt, list};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Shape};
use crate::rules::{About, Puzzle, Rule, Rules};
use serde_json::Value;

/// Keys that say nothing about the solution.
const NOT_RULES: [&str; 12] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
    "triggereffect",
];
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// What marks a drawing that only shows a rule which the puzzle has.
const DRAWING_TAGS: [&str; 2] = ["fromConstraint", "isNewConstraint"];
/// What a cell may carry: its rules, and a player's digits, colours and notes.
const CELL_KEYS: [&str; 12] = [
    "value",
    "given",
    "givenPencilMarks",
    "region",
    "parity",
    "extreme",
    "c",
    "cArray",
    "highlight",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
];

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Whether the object has a grid of objects, as f-puzzles has and as many saved games have.
pub(super) fn has_its_grid(value: &Value) -> bool {
    value["grid"][0][0].is_object()
}

/// Whether it has one of the rules of f-puzzles. `"ratio": 0.4` is none.
pub(super) fn has_its_rules(value: &Value) -> bool {
    let is_rule = |(key, value): (&String, &Value)| {
        is_rule_key(key) && (value.is_array() || value.is_boolean())
    };
    value.as_object().is_some_and(|members| members.iter().any(is_rule))
}

/// Whether an object that holds no other puzzle is one of f-puzzles.
pub(super) fn is_one(value: &Value) -> bool {
    let has = |key| value.get(key).is_some();
    if has_its_grid(value) {
        let has_given = entries(value).any(|cell| cell.get("given").is_some());
        has("size") || has_given || !entries(value).any(|cell| cell.get("value").is_some())
    } else {
        has("size") && !has("puzzle") && !has("board") && !rare::has_cell_objects(value)
    }
}

fn entries(value: &Value) -> impl Iterator<Item = &Value> {
    value["grid"].as_array().into_iter().flatten().filter_map(Value::as_array).flatten()
}

/// Reads the packed value of a link.
pub(super) fn read_packed(packed: &str, line: u64) -> Found {
    let value = unpack(packed).and_then(|json| {
        serde_json::from_str(&json).map_err(|_| "the packed value does not hold f-puzzles JSON")
    });
    read(&value.map_err(|cause| ParseError::on(line, cause))?, line)
}

pub(super) fn read(value: &Value, line: u64) -> Found {
    let mut warnings = Vec::new();
    let puzzle = read_puzzle(value, &mut warnings).map_err(|cause| ParseError::on(line, cause))?;
    let is_untagged = |drawing: &Value| DRAWING_TAGS.iter().all(|tag| drawing.get(tag).is_none());
    let has_untagged =
        |&key: &&str| value[key].as_array().is_some_and(|all| all.iter().any(is_untagged));
    let drawn = list(DRAWINGS.into_iter().filter(has_untagged));
    if !drawn.is_empty() {
        warnings.push(warning_of_drawings(&drawn));
    }
    let has_digits = entries(value).any(|cell| number(&cell["value"]) > Some(0));
    if has_digits && puzzle.givens().filled().next().is_none() {
        warnings.push("no digit in the grid is marked \"given\", so all are left out".into());
    }
    warnings.dedup();
    let text = |key| value[key].as_str().unwrap_or_default();
    let puzzle = puzzle.with_about(About::new(text("title"), text("author"), text("ruleset")));
    Ok(Record { warnings, ..Record::new(puzzle, line, Syntax::FPuzzles) })
}

pub(super) fn warning_of_drawings(kinds: &str) -> String {
    format!(
        "the puzzle has drawings ({kinds}) that may stand for a rule given only in words; \
         no such rule is applied"
    )
}

/// The rules of f-puzzles are lists and switches. An id, a rating or a remark is none.
fn is_plain_data(key: &str, value: &Value) -> bool {
    let name = Name::new(key);
    match value {
        Value::String(text) => !name.states_rule(text),
        Value::Number(_) => !name.is_rule(),
        _ => name.is_plain_data(),
    }
}

fn read_puzzle(value: &Value, warnings: &mut Vec<String>) -> Fallible<Puzzle> {
    let members = value.as_object().ok_or("f-puzzles JSON must be an object")?;
    let is_set = |value: &Value| {
        !(value.is_null() || *value == false || value.as_array().is_some_and(Vec::is_empty))
    };
    let keys = || {
        members.iter().filter(|(key, value)| {
            let is_listed = NOT_RULES.contains(&&key[..]) || DRAWINGS.contains(&&key[..]);
            is_set(value) && !is_listed && (is_rule_key(key) || !is_plain_data(key, value))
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
    for ((cell, entry), region) in shape.cells().zip(cells).zip(default_regions(shape)) {
        let read =
            read_cell(entry, cell, side, region).map_err(|cause| format!("{cell} {cause}"))?;
        givens.set(cell, read.given);
        marks.push(read.marks);
        regions.push(read.region);
        variants.extend(read.rules);
    }
    for (key, clues) in keys() {
        variants.extend(clues::read(key, clues, shape, warnings)?);
    }
    if !variants.contains(&Rule::NegativeXv) {
        variants.retain(|rule| !matches!(rule, Rule::Xv { sum: 0, .. }));
    }
    if variants.contains(&Rule::Disjoint) && regions != default_regions(shape) {
        if regions.contains(&None) {
            variants.retain(|rule| *rule != Rule::Disjoint);
            variants.extend(usual.into_iter().flat_map(default_disjoint_groups));
        } else {
            warnings.push(
                "the disjoint groups follow the regions, though f-puzzles itself \
                 groups cells by their place in the usual blocks"
                    .into(),
            );
        }
    }
    let rules = Rules::with_regions(side, &regions)?.and(variants)?;
    Ok(Puzzle::new(givens).with_rules(rules)?.with_pencilmarks(marks)?)
}

/// The usual blocks or, for a side that has none, the rows.
fn default_regions(shape: Shape) -> Vec<Option<usize>> {
    let usual = Shape::for_side(shape.side()).ok();
    shape.cells().map(|cell| usual.map_or(Some(cell.row), |usual| usual.block_of(cell))).collect()
}

/// The cells that have the same place in their usual blocks.
pub(super) fn default_disjoint_groups(usual: Shape) -> impl Iterator<Item = Rule> {
    let (rows, columns) = usual.block().unwrap_or((1, usual.side()));
    let place = move |cell: &Cell| cell.row % rows * columns + cell.column % columns;
    let group = move |group| usual.cells().filter(|cell| place(cell) == group).collect();
    (0..usual.side()).map(move |number| Rule::ExtraRegion { cells: group(number) })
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
    rules: Vec<Rule>,
}

fn read_cell(
    entry: &Value,
    cell: Cell,
    side: usize,
    default_region: Option<usize>,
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
        None => default_region,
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
    let extreme = match &entry["extreme"] {
        Value::Null => None,
        extreme if extreme == "Minimum" || extreme == "minimum" => Some(Rule::Minimum { cell }),
        extreme if extreme == "Maximum" || extreme == "maximum" => Some(Rule::Maximum { cell }),
        _ => return Err("has an \"extreme\" that is neither Minimum nor Maximum".into()),
    };
    Ok(CellEntry { given, marks, region, rules: parity.into_iter().chain(extreme).collect() })
}

/// A whole number, which f-puzzles often writes as a string.
pub(super) fn number(value: &Value) -> Option<u32> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value
            .as_f64()
            .and_then(|number| Some(number as u32).filter(|&whole| f64::from(whole) == number)),
    }
}
