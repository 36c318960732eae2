//! A run of puzzles with no repeats, made on threads.

use super::{Generated, Generator};
use crate::Error;
use crate::grid::Grid;
use crate::prose::count;
use crate::puzzle::Puzzle;
use crate::solve::map_in_order;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Classic puzzles are made this many at a time, to fill the vector lanes.
const CLASSIC_IN_CHUNK: u64 = 256;
/// One of a given grade takes several attempts, so fewer fill them.
const GRADED_IN_CHUNK: u64 = 32;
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
    /// If the request is [impossible](Generator::check), or there seem to be too few such puzzles.
    pub fn series(
        &self,
        wanted: u64,
        threads: usize,
        mut take: impl FnMut(Vec<Result<(Puzzle, Grid), Error>>) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        self.check()?;
        let mut filter = RepeatFilter::default();
        let has_ended = AtomicBool::new(false);
        let in_chunk = self.in_chunk();
        let mut next = 0u64;
        let mut is_exhausted = false;
        let mut deadline = self.solver.deadline();
        // Each repeat leaves a gap, for the next round to fill.
        while filter.passed < wanted && !has_ended.load(Relaxed) {
            let end = next.saturating_add(wanted - filter.passed);
            let threads = if end - next <= in_chunk { 1 } else { threads };
            let starts =
                (next..end).step_by(in_chunk as usize).take_while(|_| !has_ended.load(Relaxed));
            let make = |start: u64| self.generate(start..start.saturating_add(in_chunk).min(end));
            map_in_order(threads, starts, make, |mut made| {
                if has_ended.load(Relaxed) {
                    return;
                }
                made.retain(|made| filter.passes(made));
                if !made.is_empty() {
                    deadline = self.solver.deadline();
                }
                is_exhausted = filter.is_exhausted() || made.is_empty() && deadline.has_passed();
                has_ended.store(take(made).is_break() || is_exhausted, Relaxed);
            });
            next = end;
        }
        if is_exhausted {
            let found = count(filter.seen.len(), "different puzzle");
            return Err(Error::GaveUp(format!("only {found} turned up, and then only repeats")));
        }
        Ok(())
    }

    fn in_chunk(&self) -> u64 {
        if !self.blank.is_classic() || !self.makes_members_together() {
            1
        } else if self.wanted.grade.is_some() {
            GRADED_IN_CHUNK
        } else {
            CLASSIC_IN_CHUNK
        }
    }
}

#[derive(Default)]
struct RepeatFilter {
    /// Hashes are enough: if two puzzles share one, the second is merely passed over.
    seen: HashSet<u64>,
    passed: u64,
    repeats_in_a_row: u64,
}

impl RepeatFilter {
    fn passes(&mut self, made: &Result<Generated, Error>) -> bool {
        if self.is_exhausted() {
            return false;
        }
        let is_new =
            made.as_ref().map_or(true, |(puzzle, _)| self.seen.insert(fingerprint(puzzle)));
        self.passed += u64::from(is_new);
        self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
        is_new
    }

    fn is_exhausted(&self) -> bool {
        self.repeats_in_a_row > REPEATS + REPEATS_FOR_EACH_PUZZLE * self.passed
    }
}

/// The rules of a kind are made in one order, so equal puzzles have equal JSON.
fn fingerprint(puzzle: &Puzzle) -> u64 {
    let mut hasher = DefaultHasher::new();
    if puzzle.is_classic() {
        puzzle.givens().digits().hash(&mut hasher);
    } else {
        puzzle.to_json().hash(&mut hasher);
    }
    hasher.finish()
}
