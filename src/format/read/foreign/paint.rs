//! The colours, lengths and labels of other programs' drawings, as ours.

use super::value::text_of;
use crate::grid::{Cell, Shape};
use crate::puzzle::{Drawing, GridPoint, Patch};
use serde_json::Value;
use std::collections::BTreeMap;

pub(super) const BLACK: &str = "#000000";
pub(super) const WHITE: &str = "#ffffff";
/// What stands for a colour that we do not know.
const GREY: &str = "#808080";
const NAMED: [(&str, &str); 8] = [
    ("black", BLACK),
    ("white", WHITE),
    ("red", "#ff0000"),
    ("green", "#008000"),
    ("blue", "#0000ff"),
    ("yellow", "#ffff00"),
    ("orange", "#ffa500"),
    ("purple", "#800080"),
];

/// A colour of CSS, or SudokuPad's short form of one. It is `None` if nothing would show.
pub(super) fn colour(value: &Value) -> Option<String> {
    let text = text_of(value).to_ascii_lowercase();
    if ["", "none", "transparent"].contains(&&text[..]) {
        return None;
    }
    let named =
        || NAMED.iter().find(|(name, _)| *name == text).map(|(_, colour)| colour.to_string());
    let colour = from_hex(&text).or_else(|| from_rgb(&text)).or_else(named).unwrap_or(GREY.into());
    match colour.split_at(BLACK.len()) {
        (_, "00") => None,
        (opaque, "ff") => Some(opaque.into()),
        _ => Some(colour),
    }
}

fn from_hex(text: &str) -> Option<String> {
    let digits = text.trim_start_matches('#');
    if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    match digits.len() {
        1 => Some(format!("#{}", digits.repeat(6))),
        3 | 4 => {
            Some(format!("#{}", String::from_iter(digits.chars().flat_map(|digit| [digit; 2]))))
        }
        6 | 8 => Some(format!("#{digits}")),
        _ => None,
    }
}

fn from_rgb(text: &str) -> Option<String> {
    let (_, list) = text.strip_prefix("rgb")?.strip_suffix(')')?.split_once('(')?;
    let channels: Vec<f64> =
        list.split(',').map(|part| part.trim().parse().ok()).collect::<Option<_>>()?;
    let &[red, green, blue, ref rest @ ..] = &channels[..] else { return None };
    let alpha = rest.first().map_or(255.0, |opacity| opacity * 255.0);
    let bytes = [red, green, blue, alpha].map(|channel| channel.round() as u8);
    Some(format!("#{:08x}", u32::from_be_bytes(bytes)))
}

/// The colour of something that is black unless it says otherwise.
pub(super) fn ink(value: &Value) -> Option<String> {
    if value.is_null() { Some(BLACK.into()) } else { colour(value) }
}

/// A number, which may be written as a string.
pub(super) fn real(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).map(rounded)
}

/// To a ten-thousandth of a cell, which JSON holds briefly and exactly.
pub(super) fn rounded(length: f64) -> f64 {
    (length * 1e4).round() / 1e4
}

pub(super) fn angle(value: &Value) -> f64 {
    rounded(real(value).unwrap_or(0.0) % 360.0)
}

pub(super) fn label(value: &Value) -> String {
    text_of(value).replace(|c: char| c.is_control() && c != '\n', "")
}

/// It is `None` if nothing would show.
pub(super) fn text(
    centre: GridPoint,
    value: &Value,
    colour: Option<String>,
    size: f64,
    angle: f64,
) -> Option<Drawing> {
    let text = Some(label(value)).filter(|text| !text.is_empty())?;
    Some(Drawing::Text { centre, text, colour: colour?, size: rounded(size), angle })
}

/// It is `None` if nothing would show. One point shows as a dot.
pub(super) fn line(
    mut points: Vec<GridPoint>,
    colour: Option<String>,
    width: f64,
) -> Option<Drawing> {
    points.resize(points.len().max(2), *points.first()?);
    Some(Drawing::Line { points, colour: colour?, width: rounded(width), arrowhead: false })
}

/// One drawing for all the cells of each colour.
pub(super) fn shadings(coloured: impl IntoIterator<Item = (Cell, String)>) -> Vec<Drawing> {
    let mut areas: BTreeMap<String, Vec<Cell>> = BTreeMap::new();
    for (cell, colour) in coloured.into_iter().filter(|(_, colour)| colour != WHITE) {
        areas.entry(colour).or_default().push(cell);
    }
    areas.into_iter().map(|(colour, cells)| Drawing::Shading { cells, colour }).collect()
}

/// The cell that a point is in, if it is in the grid.
pub(super) fn cell_at([row, column]: GridPoint, shape: Shape) -> Option<Cell> {
    let cell = Cell::new(row as usize, column as usize);
    (row >= 0.0 && column >= 0.0 && shape.contains(cell)).then_some(cell)
}

/// A circle or a rectangle. It is `None` if nothing would show.
pub(super) fn figure(patch: Patch, is_round: bool) -> Option<Drawing> {
    let shows = patch.fill.is_some() || patch.outline.is_some();
    shows.then_some(if is_round { Drawing::Circle(patch) } else { Drawing::Rectangle(patch) })
}

pub(super) fn cage(cells: Vec<Cell>, value: &Value, colour: Option<String>) -> Drawing {
    Drawing::Cage { cells, label: label(value), colour: colour.unwrap_or(BLACK.into()) }
}
