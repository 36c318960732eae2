//! f-puzzles, the format in which setters exchange variant puzzles.

mod clues;
mod drawings;

pub use clues::is_rule_key;

use super::extras::Extras;
use super::packed::{json_or_null, unpack};
use super::value::{items, number, quoted, solution_values, text_of};
use super::{Fallible, Reading, record};
use crate::format::read::data::names::Name;
use crate::format::read::{Found, refusals};
use crate::format::wording::UNREAD_KEY;
use crate::grid::{Cell, Digit, DigitSet, Grid, Shape};
use crate::prose::{excerpt, list, printable};
use crate::puzzle::{About, Puzzle, Syntax};
use crate::rules::{Rule, Rules};
use serde_json::{Map, Value};

/// Keys that say nothing about the solution.
const NOT_RULES: [&str; 13] = [
    UNREAD_KEY,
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
/// What a cell may carry: its rules and colours, and a player's digits, highlights and notes.
const CELL_KEYS: [&str; 13] = [
    "value",
    "given",
    "givenPencilMarks",
    "region",
    "parity",
    "extreme",
    "c",
    "cArray",
    "highlight",
    "highlightArray",
    "centerPencilMarks",
    "cornerPencilMarks",
    "candidates",
];

/// Whether the object has a grid of objects, as f-puzzles has and as many saved games have.
pub fn has_its_grid(value: &Value) -> bool {
    value["grid"][0][0].is_object()
}

/// Whether it has one of the rules of f-puzzles. `"ratio": 0.4` is none.
pub fn has_its_rules(value: &Value) -> bool {
    let is_rule = |(key, value): (&String, &Value)| {
        is_rule_key(key) && (value.is_array() || value.is_boolean())
    };
    value.as_object().is_some_and(|members| members.iter().any(is_rule))
}

/// Whether an object that holds no other puzzle is one of f-puzzles.
pub fn is_one(value: &Value) -> bool {
    let has = |key| value.get(key).is_some();
    if has_its_grid(value) {
        let has_given = entries(value).any(|cell| cell.get("given").is_some());
        has("size") || has_given || !entries(value).any(|cell| cell.get("value").is_some())
    } else {
        has("size") && !has("puzzle") && !has("board") && !refusals::has_cell_objects(value)
    }
}

fn entries(value: &Value) -> impl Iterator<Item = &Value> {
    items(&value["grid"]).iter().flat_map(items)
}

/// Reads the packed value of a link.
pub fn read_packed(packed: &str, line: u64) -> Found {
    record(line, Syntax::FPuzzles, &|extras| match json_or_null(&unpack(packed)?)? {
        Value::Null => Err("the packed value does not hold f-puzzles JSON".into()),
        value => read_with_extras(&value, extras),
    })
}

pub fn read(value: &Value, line: u64) -> Found {
    record(line, Syntax::FPuzzles, &|extras| read_with_extras(value, extras))
}

fn read_with_extras(value: &Value, extras: &mut Extras) -> Fallible<Puzzle> {
    let puzzle = read_puzzle(value, extras)?;
    let has_digits = entries(value).any(|cell| number(&cell["value"]) > Some(0));
    let is_filled = entries(value).all(|cell| number(&cell["value"]) > Some(0));
    if has_digits && puzzle.givens().filled().next().is_none() {
        let warning = "no digit in the grid is marked \"given\", so all are left out";
        extras.warnings.push(warning.into());
    }
    extras.solution = solution_values(&value["solution"]);
    if extras.solution.iter().all(|&value| value <= Some(0))
        && is_filled
        && !puzzle.givens().is_full()
    {
        extras.solution = entries(value).map(|cell| number(&cell["value"])).collect();
    }
    let text = |key| value[key].as_str().unwrap_or_default();
    extras.about = About::new(text("title"), text("author"), text("ruleset"));
    extras.unread.extend(text_of(&value[UNREAD_KEY]).lines().map(printable));
    drawings::read(value, puzzle.rules(), extras);
    Ok(puzzle)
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

fn read_puzzle(value: &Value, extras: &mut Extras) -> Fallible<Puzzle> {
    let members = value.as_object().ok_or("f-puzzles JSON must be an object")?;
    let is_set = |value: &Value| {
        !(value.is_null() || *value == false || value.as_array().is_some_and(Vec::is_empty))
    };
    let keys = || {
        members.iter().filter(|(key, value)| {
            let is_listed = NOT_RULES.contains(&&key[..]) || drawings::KEYS.contains(&&key[..]);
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

    let mut givens = Grid::empty(shape);
    let mut marks = Vec::new();
    let mut regions = Vec::new();
    let mut variants = Vec::new();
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
        variants.extend(clues::read(key, clues, shape, extras)?);
    }
    if !variants.contains(&Rule::NegativeXv) {
        variants.retain(|rule| !matches!(rule, Rule::Xv { sum: 0, .. }));
    }
    if variants.contains(&Rule::Disjoint) && regions != default_regions(shape) {
        if regions.contains(&None) {
            variants.retain(|rule| *rule != Rule::Disjoint);
            variants.extend(usual.into_iter().flat_map(default_disjoint_groups));
        } else {
            extras.warnings.push(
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
pub fn default_disjoint_groups(usual: Shape) -> impl Iterator<Item = Rule> {
    let (rows, columns) = usual.block().unwrap_or((1, usual.columns()));
    let place = move |cell: &Cell| cell.row % rows * columns + cell.column % columns;
    let group = move |group| usual.cells().filter(|cell| place(cell) == group).collect();
    (0..usual.house_size()).map(move |number| Rule::ExtraRegion { cells: group(number) })
}

/// The entries of the grid in reading order. A puzzle with nothing in its cells may leave it out.
fn grid_cells(value: &Value, side: usize) -> Fallible<Vec<&Value>> {
    let Some(grid) = value.get("grid") else { return Ok(vec![&Value::Null; side * side]) };
    let rows = items(grid);
    if rows.len() != side {
        return Err(format!("\"grid\" must have {side} rows").into());
    }
    for (number, row) in (1..).zip(rows) {
        let width = items(row).len();
        if width != side {
            return Err(
                format!("row {number} of \"grid\" has {width} cells, expected {side}").into()
            );
        }
    }
    Ok(entries(value).collect())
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
) -> Reading<CellEntry> {
    let mut keys = entry.as_object().into_iter().flat_map(Map::keys);
    if !entry.is_object() && !entry.is_null() {
        return Err("must be an object, such as {\"value\": 5, \"given\": true} or {}".into());
    } else if let Some(key) = keys.find(|key| !CELL_KEYS.contains(&&key[..])) {
        return Err(format!("has the unsupported key {}", excerpt(key)));
    }
    let digit = |value: &Value| match number(value) {
        Some(digit) if (1..=side).contains(&(digit as usize)) => Ok(digit as Digit),
        _ => Err(format!("has the digit {}, expected 1 to {side}", quoted(value))),
    };
    let given = match &entry["given"] {
        Value::Bool(true) if entry["value"].is_null() || entry["value"] == 0 => None,
        Value::Bool(true) => Some(digit(&entry["value"])?),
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
