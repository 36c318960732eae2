//! Quick attempts on a large grid, before the whole formula is solved.
//!
//! A SAT solver's time on a sparse large grid has a heavy tail. So each attempt guesses the likely
//! part of the grid, and gives varisat a short while for the rest. An attempt can find solutions,
//! but never rule one out. Its limit counts work, not time, so every run gives the same answer.

use super::stats::Totals;
use super::{Count, Found, Goal, Solver};
use crate::Error;
use crate::deadline::Deadline;
use crate::encode::{Encoding, Formula};
use crate::logic::guess;
use crate::puzzle::{Candidates, Puzzle};
use std::time::Instant;

/// With fewer open candidates, the whole formula is solved as fast as an attempt is made.
const MIN_OPEN: usize = 1000;
const MAX_ATTEMPTS: usize = 24;
/// The open candidates that the attempts leave to varisat, in turn. Fewer lose the solutions more
/// often, and more bring the tail back.
const TARGETS: [usize; 4] = [550, 700, 850, 950];
/// An attempt's limit, in bytes of varisat's proof for each candidate that it leaves open.
const WORK_FOR_A_CANDIDATE: u64 = 700;

impl Solver {
    /// The goal's solutions, if an attempt finds as many as it asks for.
    pub(super) fn attempt(
        &self,
        formula: &Formula,
        candidates: &Candidates,
        goal: Goal,
        deadline: Deadline,
        totals: &mut Totals,
    ) -> Result<Option<Found>, Error> {
        let puzzle = formula.puzzle;
        let open = formula.variables.count();
        if !self.makes_attempts(puzzle) || open < MIN_OPEN {
            return Ok(None);
        }
        let mut rng = fastrand::Rng::with_seed(0);
        for (attempt, &target) in (0..MAX_ATTEMPTS).zip(TARGETS.iter().cycle()) {
            let (start, noise) = (Instant::now(), (attempt > 0).then_some(&mut rng));
            let rest = guess(puzzle.rules(), candidates, target, noise, deadline);
            // So little is left that triads would cost more to load than they save.
            let formula = Formula::reduced(puzzle, Encoding::textbook(), &rest);
            totals.attempts += 1;
            totals.presolving += start.elapsed();
            // Where guessing fails this early in so large a grid, it fails every time.
            let left = formula.variables.count();
            if left > (open / 2).max(4 * MIN_OPEN) {
                break;
            }
            let solver = self.clone().work(WORK_FOR_A_CANDIDATE * left as u64);
            let found = solver.search_formula(formula, goal, deadline, totals)?;
            if matches!(found.count, Count::AtLeast(_)) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn makes_attempts(&self, puzzle: &Puzzle) -> bool {
        let is_plain = puzzle.shape().block().is_some() && puzzle.rules().variants().is_empty();
        is_plain && self.is_tuned() && !self.has_work_limit()
    }
}
