//! The stages that every attempt at a puzzle goes through.
//!
//! 1. Fill grids at random.
//! 2. Dig them, unless a pattern or a variant's clues decide the givens.
//! 3. Fit the result to the requirements, or reject it.
//!
//! The first two stages take many grids together, so that classic ones fill the vector lanes.

use super::limits::AttemptLimits;
use super::requirements::Requirements;
use super::{Generated, Generator, Kind};
use crate::Error;
use crate::deadline::Deadline;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use fastrand::Rng;
use std::cell::Cell;
use std::ops::Range;

/// Attempts at a classic puzzle of some grade are made this many at a time, to fill the lanes.
const CLASSIC_ATTEMPTS_AT_ONCE: usize = 64;
/// An attempt that goes on to adjust a classic puzzle starts from the best of this many.
const CLASSIC_GRIDS_IN_ATTEMPT: usize = 16;
/// The limit on one count of solutions above 9x9, in units of work: a moment.
pub(super) const WORK_TO_COUNT: u64 = 1 << 20;

/// Makes some members of a series, under one deadline.
pub(super) struct Pipeline<'a> {
    pub generator: &'a Generator,
    /// The rules, with no givens.
    pub blank: &'a Puzzle,
    pub wanted: &'a Requirements,
    pub deadline: Deadline,
    /// The steps of all its local searches so far.
    pub search_steps: Cell<u64>,
}

pub(super) struct Attempt {
    /// Which of the pipeline's members it is for.
    slot: usize,
    /// How many attempts at that member come before it.
    pub number: u64,
    pub rng: Rng,
}

impl<'a> Pipeline<'a> {
    pub fn new(generator: &'a Generator) -> Self {
        Pipeline {
            generator,
            blank: &generator.blank,
            wanted: &generator.wanted,
            deadline: generator.solver.deadline(),
            search_steps: Cell::new(0),
        }
    }

    /// Each member is the result of its first attempt that succeeds or meets an error.
    pub fn make(&self, members: Range<u64>) -> Vec<Result<Generated, Error>> {
        let limits = AttemptLimits::of(self.generator);
        let is_graded_classic =
            self.blank.is_classic() && self.wanted.is_plain() && self.wanted.grade.is_some();
        let at_once = if is_graded_classic { CLASSIC_ATTEMPTS_AT_ONCE } else { 1 };
        let mut made = Vec::from_iter(members.clone().map(|_| None));
        let mut tried = 0;
        while limits.allows(tried, self.search_steps.get()) && !self.deadline.has_passed() {
            let pending = Vec::from_iter((0..made.len()).filter(|&slot| made[slot].is_none()));
            if pending.is_empty() {
                break;
            }
            let end = limits.most_attempts.min(tried + at_once.div_ceil(pending.len()) as u64);
            let mut attempts = Vec::new();
            for slot in pending {
                for number in tried..end {
                    let rng = self.rng(members.start + slot as u64, number);
                    attempts.push(Attempt { slot, number, rng });
                }
            }
            self.run(&mut attempts, &mut made);
            tried = end;
        }
        made.into_iter().map(|made| made.unwrap_or_else(|| Err(self.failure(tried)))).collect()
    }

    /// Takes the attempts through the three stages, and puts each result in its slot.
    fn run(&self, attempts: &mut [Attempt], made: &mut [Option<Result<Generated, Error>>]) {
        let mut rngs = Vec::new();
        let mut drafts = if self.wanted.kind == Some(Kind::Jigsaw) {
            let [attempt] = attempts else { unreachable!("jigsaws are attempted one at a time") };
            let jigsaw = self.fill_jigsaw(&mut attempt.rng).transpose();
            rngs.push(attempt.rng.fork());
            Vec::from_iter(jigsaw)
        } else {
            for attempt in attempts.iter_mut() {
                if self.wanted.is_plain() {
                    // Nothing is drawn after the digging, so that needs no stream of its own.
                    rngs.push(attempt.rng.clone());
                } else {
                    rngs.extend((0..self.grids_in_attempt()).map(|_| attempt.rng.fork()));
                }
            }
            self.fill(&mut rngs)
        };
        if self.wanted.is_dug() {
            drafts = self.dig(drafts, &mut rngs, self.digs_by_search(attempts[0].number));
        }
        let mut drafts = drafts.into_iter();
        for attempt in attempts {
            let own = drafts.by_ref().take(self.grids_in_attempt()).collect();
            if made[attempt.slot].is_none() {
                made[attempt.slot] = self.fit(own, attempt).transpose();
            }
        }
    }

    fn grids_in_attempt(&self) -> usize {
        let has_choice = !self.wanted.is_plain() && self.wanted.is_dug();
        let is_classic = self.blank.is_classic() && self.wanted.kind.is_none();
        if has_choice && is_classic { CLASSIC_GRIDS_IN_ATTEMPT } else { 1 }
    }

    fn rng(&self, member: u64, attempt: u64) -> Rng {
        let mix = |seed: u64, more: u64| Rng::with_seed(seed).u64(..) ^ more;
        Rng::with_seed(mix(mix(mix(self.generator.seed, member), attempt), 0))
    }

    fn failure(&self, attempts: u64) -> Error {
        if self.deadline.has_passed() {
            return Error::timed_out();
        }
        let shape = self.blank.shape();
        Error::GaveUp(match self.wanted.grade.filter(|_| self.wanted.is_plain()) {
            Some(grade) => format!(
                "no {shape} puzzle of grade {grade} in {attempts} attempts; try another grade or \
                 size"
            ),
            None => format!(
                "no such puzzle turned up in {attempts} attempts; with a time limit, the search \
                 goes on until then"
            ),
        })
    }

    /// A solver that keeps to the deadline and, above 9x9, to this much work.
    pub fn solver(&self, work: u64) -> Solver {
        let solver = self.generator.solver.until(&self.deadline);
        if self.blank.shape().side() <= 9 { solver } else { solver.work(work) }
    }

    /// The groups of cells that the symmetry maps to each other, shuffled.
    pub fn orbits(&self, rng: &mut Rng) -> Vec<Vec<usize>> {
        let mut orbits = self.wanted.symmetry.orbits(self.blank.shape());
        rng.shuffle(&mut orbits);
        orbits
    }
}
