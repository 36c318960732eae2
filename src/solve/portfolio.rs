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

use super::SearchState;
use super::learner::{Findings, Learner};
use super::route::Configuration;
use super::schedule::Schedule;
use crate::Error;
use crate::deadline::Deadline;
use crate::grid::Digit;
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::search::propagation::{CompiledModel, DepthFirstSearch, SearchEvent};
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
    if crate::encode::flag("MODE", 0) == 1 {
        return super::learner::solve(config, model, state);
    }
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
            let turns = schedule.next_round(search.work(), search.progress());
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Layer, Layout};
    use crate::rules::Rule;
    use crate::solve::clauses;
    use crate::solve::route::Route;
    use crate::solve::{Backend, Count, Goal, Solver};

    const ALL: Goal = Goal::listing(u64::MAX);

    fn config<'a>(solver: &'a Solver, puzzle: &Puzzle) -> Configuration<'a> {
        let Ok(Route::Portfolio(config)) = solver.route(puzzle, ALL) else {
            panic!("another route")
        };
        config
    }

    fn in_short_turns(
        config: &Configuration,
        model: Model,
        turn: u64,
        state: &mut SearchState,
    ) -> Result<(), Error> {
        let compiled = CompiledModel::new(&model, &Deadline::NEVER)?;
        take_turns(config, model, &compiled, Schedule::of_turns(turn), state)
    }

    /// Turns this short change hands again and again, in the middle of a count.
    #[test]
    fn each_solution_is_found_once_however_short_the_turns_are() {
        let rules = Rules::new(crate::Shape::CLASSIC).and([Rule::AntiKnight]).unwrap();
        let made = crate::Generator::new(rules, 1).generate(0..4);
        let solver = Solver::new();
        let mut by_clauses = 0;
        let mut in_all = 0;
        for (puzzle, _) in made.into_iter().flatten() {
            let mut givens = puzzle.givens().clone();
            let (first, _) = puzzle.givens().filled().next().unwrap();
            givens.set(first, None);
            let puzzle = puzzle.with_givens(givens);
            let expected = solver.clone().backend(Backend::Batsat).search(&puzzle, ALL).unwrap();
            let model = Route::Propagators.model(&puzzle, &Deadline::NEVER).unwrap();
            for turn in [1, 30, 1000] {
                let mut state = SearchState::new(&puzzle, ALL, Deadline::NEVER);
                let ending = in_short_turns(&config(&solver, &puzzle), model, turn, &mut state);
                by_clauses += state.known.len();
                in_all += expected.solutions.len();
                let found = state.conclude(ending).unwrap();
                assert_eq!(found.count, expected.count);
                let as_set = |grids: &[Grid]| grids.iter().cloned().collect::<HashSet<_>>();
                assert_eq!(as_set(&found.solutions), as_set(&expected.solutions));
            }
        }
        assert!(0 < by_clauses && by_clauses < in_all, "{by_clauses} of {in_all}");
    }

    /// A counted variable with two digits doubles the count, and a helper with a choice does not.
    #[test]
    fn clauses_and_turns_count_only_the_counted_variables() {
        for (line, grids) in [("1.....2..3.....4", 1), ("1234............", 12)] {
            let puzzle: Puzzle = line.parse().unwrap();
            let layers = [
                Layer::list("counted", 1, 1..=2),
                Layer::list("helper", 1, 1..=4).map(Layer::helper),
            ];
            let with_layer = |layout: Layout, layer: Result<Layer, _>| layout.with_layer(layer?);
            let layout =
                layers.into_iter().try_fold(Layout::new(puzzle.shape()), with_layer).unwrap();
            let cells = ["counted.1", "helper.1"].map(|name| name.parse().unwrap()).into();
            let rules = Rules::laid_out(layout).unwrap().and([Rule::ExtraRegion { cells }]);
            let puzzle = puzzle.with_rules(rules.unwrap()).unwrap();
            let model = puzzle.model(&Deadline::NEVER).unwrap();
            let solver = Solver::new();
            let config = config(&solver, &puzzle);
            for turn in [None, Some(1), Some(30), Some(u64::MAX)] {
                let mut state = SearchState::new(&puzzle, ALL, Deadline::NEVER);
                let ending = match turn {
                    None => clauses::solve(&config, model, &mut state),
                    Some(turn) => in_short_turns(&config, model, turn, &mut state),
                };
                assert_eq!(
                    state.conclude(ending).unwrap().count,
                    Count::Exactly(2 * grids),
                    "{turn:?}"
                );
            }
        }
    }
}
