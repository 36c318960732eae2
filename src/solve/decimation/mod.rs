//! The portfolio for large grids: decimation, in turns with the search of the whole formula.
//!
//! Decimation cannot rule a solution out, so only the whole formula ends a search that wants more.

#[cfg(test)]
mod tests;

use super::route::{CnfPipeline, Configuration};
use super::stats::Phase;
use super::{SearchState, clauses, map_in_order};
use crate::Error;
use crate::encode::Formula;
use crate::grid::{Digit, DigitSet};
use crate::model::Model;
use crate::sat::Engine;
use crate::search::decimation::{BATCHES_IN_A_TURN, BatchOutput, Beliefs, Decimation};
use crate::search::kernel::Threads;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(super) struct Attempts {
    decimation: Decimation,
    threads: Threads,
    careful_beliefs: Option<Beliefs>,
    log: BatchLog,
}

#[derive(Default)]
struct BatchLog {
    batches: usize,
    /// Whether singles refuted every run of the last batch, as they do in a huge and hard grid.
    is_futile: bool,
    /// The state's known solutions, in a form that is quick to search.
    seen: HashSet<Vec<Digit>>,
}

impl Attempts {
    /// There are none if the pipeline has no decimation, or if that would not pay.
    pub fn new(
        config: &Configuration,
        model: &Model,
        domains: &[DigitSet],
        state: &SearchState,
    ) -> Option<Attempts> {
        let CnfPipeline::Decimating(solver) = config.pipeline else { return None };
        Some(Attempts {
            decimation: Decimation::new(model, domains, solver, state.goal.limit, &state.deadline)?,
            threads: config.threads.clone(),
            careful_beliefs: None,
            log: BatchLog::default(),
        })
    }

    pub fn run_fast_batches(&mut self, state: &mut SearchState) -> Result<(), Error> {
        for batch in self.decimation.fast_batches() {
            self.log.record(batch?, state)?;
            if state.is_done() {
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
        state: &mut SearchState,
    ) -> Result<(), Error> {
        while !state.is_done() {
            let found_before = state.found;
            // Once a solution is known, what is left is most often to prove that there is no other.
            let takes_over = self.log.is_futile || state.found > 0;
            engine.limit_work(self.decimation.work_for_whole_formula(self.log.batches, takes_over));
            match clauses::enumerate(formula, engine, state) {
                Err(Error::GaveUp(_)) if !state.deadline.has_passed() => {}
                ending => return ending,
            }
            if state.found == found_before {
                let blocked = state.known.len();
                self.take_turn(state)?;
                clauses::block(formula, engine, &state.known[blocked..]);
            }
        }
        Ok(())
    }

    /// Careful batches, until one finds a solution or the turn is over.
    fn take_turn(&mut self, state: &mut SearchState) -> Result<(), Error> {
        let decimation = &self.decimation;
        let beliefs = &*self.careful_beliefs.get_or_insert_with(|| decimation.careful_beliefs());
        let is_over = AtomicBool::new(false);
        let numbers =
            (self.log.batches..).take(BATCHES_IN_A_TURN).take_while(|_| !is_over.load(Relaxed));
        let run = |number| decimation.careful_batch(beliefs, number);
        let mut batches = Vec::new();
        let mut seats = vec![self.threads.seat()];
        seats.extend((1..BATCHES_IN_A_TURN).map_while(|_| self.threads.spare_seat()));
        map_in_order(seats.len(), numbers, run, |batch| {
            // Batches that other threads began meanwhile do not count, as one thread has none.
            if !is_over.load(Relaxed) {
                let found_none = batch.as_ref().is_ok_and(|batch| batch.solutions.is_empty());
                is_over.store(!found_none, Relaxed);
                batches.push(batch);
            }
        });
        drop(seats);
        for batch in batches {
            self.log.record(batch?, state)?;
        }
        Ok(())
    }
}

impl BatchLog {
    fn record(&mut self, batch: BatchOutput, state: &mut SearchState) -> Result<(), Error> {
        self.batches += 1;
        self.is_futile = batch.sizes.is_empty();
        for size in batch.sizes {
            state.totals.attempts += 1;
            state.totals.add_formula(size);
        }
        self.seen.extend(state.known[self.seen.len()..].iter().cloned());
        for digits in batch.solutions {
            if !state.is_done() && self.seen.insert(digits.clone()) {
                state.check_and_add(state.puzzle.grid_of(digits.clone()))?;
                state.known.push(digits);
            }
        }
        state.end_phase(Phase::Solve);
        Ok(())
    }
}
