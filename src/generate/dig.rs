//! Takes givens out of full grids for as long as the solution stays unique.

use super::pipeline::{Pipeline, WORK_TO_COUNT};
use super::{Generated, MAX_SIDE_FOR_EVERY_GIVEN, MAX_SIDE_FOR_SEARCH};
use crate::Error;
use crate::explain::grade_within;
use crate::model::presolve;
use crate::puzzle::Puzzle;
use crate::solve::Dig;
use crate::techniques::Grade;
use fastrand::Rng;

const TRIALS_IN_HUGE_GRIDS: usize = 150;

impl Pipeline<'_> {
    /// Whether the solver decides which givens can go, and not deduction. A minimal puzzle above
    /// 12x12 is slow to reach and nearly always extreme, so it is sought only if that is wanted.
    pub(super) fn digs_by_search(&self, attempt: u64) -> bool {
        let side = self.blank.shape().side();
        // For a number of givens, deduction is often deep enough, so it has the first attempt.
        let wants_depth = (self.wanted.is_plain() || attempt > 0)
            && self.wanted.grade.is_none_or(|grade| grade == Grade::Extreme);
        side <= 12 || side <= MAX_SIDE_FOR_SEARCH && wants_depth
    }

    /// Digs each full grid, in an order that is drawn from its own source of randomness.
    pub(super) fn dig(
        &self,
        full: Vec<Result<Generated, Error>>,
        rngs: &mut [Rng],
        by_search: bool,
    ) -> Vec<Result<Generated, Error>> {
        let mut digs = Vec::new();
        let mut solutions = Vec::new();
        for (draft, rng) in full.into_iter().zip(rngs) {
            solutions.push(draft.map(|(puzzle, solution)| {
                digs.push(Dig { puzzle, groups: self.orbits(rng) });
                solution
            }));
        }
        let dug = if by_search {
            self.solver(WORK_TO_COUNT).dig_all(digs)
        } else {
            digs.into_iter().map(|dig| self.dig_by_deduction(dig)).collect()
        };
        let mut dug = dug.into_iter();
        let mut with_puzzle =
            |solution| Ok((dug.next().expect("each full grid was dug")?, solution));
        solutions.into_iter().map(|solution| solution.and_then(&mut with_puzzle)).collect()
    }

    /// Drops givens while deduction alone still solves the puzzle, which proves it unique.
    /// It tries many groups at once while that works, and then fewer.
    fn dig_by_deduction(&self, mut dig: Dig) -> Result<Puzzle, Error> {
        let deadline = &self.deadline;
        let solution = dig.puzzle.givens().clone();
        let is_deducible = |puzzle: &Puzzle| match self.wanted.grade {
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
