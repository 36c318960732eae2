//! A search by clause learning, one step at a time, on the grid.

use super::formula::ChosenFormula;
use super::limits::MAX_TRACE_STEPS;
use super::reply::SvgParts;
use super::{PageError, Request};
use crate::draw::Picture;
use crate::grid::Cell;
use crate::puzzle::Puzzle;
use crate::solve::{Outcome, TraceStep, Traced, Transcript};
use serde::Serialize;

/// How many steps are listed, ending with the one that is shown.
const RECENT: usize = 6;

pub(super) struct TracedSearch {
    steps: Vec<Traced>,
    ending: &'static str,
}

fn search(formula: &ChosenFormula) -> Result<TracedSearch, PageError> {
    let mut steps = Vec::new();
    let outcome = formula.solver().trace(&formula.puzzle, MAX_TRACE_STEPS, |it| steps.push(it))?;
    let ending = match outcome {
        Outcome::Solved(_) => "Every clause holds: this is a solution.",
        Outcome::Unsolvable => "The formula cannot be satisfied: there is no solution.",
        Outcome::Unknown => "The trace stops here, at the page's limit.",
    };
    Ok(TracedSearch { steps, ending })
}

/// The search after `index` steps.
#[derive(Serialize)]
pub(super) struct TraceReply {
    index: usize,
    steps: usize,
    level: usize,
    recent: Vec<RecentStep>,
    ending: Option<&'static str>,
    picture: SvgParts,
    /// The cell and the level of each decision in force.
    decisions: Vec<(Cell, usize)>,
    /// The cell of the latest step's literal.
    cell: Option<Cell>,
    /// The cells of its clause.
    clause: Vec<Cell>,
    next: Landmarks,
}

#[derive(Serialize)]
struct RecentStep {
    event: TraceStep,
    text: String,
}

/// The index that shows the next step of each kind.
#[derive(Serialize)]
struct Landmarks {
    decide: Option<usize>,
    conflict: Option<usize>,
    learn: Option<usize>,
}

pub(super) fn step(request: &Request) -> Result<TraceReply, PageError> {
    let formula = ChosenFormula::of(request)?;
    let index = request.index()?;
    let transcript = formula.transcript()?;
    let key = formula.cache_key();
    let trace = request.page.traces.get_or_make(key, request, || search(&formula))?;
    let (past, future) = trace.steps.split_at(index.min(trace.steps.len()));
    let latest = past.last();
    let trail = trail(past);

    let cell_of = |literal: i32| transcript.claim(literal).map(|(cell, _)| cell);
    let decisions = (trail.iter().filter(|step| step.event == TraceStep::Decide))
        .filter_map(|step| Some((cell_of(step.literal?)?, step.level)));
    let literals = latest.and_then(|step| step.clause.as_deref()).unwrap_or_default();
    let mut clause = Vec::from_iter(literals.iter().filter_map(|&literal| cell_of(literal)));
    clause.sort_unstable();
    clause.dedup();
    let recent = past[past.len().saturating_sub(RECENT)..]
        .iter()
        .map(|step| RecentStep { event: step.event, text: step.to_string().trim_start().into() });
    let next = |event| Some(past.len() + 1 + future.iter().position(|it| it.event == event)?);
    Ok(TraceReply {
        index: past.len(),
        steps: trace.steps.len(),
        level: latest.map_or(0, |step| step.level),
        recent: recent.collect(),
        ending: future.is_empty().then_some(trace.ending),
        picture: picture(&formula.puzzle, &transcript, &trail),
        decisions: decisions.collect(),
        cell: latest.and_then(|step| cell_of(step.literal?)),
        clause,
        next: Landmarks {
            decide: next(TraceStep::Decide),
            conflict: next(TraceStep::Conflict),
            learn: next(TraceStep::Learn),
        },
    })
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
fn picture(puzzle: &Puzzle, transcript: &Transcript, trail: &[&Traced]) -> SvgParts {
    let layout = puzzle.layout();
    let mut candidates = transcript.candidates().to_vec();
    candidates
        .extend(layout.variables().skip(candidates.len()).map(|it| layout.digits_of(it).all()));
    for (cell, left) in trail.iter().filter_map(|step| transcript.claim(step.literal?)) {
        if let Some(index) = layout.index(cell) {
            candidates[index] &= left;
        }
    }
    let grid = puzzle.grid_of(candidates.iter().map(|digits| digits.only().unwrap_or(0)).collect());
    SvgParts::of(Picture::new(puzzle).filled(&grid).notes(&candidates))
}
