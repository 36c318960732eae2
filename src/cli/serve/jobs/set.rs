//! What a setter asks: how the puzzle looks, and how far it is from having one solution.

use super::{Answer, Job, Reply, drawing, play, stored};
use crate::cli::reasons;
use crate::cli::serve::limits;
use crate::prose::list;
use anyhow::Context;
use serde_json::{Value, json};
use sudoku_sat::draw::Picture;
use sudoku_sat::{
    Cell, Digit, DigitSet, Encoding, Error, Grid, Puzzle, Rule, Rules, Shape, Uniqueness,
};

const SMALLEST_SIDE: usize = 4;

/// Everything that the page's menus offer, other than the kinds of rule.
pub fn palette(_: &Job) -> Answer {
    let mut sizes = Vec::new();
    for side in SMALLEST_SIDE..=limits::SIDE {
        let rules = match Shape::for_side(side) {
            Ok(shape) => Rules::new(shape),
            Err(_) => Rules::with_regions(side, &vec![None; side * side])?,
        };
        let shape = rules.shape();
        let blank = Puzzle::new(Grid::empty(shape)).with_rules(rules)?;
        sizes.push(json!({ "side": side, "block": shape.block(), "puzzle": stored(&blank) }));
    }
    let encodings = Encoding::built_in()
        .map(|encoding| json!({ "name": encoding.name(), "description": encoding.description() }));
    Reply::json(json!({
        "sizes": sizes,
        "orders": play::orders(),
        "encodings": encodings.collect::<Value>(),
        "textbook": Encoding::textbook().name(),
        "body_bytes": limits::BODY_BYTES,
    }))
}

/// Accepts or refuses a change. The page keeps the puzzle as it is returned.
pub fn draw(job: &Job) -> Answer {
    let puzzle = job.puzzle()?;
    let (rules, shape) = (puzzle.rules(), puzzle.shape());
    let clues =
        rules.variants().iter().map(|it| json!({ "name": it.to_string(), "cells": it.cells() }));
    Reply::json(json!({
        "puzzle": stored(&puzzle),
        "picture": drawing(Picture::new(&puzzle)),
        "heading": Picture::new(&puzzle).title(),
        "clues": clues.collect::<Value>(),
        "regions": shape.cells().map(|cell| rules.region_of(cell).map(|it| it + 1)).collect::<Value>(),
        "kinds": Rule::kinds(shape),
    }))
}

pub fn verdict(job: &Job) -> Answer {
    let puzzle = job.puzzle()?;
    let (verdict, solved) = match job.solver().uniqueness(&puzzle)? {
        Uniqueness::Unique(grid) => ("unique", Some(drawing(Picture::new(&puzzle).filled(&grid)))),
        Uniqueness::Multiple(..) => ("multiple", None),
        Uniqueness::Unsolvable => ("unsolvable", None),
        Uniqueness::Unknown => return Err(Error::timed_out().into()),
    };
    Reply::json(json!({ "verdict": verdict, "solved": solved }))
}

/// The givens and clues that cannot hold together.
pub fn reason(job: &Job) -> Answer {
    let puzzle = job.puzzle()?;
    let reason = reasons::minimal(&job.solver(), &puzzle).map_err(anyhow::Error::msg)?;
    let reason = reason.context("the puzzle has a solution")?;
    let mut cells = cells_of(&reason.givens);
    cells.extend(&reason.pencilmarks);
    let clues = positions(&puzzle, &reason.rules);
    Reply::json(json!({ "text": reason.to_string(), "cells": cells, "clues": clues }))
}

pub fn candidates(job: &Job) -> Answer {
    let puzzle = job.puzzle()?;
    let mut candidates = job.solver().true_candidates(&puzzle)?;
    let open = candidates.iter().filter(|digits| digits.len() > 1).count();
    let lists = Vec::from_iter(candidates.iter().map(|digits| Vec::from_iter(digits.iter())));
    // A grid full of every digit would tell nothing.
    for digits in candidates.iter_mut().filter(|digits| digits.len() == puzzle.shape().side()) {
        *digits = DigitSet::EMPTY;
    }
    let picture = drawing(Picture::new(&puzzle).notes(&candidates));
    Reply::json(json!({ "picture": picture, "open": open, "candidates": lists }))
}

pub fn redundant(job: &Job) -> Answer {
    let puzzle = job.puzzle()?;
    let spare = job.solver().redundant(&puzzle)?;
    let givens = spare.givens.iter().map(|(cell, digit)| format!("{cell} = {digit}"));
    let text = match list(givens.chain(spare.clues.iter().map(|it| puzzle.rules().name_of(it)))) {
        names if names.is_empty() => "Every given and clue is needed.".into(),
        names => format!("Each of these could go alone: {names}."),
    };
    let (cells, clues) = (cells_of(&spare.givens), positions(&puzzle, &spare.clues));
    Reply::json(json!({ "text": text, "cells": cells, "clues": clues }))
}

fn cells_of(givens: &[(Cell, Digit)]) -> Vec<Cell> {
    givens.iter().map(|&(cell, _)| cell).collect()
}

/// Where these rules are in the puzzle's list.
fn positions(puzzle: &Puzzle, rules: &[Rule]) -> Vec<usize> {
    let all = puzzle.rules().variants();
    (0..all.len()).filter(|&index| rules.contains(&all[index])).collect()
}
