//! A run of puzzles with no repeats, made on threads.

use super::{Generator, Made};
use crate::prose::count;
use crate::{Error, Puzzle, map_in_order};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Classic puzzles are made this many at a time, to fill the vector lanes.
const CLASSIC_IN_CHUNK: u64 = 256;
/// A run ends after this many repeats in a row, and so many more for each puzzle that it has. If
/// all were equally likely, the chance that one had been missed would be 1 in 20,000.
const REPEATS: u64 = 300;
const REPEATS_FOR_EACH_PUZZLE: u64 = 10;

impl Generator {
    /// Hands over the first `wanted` different members of the series, in order and a few at a
    /// time, until `take` breaks off. They are the same for any number of threads.
    ///
    /// A member that could not be made is handed over as its error.
    ///
    /// # Errors
    /// If the order is [impossible](Generator::check), or there seem to be too few such puzzles.
    pub fn series(
        &self,
        wanted: u64,
        threads: usize,
        mut take: impl FnMut(Vec<Result<(Puzzle, crate::Grid), Error>>) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        self.check()?;
        let (mut sieve, has_ended) = (Sieve::default(), AtomicBool::new(false));
        let (in_chunk, mut next, mut is_dry) = (self.in_chunk(), 0u64, false);
        let mut deadline = self.solver.deadline();
        // Each repeat leaves a gap, for the next round to fill.
        while sieve.passed < wanted && !has_ended.load(Relaxed) {
            let end = next.saturating_add(wanted - sieve.passed);
            let threads = if end - next <= in_chunk { 1 } else { threads };
            let starts =
                (next..end).step_by(in_chunk as usize).take_while(|_| !has_ended.load(Relaxed));
            let make = |start: u64| self.generate(start..start.saturating_add(in_chunk).min(end));
            map_in_order(threads, starts, make, |mut made| {
                if has_ended.load(Relaxed) {
                    return;
                }
                made.retain(|made| sieve.passes(made));
                if !made.is_empty() {
                    deadline = self.solver.deadline();
                }
                is_dry = sieve.is_dry() || made.is_empty() && deadline.has_passed();
                has_ended.store(take(made).is_break() || is_dry, Relaxed);
            });
            next = end;
        }
        if is_dry {
            let found = count(sieve.seen.len(), "different puzzle");
            return Err(Error::GaveUp(format!("only {found} turned up, and then only repeats")));
        }
        Ok(())
    }

    fn in_chunk(&self) -> u64 {
        let go_in_step =
            self.blank.is_classic() && self.order.is_plain() && self.solver.time_limit().is_none();
        match (go_in_step, self.order.grade) {
            (true, None) => CLASSIC_IN_CHUNK,
            (true, Some(_)) => CLASSIC_IN_CHUNK / 8,
            (false, _) => 1,
        }
    }
}

#[derive(Default)]
struct Sieve {
    /// Hashes are enough: if two puzzles share one, the second is merely passed over.
    seen: HashSet<u64>,
    passed: u64,
    repeats_in_a_row: u64,
}

impl Sieve {
    fn passes(&mut self, made: &Made) -> bool {
        if self.is_dry() {
            return false;
        }
        let is_new =
            made.as_ref().map_or(true, |(puzzle, _)| self.seen.insert(fingerprint(puzzle)));
        self.passed += u64::from(is_new);
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        is_new
    }

    fn is_dry(&self) -> bool {
        self.repeats_in_a_row > REPEATS + REPEATS_FOR_EACH_PUZZLE * self.passed
    }
}

/// The rules of a kind are made in one order, so equal puzzles have equal JSON.
fn fingerprint(puzzle: &Puzzle) -> u64 {
    let mut hasher = DefaultHasher::new();
    match puzzle.is_classic() {
        true => puzzle.givens().digits().hash(&mut hasher),
        false => puzzle.to_json().hash(&mut hasher),
    }
    hasher.finish()
}
