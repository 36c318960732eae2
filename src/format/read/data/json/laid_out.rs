//! Objects whose members state a layout: other digits, a rectangle, holes, several grids or layers.
//! Their cells are read as written, with none of the guessing that a bare grid needs.

use super::keys::{self, Member, parse, parse_each};
use super::{Members, PuzzleFinder};
use crate::format::read::Found;
use crate::format::read::cells::{assemble, face_values, overlapping};
use crate::format::stored::values::{self, ValueRows};
use crate::format::stored::{Stored, StoredLayout};
use crate::format::{ParseError, Record};
use crate::grid::{Cell, Grid, Shape};
use crate::prose::count;
use crate::puzzle::{Puzzle, Syntax};
use serde_json::{Value, json};

pub const LAYOUT_KEYS: [&str; 7] =
    ["size", "digits", "region_size", "lines", "holes", "grids", "layers"];

/// Data sets use these names too, so the kind of value decides whether a member is ours.
fn is_layout(key: &str, value: &Value) -> bool {
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    match key {
        "size" | "digits" => items.len() == 2 && items.iter().all(Value::is_number),
        "region_size" => value.is_number(),
        "lines" => *value == false,
        "holes" => items.iter().filter_map(Value::as_str).any(|it| it.parse::<Cell>().is_ok()),
        "grids" => value.get("corners").is_some(),
        "layers" => items.iter().any(|item| item.get("digits").is_some()),
        _ => false,
    }
}

impl PuzzleFinder<'_> {
    /// The puzzle under a key, with the members that laid it out, if the object is of this kind.
    pub(super) fn laid_out<'a>(
        self,
        cells: &Value,
        members: &'a Members,
    ) -> Option<(Vec<Member<'a>>, Found)> {
        let member = |key| Some((key, members.get(key).filter(|value| is_layout(key, value))?));
        let mut layout = Vec::from_iter(LAYOUT_KEYS.into_iter().filter_map(member));
        let ours = keys::ours(members);
        // In a data set, either of these may be the side of a block.
        let is_stated = layout.iter().any(|&(key, value)| match key {
            "size" => value[0] != value[1] && has_size(cells, value),
            "region_size" => !ours.is_empty(),
            "digits" => !self.has_ordinary_digits(cells, value),
            _ => true,
        });
        let has_regions = ours.iter().any(|(key, _)| ["block", "regions"].contains(key));
        if !is_stated {
            let shape =
                self.rectangle(cells).filter(|it| has_regions || !it.tilings().is_empty())?;
            layout.clear();
            if !has_regions {
                return Some((layout, Err(ParseError::on(self.line, unstated_rectangle(shape)))));
            }
        }
        let found = read(cells, &layout, &ours).map(|puzzle| {
            let mut record = Record::new(puzzle, self.line, Syntax::Json);
            record.warnings.extend(zeros_for_blanks(&record.puzzle));
            record
        });
        Some((layout, found.map_err(|cause| ParseError::on(self.line, cause))))
    }

    /// Whether the digits are just those that the cells have without a word on them.
    fn has_ordinary_digits(self, cells: &Value, digits: &Value) -> bool {
        let agrees = |found: &Found| {
            found.as_ref().is_ok_and(|record| digits[1] == record.puzzle.shape().digit_count())
        };
        digits[0] == 1 && self.value(cells, true).first().is_some_and(agrees)
    }

    /// The shape of rows that are of one length, and neither a square nor a puzzle each.
    fn rectangle(self, cells: &Value) -> Option<Shape> {
        let height = cells.as_array()?.len();
        // Data sets have millions of squares.
        if cells[0].as_array().is_some_and(|row| row.len() == height) {
            return None;
        }
        let rows = self.rows(cells).filter(|rows| rows.len() == height && height > 1)?;
        let width = rows[0].width();
        let is_even = rows.iter().all(|row| row.width() == width);
        let is_one = width != height && is_even && !assemble::are_whole_puzzles(&rows, width);
        let is_one = is_one && overlapping::read(&rows, Syntax::Json).is_none();
        Shape::rectangle(height, width).ok().filter(|_| is_one)
    }
}

/// The board under `solution`, for a puzzle whose layout is not the ordinary one.
pub(super) fn solution(members: &Members, puzzle: &Puzzle) -> Result<Grid, String> {
    let shape = puzzle.shape();
    let size = Some((shape.rows(), shape.columns()));
    let rows = rows("solution", &members["solution"], size, Some(shape.digits().highest()))?;
    let grid = values::grid("solution", rows, puzzle.rules()).map_err(|it| it.to_string())?;
    match members.get("solution_layers").filter(|layers| !layers.is_null()) {
        None => Ok(grid),
        Some(layers) => values::with_layers(grid, layers)
            .map_err(|error| format!("in \"solution_layers\", {error}")),
    }
}

/// The same in a text, if that is an object with a `solution`.
pub fn solution_in(text: &str, puzzle: &Puzzle) -> Option<Result<Grid, String>> {
    let members: Members = serde_json::from_str(text).ok()?;
    members.contains_key("solution").then(|| solution(&members, puzzle))
}

/// Whether a column could hold a member that states a layout, as it does in a table that was made
/// from our JSON. A rectangle needs no such care, since it is never read as a square.
pub fn may_be_layout_column(title: &str) -> bool {
    title != "size" && LAYOUT_KEYS.contains(&title)
}

/// Whether it does, beside a puzzle that was read with so many digits.
pub fn is_layout_column(title: &str, text: &str, digit_count: usize) -> bool {
    let states_layout = |value: Value| {
        is_layout(title, &value) && !value.is_number() && value != json!([1, digit_count])
    };
    may_be_layout_column(title) && serde_json::from_str(text).is_ok_and(states_layout)
}

fn has_size(cells: &Value, size: &Value) -> bool {
    let Ok((height, width)) = parse("size", size) else { return false };
    let rows = rows("", cells, Some((height, width)), None);
    rows.is_ok_and(|rows| rows.len() == height && rows.iter().all(|row| row.len() == width))
}

fn unstated_rectangle(shape: Shape) -> String {
    let rows = shape.rows();
    let columns = shape.columns();
    format!(
        "the grid has {rows} rows of {columns}, expected a square; for a rectangle, add \"size\": [{rows}, {columns}]"
    )
}

fn zeros_for_blanks(puzzle: &Puzzle) -> Option<String> {
    let givens = puzzle.givens();
    let zeros = puzzle.layout().cells().filter(|&cell| givens.value(cell) == Some(0)).count();
    let are_too_many = zeros > puzzle.shape().side() * puzzle.layout().corners().len();
    (are_too_many && givens.is_full() && puzzle.layout().has_lines())
        .then(|| "0 is a digit here, and no blank; write a blank as null, or in a line as .".into())
}

fn read(cells: &Value, layout: &[Member], ours: &[Member]) -> Result<Puzzle, String> {
    let mut stored = Stored::default();
    stored.layout = stored_layout(layout)?;
    let size = stored.layout.stated_size().map_err(|error| error.to_string())?;
    stored.puzzle = rows("puzzle", cells, size, stored.layout.digits.map(|(_, highest)| highest))?;
    keys::with_members(stored, ours)
}

fn stored_layout(members: &[Member]) -> Result<StoredLayout, String> {
    let mut layout = StoredLayout::default();
    for &(key, value) in members {
        match key {
            "size" => layout.size = parse(key, value)?,
            "digits" => layout.digits = parse(key, value)?,
            "region_size" => layout.region_size = parse(key, value)?,
            "lines" => layout.lines = parse(key, value)?,
            "holes" => layout.holes = parse_each(key, value)?,
            "grids" => layout.grids = parse(key, value)?,
            _ => layout.layers = parse_each(key, value)?,
        }
    }
    Ok(layout)
}

/// The rows of a matrix, of lines of text, or of one line, which is square unless its size is known.
fn rows(
    name: &str,
    cells: &Value,
    size: Option<(usize, usize)>,
    highest: Option<u32>,
) -> Result<ValueRows, String> {
    let width = size.map(|(_, columns)| columns);
    let of_text = |text: &str| face_values::of_row(text, width, highest);
    let of_list = |items: &[Value]| -> Result<Vec<_>, String> {
        let of_cell = |cell: &Value| match cell {
            Value::String(word) => face_values::of_word(word.trim(), highest),
            other => face_values::of_word(&other.to_string(), highest),
        };
        items.iter().map(of_cell).collect()
    };
    let is_row = |item: &Value| item.is_array() || item.as_str().is_some_and(|it| it.len() > 3);
    let of_row = |item: &Value| match item {
        Value::Array(items) => of_list(items),
        Value::String(text) => of_text(text),
        _ => Err("expected a list or a string".into()),
    };
    let rows = match cells {
        Value::String(text) => {
            text.lines().filter(|line| face_values::has_cells(line)).map(of_text).collect()
        }
        Value::Array(items) if items.iter().any(is_row) => items.iter().map(of_row).collect(),
        Value::Array(items) => vec![of_list(items)],
        _ => return Err(format!("\"{name}\" must be rows, or a line")),
    };
    let in_row = |(number, row): (usize, Result<_, _>)| {
        row.map_err(|cause| format!("in row {number} of \"{name}\", {cause}"))
    };
    let rows: ValueRows = (1..).zip(rows).map(in_row).collect::<Result<_, _>>()?;
    let [line] = &rows[..] else { return Ok(rows) };
    let (height, width) = size.unwrap_or((line.len().isqrt(), line.len().isqrt()));
    if line.is_empty() || height.checked_mul(width) != Some(line.len()) {
        let expected = size.map_or("a square number, or else a \"size\"".into(), |_| {
            format!("{height} rows of {width}")
        });
        return Err(format!("\"{name}\" has {}, expected {expected}", count(line.len(), "cell")));
    }
    Ok(line.chunks(width).map(<[_]>::to_vec).collect())
}
