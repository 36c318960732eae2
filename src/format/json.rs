//! Puzzles as JSON objects: our own, which hold everything that a puzzle can, and other people's.

use super::row::{Row, Span, Token};
use super::symbol::Symbol;
use super::{ParseError, Record, Syntax, fpuzzles, table};
use crate::puzzle::{Digit, DigitSet, Grid, PuzzleError, Shape};
use crate::rules::{Puzzle, Rule, Rules};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What other people call the puzzle in an object, likeliest first.
const PUZZLE_KEYS: [&str; 9] =
    ["puzzle", "quizzes", "quiz", "question", "givens", "board", "grid", "sudoku", "value"];

/// A puzzle as we write it. Users store this, and so do exported CNFs: add fields, never change one.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    /// The rows, with 0 for a blank.
    puzzle: Vec<Vec<Digit>>,
    /// The rows and columns of a block, unless they are the usual ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    block: Option<(usize, usize)>,
    /// Irregular regions, numbered from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Vec<Vec<Option<usize>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pencilmarks: Option<Vec<Vec<Vec<Digit>>>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<Rule>,
}

pub(crate) fn rows<T: Clone>(cells: &[T], shape: Shape) -> Vec<Vec<T>> {
    cells.chunks(shape.side()).map(<[T]>::to_vec).collect()
}

/// The cells of a square of rows, in reading order.
pub(crate) fn cells<T>(name: &str, rows: Vec<Vec<T>>, side: usize) -> Result<Vec<T>, PuzzleError> {
    match rows.len() == side && rows.iter().all(|row| row.len() == side) {
        true => Ok(rows.into_iter().flatten().collect()),
        false => Err(PuzzleError(format!("\"{name}\" must have {side} rows of {side}"))),
    }
}

impl From<&Puzzle> for Stored {
    fn from(puzzle: &Puzzle) -> Stored {
        let (shape, rules) = (puzzle.shape(), puzzle.rules());
        let regions = || Vec::from_iter(shape.cells().map(|cell| Some(rules.region_of(cell)? + 1)));
        let lists =
            |marks: &[DigitSet]| Vec::from_iter(marks.iter().map(|set| set.iter().collect()));
        Stored {
            puzzle: rows(puzzle.givens().digits(), shape),
            block: shape.block().filter(|_| Shape::for_side(shape.side()) != Ok(shape)),
            regions: shape.block().is_none().then(|| rows(&regions(), shape)),
            pencilmarks: puzzle.pencilmarks().map(|marks| rows(&lists(marks), shape)),
            rules: rules.variants().to_vec(),
        }
    }
}

impl TryFrom<Stored> for Puzzle {
    type Error = PuzzleError;

    fn try_from(stored: Stored) -> Result<Puzzle, PuzzleError> {
        let side = stored.puzzle.len();
        let rules = match (stored.regions, stored.block) {
            (Some(_), Some(_)) => {
                return Err(PuzzleError("give \"block\" or \"regions\", not both".into()));
            }
            (Some(regions), None) => Rules::with_regions(side, &cells("regions", regions, side)?)?,
            (None, Some((rows, columns))) => Rules::new(Shape::with_blocks(rows, columns)?),
            (None, None) => Rules::new(Shape::for_side(side)?),
        };
        let givens = Grid::from_digits(rules.shape(), cells("puzzle", stored.puzzle, side)?)?;
        let puzzle = Puzzle::new(givens).with_rules(rules.and(stored.rules)?)?;
        let Some(marks) = stored.pencilmarks else { return Ok(puzzle) };
        let marks = cells("pencilmarks", marks, side)?;
        match marks.iter().flatten().find(|&&digit| !puzzle.givens().has_digit(digit)) {
            Some(digit) => {
                Err(PuzzleError(format!("a pencilmark is {digit}, expected 1 to {side}")))
            }
            None => puzzle.with_pencilmarks(marks.into_iter().map(DigitSet::from_iter).collect()),
        }
    }
}

type Reading = Vec<Result<Record, ParseError>>;

/// Reads an object that starts at this line and column.
pub(super) fn read(text: &str, line: u64, column: usize) -> Reading {
    // Python prints its dictionaries almost as JSON.
    let as_python = || serde_json::from_str(&text.replace('\'', "\"").replace("None", "null"));
    let value = match serde_json::from_str(text).or_else(|error| as_python().map_err(|_| error)) {
        Ok(value) => value,
        Err(error) => {
            let message = error.to_string();
            let cause =
                format!("bad JSON: {}", message.split(" at line ").next().unwrap_or_default());
            let column = error.column() + if error.line() == 1 { column - 1 } else { 0 };
            return vec![Err(ParseError::at(
                line + error.line().saturating_sub(1) as u64,
                column,
                cause,
            ))];
        }
    };
    let reading = read_value(&value, line);
    match reading.is_empty() {
        true => vec![Err(ParseError::on(
            line,
            "the object has no puzzle, expected a key such as \"puzzle\"",
        ))],
        false => reading,
    }
}

fn read_value(value: &Value, line: u64) -> Reading {
    let has = |key: &str| value.get(key).is_some();
    match value {
        Value::Object(_) if fpuzzles::is_one(value) => vec![fpuzzles::read(value, line)],
        Value::Object(_)
            if has("puzzle")
                && (["block", "regions", "pencilmarks"].into_iter().any(has)
                    || value["rules"].is_array()) =>
        {
            let stored = Stored::deserialize(value).map_err(|error| ParseError::on(line, error));
            let puzzle = stored.and_then(|stored| {
                Puzzle::try_from(stored).map_err(|error| ParseError::on(line, error))
            });
            vec![puzzle.map(|puzzle| Record::new(puzzle, line, Syntax::Json))]
        }
        Value::Object(members) => {
            let mut named = PUZZLE_KEYS
                .iter()
                .filter_map(|key| members.get(*key))
                .map(|value| read_value(value, line));
            let is_container = |(key, value): &(&String, &Value)| {
                !key.starts_with("solution") && (value.is_array() || value.is_object())
            };
            let others = || {
                members
                    .iter()
                    .filter(is_container)
                    .flat_map(|(_, value)| read_value(value, line))
                    .collect()
            };
            named.find(|reading| !reading.is_empty()).unwrap_or_else(others)
        }
        Value::Array(items) if !items.is_empty() => {
            match items.iter().map(|item| as_row(item, line)).collect::<Option<Vec<_>>>() {
                Some(rows) => table::read_all(&rows, Syntax::Json),
                None if items.iter().any(|item| item.is_array() || item.is_object()) => {
                    items.iter().flat_map(|item| read_value(item, line)).collect()
                }
                None => read_flat(value, line),
            }
        }
        _ => read_flat(value, line),
    }
}

fn read_flat(value: &Value, line: u64) -> Reading {
    let row = as_row(value, line).filter(|row| row.width() >= 16);
    Vec::from_iter(row.map(|row| table::read_flat(&row.tokens, line, Syntax::Json)))
}

fn as_row(value: &Value, line: u64) -> Option<Row> {
    let token = |cell: &Value| {
        let symbol = match cell {
            Value::Array(_) | Value::Object(_) => return None,
            Value::String(text) => Symbol::of_word(text.trim()),
            other => Symbol::of_word(&other.to_string()),
        };
        Some(Token { symbol, line, column: 1 })
    };
    match value {
        Value::Array(cells) => {
            Some(Row::new(cells.iter().map(token).collect::<Option<_>>()?, line, Syntax::Json))
        }
        Value::String(text) => Row::read_span(Span::of(text), line)
            .filter(|row| row.width() >= 4 && row.is_plausible()),
        _ => None,
    }
}
