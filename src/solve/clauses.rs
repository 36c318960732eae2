//! The road through CNF: presolve, encode, solve, decode, check.

use super::attempts::Attempts;
use super::route::Recipe;
use super::stats::Phase;
use super::{Backend, Event, Pursuit};
use crate::deadline::Deadline;
use crate::encode::Formula;
use crate::logic::{has_crowded_house, with_implied};
use crate::puzzle::{Candidates, DigitSet, Grid, Problem};
use crate::sat::{Answer, Cdcl, Engine, Model, Varisat};
use crate::{Error, Puzzle};

/// Adds the puzzle's solutions among these candidates to the pursuit.
pub(super) fn solve(
    recipe: &Recipe,
    candidates: Candidates,
    pursuit: &mut Pursuit,
) -> Result<(), Error> {
    let (puzzle, deadline) = (pursuit.puzzle, pursuit.deadline.clone());
    let problem = recipe.problem(puzzle);

    let open = recipe.presolve.run(&problem.network.houses, candidates, &deadline)?;
    pursuit.end_phase(Phase::Presolve);
    if let Some(open) = &open
        && settles(recipe, open, pursuit)
    {
        return Ok(());
    }

    let formula = recipe.presolve.formula(problem, recipe.encoding, open.as_ref());
    formula.check_size(&deadline)?;
    let mut attempts = open.as_ref().and_then(|open| Attempts::new(recipe, open, pursuit));
    if let Some(attempts) = &mut attempts {
        attempts.open(pursuit)?;
        if pursuit.is_done() {
            return Ok(());
        }
    }
    let mut engine = recipe.engine(&deadline);
    load(&formula, &mut *engine, pursuit)?;
    match attempts {
        // Only our own solver can stop for a turn of attempts and then go on.
        Some(attempts) if recipe.uses_cdcl => attempts.alternate(&formula, &mut *engine, pursuit),
        _ => list_models(&formula, &mut *engine, pursuit),
    }
}

/// Encodes the formula into the solver, less the solutions that are known already.
pub(super) fn load(
    formula: &Formula,
    engine: &mut dyn Engine,
    pursuit: &mut Pursuit,
) -> Result<(), Error> {
    pursuit.totals.add_formula(formula.emit(engine, &pursuit.deadline)?);
    for clause in pursuit.known.iter().filter_map(|grid| formula.numbering.excluding(grid)) {
        engine.add_clause(&clause);
    }
    pursuit.end_phase(Phase::Encode);
    pursuit.tell(Event::Encoded);
    Ok(())
}

/// Solves, decodes and checks, and then rules that solution out, for as long as more are wanted.
pub(super) fn list_models(
    formula: &Formula,
    engine: &mut dyn Engine,
    pursuit: &mut Pursuit,
) -> Result<(), Error> {
    while !pursuit.deadline.has_passed() {
        let model = match engine.solve(&[])? {
            Answer::Satisfiable(model) => model,
            Answer::Unsatisfiable => return Ok(()),
            Answer::Unknown => break,
        };
        let solution = decode_and_check(formula, &model, pursuit.puzzle)?;
        let exclusion = formula.numbering.excluding(&solution).unwrap_or_default();
        pursuit.add_and_remember(solution);
        if pursuit.is_done() || exclusion.is_empty() {
            return Ok(());
        }
        engine.add_clause(&exclusion);
    }
    Err(Error::timed_out())
}

/// The grid that a model stands for, once the plain checker has passed it as a solution.
pub(crate) fn decode_and_check(
    formula: &Formula,
    model: &Model,
    puzzle: &Puzzle,
) -> Result<Grid, Error> {
    let too_weak = |cause: String| {
        let name = formula.encoding.name();
        Error::WrongModel(format!("{cause}; the encoding {name} is too weak to define Sudoku"))
    };
    let grid = formula.numbering.decode(model).map_err(too_weak)?;
    puzzle.check(&grid).map_err(|violation| too_weak(violation.to_string()))?;
    Ok(grid)
}

/// Whether presolve has left a SAT solver nothing to do. If so, this gives the answer.
fn settles(recipe: &Recipe, open: &Candidates, pursuit: &mut Pursuit) -> bool {
    // Whoever names a program expects it to be run.
    if matches!(recipe.backend, Backend::External(_)) {
        return false;
    }
    let houses = pursuit.puzzle.rules().houses();
    if !(open.contains(&DigitSet::EMPTY) || recipe.uses_cdcl && has_crowded_house(houses, open)) {
        let Some(grid) = Grid::settled(pursuit.puzzle.shape(), open) else { return false };
        if pursuit.puzzle.check(&grid).is_ok() && !pursuit.known.contains(&grid) {
            pursuit.add_and_remember(grid);
        }
    }
    pursuit.totals.add_settled();
    true
}

impl Recipe<'_> {
    pub fn problem<'a>(&self, puzzle: &'a Puzzle) -> Problem<'a> {
        if self.adds_implied { with_implied(puzzle.problem()) } else { puzzle.problem() }
    }

    fn engine(&self, deadline: &Deadline) -> Box<dyn Engine> {
        let mut engine: Box<dyn Engine> = if self.uses_cdcl {
            Box::new(Cdcl::new(deadline))
        } else if self.tries_true_first {
            Box::new(Varisat::new(deadline).trying_true_first())
        } else {
            self.backend.engine(deadline)
        };
        if let Some(work) = self.work {
            engine.limit_work(work);
        }
        engine
    }
}
