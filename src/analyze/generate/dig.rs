//! Takes givens out of full grids for as long as the solution stays unique.

use super::{Generator, MAX_SIDE_FOR_EVERY_GIVEN, MAX_SIDE_FOR_SEARCH, Made, WORK_TO_DIG};
use crate::analyze::explain::grade_within;
use crate::analyze::minimize::Dig;
use crate::deadline::Deadline;
use crate::logic::{Grade, presolve};
use crate::{Error, Grid, Puzzle};
use fastrand::Rng;

const TRIALS_IN_HUGE_GRIDS: usize = 150;

impl Generator {
    /// A minimal puzzle above 12x12 is slow to reach and nearly always extreme, so unless that is
    /// wanted, logic does the digging.
    pub(super) fn digs_by_search(&self, wants_depth: bool) -> bool {
        let side = self.blank.shape().side();
        side <= 12
            || side <= MAX_SIDE_FOR_SEARCH
                && wants_depth
                && self.order.grade.is_none_or(|grade| grade == Grade::Extreme)
    }

    /// A puzzle under the rules of `blank` for each solution.
    pub(super) fn dig(
        &self,
        blank: &Puzzle,
        solutions: Vec<Result<Grid, Error>>,
        rngs: &mut [Rng],
        by_search: bool,
        deadline: &Deadline,
    ) -> Vec<Made> {
        let dig = |(solution, rng): (&Result<Grid, Error>, &mut Rng)| match solution {
            Ok(solution) => {
                Dig { puzzle: blank.with_givens(solution.clone()), groups: self.orbits(rng) }
            }
            Err(_) => Dig { puzzle: blank.clone(), groups: Vec::new() },
        };
        let digs = solutions.iter().zip(rngs).map(dig);
        let puzzles = match by_search {
            true => self.solver(WORK_TO_DIG, deadline).dig_all(digs.collect()),
            false => digs.map(|dig| self.dig_by_logic(dig, deadline)).collect(),
        };
        solutions
            .into_iter()
            .zip(puzzles)
            .map(|(solution, puzzle)| solution.and_then(|solution| Ok((puzzle?, solution))))
            .collect()
    }

    /// The groups of cells that the symmetry maps to each other, shuffled.
    pub(super) fn orbits(&self, rng: &mut Rng) -> Vec<Vec<usize>> {
        let mut orbits = self.order.symmetry.orbits(self.blank.shape());
        rng.shuffle(&mut orbits);
        orbits
    }

    /// Drops givens while deduction alone still solves the puzzle, which proves it unique.
    /// It tries many groups at once while that works, and then fewer.
    fn dig_by_logic(&self, mut dig: Dig, deadline: &Deadline) -> Result<Puzzle, Error> {
        let solution = dig.puzzle.givens().clone();
        let is_deducible = |puzzle: &Puzzle| match self.order.grade {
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
