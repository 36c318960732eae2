//! The portfolio of depth-first search with propagators and of clause learning, which take turns.
//!
//! Propagators have very cheap steps, and win on most puzzles. Clause learning wins by far on a few,
//! and nothing tells which beforehand. So a search that goes on long gives it a share of the work.
//!
//! Each solution is counted once. The search's nogoods keep the SAT solver from those that the
//! search has found, and the search passes over those that the SAT solver has made known.

use super::route::Configuration;
use super::stats::Phase;
use super::{SearchState, clauses};
use crate::Error;
use crate::deadline::Deadline;
use crate::encode::{Formula, MAX_CLAUSES};
use crate::grid::Digit;
use crate::model::{Constraint, Model};
use crate::puzzle::Puzzle;
use crate::rules::Rules;
use crate::sat::{Cdcl, ClauseSink, Engine, Lit};
use crate::search::propagation::{CompiledModel, DepthFirstSearch, DigitLiteral, SearchEvent};
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::{Arc, Weak};

/// Above 9 digits, the two sides get the same work.
const FOR_LARGE_GRIDS: TurnSchedule = TurnSchedule { turn: 500_000, share: 1 };
/// Sums make large formulas, on which clause learning seldom wins.
const FOR_SUMS: TurnSchedule = TurnSchedule { turn: 500_000, share: 6 };
const FOR_OTHER_RULES: TurnSchedule = TurnSchedule { turn: 100_000, share: 3 };
/// The first turn waits this much longer for each edge of an automaton, which makes it several times
/// the work that it takes to load the clauses.
const WORK_FOR_AN_EDGE: u64 = 20;
/// The work between looks at the limit of work: about a millisecond.
const STRIDE: u64 = 10_000;
/// A formula of so many clauses takes about 200 MB in a SAT solver.
const CLAUSES_AT_ONCE: u64 = 2_000_000;
/// A larger one waits until the search has done this much work for each of its clauses.
const WORK_FOR_A_CLAUSE: u64 = 300;

/// When clause learning gets its turns.
#[derive(Clone, Copy)]
struct TurnSchedule {
    /// The work with no new solution after which it gets the first. That doubles with each turn.
    turn: u64,
    /// How many times as much work the propagators get as it does.
    share: u64,
}

pub(super) fn solve(
    config: &Configuration,
    model: Model,
    state: &mut SearchState,
) -> Result<(), Error> {
    if crate::encode::flag("MODE", 0) == 1 {
        let mut learner = ClauseLearner::new(config, model, state)?;
        let ending = clauses::enumerate(&learner.formula, &mut learner.engine, state);
        eprintln!(
            "conflicts {:?} work {}",
            learner.engine.effort().conflicts,
            learner.engine.work()
        );
        return ending;
    }
    let compiled = compile_cached(state.puzzle, &model, &state.deadline)?;
    if compiled.is_weak() {
        match clauses::solve(
            &Configuration { max_clauses: CLAUSES_AT_ONCE, ..*config },
            model,
            state,
        ) {
            Err(Error::FormulaTooLarge) => {}
            ending => return ending,
        }
    }
    let mut schedule = if model.digit_count() > 9 {
        FOR_LARGE_GRIDS
    } else if model.constraints.iter().any(|each| matches!(each, Constraint::Linear(_))) {
        FOR_SUMS
    } else {
        FOR_OTHER_RULES
    };
    schedule.turn += WORK_FOR_AN_EDGE * compiled.edge_count() as u64;
    take_turns(config, model, &compiled, schedule, state)
}

/// The propagators, with no SAT solver.
pub(super) fn solve_alone(
    model: Model,
    max_work: Option<u64>,
    state: &mut SearchState,
) -> Result<(), Error> {
    let compiled = compile_cached(state.puzzle, &model, &state.deadline)?;
    let mut search = DepthFirstSearch::new(&compiled, &model.domains(), &state.deadline);
    search_for_a_turn(&mut search, u64::MAX, max_work, state).map(drop)
}

fn take_turns(
    config: &Configuration,
    model: Model,
    compiled: &CompiledModel,
    TurnSchedule { mut turn, share }: TurnSchedule,
    state: &mut SearchState,
) -> Result<(), Error> {
    let mut search = DepthFirstSearch::new(compiled, &model.domains(), &state.deadline);
    let mut learner = None;
    // The formula is known to have more clauses than this.
    let mut too_few = 0;
    while !search_for_a_turn(&mut search, turn, config.work, state)? {
        state.end_phase(Phase::Solve);
        let max_clauses = (search.work() / WORK_FOR_A_CLAUSE).clamp(CLAUSES_AT_ONCE, MAX_CLAUSES);
        if learner.is_none() && max_clauses > too_few {
            match ClauseLearner::new(&Configuration { max_clauses, ..*config }, model, state) {
                Err(Error::FormulaTooLarge) => too_few = max_clauses,
                made => learner = Some(made?),
            }
        }
        match learner.as_mut().map(|learner| learner.take_turn(&mut search, turn / share, state)) {
            None | Some(Err(Error::GaveUp(_))) => turn = turn.saturating_mul(2),
            Some(ending) => return ending,
        }
    }
    Ok(())
}

/// Searches until nothing has been found for a whole turn. It tells whether the search has finished.
fn search_for_a_turn(
    search: &mut DepthFirstSearch,
    turn: u64,
    max_work: Option<u64>,
    state: &mut SearchState,
) -> Result<bool, Error> {
    let known: HashSet<Vec<Digit>> = state.known.iter().cloned().collect();
    let counted = state.puzzle.layout().counted();
    let max_work = max_work.unwrap_or(u64::MAX);
    let mut end_of_turn = search.work().saturating_add(turn);
    let mut next_look = search.work();
    while !state.is_done() {
        match search.advance(next_look.min(end_of_turn)) {
            SearchEvent::Solution(digits) if known.contains(&digits[..counted]) => {}
            SearchEvent::Solution(digits) => {
                // A check can take far longer than the step from one solution to the next.
                state.deadline.check()?;
                state.check_and_add(state.puzzle.grid_of(digits))?;
                end_of_turn = search.work().saturating_add(turn);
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

/// A SAT solver that keeps what it has learnt from one turn to the next, as varisat cannot.
struct ClauseLearner<'a> {
    formula: Formula<'a>,
    engine: Cdcl,
}

impl<'a> ClauseLearner<'a> {
    fn new(
        config: &Configuration<'a>,
        model: Model<'a>,
        state: &mut SearchState,
    ) -> Result<Self, Error> {
        let mut domains = model.domains();
        for constraint in model.constraints {
            if let Constraint::Allowed(variable, digits) = constraint {
                domains[*variable] &= *digits;
            }
        }
        let open = config.presolve.run(model.houses, domains, &state.deadline)?;
        let mut formula = config.presolve.formula(model, config.encoding, open.as_ref());
        formula.max_clauses = config.max_clauses;
        let mut engine = Cdcl::new(&state.deadline);
        let size = formula.emit_with_theories(&mut engine, &state.deadline)?;
        clauses::finish_loading(&formula, size, &mut engine, state);
        Ok(ClauseLearner { formula, engine })
    }

    /// Takes the search's nogoods, works on the rest, and tells the search which literals that fixes.
    fn take_turn(
        &mut self,
        search: &mut DepthFirstSearch,
        work: u64,
        state: &mut SearchState,
    ) -> Result<(), Error> {
        for nogood in search.nogoods() {
            let mut lits: Vec<Lit> = nogood.into_iter().map(|literal| self.lit(literal)).collect();
            lits.retain(|&lit| lit != Lit::FALSE);
            if !lits.contains(&Lit::TRUE) {
                self.engine.add_clause(&lits);
            }
        }
        self.engine.limit_work(work);
        let ending = clauses::enumerate(&self.formula, &mut self.engine, state);
        let fixed: HashSet<Lit> = self.engine.fixed_literals().into_iter().collect();
        for variable in self.formula.model.variables.iter() {
            for (digit, lit) in self.formula.numbering.literals(variable) {
                if fixed.contains(&lit) || fixed.contains(&!lit) {
                    search.assume(DigitLiteral { variable, digit, is_true: fixed.contains(&lit) });
                }
            }
        }
        ending
    }

    fn lit(&self, literal: DigitLiteral) -> Lit {
        let lit = self.formula.numbering.lit(literal.variable, literal.digit);
        if literal.is_true { lit } else { !lit }
    }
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
        take_turns(config, model, &compiled, TurnSchedule { turn, share: 3 }, state)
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
