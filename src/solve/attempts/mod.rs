//! Attempts on a large grid, in turns with the search of its whole formula.
//!
//! An attempt guesses the likely part of the grid, and gives a SAT solver a short while for the
//! rest. It can find solutions, but never rule one out. Its guesses are seeded by its number and
//! its limit counts work, so the answer depends on neither the clock nor the threads.

mod batch;
#[cfg(test)]
mod tests;

use super::route::Recipe;
use super::stats::Phase;
use super::{Pursuit, clauses, map_in_order};
use crate::Error;
use crate::bitboard::classic::Threads;
use crate::encode::Formula;
use crate::logic::{Beliefs, Manner};
use crate::puzzle::{Candidates, Grid};
use crate::sat::Engine;
use batch::{Batch, Task};
use fastrand::Rng;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// With fewer open candidates, the whole formula is solved as fast as an attempt is made.
const MIN_OPEN: usize = 1200;

/// For a grid with many solutions, where bold guesses seldom lose them all.
const HASTY: Manner = Manner {
    discounts: [0.9, 0.88, 0.9, 0.86],
    opening_rounds: 6,
    candidates_for_a_guess: 150,
    max_bias: 0.3,
    max_reluctance: 0.0,
};
/// The open candidates that each of the first batches leaves to the solver.
const HASTY_TARGETS: [usize; 2] = [550, 800];

/// For a grid with one solution, where every guess must be right. About two in fifty are wrong,
/// and mostly the same two, so the runs must differ in what they guess.
const CAREFUL: Manner = Manner {
    discounts: [0.8, 0.82, 0.83, 0.85],
    opening_rounds: 20,
    candidates_for_a_guess: 1000,
    max_bias: 0.7,
    max_reluctance: 10.0,
};
/// Each 100 candidates more make an attempt half again as likely to succeed, and twice as slow to
/// refute. The longer a grid resists, the more it pays to guess less.
const CAREFUL_TARGETS: std::ops::Range<usize> = 1000..1300;

const BATCHES_IN_A_TURN: usize = 8;
/// The whole formula's first turn, in work for each candidate: a sixth of a turn of attempts.
const FIRST_TURN: u64 = 250;
/// Its turns grow by that much in this many batches, since there may be no solution to find.
const BATCHES_TO_GROW: usize = 100;
/// How much longer its turns are once attempts have little to offer.
const TAKEOVER: u64 = 32;

pub(super) struct Attempts<'a> {
    task: Task<'a>,
    threads: Threads,
    careful: Option<Beliefs>,
    next_batch: usize,
    /// Whether singles refuted every run of the last batch, as they do in a huge and hard grid.
    are_futile: bool,
    /// The pursuit's known solutions, in a form that is quick to search.
    seen: HashSet<Grid>,
}

impl<'a> Attempts<'a> {
    /// There are none if the recipe makes none, or few of the presolved candidates are open.
    pub fn new(recipe: &Recipe, cells: &Candidates, pursuit: &Pursuit<'a>) -> Option<Self> {
        let open = cells.iter().map(|digits| digits.len()).filter(|&count| count > 1);
        if !recipe.makes_attempts || open.sum::<usize>() < MIN_OPEN {
            return None;
        }
        let task = Task::new(recipe, cells, pursuit);
        let (threads, seen) = (recipe.threads.clone(), HashSet::new());
        Some(Attempts { task, threads, careful: None, next_batch: 0, are_futile: false, seen })
    }

    /// The hasty attempts, which often make the whole formula needless.
    pub fn open(&mut self, pursuit: &mut Pursuit) -> Result<(), Error> {
        let beliefs = Beliefs::new(&self.task.cover, HASTY, &self.task.deadline);
        for target in HASTY_TARGETS {
            let batch = self.task.run(beliefs.clone(), target, self.next_batch)?;
            self.record(batch, pursuit);
            if pursuit.is_done() {
                break;
            }
        }
        Ok(())
    }

    /// Takes turns with an engine that holds the whole formula, and can be given more work.
    pub fn alternate(
        mut self,
        formula: &Formula,
        engine: &mut dyn Engine,
        pursuit: &mut Pursuit,
    ) -> Result<(), Error> {
        while !pursuit.is_done() {
            let found_before = pursuit.found;
            engine.limit_work(self.pause(pursuit));
            match clauses::list_models(formula, engine, pursuit) {
                Err(Error::GaveUp(_)) if !pursuit.deadline.has_passed() => {}
                ending => return ending,
            }
            if pursuit.found > found_before {
                continue;
            }
            let excluded = pursuit.known.len();
            self.take_turn(pursuit)?;
            let news = pursuit.known[excluded..].iter();
            for clause in news.filter_map(|grid| formula.numbering.excluding(grid)) {
                engine.add_clause(&clause);
            }
        }
        Ok(())
    }

    /// Careful attempts, until one finds a solution or the turn is over.
    fn take_turn(&mut self, pursuit: &mut Pursuit) -> Result<(), Error> {
        let task = &self.task;
        let beliefs = &*self
            .careful
            .get_or_insert_with(|| Beliefs::new(&task.cover, CAREFUL, &task.deadline));
        let is_over = AtomicBool::new(false);
        let numbers =
            (self.next_batch..).take(BATCHES_IN_A_TURN).take_while(|_| !is_over.load(Relaxed));
        let run = |number: usize| task.run(beliefs.clone(), careful_target(task, number), number);
        let mut batches = Vec::new();
        let mut seats = vec![self.threads.seat()];
        seats.extend((1..BATCHES_IN_A_TURN).map_while(|_| self.threads.spare_seat()));
        map_in_order(seats.len(), numbers, run, |batch| {
            // Batches that other threads began meanwhile do not count, as one thread has none.
            if !is_over.load(Relaxed) {
                is_over
                    .store(!batch.as_ref().is_ok_and(|batch| batch.solutions.is_empty()), Relaxed);
                batches.push(batch);
            }
        });
        drop(seats);
        for batch in batches {
            self.record(batch?, pursuit);
        }
        Ok(())
    }

    /// The work that the search of the whole formula may do before the next turn.
    fn pause(&self, pursuit: &Pursuit) -> u64 {
        let growth = 1 + (self.next_batch / BATCHES_TO_GROW) as u64;
        // Once a solution is known, what is left is most often to prove that there is no other.
        let takeover = if self.are_futile || pursuit.found > 0 { TAKEOVER } else { 1 };
        FIRST_TURN * self.task.cover.candidates.len() as u64 * growth * takeover
    }

    fn record(&mut self, batch: Batch, pursuit: &mut Pursuit) {
        self.next_batch += 1;
        self.are_futile = batch.sizes.is_empty();
        for size in batch.sizes {
            pursuit.totals.attempts += 1;
            pursuit.totals.add_formula(size);
        }
        self.seen.extend(pursuit.known[self.seen.len()..].iter().cloned());
        for grid in batch.solutions {
            if !pursuit.is_done() && self.seen.insert(grid.clone()) {
                pursuit.add_and_remember(grid);
            }
        }
        pursuit.end_phase(Phase::Solve);
    }
}

fn careful_target(task: &Task, batch: usize) -> usize {
    let widest = CAREFUL_TARGETS.end.min(CAREFUL_TARGETS.start + 2 * batch);
    let target = Rng::with_seed(batch as u64).usize(CAREFUL_TARGETS.start..=widest);
    target.min(task.cover.candidates.len() * 3 / 4)
}
