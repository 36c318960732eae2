//! `explain --to json`: an object for each step.

use serde::Serialize;
use sudoku_sat::{Cell, Claim, Digit, Grade, Link, Rule, Step};

/// One line of `--to json`. Rows and columns count from 1.
#[derive(Serialize)]
pub struct StepObject<'a> {
    step: usize,
    technique: String,
    placed: Vec<[usize; 3]>,
    eliminated: Vec<[usize; 3]>,
    cells: Vec<[usize; 2]>,
    places: Vec<(String, Digit)>,
    clues: Vec<&'a Rule>,
    pattern: Vec<[usize; 3]>,
    links: Vec<LinkObject>,
    eureka: Option<&'a str>,
    /// That of the hardest step so far, or in a list of steps its own.
    grade: String,
    text: &'a str,
}

/// Each end is a list of candidates, of which it claims one.
#[derive(Serialize)]
struct LinkObject {
    from: Vec<[usize; 3]>,
    to: Vec<[usize; 3]>,
    strong: bool,
}

pub fn object<'a>(
    number: usize,
    step: &'a Step,
    grade: Grade,
    rules: &'a [Rule],
) -> StepObject<'a> {
    let triple = |&(cell, digit): &(Cell, Digit)| [cell.row + 1, cell.column + 1, digit.into()];
    let end =
        |claim: &Claim| claim.cells.iter().map(|&cell| triple(&(cell, claim.digit))).collect();
    let link = |link: &Link| LinkObject {
        from: end(&link.from),
        to: end(&link.to),
        strong: link.is_strong,
    };
    StepObject {
        step: number,
        technique: step.technique.to_string(),
        placed: step.placed.iter().map(triple).collect(),
        eliminated: step.eliminated.iter().map(triple).collect(),
        cells: step.cells.iter().map(|cell| [cell.row + 1, cell.column + 1]).collect(),
        places: step.places.iter().map(|(house, digit)| (house.to_string(), *digit)).collect(),
        clues: step.clues.iter().map(|&rule| &rules[rule]).collect(),
        pattern: step.pattern.iter().map(triple).collect(),
        links: step.links.iter().map(link).collect(),
        eureka: step.eureka.as_deref(),
        grade: grade.to_string(),
        text: &step.text,
    }
}
