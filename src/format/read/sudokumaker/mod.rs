//! SudokuMaker: its JSON, and the links that pack it.

mod clues;
mod edges;

use super::fpuzzles::{number, warning_of_drawings};
use super::packed::unpack;
use super::{Found, negative};
use crate::format::{ParseError, Record, Syntax};
use crate::prose::{excerpt, list};
use crate::puzzle::{Digit, DigitSet, Grid, Shape};
use crate::rules::{About, Puzzle, Rules};
use clues::Element;
use serde_json::Value;
use std::collections::BTreeSet;

/// The types of element that are not clues.
const GIVENS: u32 = 0;
const REGIONS: u32 = 1;
const NON_CONSECUTIVE: u32 = 15;
const SCRIPT: u32 = 1000;
const DRAWINGS: [(u32, &str); 3] = [(2000, "lines"), (2001, "cages"), (2002, "symbols")];
const ROWS_AND_COLUMNS: u32 = 2003;
const FOG: [u32; 2] = [4000, 4001];
/// SudokuMaker goes no higher, and keeps a set of digits in 32 bits.
const MAX_SIDE: usize = 30;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub(super) fn is_one(value: &Value) -> bool {
    value.get("formatVersion").is_some() && value["puzzle"]["constraints"].is_array()
}

pub(super) fn read_packed(packed: &str, line: u64) -> Found {
    let json = unpack(packed).map_err(|cause| ParseError::on(line, cause))?;
    match serde_json::from_str(&json) {
        Ok(value) if is_one(&value) => read(&value, line),
        _ => Err(ParseError::on(line, "the link does not hold a SudokuMaker puzzle")),
    }
}

pub(super) fn read(value: &Value, line: u64) -> Found {
    let mut warnings = Vec::new();
    let puzzle = read_puzzle(&value["puzzle"], &mut warnings)
        .map_err(|cause| ParseError::on(line, cause))?;
    let text = |key| value["puzzle"][key].as_str().unwrap_or_default();
    let puzzle = puzzle.with_about(About::new(text("name"), text("author"), text("comment")));
    Ok(Record { warnings, ..Record::new(puzzle, line, Syntax::SudokuMaker) })
}

fn read_puzzle(puzzle: &Value, warnings: &mut Vec<String>) -> Fallible<Puzzle> {
    let mut elements: Vec<&Value> =
        puzzle["constraints"].as_array().into_iter().flatten().collect();
    for off in elements
        .extract_if(.., |element| element["disabled"] == true || element["enabled"] == false)
    {
        warnings.push(format!("{} is switched off, and is not applied", name_of(off)));
    }
    let of_type =
        |kind: u32| elements.iter().copied().filter(move |element| element["type"] == kind);
    let shape = shape_of(puzzle, of_type(ROWS_AND_COLUMNS).next())?;

    let (mut regions, mut variants, mut drawn) = (None, Vec::new(), BTreeSet::new());
    for &value in &elements {
        let in_element = |cause: String| format!("in {}, {cause}", name_of(value));
        match number(&value["type"]).ok_or("an element has no type")? {
            GIVENS | NON_CONSECUTIVE | ROWS_AND_COLUMNS => {}
            REGIONS if regions.is_some() => {
                return Err("unsupported rule: a second set of regions".into());
            }
            REGIONS => {
                regions = Some(value["regions"].as_array().ok_or("the regions are not a list")?)
            }
            SCRIPT => {
                return Err(format!(
                    "unsupported rule: {} is a script, which is never run",
                    name_of(value)
                )
                .into());
            }
            kind if FOG.contains(&kind) => {}
            kind => match DRAWINGS.iter().find(|(drawing, _)| *drawing == kind) {
                Some(&(_, drawing)) => drawn.extend([drawing]),
                None => {
                    let regions =
                        of_type(REGIONS).next().map_or(&Value::Null, |element| &element["regions"]);
                    variants.extend(
                        clues::read(kind, Element { value, shape, regions }).map_err(in_element)?,
                    );
                }
            },
        }
    }
    variants.extend(edges::negative_rules(&elements, &variants, shape)?);
    if of_type(NON_CONSECUTIVE).next().is_some() {
        variants.extend(negative::never_consecutive(&variants, shape));
    }
    warnings.extend((!drawn.is_empty()).then(|| warning_of_drawings(&list(drawn))));

    let region = |index: usize| Some(number(regions?.get(index)?)? as usize);
    let rules =
        Rules::with_regions(shape.side(), &Vec::from_iter((0..shape.cell_count()).map(region)))?;
    let cells = if of_type(GIVENS).next().is_some() { &puzzle["cells"] } else { &Value::Null };
    with_givens(cells, rules.and(variants)?)
}

fn name_of(element: &Value) -> String {
    match element["name"].as_str().or(element["definition"]["name"].as_str()) {
        Some(name) => format!("the element {}", excerpt(name)),
        None => format!("an element of type {}", number(&element["type"]).unwrap_or_default()),
    }
}

fn shape_of(puzzle: &Value, rows_and_columns: Option<&Value>) -> Fallible<Shape> {
    let member = |key| number(&puzzle[key]).map(|number| number as usize);
    let side = member("width").or(member("size")).unwrap_or(9);
    let has_sudoku_lines =
        rows_and_columns.map_or(puzzle["type"] != "custom", |rules| rules["areas"].is_null());
    if member("height").is_some_and(|height| height != side) || side > MAX_SIDE {
        Err(format!("unsupported shape: the grid is not a square of up to {MAX_SIDE}x{MAX_SIDE}")
            .into())
    } else if member("minDigit").unwrap_or(1) != 1 || member("maxDigit").unwrap_or(side) != side {
        Err(format!("unsupported shape: the digits are not 1 to {side}").into())
    } else if !has_sudoku_lines {
        Err("unsupported shape: some rows and columns may have repeats".into())
    } else {
        Ok(Shape::without_blocks(side)?)
    }
}

/// A cell that is not marked as given holds the setter's solution, or notes.
fn with_givens(cells: &Value, rules: Rules) -> Fallible<Puzzle> {
    let shape = rules.shape();
    let (mut givens, mut marks) =
        (Grid::empty(shape), vec![DigitSet::up_to(shape.side()); shape.cell_count()]);
    for (index, cell) in
        shape.cells().enumerate().filter(|&(index, _)| cells[index]["given"] == true)
    {
        match (number(&cells[index]["value"]), number(&cells[index]["candidates"])) {
            (Some(digit), _) if (1..=shape.side()).contains(&(digit as usize)) => {
                givens.set(cell, Some(digit as Digit))
            }
            (Some(digit), _) => {
                return Err(format!(
                    "{cell} has the digit {digit}, expected 1 to {}",
                    shape.side()
                )
                .into());
            }
            (None, Some(mask @ 1..)) => marks[index] = clues::digits_in(mask).into_iter().collect(),
            (None, _) => {}
        }
    }
    Ok(Puzzle::new(givens).with_rules(rules)?.with_pencilmarks(marks)?)
}
