//! The keys of f-puzzles that only show something: drawings, coloured cells and fog.

use super::{entries, is_rule_key};
use crate::format::read::foreign::extras::Extras;
use crate::format::read::foreign::value::{items, solution_values, text_of};
use crate::format::read::foreign::{fog, paint};
use crate::grid::{Cell, Shape};
use crate::puzzle::{Drawing, Fog, GridPoint, Patch};
use crate::rules::{Rule, Rules};
use serde_json::Value;
use std::collections::HashSet;

/// From the bottom up.
pub(super) const KEYS: [&str; 5] = ["line", "cage", "rectangle", "circle", "text"];
/// What marks a drawing that only shows a typed rule.
const TAGS: [&str; 2] = ["fromConstraint", "isNewConstraint"];
/// The colours of cells that older links give by number.
const NUMBERED_COLOURS: [&str; 11] = [
    "#a8a8a8", "#000000", "#ffa0a0", "#ffdf61", "#feffaf", "#b0ffb0", "#61d060", "#d0d0ff",
    "#8180f0", "#ff08ff", "#ffd0d0",
];
/// A line's `width` and a text's `size` are in half cells.
const UNIT: f64 = 0.5;
/// The height of the text in a circle or a rectangle, in cells.
const LABEL_SIZE: f64 = 0.375;

pub(super) fn read(puzzle: &Value, rules: &Rules, extras: &mut Extras) {
    let shape = rules.shape();
    let ruled: HashSet<Cell> = rules.variants().iter().flat_map(Rule::cells).collect();
    let colours = shape.cells().zip(entries(puzzle));
    let colours = colours.filter_map(|(cell, entry)| Some((cell, cell_colour(entry)?)));
    extras.artwork.drawings.splice(..0, paint::shadings(colours));
    extras.artwork.fog = read_fog(puzzle, shape);
    for key in KEYS {
        for entry in items(&puzzle[key]) {
            let is_tagged = TAGS.iter().any(|tag| !entry[tag].is_null());
            let is_accounted_for = is_tagged && has_its_rule(puzzle, key, entry, shape, &ruled);
            if is_accounted_for || key == "cage" && (is_lamp(entry) || take_setting(entry, extras))
            {
                continue;
            }
            extras.add_drawings([drawings(key, entry, shape)]);
        }
    }
}

fn cell_colour(entry: &Value) -> Option<String> {
    let value =
        [&entry["c"], &entry["cArray"][0]].into_iter().find(|value| !text_of(value).is_empty())?;
    let numbered =
        text_of(value).parse().ok().and_then(|number: usize| NUMBERED_COLOURS.get(number));
    numbered.map(|colour| colour.to_string()).or_else(|| paint::colour(value))
}

/// A tag outlives its rule when a puzzle is saved by a program that does not know that rule.
fn has_its_rule(
    puzzle: &Value,
    key: &str,
    entry: &Value,
    shape: Shape,
    ruled: &HashSet<Cell>,
) -> bool {
    let tag = text_of(&entry[TAGS[0]]).to_lowercase().replace(' ', "");
    let rule_key = if tag.ends_with("whispers") { "whispers" } else { &tag };
    if key == "line" && is_rule_key(rule_key) && puzzle[rule_key].is_null() {
        return false;
    }
    let names = items(&entry["lines"]).iter().chain([&entry["cells"]]).flat_map(items);
    let mut cells = names.filter_map(|name| paint::cell_at(centre_of(name)?, shape)).peekable();
    cells.peek().is_none() || cells.any(|cell| ruled.contains(&cell))
}

/// The centre of a place such as `R0C2` or `R1.5C2.5`.
fn centre_of(name: &Value) -> Option<GridPoint> {
    let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    let centre = |number: &str| Some(paint::rounded(number.parse::<f64>().ok()? - 0.5));
    Some([centre(row)?, centre(column)?])
}

fn centres_of(names: &Value) -> Option<Vec<GridPoint>> {
    names.as_array()?.iter().map(centre_of).collect()
}

fn cells_in(names: &Value, shape: Shape) -> impl Iterator<Item = Cell> {
    items(names).iter().filter_map(move |name| paint::cell_at(centre_of(name)?, shape))
}

/// What an entry shows. It is `None` if its place is not known.
fn drawings(key: &str, entry: &Value, shape: Shape) -> Option<Vec<Drawing>> {
    let length = |key, default| paint::real(&entry[key]).unwrap_or(default);
    let outline = paint::ink(&entry["outlineC"]);
    if key == "line" {
        let lines: Vec<_> =
            entry["lines"].as_array()?.iter().map(centres_of).collect::<Option<_>>()?;
        let line = |points| paint::line(points, outline.clone(), length("width", 0.5) * UNIT);
        return Some(lines.into_iter().filter_map(line).collect());
    }
    let points = centre_of(&entry["cell"]).map(|point| vec![point]);
    let points = points.or_else(|| centres_of(&entry["cells"])).filter(|all| !all.is_empty())?;
    if key == "cage" {
        let cells =
            points.iter().map(|&point| paint::cell_at(point, shape)).collect::<Option<_>>()?;
        return Some(vec![paint::cage(cells, &entry["value"], outline)]);
    }
    let mean =
        |axis: usize| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64;
    let centre = [0, 1].map(mean).map(paint::rounded);
    let angle = paint::angle(&entry["angle"]);
    let text =
        |size| paint::text(centre, &entry["value"], paint::ink(&entry["fontC"]), size, angle);
    if key == "text" {
        return Some(Vec::from_iter(text(length("size", 1.0) * UNIT)));
    }
    let patch = Patch {
        centre,
        width: length("width", 0.5),
        height: length("height", 0.5),
        angle,
        fill: paint::colour(&entry["baseC"]),
        outline,
    };
    Some(paint::figure(patch, key == "circle").into_iter().chain(text(LABEL_SIZE)).collect())
}

/// SudokuPad takes a cage whose value is like `solution: 1234...` for a setting, and hides it.
fn take_setting(cage: &Value, extras: &mut Extras) -> bool {
    let text = paint::label(&cage["value"]);
    let Some((name, value)) = text.split_once(": ") else { return false };
    let about = &mut extras.about;
    match name {
        "solution" => extras.solution = solution_values(&value.into()),
        "title" => about.title = value.into(),
        "author" => about.author = value.into(),
        "rules" if about.rules_text.is_empty() => about.rules_text = value.into(),
        "rules" => about.rules_text += &format!("\n{value}"),
        "msgcorrect" | "msgincorrect" | "msgvalid" | "msginvalid" | "msgunknown" | "source" => {}
        _ => return false,
    }
    true
}

/// Before fog had keys of its own, a cage with one of these values was a light.
fn is_lamp(cage: &Value) -> bool {
    cage["value"] == "FOW" || cage["value"] == "FOGLIGHT"
}

fn read_fog(puzzle: &Value, shape: Shape) -> Option<Fog> {
    let lit = |key: &str, label: &str| {
        let cages = items(&puzzle["cage"]).iter().filter(|cage| cage["value"] == label);
        let lists = cages.map(|cage| &cage["cells"]).chain([&puzzle[key]]);
        Vec::from_iter(lists.flat_map(|names| cells_in(names, shape)))
    };
    let around = |cell| (0..9).filter_map(move |at| shape.step(cell, (at / 3 - 1, at % 3 - 1)));
    let mut clear = lit("foglight", "FOGLIGHT");
    clear.extend(lit("fogofwar", "FOW").into_iter().flat_map(around));
    let is_switched_on = items(&puzzle["negative"]).iter().any(|name| name == "foglight");
    let triggers =
        fog::triggers(&puzzle["triggereffect"], |cell| shape.contains(cell).then_some(cell));
    (is_switched_on || !clear.is_empty() || !triggers.is_empty()).then(|| fog::new(clear, triggers))
}
