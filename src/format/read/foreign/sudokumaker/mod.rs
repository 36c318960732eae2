//! SudokuMaker: its JSON, and the links that pack it.

mod clues;
mod drawings;
mod edges;
mod layout;
mod lines;

use super::extras::Extras;
use super::packed::{json_or_null, unpack};
use super::value::{items, number};
use super::{Fallible, record};
use crate::format::read::Found;
use crate::grid::Grid;
use crate::prose::excerpt;
use crate::puzzle::{About, Puzzle, Syntax};
use crate::rules::Rules;
use clues::Element;
use serde_json::Value;

/// The types of element that are not clues.
const GIVENS: u32 = 0;
const REGIONS: u32 = 1;
const NON_CONSECUTIVE: u32 = 15;
const SCRIPT: u32 = 1000;
const ROWS_AND_COLUMNS: u32 = 2003;

pub fn is_one(value: &Value) -> bool {
    value.get("formatVersion").is_some() && puzzle_in(value)["constraints"].is_array()
}

/// Old files have it under another key.
fn puzzle_in(file: &Value) -> &Value {
    file.get("puzzle").unwrap_or(&file["sudoku"])
}

pub fn read_packed(packed: &str, line: u64) -> Found {
    record(line, Syntax::SudokuMaker, &|extras| match json_or_null(&unpack(packed)?)? {
        value if is_one(&value) => read_with_extras(&value, extras),
        _ => Err("the link does not hold a SudokuMaker puzzle".into()),
    })
}

pub fn read(value: &Value, line: u64) -> Found {
    record(line, Syntax::SudokuMaker, &|extras| read_with_extras(value, extras))
}

fn read_with_extras(value: &Value, extras: &mut Extras) -> Fallible<Puzzle> {
    let puzzle = read_puzzle(value, extras)?;
    let text = |key| puzzle_in(value)[key].as_str().unwrap_or_default();
    extras.about = About::new(text("name"), text("author"), text("comment"));
    let cells = items(&puzzle_in(value)["cells"]);
    // Any fewer digits are the setter's trial, and givens are no evidence for themselves.
    if cells.iter().all(|cell| !cell["value"].is_null()) && !puzzle.givens().is_full() {
        extras.solution = cells.iter().map(|cell| number(&cell["value"])).collect();
    }
    Ok(puzzle)
}

fn read_puzzle(file: &Value, extras: &mut Extras) -> Fallible<Puzzle> {
    let puzzle = puzzle_in(file);
    let mut elements = Vec::from_iter(items(&puzzle["constraints"]));
    let is_off = |element: &mut &Value| element["disabled"] == true || element["enabled"] == false;
    for off in elements.extract_if(.., is_off) {
        extras.warnings.push(format!("{} is switched off, and is not applied", name_of(off)));
    }
    let of_type =
        |kind: u32| elements.iter().copied().filter(move |element| element["type"] == kind);
    if of_type(REGIONS).count() > 1 {
        return Err("unsupported rule: a second set of regions".into());
    }
    let regions = match of_type(REGIONS).next() {
        Some(element) => &element["regions"].as_array().ok_or("the regions are not a list")?[..],
        None => &[],
    };
    let houses = layout::houses(layout::read(puzzle, of_type(ROWS_AND_COLUMNS).next())?, regions)?;
    let shape = houses.shape();

    let plain = Element {
        value: &Value::Null,
        shape,
        regions,
        are_regions_houses: houses.variants().is_empty(),
        zero_is_empty: file["formatVersion"] == "1.0.0",
    };
    let all = Vec::from_iter(elements.iter().map(|&value| Element { value, ..plain }));

    let mut variants = Vec::new();
    for &element @ Element { value, .. } in &all {
        let in_element = |cause: String| format!("in {}, {cause}", name_of(value));
        match number(&value["type"]).ok_or("an element has no type")? {
            GIVENS | REGIONS | NON_CONSECUTIVE | ROWS_AND_COLUMNS => {}
            SCRIPT => {
                let name = name_of(value);
                return Err(
                    format!("unsupported rule: {name} is a script, which is never run").into()
                );
            }
            kind if drawings::TYPES.contains(&kind) => {}
            kind => variants.extend(clues::read(kind, element).map_err(in_element)?),
        }
    }
    variants.extend(edges::negative_rules(&all, &variants, shape)?);
    if of_type(NON_CONSECUTIVE).next().is_some() {
        variants.extend(edges::non_consecutive(&all, shape)?);
    }
    variants.extend(edges::between_extremes(&all, shape)?);
    drawings::read(&puzzle["cells"], &all, shape, extras);

    let cells = if of_type(GIVENS).next().is_some() { &puzzle["cells"] } else { &Value::Null };
    with_givens(cells, houses.and(variants)?)
}

fn name_of(element: &Value) -> String {
    match element["name"].as_str().or(element["definition"]["name"].as_str()) {
        Some(name) => format!("the element {}", excerpt(name)),
        None => format!("an element of type {}", number(&element["type"]).unwrap_or_default()),
    }
}

/// A cell that is not marked as given holds the setter's solution, or notes.
fn with_givens(cells: &Value, rules: Rules) -> Fallible<Puzzle> {
    let shape = rules.shape();
    let range = shape.digits();
    let mut givens = Grid::empty(shape);
    let mut marks = vec![range.all(); shape.cell_count()];
    for (cell, entry) in shape.cells().zip(items(cells)).filter(|(_, entry)| entry["given"] == true)
    {
        if let Some(value) = number(&entry["value"]) {
            let misfit = || format!("{cell} has the digit {value}, expected {range}");
            givens.set(cell, Some(range.digit(value).ok_or_else(misfit)?));
        } else if let Some(mask @ 1..) = number(&entry["candidates"]) {
            marks[shape.index(cell)] = range.matching(|value| mask >> value & 1 == 1);
        }
    }
    Ok(Puzzle::new(givens).with_rules(rules)?.with_pencilmarks(marks)?)
}
