//! The teaching solver's search, one step at a time, on the grid.

use super::formula::ChosenFormula;
use super::limits::MAX_TRACE_STEPS;
use super::trail::{Position, decisions, trail};
use super::{PageError, Request};
use crate::grid::Cell;
use crate::sat::TeachingSolver;
use crate::solve::{Backend, Outcome, TraceStep, TraceTotals, Traced, Transcript};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// How many steps are listed, ending with the one that is shown.
const RECENT: usize = 6;

#[derive(Deserialize)]
struct TraceRequest {
    solver: Option<String>,
}

impl TraceRequest {
    fn solver(self) -> Result<TeachingSolver, PageError> {
        let Some(name) = self.solver else { return Ok(TeachingSolver::default()) };
        let solver = TeachingSolver::named(&name);
        solver.ok_or_else(|| PageError(format!("{name:?} is no teaching solver")))
    }
}

pub(super) struct TracedSearch {
    steps: Vec<Traced>,
    ending: String,
}

fn search(formula: &ChosenFormula, teaching: TeachingSolver) -> Result<TracedSearch, PageError> {
    let solver = formula.solver().backend(Backend::Teaching(teaching));
    let mut steps = Vec::new();
    let mut totals = TraceTotals::default();
    let outcome = solver.trace(&formula.puzzle, MAX_TRACE_STEPS, |step| {
        totals.add(&step);
        steps.push(step);
    })?;
    let verdict = match outcome {
        Outcome::Solved(_) if steps.is_empty() => {
            "Presolve has left no search: this is a solution."
        }
        Outcome::Solved(_) => "Every clause holds: this is a solution.",
        Outcome::Unsolvable => "The formula cannot be satisfied: there is no solution.",
        Outcome::Unknown => "The trace stops here, at the page's limit.",
    };
    Ok(TracedSearch { steps, ending: format!("{verdict} In all: {totals}.") })
}

/// The search after `index` steps.
#[derive(Serialize)]
pub(super) struct TraceReply {
    index: usize,
    steps: usize,
    level: usize,
    recent: Vec<RecentStep>,
    ending: Option<String>,
    #[serde(flatten)]
    position: Position,
    /// The cell and the level of each decision in force.
    decisions: Vec<(Cell, usize)>,
    #[serde(flatten)]
    marks: StepMarks,
    next: Landmarks,
}

#[derive(Serialize)]
struct RecentStep {
    event: TraceStep,
    text: String,
}

#[derive(Default, Serialize)]
struct StepMarks {
    /// The cell of the step's literal.
    cell: Option<Cell>,
    /// The cells of its clause's literals.
    clause: BTreeSet<Cell>,
    /// The cells of the clue that the clause comes from. For a decision or a learnt clause, those
    /// of the clues that its auxiliary variables come from.
    clue: BTreeSet<Cell>,
}

impl StepMarks {
    fn of(step: &Traced, transcript: &Transcript) -> StepMarks {
        let clause = step.clause.iter().flatten().copied();
        let sources = &transcript.sources;
        let groups = match step.number {
            Some(number) => Vec::from_iter(sources.of_clause(number)),
            None => {
                let literals = clause.clone().chain(step.literal);
                literals.filter_map(|literal| sources.of_literal(literal)).collect()
            }
        };
        StepMarks {
            cell: step.literal.and_then(|literal| transcript.cell_of(literal)),
            clause: clause.filter_map(|literal| transcript.cell_of(literal)).collect(),
            clue: groups.iter().flat_map(|group| group.cells.iter().copied()).collect(),
        }
    }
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
    let solver = request.members::<TraceRequest>()?.solver()?;
    let transcript = formula.transcript()?;
    let key = format!("{solver} {}", formula.cache_key());
    let trace = request.page.traces.get_or_make(key, request, || search(&formula, solver))?;
    let (past, future) = trace.steps.split_at(index.min(trace.steps.len()));
    let trail = trail(past);

    // A backjump shows the learnt clause that it is for.
    let marked = past.iter().rfind(|step| step.event != TraceStep::Backjump);
    let recent = past[past.len().saturating_sub(RECENT)..]
        .iter()
        .map(|step| RecentStep { event: step.event, text: step.to_string().trim_start().into() });
    let next = |event| Some(past.len() + 1 + future.iter().position(|it| it.event == event)?);
    Ok(TraceReply {
        index: past.len(),
        steps: trace.steps.len(),
        level: past.last().map_or(0, |step| step.level),
        recent: recent.collect(),
        ending: future.is_empty().then(|| trace.ending.clone()),
        position: Position::after(&trail, &formula.puzzle, &transcript),
        decisions: decisions(&trail, &transcript),
        marks: marked.map(|step| StepMarks::of(step, &transcript)).unwrap_or_default(),
        next: Landmarks {
            decide: next(TraceStep::Decide),
            conflict: next(TraceStep::Conflict),
            learn: next(TraceStep::Learn),
        },
    })
}
