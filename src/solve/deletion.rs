//! A minimal set of a variant's clues that cannot hold together, by the fast route.
//!
//! Clues are left out, many at a time at first, for as long as the rest still has no solution. Each
//! trial has a limit on its work, so that one hard trial does not keep the easy ones waiting.

use super::core::{Clue, Core};
use super::portfolio::Schedule;
use super::route::Route;
use super::{Backend, Count, Goal, SearchState, Solver, portfolio};
use crate::Error;
use crate::deadline::Deadline;
use crate::grid::{DigitSet, Grid};
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::search::propagation::CompiledModel;

/// The limit on a trial in the first pass, of about 2 ms, and how it grows with each.
const FIRST_LIMIT: u64 = 20_000;
const LIMIT_GROWTH: u64 = 8;

struct Trials<'a> {
    puzzle: &'a Puzzle,
    model: Model<'a>,
    /// The same houses with no clue, which is all that a trial's solution is checked against.
    bare: Puzzle,
    uses_clauses: bool,
    deadline: &'a Deadline,
}

/// It is `None` if the puzzle has a solution.
pub(super) fn core(
    solver: &Solver,
    puzzle: &Puzzle,
    deadline: &Deadline,
) -> Result<Option<Core>, Error> {
    let trials = Trials {
        puzzle,
        model: puzzle.model(deadline)?,
        bare: Puzzle::blank(puzzle.rules().keeping(|_| false)),
        uses_clauses: solver.backend != Backend::Bitboard,
        deadline,
    };
    let mut open = clues_of(puzzle);
    match trials.count(&open, None)? {
        Count::Exactly(0) => {}
        Count::Unknown => return Err(Error::timed_out()),
        _ => return Ok(None),
    }
    // Without any one of these, the rest has a solution.
    let mut needed = Vec::new();
    let mut limit = FIRST_LIMIT;
    while !open.is_empty() && !deadline.has_passed() {
        let mut undecided = Vec::new();
        let mut step = open.len().div_ceil(2);
        while !open.is_empty() && !deadline.has_passed() {
            let rest = open.len().saturating_sub(step);
            match trials.count(&[&needed, &undecided, &open[..rest]].concat(), Some(limit))? {
                Count::Exactly(0) => {
                    open.truncate(rest);
                    step = (2 * step).min(rest.max(1));
                }
                _ if step > 1 => step /= 2,
                Count::Unknown => undecided.extend(open.pop()),
                _ => needed.extend(open.pop()),
            }
        }
        open.extend(undecided);
        limit = limit.saturating_mul(LIMIT_GROWTH);
    }
    let is_minimal = open.is_empty();
    needed.extend(open);
    needed.sort_unstable();
    Ok(Some(Core { clues: needed, is_minimal }))
}

fn clues_of(puzzle: &Puzzle) -> Vec<Clue> {
    let shape = puzzle.shape();
    let givens = puzzle.givens().filled().map(|(cell, digit)| Clue::Given(cell, digit));
    let marks = shape.cells().zip(puzzle.pencilmarks().unwrap_or_default());
    let marks = marks.filter(|(_, marks)| marks.len() < shape.digit_count());
    let rules = (0..puzzle.rules().variants().len()).map(Clue::Rule);
    givens.chain(marks.map(|(cell, _)| Clue::Pencilmarks(cell))).chain(rules).collect()
}

impl Trials<'_> {
    /// Looks for one solution of these clues. A rule keeps the meaning that it has among all the others.
    fn count(&self, clues: &[Clue], work: Option<u64>) -> Result<Count, Error> {
        let shape = self.puzzle.shape();
        let all_marks = self.puzzle.pencilmarks().unwrap_or_default();
        let mut givens = Grid::empty(shape);
        let mut marks = vec![DigitSet::up_to(shape.digit_count()); shape.cell_count()];
        let mut has_rule = vec![false; self.puzzle.rules().variants().len()];
        for &clue in clues {
            match clue {
                Clue::Given(cell, digit) => givens.set(cell, Some(digit)),
                Clue::Pencilmarks(cell) => marks[shape.index(cell)] = all_marks[shape.index(cell)],
                Clue::Rule(rule) => has_rule[rule] = true,
            }
        }
        let network = self.model.network_of(self.bare.rules().houses(), &has_rule);
        let model = Model::new(&network, givens.digits(), Some(&marks), self.puzzle.alphabet());
        let mut state = SearchState::new(&self.bare, Goal::counting(1), self.deadline.clone());
        let ending = self.search(model, work, &mut state);
        Ok(state.conclude(ending)?.count)
    }

    fn search(
        &self,
        model: Model,
        work: Option<u64>,
        state: &mut SearchState,
    ) -> Result<(), Error> {
        let model = model.with_implied(self.deadline)?;
        let compiled = CompiledModel::new(&model, self.deadline)?;
        let solver = Solver { work, ..Solver::new() };
        let Route::Portfolio(config) = solver.route(self.puzzle, state.goal)? else {
            unreachable!("a variant that fits the propagators takes the portfolio")
        };
        let schedule = if self.uses_clauses {
            Schedule::new(&model, &compiled)
        } else {
            Schedule::of_turns(u64::MAX)
        };
        portfolio::take_turns(&config, model, &compiled, schedule, state)
    }
}
