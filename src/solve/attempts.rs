//! Quick attempts on a large grid, before the whole formula is solved.
//!
//! A SAT solver's time on a sparse large grid has a heavy tail. So each attempt guesses the likely
//! part of the grid, and gives varisat a short while for the rest. An attempt can find solutions,
//! but never rule one out. Its limit counts work, not time, so every run gives the same answer.

use super::route::Recipe;
use super::stats::Phase;
use super::{Presolve, Pursuit, clauses};
use crate::logic::guess;
use crate::puzzle::Candidates;
use crate::{Encoding, Error};

/// With fewer open candidates, the whole formula is solved as fast as an attempt is made.
const MIN_OPEN: usize = 1000;
const MAX_ATTEMPTS: usize = 24;
/// The open candidates that the attempts leave to varisat, in turn. Fewer lose the solutions more
/// often, and more bring the tail back.
const TARGETS: [usize; 4] = [550, 700, 850, 950];
/// An attempt's limit, in work for each candidate that it leaves open.
const WORK_FOR_A_CANDIDATE: u64 = 700;

/// Whether attempts, if the recipe makes any, find all the solutions that are asked for.
pub(super) fn reach_goal(
    recipe: &Recipe,
    candidates: &Candidates,
    pursuit: &mut Pursuit,
) -> Result<bool, Error> {
    if !recipe.makes_attempts || count_open(candidates) < MIN_OPEN {
        return Ok(false);
    }
    let (houses, open) = (pursuit.puzzle.rules().houses(), count_open(candidates));
    let mut rng = fastrand::Rng::with_seed(0);
    for (attempt, &target) in (0..MAX_ATTEMPTS).zip(TARGETS.iter().cycle()) {
        let noise = (attempt > 0).then_some(&mut rng);
        let rest = guess(houses, candidates, target, noise, &pursuit.deadline);
        pursuit.totals.attempts += 1;
        // Where guessing fails this early in so large a grid, it fails every time.
        let left = count_open(&rest);
        if left > (open / 2).max(4 * MIN_OPEN) {
            break;
        }
        let quick = Recipe {
            // So little is left that triads would cost more to load than they save.
            encoding: Encoding::textbook(),
            presolve: Presolve::Plain,
            makes_attempts: false,
            work: Some(WORK_FOR_A_CANDIDATE * left as u64),
            ..*recipe
        };
        match clauses::solve(&quick, rest, pursuit) {
            Err(Error::GaveUp(_)) if !pursuit.deadline.has_passed() => {}
            ending => ending?,
        }
        pursuit.end_phase(Phase::Solve);
        if pursuit.is_done() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn count_open(candidates: &Candidates) -> usize {
    candidates.iter().map(|digits| digits.len()).filter(|&count| count > 1).sum()
}
