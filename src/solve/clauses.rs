//! The route through CNF: presolve, encode, solve, decode, check.

use super::decimation::Attempts;
use super::route::{CnfPipeline, Configuration};
use super::stats::Phase;
use super::{Backend, Event, SearchState};
use crate::Error;
use crate::deadline::Deadline;
use crate::encode::{Formula, Size};
use crate::grid::{Candidates, Digit, DigitSet, Grid};
use crate::model::{Model, has_crowded_house};
use crate::puzzle::Puzzle;
use crate::sat::{Answer, Assignment, Cdcl, Engine, Varisat};

/// Adds the model's solutions to the state.
pub(super) fn solve(
    config: &Configuration,
    model: Model,
    state: &mut SearchState,
) -> Result<(), Error> {
    let open = config.presolve.run(model.houses, model.domains(), &state.deadline)?;
    state.end_phase(Phase::Presolve);
    if let Some(open) = &open
        && is_settled_by_presolve(config, &model, open, state)
    {
        return Ok(());
    }

    let formula = config.formula(model, open.as_ref(), &state.deadline)?;
    let mut attempts = open.as_ref().and_then(|open| Attempts::new(config, &model, open, state));
    if let Some(attempts) = &mut attempts {
        attempts.run_fast_batches(state)?;
        if state.is_done() {
            return Ok(());
        }
    }
    let mut engine = config.engine(&state.deadline);
    load(&formula, &mut *engine, state)?;
    match attempts {
        // Only our own solver can stop for a turn of attempts and then go on.
        Some(attempts) if config.pipeline.uses_cdcl() => {
            attempts.alternate(&formula, &mut *engine, state)
        }
        _ => enumerate(&formula, &mut *engine, state),
    }
}

/// Encodes the formula into the solver, less the solutions that are known already.
pub(super) fn load(
    formula: &Formula,
    engine: &mut dyn Engine,
    state: &mut SearchState,
) -> Result<(), Error> {
    let size = formula.emit(engine, &state.deadline)?;
    finish_loading(formula, size, engine, state);
    Ok(())
}

pub(super) fn finish_loading(
    formula: &Formula,
    size: Size,
    engine: &mut dyn Engine,
    state: &mut SearchState,
) {
    state.totals.add_formula(size);
    block(formula, engine, &state.known);
    state.end_phase(Phase::Encode);
    state.tell(Event::Encoded);
}

/// Adds a blocking clause for each of these solutions.
pub(super) fn block(formula: &Formula, engine: &mut dyn Engine, solutions: &[Vec<Digit>]) {
    for clause in solutions.iter().filter_map(|digits| formula.numbering.blocking_clause(digits)) {
        engine.add_clause(&clause);
    }
}

/// Solves, decodes and checks, and then adds a blocking clause, for as long as more are wanted.
pub(super) fn enumerate(
    formula: &Formula,
    engine: &mut dyn Engine,
    state: &mut SearchState,
) -> Result<(), Error> {
    while !state.deadline.has_passed() {
        let assignment = match engine.solve(&[])? {
            Answer::Satisfiable(assignment) => assignment,
            Answer::Unsatisfiable => return Ok(()),
            Answer::Unknown => {
                state.reason_unknown = engine.reason_unknown();
                break;
            }
        };
        let mut digits = decode(formula, &assignment)?;
        let grid = check(formula, digits.clone(), state.puzzle)?;
        digits.truncate(formula.model.variables.counted);
        let blocking_clause = formula.numbering.blocking_clause(&digits).unwrap_or_default();
        state.add(|| grid);
        state.known.push(digits);
        if state.is_done() || blocking_clause.is_empty() {
            return Ok(());
        }
        engine.add_clause(&blocking_clause);
    }
    Err(Error::timed_out())
}

/// The grid that an assignment stands for, once the plain checker has passed it as a solution.
pub(crate) fn decode_and_check(
    formula: &Formula,
    assignment: &Assignment,
    puzzle: &Puzzle,
) -> Result<Grid, Error> {
    check(formula, decode(formula, assignment)?, puzzle)
}

fn decode(formula: &Formula, assignment: &Assignment) -> Result<Vec<Digit>, Error> {
    formula.numbering.decode(assignment).map_err(|cause| too_weak(formula, &cause))
}

fn check(formula: &Formula, digits: Vec<Digit>, puzzle: &Puzzle) -> Result<Grid, Error> {
    let grid = puzzle.grid_of(digits);
    puzzle.check(&grid).map_err(|violation| too_weak(formula, &violation.to_string()))?;
    Ok(grid)
}

fn too_weak(formula: &Formula, cause: &str) -> Error {
    let name = formula.encoding.name();
    Error::WrongModel(format!("{cause}; the encoding {name} is too weak to define Sudoku"))
}

/// Whether presolve has left a SAT solver nothing to do. If so, this gives the answer.
fn is_settled_by_presolve(
    config: &Configuration,
    model: &Model,
    open: &Candidates,
    state: &mut SearchState,
) -> bool {
    // Whoever names a program expects it to be run.
    if matches!(config.backend, Backend::External(_)) {
        return false;
    }
    let is_refuted = open.contains(&DigitSet::EMPTY)
        || config.pipeline.uses_cdcl() && has_crowded_house(model.houses, open);
    if !is_refuted {
        // Presolve sees only the houses.
        if !model.variables.others.is_empty() || !model.variables.holes.is_empty() {
            return false;
        }
        let Some(grid) = Grid::settled(state.puzzle.shape(), open) else { return false };
        let digits = grid.digits().to_vec();
        if state.puzzle.check(&grid).is_ok() && !state.known.contains(&digits) {
            state.add(|| grid);
            state.known.push(digits);
        }
    }
    state.totals.add_settled();
    true
}

impl<'a> Configuration<'a> {
    /// The formula of what presolve has left open, unless that is over the limit.
    pub fn formula(
        &self,
        model: Model<'a>,
        open: Option<&Candidates>,
        deadline: &Deadline,
    ) -> Result<Formula<'a>, Error> {
        let mut formula = self.presolve.formula(model, self.encoding, open)?;
        formula.max_clauses = self.max_clauses;
        formula.check_size(deadline)?;
        Ok(formula)
    }

    fn engine(&self, deadline: &Deadline) -> Box<dyn Engine> {
        let mut engine: Box<dyn Engine> = match self.pipeline {
            CnfPipeline::Plain => self.backend.engine(deadline),
            tuned if tuned.uses_cdcl() => Box::new(Cdcl::new(deadline)),
            _ => Box::new(Varisat::new(deadline).trying_true_first()),
        };
        if let Some(work) = self.work {
            engine.limit_work(work);
        }
        engine
    }
}
