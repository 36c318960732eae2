//! Makes puzzles: fill a grid at random, then drop givens while the solution stays unique.

use super::explain::{grade_within, refuse_variants};
use super::minimize::Dig;
use crate::deadline::{Cancel, Deadline};
use crate::logic::{Grade, presolve};
use crate::puzzle::{Digit, Grid};
use crate::rules::{Puzzle, Rules};
use crate::{Error, Outcome, Solver};
use fastrand::Rng;
use std::ops::Range;
use std::time::Duration;

/// Up to this side, the solver decides which givens can go. Above it, that takes too long.
const MAX_SIDE_FOR_SEARCH: usize = 16;
/// Up to this side, deduction is tried on every given. Above it, only so many times.
const MAX_SIDE_FOR_EVERY_GIVEN: usize = 36;
const TRIALS_IN_HUGE_GRIDS: usize = 150;
/// Limits on one solve above 9x9, in units of work: seconds to fill a grid, and a
/// moment to drop a given.
const WORK_TO_FILL: u64 = 100 << 20;
const WORK_TO_DIG: u64 = 1 << 20;
/// Attempts made in step, so that classic puzzles fill the vector lanes.
const CLASSIC_ATTEMPTS_AT_ONCE: usize = 64;

/// How the givens of a generated puzzle are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// Anywhere
    #[default]
    None,
    /// The same after half a turn
    Rotational,
    /// The same with left and right swapped
    Mirror,
}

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
    symmetry: Symmetry,
    grade: Option<Grade>,
    solver: Solver,
}

type Made = Result<(Puzzle, Grid), Error>;

impl Generator {
    /// The series for these rules and this seed, with no symmetry and any grade.
    pub fn new(rules: Rules, seed: u64) -> Generator {
        let blank = Puzzle::new(Grid::empty(rules.shape()))
            .with_rules(rules)
            .expect("the shapes are the same");
        Generator { blank, seed, symmetry: Symmetry::None, grade: None, solver: Solver::new() }
    }

    /// Places the givens with this symmetry.
    pub fn symmetry(self, symmetry: Symmetry) -> Generator {
        Generator { symmetry, ..self }
    }

    /// Keeps only puzzles of this grade.
    pub fn grade(self, grade: Grade) -> Generator {
        Generator { grade: Some(grade), ..self }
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
    /// others are made with it.
    pub fn generate(&self, members: Range<u64>) -> Vec<Result<(Puzzle, Grid), Error>> {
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
            let at_once = if self.blank.is_classic() && self.grade.is_some() {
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
            let (grade, shape) = (self.grade.unwrap_or(Grade::Easy), self.blank.shape());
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
        if let Some(grade) = self.grade {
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
        let dig = |(solution, rng): (&Result<Grid, Error>, &mut Rng)| match solution {
            Ok(solution) => {
                Dig { puzzle: self.blank.with_givens(solution.clone()), groups: self.orbits(rng) }
            }
            Err(_) => Dig { puzzle: self.blank.clone(), groups: Vec::new() },
        };
        let digs = solutions.iter().zip(&mut rngs).map(dig);
        // A minimal puzzle above 12x12 is nearly always extreme, so easier ones are dug by logic.
        let side = self.blank.shape().side();
        let searches = side <= 12
            || side <= MAX_SIDE_FOR_SEARCH
                && self.grade.is_none_or(|grade| grade == Grade::Extreme);
        let puzzles = match searches {
            true => self.solver(WORK_TO_DIG, deadline).dig_all(digs.collect()),
            false => digs.map(|dig| self.dig_by_logic(dig, deadline)).collect(),
        };
        solutions
            .into_iter()
            .zip(puzzles)
            .map(|(solution, puzzle)| solution.and_then(|solution| Ok((puzzle?, solution))))
            .collect()
    }

    /// Refuses what is known to be out of reach, before any time is spent.
    fn check_request(&self) -> Result<(), Error> {
        let (shape, rules) = (self.blank.shape(), self.blank.rules());
        let is_large = shape.side() > MAX_SIDE_FOR_SEARCH;
        if self.grade.is_some() {
            refuse_variants(&self.blank, "grading")?;
        }
        let refusal = match self.grade {
            _ if is_large && (shape.block().is_none() || !rules.variants().is_empty()) => {
                "variant puzzles go up to 16x16"
            }
            Some(grade) if is_large && grade > Grade::Expert => {
                "puzzles that need chains go up to 16x16"
            }
            Some(_) if shape.side() > MAX_SIDE_FOR_EVERY_GIVEN => "graded puzzles go up to 36x36",
            _ => return Ok(()),
        };
        Err(Error::Unsupported(format!("cannot generate that: {refusal}")))
    }

    /// Scatters a few digits and solves. Where that fails, it tries again with half as many.
    fn fill(&self, rngs: &mut [Rng], deadline: &Deadline) -> Vec<Result<Grid, Error>> {
        if self.check_request().is_err() || self.blank.shape().side() > MAX_SIDE_FOR_SEARCH {
            return rngs
                .iter_mut()
                .map(|rng| self.check_request().map(|()| self.shuffled_pattern(rng)))
                .collect();
        }
        let solver = || self.solver(WORK_TO_FILL, deadline);
        let count = self.blank.shape().cell_count()
            / if self.blank.rules().variants().is_empty() { 5 } else { 12 };
        let starts: Vec<Puzzle> = rngs.iter_mut().map(|rng| self.scatter(count, rng)).collect();
        let finish = |(mut outcome, rng): (Result<Outcome, Error>, &mut Rng)| {
            let mut count = count;
            loop {
                match outcome? {
                    Outcome::Solved(grid) => return Ok(grid),
                    Outcome::Unsolvable if count == 0 => return Err(Error::NoSolution),
                    Outcome::Unsolvable => count /= 2,
                    Outcome::Unknown if deadline.has_passed() => return Err(Error::timed_out()),
                    Outcome::Unknown => {
                        return Err(Error::GaveUp(
                            "no grid that keeps these rules was found in reasonable time".into(),
                        ));
                    }
                }
                outcome = solver().solve(&self.scatter(count, rng));
            }
        };
        solver().solve_all(&starts).into_iter().zip(rngs).map(finish).collect()
    }

    /// Up to `count` random givens, no two of which clash in a house.
    fn scatter(&self, count: usize, rng: &mut Rng) -> Puzzle {
        let (shape, houses) = (self.blank.shape(), self.blank.rules().houses());
        let mut givens = Grid::empty(shape);
        for _ in 0..count {
            let (cell, digit) =
                (rng.u32(..shape.cell_count() as u32) as usize, rng.u16(1..=shape.side() as Digit));
            let mut peers = houses.of(cell).flat_map(|house| &houses.all()[house]);
            if peers.all(|&peer| givens.digits()[peer] != digit) {
                givens.digits_mut()[cell] = digit;
            }
        }
        self.blank.with_givens(givens)
    }

    /// A grid whose rows are shifts of each other, with its lines and digits shuffled.
    fn shuffled_pattern(&self, rng: &mut Rng) -> Grid {
        let shape = self.blank.shape();
        let (rows, columns) = shape.block().unwrap_or((1, shape.side()));
        let mut grid = Grid::empty(shape);
        for cell in shape.cells() {
            let shift = cell.row % rows * columns + cell.row / rows;
            grid.set(cell, Some(((shift + cell.column) % shape.side()) as Digit + 1));
        }
        Puzzle::new(grid.clone())
            .permuted(rng.u64(..))
            .map_or(grid, |puzzle| puzzle.givens().clone())
    }

    /// The groups of cells that the symmetry maps to each other, shuffled.
    fn orbits(&self, rng: &mut Rng) -> Vec<Vec<usize>> {
        let (side, cells) = (self.blank.shape().side(), self.blank.shape().cell_count());
        let image = |cell: usize| match self.symmetry {
            Symmetry::None => cell,
            Symmetry::Rotational => cells - 1 - cell,
            Symmetry::Mirror => cell / side * side + side - 1 - cell % side,
        };
        let mut orbits: Vec<_> = (0..cells)
            .filter(|&cell| cell <= image(cell))
            .map(|cell| vec![cell, image(cell)])
            .collect();
        rng.shuffle(&mut orbits);
        orbits
    }

    /// Drops givens while deduction alone still solves the puzzle, which proves it unique.
    /// It tries many groups at once while that works, and then fewer.
    fn dig_by_logic(&self, mut dig: Dig, deadline: &Deadline) -> Result<Puzzle, Error> {
        let solution = dig.puzzle.givens().clone();
        let is_deducible = |puzzle: &Puzzle| match self.grade {
            Some(grade) => Ok(grade_within(grade, puzzle, &solution, deadline)?.is_some()),
            None => {
                let mut candidates = puzzle.candidates();
                match presolve(puzzle.rules().houses(), &mut candidates, deadline) {
                    _ if deadline.has_passed() => Err(Error::timed_out()),
                    ending => Ok(ending.is_ok() && candidates.iter().all(|set| set.len() == 1)),
                }
            }
        };
        let is_huge = self.blank.shape().side() > MAX_SIDE_FOR_EVERY_GIVEN;
        let mut trials = 0..if is_huge { TRIALS_IN_HUGE_GRIDS } else { usize::MAX };
        let mut stride = dig.groups.len() / 4;
        while !dig.groups.is_empty() && trials.next().is_some() {
            let start = dig.groups.len().saturating_sub(stride);
            let trial = dig.without(dig.groups[start..].iter().flatten());
            if is_deducible(&trial)? {
                dig.puzzle = trial;
            } else if stride > 1 {
                stride /= 2;
                continue;
            }
            dig.groups.truncate(start);
        }
        Ok(dig.puzzle)
    }
}
