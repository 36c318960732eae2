//! The route through propagators, in turns with clause learning.
//!
//! DPLL has very cheap steps, and wins on most puzzles. Clause learning wins by far on a few, and
//! nothing tells which beforehand. So a search that goes on long gives it a share of the work.

use super::route::Recipe;
use super::stats::Phase;
use super::{Pursuit, clauses};
use crate::bitboard::variant::{Claim, Program, Progress, Walk};
use crate::encode::Formula;
use crate::puzzle::{Constraint, Network};
use crate::sat::{Batsat, Engine, Lit};
use crate::{Error, Grid, Puzzle, Rules};
use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::{Arc, Weak};

/// When clauses get their turns.
#[derive(Clone, Copy)]
struct Schedule {
    /// The work with no new solution after which they get the first. It doubles with each turn.
    turn: u64,
    /// How many times as much work the DPLL gets as they do.
    share: u64,
}

impl Schedule {
    const NEVER: Schedule = Schedule { turn: u64::MAX, share: 1 };

    /// The first turn comes after several times the work that it takes to load the clauses.
    fn suiting(network: &Network, program: &Program) -> Schedule {
        const WORK_FOR_A_LINK: u64 = 20;
        let is_sum = |constraint: &Constraint| matches!(constraint, Constraint::Linear(_));
        let (turn, share) = match network.houses.side() {
            10.. => (500_000, 1),
            // Sums make large formulas, on which clause learning seldom wins.
            _ if network.constraints.iter().any(is_sum) => (500_000, 6),
            _ => (100_000, 3),
        };
        Schedule { turn: turn + WORK_FOR_A_LINK * program.links() as u64, share }
    }
}

/// The work between looks at the clock: about a millisecond.
const STRIDE: u64 = 10_000;

pub(super) fn solve(partner: &Recipe, is_alone: bool, pursuit: &mut Pursuit) -> Result<(), Error> {
    let Some(program) = program_for(partner, pursuit.puzzle) else {
        return clauses::solve(partner, pursuit.puzzle.candidates(), pursuit);
    };
    let schedule = match is_alone {
        true => Schedule::NEVER,
        false => Schedule::suiting(pursuit.puzzle.rules().network(), &program),
    };
    take_turns(&program, partner, schedule, pursuit)
}

fn take_turns(
    program: &Program,
    partner: &Recipe,
    Schedule { mut turn, share }: Schedule,
    pursuit: &mut Pursuit,
) -> Result<(), Error> {
    let mut walk = Walk::new(program, &pursuit.puzzle.candidates());
    let mut learner = None;
    loop {
        let has_finished = walk_on(&mut walk, turn, partner.work.unwrap_or(u64::MAX), pursuit)?;
        if has_finished {
            return Ok(());
        }
        pursuit.end_phase(Phase::Solve);
        let learner = match &mut learner {
            Some(learner) => learner,
            None => learner.insert(Learner::new(partner, pursuit)?),
        };
        match learner.take_turn(&mut walk, turn / share, pursuit) {
            Err(Error::GaveUp(_)) => turn = turn.saturating_mul(2),
            ending => return ending,
        }
    }
}

/// Lets the DPLL work until it has finished, or has found nothing for a whole turn.
fn walk_on(
    walk: &mut Walk,
    turn: u64,
    max_work: u64,
    pursuit: &mut Pursuit,
) -> Result<bool, Error> {
    let counted: HashSet<Grid> = pursuit.known.iter().cloned().collect();
    let mut end_of_turn = walk.work().saturating_add(turn);
    let mut next_look = walk.work();
    while !pursuit.is_done() {
        match walk.advance(next_look.min(end_of_turn)) {
            Progress::Solution(grid) if counted.contains(&grid) => {}
            Progress::Solution(grid) => {
                pursuit
                    .puzzle
                    .check(&grid)
                    .map_err(|fault| Error::WrongModel(fault.to_string()))?;
                pursuit.add(|| grid);
                end_of_turn = walk.work().saturating_add(turn);
            }
            Progress::Exhausted => break,
            Progress::Paused if walk.work() >= max_work || pursuit.deadline.has_passed() => {
                return Err(Error::timed_out());
            }
            Progress::Paused if walk.work() >= end_of_turn => return Ok(false),
            Progress::Paused => next_look = walk.work() + STRIDE,
        }
    }
    Ok(true)
}

/// A SAT solver that keeps what it has learnt from one turn to the next, as varisat cannot.
struct Learner<'a> {
    formula: Formula<'a>,
    engine: Box<dyn Engine>,
}

impl<'a> Learner<'a> {
    fn new<'b: 'a>(recipe: &Recipe<'a>, pursuit: &mut Pursuit<'b>) -> Result<Self, Error> {
        let problem = recipe.problem(pursuit.puzzle);
        let open = recipe.presolve.run(
            &problem.network.houses,
            problem.candidates(),
            &pursuit.deadline,
        )?;
        let formula = recipe.presolve.formula(problem, recipe.encoding, open.as_ref());
        formula.check_size(&pursuit.deadline)?;
        let mut engine: Box<dyn Engine> = Box::new(Batsat::new(&pursuit.deadline));
        clauses::load(&formula, &mut *engine, pursuit)?;
        Ok(Learner { formula, engine })
    }

    /// Searches what the DPLL has not covered, and tells it what that settles. Each solution is
    /// counted once: those of the DPLL are covered, and those found here become known.
    fn take_turn(
        &mut self,
        walk: &mut Walk,
        work: u64,
        pursuit: &mut Pursuit,
    ) -> Result<(), Error> {
        for clause in walk.covered() {
            let mut lits: Vec<Lit> = clause.into_iter().map(|claim| self.lit(claim)).collect();
            lits.retain(|&lit| lit != Lit::FALSE);
            if !lits.contains(&Lit::TRUE) {
                self.engine.add_clause(&lits);
            }
        }
        self.engine.limit_work(work);
        let ending = clauses::list_models(&self.formula, &mut *self.engine, pursuit);
        let settled: HashSet<Lit> = self.engine.settled().into_iter().collect();
        for cell in 0..self.formula.problem.shape().cell_count() {
            for (digit, lit) in self.formula.numbering.of_cell(cell) {
                if settled.contains(&lit) || settled.contains(&!lit) {
                    walk.accept((cell, digit, settled.contains(&lit)));
                }
            }
        }
        ending
    }

    fn lit(&self, (cell, digit, is_true): Claim) -> Lit {
        let lit = self.formula.numbering.lit(cell, digit);
        if is_true { lit } else { !lit }
    }
}

/// The propagators of a puzzle's rules. Making them takes longer than an easy puzzle does, so each
/// thread keeps its last for the next puzzle of a file, or the next trial of a generator.
fn program_for(recipe: &Recipe, puzzle: &Puzzle) -> Option<Rc<Program>> {
    thread_local! {
        static LAST: RefCell<(Weak<Rules>, Option<Rc<Program>>)> = const { RefCell::new((Weak::new(), None)) };
    }
    LAST.with_borrow_mut(|(rules, program)| {
        if rules.as_ptr() != Arc::as_ptr(puzzle.shared_rules()) {
            *rules = Arc::downgrade(puzzle.shared_rules());
            *program = Program::new(recipe.problem(puzzle)).map(Rc::new);
        }
        program.clone()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deadline::Deadline;
    use crate::solve::route::Route;
    use crate::solve::{Goal, Solver};
    use crate::{Backend, Rule};

    /// Turns this short change hands again and again, in the middle of a count.
    #[test]
    fn each_solution_is_found_once_however_short_the_turns_are() {
        let rules = Rules::new(crate::Shape::CLASSIC).and([Rule::AntiKnight]).unwrap();
        let made = crate::Generator::new(rules, 1).generate(0..6);
        let (solver, goal) = (Solver::new(), Goal::listing(u64::MAX));
        let (mut by_clauses, mut in_all) = (0, 0);
        for (puzzle, _) in made.into_iter().flatten() {
            let mut givens = puzzle.givens().clone();
            givens.set(puzzle.givens().filled().next().unwrap().0, None);
            let puzzle = puzzle.with_givens(givens);
            let Ok(Route::Propagators { partner, .. }) = solver.route(&puzzle, goal) else {
                panic!()
            };
            let expected = solver.clone().backend(Backend::Batsat).search(&puzzle, goal).unwrap();
            let program = program_for(&partner, &puzzle).unwrap();
            for turn in [1, 30, 1000] {
                let mut pursuit = Pursuit::new(&puzzle, goal, Deadline::NEVER);
                let ending =
                    take_turns(&program, &partner, Schedule { turn, share: 3 }, &mut pursuit);
                (by_clauses, in_all) =
                    (by_clauses + pursuit.known.len(), in_all + expected.solutions.len());
                let found = pursuit.conclude(ending).unwrap();
                assert_eq!(found.count, expected.count);
                let as_set = |grids: &[Grid]| grids.iter().cloned().collect::<HashSet<_>>();
                assert_eq!(as_set(&found.solutions), as_set(&expected.solutions));
            }
        }
        assert!(0 < by_clauses && by_clauses < in_all, "{by_clauses} of {in_all}");
    }
}
