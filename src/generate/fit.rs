//! The last stage: brings a puzzle to the number of givens and the difficulty that are wanted.

use super::pipeline::{Attempt, Pipeline, WORK_TO_COUNT};
use super::symmetry::OrbitCounts;
use super::{Generated, Kind, hide, reveal};
use crate::Error;
use crate::explain::{grade_within, yields_to_short_chains};
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::techniques::Grade;
use fastrand::Rng;
use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::cmp::Reverse;

/// A variant is of this grade at most, unless one is asked for. It needs no chain or refutation.
pub(super) const VARIANT_GRADE: Grade = Grade::Expert;

pub(super) struct Difficulty {
    /// `Less` if the puzzle is too easy, and `Greater` if it is too hard.
    pub fit: Ordering,
    /// Its grade or its rating. Among puzzles that are too easy, the higher are nearer.
    pub level: u8,
}

impl Pipeline<'_> {
    /// A puzzle that meets the requirements, if one can be had from an attempt's drafts.
    pub(super) fn fit(
        &self,
        mut drafts: Vec<Result<Generated, Error>>,
        attempt: &mut Attempt,
    ) -> Result<Option<Generated>, Error> {
        if self.wanted.is_dug() && !self.wanted.is_plain() {
            return self.adjust_best(drafts, attempt);
        }
        let Some((puzzle, solution)) = drafts.pop().transpose()? else { return Ok(None) };
        if let Some(kind) = self.wanted.kind.filter(|&kind| kind != Kind::Jigsaw) {
            self.draw_clues(kind, solution, &mut attempt.rng)
        } else if let Some(givens) = self.wanted.givens_in_pattern(&solution) {
            self.search_from(puzzle.with_givens(givens), solution, attempt)
        } else if self.wanted.grade == Some(Grade::Extreme)
            && yields_to_short_chains(&puzzle, &solution, &self.deadline)
        {
            Ok(None)
        } else {
            Ok((self.difficulty(&puzzle, &solution)?.fit == Equal).then_some((puzzle, solution)))
        }
    }

    /// Adds givens to a dug puzzle if that is enough, or else searches on from the nearest.
    fn adjust_best(
        &self,
        dug: Vec<Result<Generated, Error>>,
        attempt: &mut Attempt,
    ) -> Result<Option<Generated>, Error> {
        let rng = &mut attempt.rng;
        let most = *self.wanted.counts(self.blank.shape()).end();
        let mut starts = Vec::new();
        let mut too_hard = None;
        for draft in dug {
            let (puzzle, solution) = draft?;
            let excess = puzzle.givens().filled().count().saturating_sub(most);
            let mut level = 0;
            if excess == 0 {
                let difficulty = self.difficulty(&puzzle, &solution)?;
                level = difficulty.level;
                if difficulty.fit == Greater {
                    too_hard = Some((puzzle.clone(), solution.clone()));
                } else if difficulty.fit == Equal
                    && let Some(puzzle) = self.add_back(&puzzle, &solution, Equal, rng)?
                {
                    return Ok(Some((puzzle, solution)));
                }
            }
            starts.push(((excess, Reverse(level)), puzzle, solution));
        }
        // Where one is too hard, digging reaches what is wanted, and no search is needed.
        if let Some((puzzle, solution)) = too_hard {
            let eased = self.add_back(&puzzle, &solution, Greater, rng)?;
            return Ok(eased.map(|puzzle| (puzzle, solution)));
        }
        match starts.into_iter().min_by_key(|&(distance, ..)| distance) {
            Some((_, puzzle, solution)) if self.digs_by_search(attempt.number) => {
                let givens = self.resized(puzzle.givens(), &solution, rng);
                self.search_from(puzzle.with_givens(givens), solution, attempt)
            }
            _ => Ok(None),
        }
    }

    /// As many of the givens as are allowed, and more from the solution if more are needed.
    fn resized(&self, givens: &Grid, solution: &Grid, rng: &mut Rng) -> Grid {
        let mut orbits = self.orbits(rng);
        orbits.sort_by_key(|orbit| givens.digits()[orbit[0]] == 0);
        let mut unused = OrbitCounts::of(&orbits);
        let distance = |count: &usize| count.abs_diff(givens.filled().count());
        let possible = self.wanted.counts(givens.shape()).filter(|&count| unused.can_make(count));
        let mut left = possible.min_by_key(distance).expect("the requirements have been checked");
        let mut resized = Grid::empty(givens.shape());
        for orbit in orbits {
            unused.take(&orbit);
            if left.checked_sub(orbit.len()).is_some_and(|rest| unused.can_make(rest)) {
                left -= orbit.len();
                reveal(&mut resized, solution, &orbit);
            }
        }
        resized
    }

    /// Adds givens until there are enough and the puzzle is not too hard, but none that would make
    /// it too easy. `fit` is that of the puzzle as it is.
    pub(super) fn add_back(
        &self,
        puzzle: &Puzzle,
        solution: &Grid,
        mut fit: Ordering,
        rng: &mut Rng,
    ) -> Result<Option<Puzzle>, Error> {
        let counts = self.wanted.counts(puzzle.shape());
        let mut givens = puzzle.givens().clone();
        let mut count = givens.filled().count();
        let mut spare = self.orbits(rng);
        spare.retain(|orbit| givens.digits()[orbit[0]] == 0);
        let mut unused = OrbitCounts::of(&spare);
        let is_reachable = |&total: &usize| total >= count && unused.can_make(total - count);
        let totals = Vec::from_iter(counts.clone().filter(is_reachable));
        if totals.is_empty() || fit == Less {
            return Ok(None);
        }
        // A range is spread over, unless more givens would work against the difficulty.
        let may_be_easy = self.wanted.grade.is_none() && self.wanted.rating.is_none();
        let is_spread = self.wanted.clues.is_some() && may_be_easy;
        let goal = if is_spread { totals[rng.usize(..totals.len())] } else { totals[0] };
        for orbit in spare {
            if fit == Equal && count >= goal {
                break;
            }
            unused.take(&orbit);
            let next = count + orbit.len();
            let mut nearby_totals = (next.max(goal)..=*counts.end()).take(OrbitCounts::LARGEST);
            if !nearby_totals.any(|total| unused.can_make(total - next)) {
                continue;
            }
            reveal(&mut givens, solution, &orbit);
            // More givens never make it harder, so with no lower limit a fit stays one.
            let next_fit = if fit == Equal && may_be_easy {
                Equal
            } else {
                self.difficulty(&puzzle.with_givens(givens.clone()), solution)?.fit
            };
            if next_fit == Less {
                hide(&mut givens, &orbit);
            } else {
                fit = next_fit;
                count = next;
            }
        }
        Ok((fit == Equal && counts.contains(&count)).then(|| puzzle.with_givens(givens)))
    }

    /// The puzzle must have just this solution.
    pub(super) fn difficulty(&self, puzzle: &Puzzle, solution: &Grid) -> Result<Difficulty, Error> {
        let mut difficulty = Difficulty { fit: Equal, level: 0 };
        if let Some(limit) = self.wanted.grade.or(self.wanted.kind.map(|_| VARIANT_GRADE)) {
            let found = grade_within(limit.min(Grade::Fiendish), puzzle, solution, &self.deadline)?;
            let found = found.unwrap_or(Grade::Extreme);
            let wanted = self.wanted.grade.unwrap_or(found.min(limit));
            difficulty = Difficulty { fit: found.cmp(&wanted), level: found as u8 };
        }
        if let Some(range) = self.wanted.rating.as_ref().filter(|_| difficulty.fit == Equal) {
            let score = self.solver(WORK_TO_COUNT).rate(puzzle)?.score.tenths();
            let nearest = score.clamp(*range.start(), *range.end());
            difficulty = Difficulty { fit: score.cmp(&nearest), level: score };
        }
        Ok(difficulty)
    }
}
