//! Makes puzzles: fill a grid at random, then drop givens while the solution stays unique.
//!
//! An order for more than a symmetry and a grade goes to the `workshop`.

mod dig;
mod fill;
mod kind;
mod order;
mod series;
mod symmetry;
mod walk;
mod workshop;

pub use kind::Kind;
pub use symmetry::Symmetry;

use super::explain::{grade_within, yields_to_short_chains};
use crate::deadline::{Cancel, Deadline};
use crate::logic::Grade;
use crate::puzzle::Grid;
use crate::rules::{Puzzle, Rules};
use crate::{Error, Solver};
use fastrand::Rng;
use order::Order;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;
use workshop::Workshop;

/// Up to this side, the solver decides which givens can go. Above it, that takes too long.
const MAX_SIDE_FOR_SEARCH: usize = 16;
/// Up to this side, deduction is tried on every given. Above it, only so many times.
const MAX_SIDE_FOR_EVERY_GIVEN: usize = 36;
/// The limit on the solve that drops a given above 9x9, in units of work: a moment.
const WORK_TO_DIG: u64 = 1 << 20;
/// Attempts made in step, so that classic puzzles fill the vector lanes.
const CLASSIC_ATTEMPTS_AT_ONCE: usize = 64;

/// A seeded, endless series of puzzles with one solution each.
///
/// ```
/// use sudoku_sat::{Count, Generator, Rules, Shape, Solver};
///
/// for made in Generator::new(Rules::new(Shape::CLASSIC), 7).generate(0..3) {
///     let (puzzle, _solution) = made?;
///     assert_eq!(Solver::new().count(&puzzle, 2)?, Count::Exactly(1));
/// }
/// # Ok::<(), sudoku_sat::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    blank: Puzzle,
    seed: u64,
    order: Order,
    solver: Solver,
}

type Made = Result<(Puzzle, Grid), Error>;

impl Generator {
    /// The series for these rules and this seed, with no symmetry and any grade.
    pub fn new(rules: Rules, seed: u64) -> Generator {
        let blank = Puzzle::new(Grid::empty(rules.shape()))
            .with_rules(rules)
            .expect("the shapes are the same");
        Generator { blank, seed, order: Order::default(), solver: Solver::new() }
    }

    /// Places the givens with this symmetry.
    pub fn symmetry(mut self, symmetry: Symmetry) -> Generator {
        self.order.symmetry = symmetry;
        self
    }

    /// Keeps only puzzles of this grade.
    pub fn grade(mut self, grade: Grade) -> Generator {
        self.order.grade = Some(grade);
        self
    }

    /// Gives each puzzle a number of givens in this range.
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Generator {
        self.order.clues = Some(clues);
        self
    }

    /// Puts givens in just the cells that this grid has filled. Its digits do not matter.
    pub fn pattern(mut self, pattern: Grid) -> Generator {
        self.order.pattern = Some(pattern);
        self
    }

    /// Keeps only puzzles whose [score](crate::Rating::score) is in this range.
    pub fn rating(mut self, scores: RangeInclusive<f64>) -> Generator {
        // 4.1 is a little under 41 tenths in binary.
        const SLACK: f64 = 1e-6;
        let (lowest, highest) = (10.0 * scores.start() - SLACK, 10.0 * scores.end() + SLACK);
        self.order.rating = Some(lowest.ceil() as u8..=highest.floor() as u8);
        self
    }

    /// Makes variants of this kind, on top of the rules. Unless a grade is asked for, each can be
    /// explained with no chain or refutation. A jigsaw replaces the regions of the rules.
    pub fn kind(mut self, kind: Kind) -> Generator {
        self.order.kind = Some(kind);
        self
    }

    /// Bounds the time spent on each member. One that is made in time is the same as without.
    pub fn timeout(self, timeout: Duration) -> Generator {
        Generator { solver: self.solver.timeout(timeout), ..self }
    }

    /// Lets another thread stop it. The members that are not yet made are then errors.
    pub fn cancelled_by(self, cancel: &Cancel) -> Generator {
        Generator { solver: self.solver.cancelled_by(cancel), ..self }
    }

    /// These members of the series, each with its solution. A member is the same whichever
    /// others are made with it. Where there are few such puzzles, two members may be equal, which
    /// [`Generator::series`] sees to.
    pub fn generate(&self, members: Range<u64>) -> Vec<Result<(Puzzle, Grid), Error>> {
        if self.check().is_err() || !self.order.is_plain() {
            let shop = || Workshop {
                generator: self,
                order: &self.order,
                deadline: self.solver.deadline(),
            };
            return members.map(|member| self.check().and_then(|()| shop().make(member))).collect();
        }
        // Members that are made in step share a deadline, and each is owed its own.
        if self.solver.time_limit().is_some() && members.end > members.start.saturating_add(1) {
            return members.flat_map(|member| self.generate(member..member + 1)).collect();
        }
        let deadline = self.solver.deadline();
        let mut made: Vec<Option<Made>> = members.clone().map(|_| None).collect();
        let mut tried = 0;
        while tried < self.max_attempts() && made.iter().any(Option::is_none) {
            let wanting: Vec<usize> =
                (0..made.len()).filter(|&slot| made[slot].is_none()).collect();
            let at_once = if self.blank.is_classic() && self.order.grade.is_some() {
                CLASSIC_ATTEMPTS_AT_ONCE
            } else {
                1
            };
            let attempts =
                tried..(tried + at_once.div_ceil(wanting.len()) as u64).min(self.max_attempts());
            let plan: Vec<(usize, u64)> = wanting
                .iter()
                .flat_map(|&slot| attempts.clone().map(move |attempt| (slot, attempt)))
                .collect();
            let rngs =
                plan.iter().map(|&(slot, attempt)| self.rng(members.start + slot as u64, attempt));
            for (&(slot, _), result) in plan.iter().zip(self.attempt(rngs.collect(), &deadline)) {
                if made[slot].is_none() {
                    made[slot] = self.if_of_grade(result, &deadline).transpose();
                }
            }
            tried = attempts.end;
        }
        let gave_up = || {
            let (grade, shape) = (self.order.grade.unwrap_or(Grade::Easy), self.blank.shape());
            Err(Error::GaveUp(format!(
                "no {shape} puzzle of grade {grade} in {tried} attempts; try another grade or size"
            )))
        };
        made.into_iter().map(|made| made.unwrap_or_else(gave_up)).collect()
    }

    fn max_attempts(&self) -> u64 {
        match self.blank.shape().side() {
            ..=9 => 3000,
            10..=12 => 200,
            13..=25 => 10,
            _ => 2,
        }
    }

    fn rng(&self, member: u64, attempt: u64) -> Rng {
        let mix = |seed: u64, more: u64| Rng::with_seed(seed).u64(..) ^ more;
        Rng::with_seed(mix(mix(mix(self.seed, member), attempt), 0))
    }

    fn if_of_grade(
        &self,
        made: Made,
        deadline: &Deadline,
    ) -> Result<Option<(Puzzle, Grid)>, Error> {
        let (puzzle, solution) = made?;
        if let Some(grade) = self.order.grade {
            if grade == Grade::Extreme && yields_to_short_chains(&puzzle, &solution, deadline) {
                return Ok(None);
            }
            let found = grade_within(grade.min(Grade::Fiendish), &puzzle, &solution, deadline)?;
            if found.map_or(grade != Grade::Extreme, |found| found != grade) {
                return Ok(None);
            }
        }
        Ok(Some((puzzle, solution)))
    }

    fn solver(&self, work: u64, deadline: &Deadline) -> Solver {
        let solver = self.solver.until(deadline);
        if self.blank.shape().side() <= 9 { solver } else { solver.work(work) }
    }

    /// One puzzle for each source of randomness.
    fn attempt(&self, mut rngs: Vec<Rng>, deadline: &Deadline) -> Vec<Made> {
        let solutions = self.fill(&mut rngs, deadline);
        self.dig(&self.blank, solutions, &mut rngs, self.digs_by_search(true), deadline)
    }
}
