//! A search by clause learning, one step at a time, on the grid.

use super::formula::Formula;
use super::{Answer, Job, Reply, drawing};
use crate::cli::serve::limits;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use sudoku_sat::draw::Picture;
use sudoku_sat::{Cell, DigitSet, Grid, Outcome, Puzzle, TraceStep, Traced, Transcript};

/// How many steps are listed, ending with the one that is shown.
const RECENT: usize = 6;

/// The search after `index` steps, and where its next landmarks are.
pub fn step(job: &Job) -> Answer {
    #[derive(Deserialize)]
    struct Request {
        index: usize,
    }
    let (formula, Request { index }) = (Formula::of(job)?, job.asks()?);
    let transcript = formula.transcript(job)?;
    let trace = job.workshop.traces.get_or_make(formula.key(), &job.cancel, || {
        let (solver, mut steps) = (formula.solver(job), Vec::new());
        let ending =
            match solver.trace(&formula.puzzle, limits::TRACE_STEPS, |it| steps.push(it))? {
                Outcome::Solved(_) => "Every clause holds: this is a solution.",
                Outcome::Unsolvable => "The formula cannot be satisfied: there is no solution.",
                Outcome::Unknown => "The trace stops here, at the page's limit.",
            };
        Ok((steps, ending))
    })?;
    let (steps, ending) = &*trace;
    let (past, future) = steps.split_at(index.min(steps.len()));
    let next = |event| Some(past.len() + 1 + future.iter().position(|it| it.event == event)?);
    let cell_of = |&literal: &i32| transcript.claim(literal).map(|(cell, _)| cell);

    let trail = trail(past);
    let decisions = (trail.iter().filter(|step| step.event == TraceStep::Decide))
        .filter_map(|step| Some((cell_of(&step.literal?)?, step.level)));
    let clause = past.last().and_then(|step| step.clause.as_deref()).unwrap_or_default();
    let recent = past[past.len().saturating_sub(RECENT)..]
        .iter()
        .map(|step| json!({ "event": step.event, "text": step.to_string().trim_start() }));
    Reply::json(json!({
        "index": past.len(),
        "steps": steps.len(),
        "level": past.last().map_or(0, |step| step.level),
        "recent": recent.collect::<Value>(),
        "ending": future.is_empty().then_some(ending),
        "picture": picture(&formula.puzzle, &transcript, &trail),
        "decisions": Vec::from_iter(decisions),
        "cell": past.last().and_then(|step| cell_of(&step.literal?)),
        "clause": clause.iter().filter_map(cell_of).collect::<BTreeSet<Cell>>(),
        "next": {
            "decide": next(TraceStep::Decide),
            "conflict": next(TraceStep::Conflict),
            "learn": next(TraceStep::Learn),
        },
    }))
}

/// The assignments that no backjump has taken back.
fn trail(steps: &[Traced]) -> Vec<&Traced> {
    let mut trail: Vec<&Traced> = Vec::new();
    for step in steps {
        if step.event == TraceStep::Backjump {
            trail.truncate(trail.partition_point(|kept| kept.level <= step.level));
        } else if step.literal.is_some() {
            trail.push(step);
        }
    }
    trail
}

/// Each cell shows the digits that the trail leaves it, and a large one if that is the last.
fn picture(puzzle: &Puzzle, transcript: &Transcript, trail: &[&Traced]) -> Value {
    let (shape, mut candidates) = (puzzle.shape(), transcript.candidates().to_vec());
    for (cell, left) in trail.iter().filter_map(|step| transcript.claim(step.literal?)) {
        candidates[cell.row * shape.side() + cell.column] &= left;
    }
    let mut grid = Grid::empty(shape);
    for (cell, digits) in shape.cells().zip(&candidates) {
        grid.set(cell, only(digits));
    }
    drawing(Picture::new(puzzle).filled(&grid).notes(&candidates))
}

fn only(digits: &DigitSet) -> Option<sudoku_sat::Digit> {
    digits.iter().next().filter(|_| digits.len() == 1)
}
