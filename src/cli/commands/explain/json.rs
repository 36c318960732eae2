//! `explain --to json`: an object for each step.

use serde::Serialize;
use sudoku_sat::{Cell, Claim, Digit, Grade, Layout, Link, Puzzle, Rule, Step};

/// One line of `--to json`. Rows and columns count from 1, and digits are at face value.
#[derive(Serialize)]
pub struct StepObject<'a> {
    step: usize,
    technique: String,
    placed: Vec<[usize; 3]>,
    eliminated: Vec<[usize; 3]>,
    cells: Vec<[usize; 2]>,
    places: Vec<(String, u32)>,
    clues: Vec<&'a Rule>,
    pattern: Vec<[usize; 3]>,
    links: Vec<LinkObject>,
    eureka: Option<&'a str>,
    /// That of the hardest step so far, or in a list of steps its own.
    grade: String,
    text: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<LayersObject>,
}

/// Each end is a list of candidates, of which it claims one.
#[derive(Serialize)]
struct LinkObject {
    from: Vec<[usize; 3]>,
    to: Vec<[usize; 3]>,
    strong: bool,
}

/// The part of a step that is in layers, whose cells go by name.
#[derive(Serialize)]
struct LayersObject {
    placed: Vec<(Cell, u32)>,
    eliminated: Vec<(Cell, u32)>,
    cells: Vec<Cell>,
}

impl LayersObject {
    fn of(step: &Step, layout: &Layout) -> LayersObject {
        let is_in_layer = |cell: &Cell| !layout.shape().contains(*cell);
        let named = |candidates: &[(Cell, Digit)]| {
            let in_layers = candidates.iter().filter(|(cell, _)| is_in_layer(cell));
            in_layers.map(|&(cell, digit)| (cell, layout.value_of(cell, digit))).collect()
        };
        LayersObject {
            placed: named(&step.placed),
            eliminated: named(&step.eliminated),
            cells: step.cells.iter().copied().filter(is_in_layer).collect(),
        }
    }
}

pub fn object<'a>(
    number: usize,
    step: &'a Step,
    grade: Grade,
    puzzle: &'a Puzzle,
) -> StepObject<'a> {
    let layout = puzzle.layout();
    let is_in_grid = |cell: &Cell| layout.shape().contains(*cell);
    let value = |digit: Digit| layout.value_of(Cell::new(0, 0), digit);
    let triple = |cell: &Cell, digit: Digit| [cell.row + 1, cell.column + 1, value(digit) as usize];
    let triples = |candidates: &[(Cell, Digit)]| {
        let in_grid = candidates.iter().filter(|(cell, _)| is_in_grid(cell));
        in_grid.map(|(cell, digit)| triple(cell, *digit)).collect()
    };
    let end = |claim: &Claim| claim.cells.iter().map(|cell| triple(cell, claim.digit)).collect();
    let link = |link: &Link| {
        let mut cells = link.from.cells.iter().chain(&link.to.cells);
        cells.all(is_in_grid).then(|| LinkObject {
            from: end(&link.from),
            to: end(&link.to),
            strong: link.is_strong,
        })
    };
    let cells = step.cells.iter().filter(|cell| is_in_grid(cell));
    StepObject {
        step: number,
        technique: step.technique.to_string(),
        placed: triples(&step.placed),
        eliminated: triples(&step.eliminated),
        cells: cells.map(|cell| [cell.row + 1, cell.column + 1]).collect(),
        places: step
            .places
            .iter()
            .map(|(house, digit)| (house.to_string(), value(*digit)))
            .collect(),
        clues: step.clues.iter().map(|&rule| &puzzle.rules().variants()[rule]).collect(),
        pattern: triples(&step.pattern),
        links: step.links.iter().filter_map(link).collect(),
        eureka: step.eureka.as_deref(),
        grade: grade.to_string(),
        text: &step.text,
        layers: (!layout.layers().is_empty()).then(|| LayersObject::of(step, layout)),
    }
}
