//! The portfolio of depth-first search with propagators and of clause learning, which take turns.
//!
//! Propagators have very cheap steps, and win on most puzzles. Clause learning wins by far on the
//! hardest. So a search that goes on long gives it a share of the work, which `schedule` sets.
//!
//! Each solution is counted once. The search's nogoods keep the SAT solver from those that the
//! search has found, and the search passes over those that the SAT solver has made known.
//!
//! Within a round the two sides hear nothing of each other. So it makes no difference to the answer
//! whether they take their turns one after the other, or on two threads.

mod learner;
mod schedule;
#[cfg(test)]
mod tests;

pub(super) use learner::solve as solve_by_learning;
pub(super) use schedule::Schedule;

use super::SearchState;
use super::route::Configuration;
use crate::Error;
use crate::deadline::Deadline;
use crate::grid::Digit;
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::search::propagation::{CompiledModel, DepthFirstSearch, SearchEvent};
use learner::{Findings, Learner};
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::{Arc, Weak};

/// The work between looks at the limit of work: about a millisecond.
const STRIDE: u64 = 10_000;
/// Each costs clause learning a blocking clause, so the search is better at listing more.
const MAX_SOLUTIONS_IN_A_LEAD: u64 = 100;

pub(super) fn solve(
    config: &Configuration,
    model: Model,
    state: &mut SearchState,
) -> Result<(), Error> {
    let compiled = compile_cached(state.puzzle, &model, &state.deadline)?;
    take_turns(config, model, &compiled, Schedule::new(&model, &compiled), state)
}

/// The propagators, with no SAT solver.
pub(super) fn solve_alone(
    model: Model,
    max_work: Option<u64>,
    state: &mut SearchState,
) -> Result<(), Error> {
    let compiled = compile_cached(state.puzzle, &model, &state.deadline)?;
    let mut search = DepthFirstSearch::new(&compiled, &model.domains(), &state.deadline);
    search_for_a_turn(&mut search, u64::MAX, max_work, state, &mut |_| {}).map(drop)
}

pub(super) fn take_turns(
    config: &Configuration,
    model: Model,
    compiled: &CompiledModel,
    mut schedule: Schedule,
    state: &mut SearchState,
) -> Result<(), Error> {
    let mut search = DepthFirstSearch::new(compiled, &model.domains(), &state.deadline);
    let _seat = config.threads.seat();
    let mut learner = None;
    if let Some((max_clauses, work)) = schedule.lead_of_learning() {
        learner =
            Learner::unless_too_large(config, max_clauses, model, model.allowed_digits(), state)?;
        if let Some(learner) = &mut learner {
            let wanted = (state.goal.limit - state.found).min(MAX_SOLUTIONS_IN_A_LEAD);
            if take_findings(
                learner.take_turn(work.min(config.work.unwrap_or(u64::MAX)), wanted)?,
                &HashSet::new(),
                state,
            )? {
                return Ok(());
            }
        }
    }
    loop {
        // For as long as solutions keep coming, the propagators have the field to themselves.
        let found = state.found;
        if search_for_a_turn(&mut search, schedule.turn_alone(), config.work, state, &mut |_| {})? {
            return Ok(());
        } else if state.found > found {
            continue;
        }
        if learner.is_none()
            && let Some(max_clauses) = schedule.room_for_clauses(search.work())
        {
            let Some(domains) = compiled.narrow(&model.domains(), &state.deadline)? else {
                return Ok(());
            };
            learner = Learner::unless_too_large(config, max_clauses, model, domains, state)?;
        }
        let Some(learner) = &mut learner else { continue };
        let found = state.found;
        while state.found == found {
            let turns = schedule.next_round(search.progress());
            if play_round(config, &mut search, learner, turns, state)? {
                return Ok(());
            }
        }
    }
}

/// Gives each side a turn of so much work, and tells whether the search has finished.
fn play_round(
    config: &Configuration,
    search: &mut DepthFirstSearch,
    learner: &mut Learner,
    [searching, learning]: [u64; 2],
    state: &mut SearchState,
) -> Result<bool, Error> {
    learner.exclude(search.nogoods());
    let wanted = state.goal.limit - state.found;
    let mut searched = HashSet::new();
    let mut search_on = |search: &mut DepthFirstSearch| {
        search_for_a_turn(search, searching, config.work, state, &mut |digits| {
            _ = searched.insert(digits.to_vec())
        })
    };
    let (has_finished, findings) = match config.threads.spare_seat() {
        Some(_seat) => std::thread::scope(|scope| {
            let thread = scope.spawn(|| learner.take_turn(learning, wanted));
            (
                search_on(search),
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            )
        }),
        None => match search_on(search) {
            Ok(false) => (Ok(false), learner.take_turn(learning, wanted)),
            ended => return ended,
        },
    };
    if has_finished? {
        return Ok(true);
    }
    learner.fixed_digits().into_iter().for_each(|literal| search.assume(literal));
    take_findings(findings?, &searched, state)
}

/// Counts the solutions of a turn that the search has not just found too, and tells whether that ends it.
fn take_findings(
    findings: Findings,
    searched: &HashSet<Vec<Digit>>,
    state: &mut SearchState,
) -> Result<bool, Error> {
    let counted = state.puzzle.layout().counted();
    for digits in findings.solutions {
        if !state.is_done() && !searched.contains(&digits[..counted]) {
            state.known.push(digits[..counted].to_vec());
            state.check_and_add(state.puzzle.grid_of(digits))?;
        }
    }
    Ok(findings.is_exhausted || state.is_done())
}

/// Searches for so much work, and tells whether the search has finished. `note` is given the counted
/// digits of each new solution.
fn search_for_a_turn(
    search: &mut DepthFirstSearch,
    turn: u64,
    max_work: Option<u64>,
    state: &mut SearchState,
    note: &mut dyn FnMut(&[Digit]),
) -> Result<bool, Error> {
    let known: HashSet<Vec<Digit>> = state.known.iter().cloned().collect();
    let counted = state.puzzle.layout().counted();
    let max_work = max_work.unwrap_or(u64::MAX);
    let end_of_turn = search.work().saturating_add(turn);
    let mut next_look = search.work();
    while !state.is_done() {
        match search.advance(next_look.min(end_of_turn)) {
            SearchEvent::Solution(digits) if known.contains(&digits[..counted]) => {}
            SearchEvent::Solution(digits) => {
                // A check can take far longer than the step from one solution to the next.
                state.deadline.check()?;
                note(&digits[..counted]);
                state.check_and_add(state.puzzle.grid_of(digits))?;
            }
            SearchEvent::Exhausted => break,
            SearchEvent::TimedOut => return Err(Error::timed_out()),
            SearchEvent::Paused if search.work() >= max_work => return Err(Error::timed_out()),
            SearchEvent::Paused if search.work() >= end_of_turn => return Ok(false),
            SearchEvent::Paused => next_look = search.work() + STRIDE,
        }
    }
    Ok(true)
}

/// The propagators of a puzzle's rules. Making them takes longer than an easy puzzle does, so each
/// thread keeps its last for the next puzzle of a file, or the next trial of a generator.
pub(super) fn compile_cached(
    puzzle: &Puzzle,
    model: &Model,
    deadline: &Deadline,
) -> Result<Rc<CompiledModel>, Error> {
    thread_local! {
        static LAST: RefCell<Option<(Weak<Rules>, Rc<CompiledModel>)>> = const { RefCell::new(None) };
    }
    let rules = Arc::downgrade(puzzle.shared_rules());
    let compiled = match LAST.take().filter(|(last, _)| last.ptr_eq(&rules)) {
        Some((_, compiled)) => compiled,
        None => CompiledModel::new(model, deadline)?.into(),
    };
    LAST.set(Some((rules, compiled.clone())));
    Ok(compiled)
}
