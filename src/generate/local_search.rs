//! Local search over givens: change one or two, and move to where there are fewest solutions.
//!
//! The number of solutions falls by orders of magnitude in a few steps, so it is a far better guide
//! than the yes or no of a blind retry. No state is entered twice, which keeps the search moving.

use super::fit::Difficulty;
use super::pipeline::{Attempt, Pipeline, WORK_TO_COUNT};
use super::{Generated, hide, reveal};
use crate::Error;
use crate::grid::{Digit, DigitSet, Grid};
use crate::puzzle::Puzzle;
use crate::solve::{Count, Goal};
use fastrand::Rng;
use std::cmp::Ordering::Less;
use std::collections::HashSet;

/// The first attempt's search has this many steps, and each later one as many more, up to the most.
/// So an easy request starts afresh often, and a hard one gets long searches.
const CLASSIC_STEPS: u64 = 200;
/// Off the vector lanes, a step takes longer.
const OTHER_STEPS: u64 = 40;
const MAX_STEPS: u64 = 20_000;
/// A step tries as many neighbours as have about this many solutions in all, within these limits.
const SOLUTIONS_IN_A_STEP: u64 = 8000;
const FEWEST_NEIGHBOURS: u64 = 4;
const MOST_NEIGHBOURS: u64 = 96;
/// After so many steps with nowhere to go, it will take twice the solutions that it has.
const STALLS_TO_DOUBLE: u64 = 8;
/// Chances in hundredths: of two changes at once, that a change moves givens, and that moved givens
/// take their digits from a solution. Halving or doubling any of them changes the speed little.
const TWO_CHANGES: u8 = 30;
const MOVES: u8 = 60;
const KEEPS_SOLUTION: u8 = 50;

impl Pipeline<'_> {
    /// Searches until a puzzle fits. While all are too easy, it keeps near the hardest so far.
    pub(super) fn search_from(
        &self,
        puzzle: Puzzle,
        solution: Grid,
        attempt: &mut Attempt,
    ) -> Result<Option<Generated>, Error> {
        let first_steps = if puzzle.is_classic() { CLASSIC_STEPS } else { OTHER_STEPS };
        let mut search = LocalSearch::new(self, puzzle, solution)?;
        let mut is_unique = search.current.count == 1;
        let mut hardest: Option<(u8, SearchPoint)> = None;
        for _ in 0..MAX_STEPS.min(first_steps * (attempt.number + 1)) {
            self.deadline.check()?;
            self.search_steps.update(|steps| steps + 1);
            if is_unique {
                let SearchPoint { puzzle, solution, .. } = &search.current;
                let Difficulty { fit, level } = self.difficulty(puzzle, solution)?;
                if let Some(puzzle) = self.add_back(puzzle, solution, fit, &mut attempt.rng)? {
                    return Ok(Some((puzzle, solution.clone())));
                }
                match &hardest {
                    _ if fit != Less => {}
                    Some((best, point)) if *best > level => search.current = point.clone(),
                    _ => hardest = Some((level, search.current.clone())),
                }
            }
            is_unique = search.step(self, &mut attempt.rng)?;
        }
        Ok(None)
    }
}

/// A puzzle with at least one solution.
#[derive(Clone)]
struct SearchPoint {
    puzzle: Puzzle,
    solution: Grid,
    /// How many solutions it has, or the most that are counted.
    count: u64,
}

struct LocalSearch {
    current: SearchPoint,
    visited: HashSet<Grid>,
    /// The orbits, if givens may move from one to another.
    orbits: Option<Vec<Vec<usize>>>,
    /// Counting further would take longer than it is worth.
    max_count: u64,
    /// How many steps in a row have found nowhere to go.
    stalls: u64,
}

impl LocalSearch {
    /// `solution` is any solution of the puzzle.
    fn new(pipeline: &Pipeline, puzzle: Puzzle, solution: Grid) -> Result<LocalSearch, Error> {
        let max_count = match puzzle.shape().side() {
            _ if puzzle.is_classic() => 1 << 20,
            ..=9 => 1 << 12,
            _ => 1 << 6,
        };
        let count = match pipeline.solver(WORK_TO_COUNT).count(&puzzle, max_count)? {
            Count::Exactly(count) => count,
            _ => max_count,
        };
        let wanted = pipeline.wanted;
        let orbits = wanted.pattern.is_none().then(|| wanted.symmetry.orbits(puzzle.shape()));
        let visited = HashSet::from([puzzle.givens().clone()]);
        let current = SearchPoint { puzzle, solution, count };
        Ok(LocalSearch { current, visited, orbits, max_count, stalls: 0 })
    }

    /// Tries some neighbours. Tells whether it has moved to a puzzle with one solution.
    fn step(&mut self, pipeline: &Pipeline, rng: &mut Rng) -> Result<bool, Error> {
        let SearchPoint { puzzle, count, .. } = &self.current;
        let tries = (SOLUTIONS_IN_A_STEP / count.max(&1)).clamp(FEWEST_NEIGHBOURS, MOST_NEIGHBOURS);
        let neighbours = (0..tries).filter_map(|_| self.neighbour(rng));
        let neighbours = neighbours.filter(|givens| !self.visited.contains(givens));
        let trials = Vec::from_iter(neighbours.map(|givens| puzzle.with_givens(givens)));
        // The longer it stalls, the further uphill it may go.
        let limit = (count + 1 + (count + 1) * self.stalls / STALLS_TO_DOUBLE).min(self.max_count);
        let mut best: Option<SearchPoint> = None;
        let found = pipeline.solver(WORK_TO_COUNT).search_all(&trials, Goal { limit, keep: 1 });
        for (puzzle, found) in trials.into_iter().zip(found) {
            let mut found = found?;
            let count = match found.count {
                Count::Exactly(count) => count,
                Count::AtLeast(_) if limit == self.max_count => limit,
                _ => continue,
            };
            if best.as_ref().is_none_or(|best| count < best.count)
                && let Some(solution) = found.solutions.pop()
            {
                best = Some(SearchPoint { puzzle, solution, count });
            }
        }
        let Some(best) = best else {
            self.stalls += 1;
            return Ok(false);
        };
        self.visited.insert(best.puzzle.givens().clone());
        self.current = best;
        self.stalls = 0;
        Ok(self.current.count == 1)
    }

    fn neighbour(&self, rng: &mut Rng) -> Option<Grid> {
        let mut givens = self.current.puzzle.givens().clone();
        let cells = givens.digits().len();
        let mut changed = Vec::new();
        for _ in 0..if rng.u8(..100) < TWO_CHANGES { 2 } else { 1 } {
            let filled = Vec::from_iter((0..cells).filter(|&cell| givens.digits()[cell] != 0));
            let cell = rng.choice(filled)?;
            match self.orbits.as_ref().filter(|_| rng.u8(..100) < MOVES) {
                Some(orbits) => {
                    let from = orbits.iter().find(|orbit| orbit.contains(&cell))?;
                    let is_free = |to: &&Vec<usize>| {
                        to.len() == from.len()
                            && givens.digits()[to[0]] == 0
                            && !changed.contains(&to[0])
                    };
                    let to = rng.choice(Vec::from_iter(orbits.iter().filter(is_free)))?;
                    hide(&mut givens, from);
                    // Digits from a known solution cannot leave the puzzle with none.
                    if rng.u8(..100) < KEEPS_SOLUTION {
                        reveal(&mut givens, &self.current.solution, to);
                    } else {
                        changed.extend(to);
                    }
                }
                None => {
                    givens.digits_mut()[cell] = 0;
                    changed.push(cell);
                }
            }
        }
        for cell in changed {
            givens.digits_mut()[cell] = self.other_digit(&givens, cell, rng)?;
        }
        Some(givens)
    }

    /// A digit that clashes with no given, and that the cell does not have now.
    fn other_digit(&self, givens: &Grid, cell: usize, rng: &mut Rng) -> Option<Digit> {
        let houses = self.current.puzzle.rules().houses();
        let mut free = DigitSet::up_to(givens.shape().digit_count());
        free.remove(self.current.puzzle.givens().digits()[cell]);
        for &peer in houses.of(cell).flat_map(|house| &houses.all()[house]) {
            free.remove(givens.digits()[peer]);
        }
        rng.choice(Vec::from_iter(free.iter()))
    }
}
