//! SudokuMaker's cosmetic elements, coloured cells and fog. Lengths are in cells, as ours are.

use super::clues::Element;
use crate::format::read::foreign::extras::Extras;
use crate::format::read::foreign::value::{items, number, text_of};
use crate::format::read::foreign::{fog, paint};
use crate::grid::{Cell, Shape};
use crate::puzzle::{Drawing, Fog, GridPoint, Patch, Trigger};
use serde_json::Value;
use std::collections::BTreeMap;

const LINES: u32 = 2000;
const CAGES: u32 = 2001;
const SYMBOLS: u32 = 2002;
const FOG_LIGHTS: u32 = 4000;
const FOG_TRIGGERS: u32 = 4001;
pub(super) const TYPES: [u32; 5] = [LINES, CAGES, SYMBOLS, FOG_LIGHTS, FOG_TRIGGERS];
/// A file has only the numbers of a cell's colours, so these are our own choice.
const PALETTE: [&str; 10] = [
    "#f0f0d0", "#d8d8d8", "#a0a0a0", "#f0b8e8", "#b8e8a8", "#f8c898", "#f8a8a8", "#f8e880",
    "#a8d0f8", "#c8b8f0",
];

pub(super) fn read(cells: &Value, elements: &[Element], shape: Shape, extras: &mut Extras) {
    let coloured = shape.cells().zip(items(cells)).flat_map(|(cell, entry)| {
        let mask = number(&entry["colors"]).unwrap_or(0);
        let bits = (0..u32::BITS as usize).filter(move |bit| mask >> bit & 1 == 1);
        bits.map(move |bit| (cell, PALETTE[bit % PALETTE.len()].to_owned()))
    });
    extras.artwork.drawings.extend(paint::shadings(coloured));
    for &element @ Element { value, .. } in elements {
        let each = |key| items(&value[key]).iter();
        let found: Vec<_> = match number(&value["type"]) {
            Some(LINES) => each("lines").map(|points| line(points, &value["style"])).collect(),
            Some(CAGES) => each("cages").map(|entry| cage(entry, element)).collect(),
            Some(SYMBOLS) => each("symbols").map(|entry| symbol(entry, value)).collect(),
            _ => continue,
        };
        extras.add_drawings(found);
    }
    extras.artwork.fog = read_fog(elements, shape);
}

fn point(x: &Value, y: &Value) -> Option<GridPoint> {
    Some([paint::real(y)?, paint::real(x)?])
}

fn line(points: &Value, style: &Value) -> Option<Vec<Drawing>> {
    let points = items(points).iter().map(|at| point(&at["x"], &at["y"])).collect::<Option<_>>()?;
    let width = paint::real(&style["thickness"]).unwrap_or(0.15);
    Some(Vec::from_iter(paint::line(points, paint::ink(&style["color"]), width)))
}

fn cage(entry: &Value, element: Element) -> Option<Vec<Drawing>> {
    let colour = paint::colour(&element.value["style"]["cage"]["color"]);
    Some(vec![paint::cage(element.cells(&entry["cells"]).ok()?, &entry["value"], colour)])
}

/// A symbol is an object, or else `[x, y, index]` with the index of its looks in the element.
fn symbol(entry: &Value, element: &Value) -> Option<Vec<Drawing>> {
    let (centre, looks) = if entry.is_array() {
        (point(&entry[0], &entry[1])?, &element["params"][number(&entry[2]).unwrap_or(0) as usize])
    } else {
        (point(&entry["position"]["x"], &entry["position"]["y"])?, &entry["params"])
    };
    let length = |key| paint::real(&looks[key]);
    let angle = paint::angle(&looks["angle"]);
    let patch = |width, height, is_round| {
        let fill = paint::colour(&looks["fill"]);
        let outline = paint::colour(&looks["stroke"]).filter(|_| looks["strokeWidth"] != 0);
        paint::figure(Patch { centre, width, height, angle, fill, outline }, is_round)
    };
    let drawing = match looks["type"].as_str()? {
        "rectangle" => patch(length("width")?, length("height")?, false),
        "ellipse" => patch(2.0 * length("rx")?, 2.0 * length("ry")?, true),
        "text" => {
            paint::text(centre, &looks["text"], paint::ink(&looks["fill"]), length("size")?, angle)
        }
        "arrow" => {
            let half = length("length")? / 2.0;
            let (down, across) = angle.to_radians().sin_cos();
            let end = |reach: f64| [centre[0] + reach * down, centre[1] + reach * across];
            let points = [-half, half].map(|reach| end(reach).map(paint::rounded)).to_vec();
            let width = length("strokeWidth").unwrap_or(0.05);
            let arrow = |colour| Drawing::Line { points, colour, width, arrowhead: true };
            paint::ink(&looks["stroke"]).map(arrow)
        }
        _ => return None,
    };
    Some(Vec::from_iter(drawing))
}

/// A trigger lifts the fog from the effects that have its label.
fn read_fog(elements: &[Element], shape: Shape) -> Option<Fog> {
    let is_fog = |element: &&Element| {
        matches!(number(&element.value["type"]), Some(FOG_LIGHTS | FOG_TRIGGERS))
    };
    elements.iter().find(is_fog)?;
    let mut clear = Vec::new();
    let mut triggers = Vec::new();
    for element in elements.iter().filter(is_fog) {
        let cells = |entry: &Value| {
            let listed = element.cells(&entry["cells"]).unwrap_or_default();
            listed.into_iter().filter(|&cell| shape.contains(cell))
        };
        clear.extend(cells(element.value));
        let mut effects: BTreeMap<String, Vec<Cell>> = BTreeMap::new();
        for effect in items(&element.value["effects"]) {
            effects.entry(text_of(&effect["label"])).or_default().extend(cells(effect));
        }
        for lifted in effects.values_mut() {
            lifted.sort_unstable();
            lifted.dedup();
        }
        let room = fog::MAX_TRIGGERS - triggers.len();
        for trigger in items(&element.value["triggers"]).iter().take(room) {
            let clears = effects.get(&text_of(&trigger["label"])).cloned().unwrap_or_default();
            triggers.push(Trigger { cells: cells(trigger).collect(), clears });
        }
    }
    Some(fog::new(clear, triggers))
}
