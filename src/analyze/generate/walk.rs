//! Local search over givens: change one or two, and move to where there are fewest solutions.
//!
//! The number of solutions falls by orders of magnitude in a few steps, so it is a far better guide
//! than the yes or no of a blind retry. No state is entered twice, which keeps the walk moving.

use super::workshop::Workshop;
use crate::puzzle::{Digit, DigitSet, Grid};
use crate::solve::Goal;
use crate::{Count, Error, Puzzle};
use fastrand::Rng;
use std::collections::HashSet;

/// A step tries as many neighbours as have about this many solutions in all, within these limits.
const SOLUTIONS_IN_A_STEP: u64 = 8000;
const NEIGHBOURS: [u64; 2] = [4, 96];
/// After so many steps with nowhere to go, it will take twice the solutions that it has.
const STALLS_TO_DOUBLE: u64 = 8;
/// Chances in hundredths: of two changes at once, that a change moves givens, and that moved givens
/// take their digits from a solution. Halving or doubling any of them changes the speed little.
const TWO_CHANGES: u8 = 30;
const MOVES: u8 = 60;
const KEEPS_SOLUTION: u8 = 50;

/// A puzzle with at least one solution.
#[derive(Clone)]
pub(super) struct State {
    pub puzzle: Puzzle,
    pub solution: Grid,
    /// How many solutions it has, or the most that are counted.
    pub count: u64,
}

pub(super) struct Walk {
    pub state: State,
    visited: HashSet<Grid>,
    /// The orbits, if givens may move from one to another.
    orbits: Option<Vec<Vec<usize>>>,
    /// Counting further would take longer than it is worth.
    max_count: u64,
    /// How many steps in a row have found nowhere to go.
    stalls: u64,
}

impl Walk {
    /// `solution` is any solution of the puzzle.
    pub fn new(shop: &Workshop, puzzle: Puzzle, solution: Grid) -> Result<Walk, Error> {
        let max_count = match puzzle.shape().side() {
            _ if puzzle.is_classic() => 1 << 20,
            ..=9 => 1 << 12,
            _ => 1 << 6,
        };
        let count = match shop.solver().count(&puzzle, max_count)? {
            Count::Exactly(count) => count,
            _ => max_count,
        };
        let order = shop.order;
        let orbits = order.pattern.is_none().then(|| order.symmetry.orbits(puzzle.shape()));
        let visited = HashSet::from([puzzle.givens().clone()]);
        Ok(Walk { state: State { puzzle, solution, count }, visited, orbits, max_count, stalls: 0 })
    }

    /// Tries some neighbours. Tells whether it has moved to a puzzle with one solution.
    pub fn step(&mut self, shop: &Workshop, rng: &mut Rng) -> Result<bool, Error> {
        let State { puzzle, count, .. } = &self.state;
        let tries = (SOLUTIONS_IN_A_STEP / count.max(&1)).clamp(NEIGHBOURS[0], NEIGHBOURS[1]);
        let neighbours = (0..tries).filter_map(|_| self.neighbour(rng));
        let neighbours = neighbours.filter(|givens| !self.visited.contains(givens));
        let trials = Vec::from_iter(neighbours.map(|givens| puzzle.with_givens(givens)));
        // The longer it stalls, the further uphill it may go.
        let limit = (count + 1 + (count + 1) * self.stalls / STALLS_TO_DOUBLE).min(self.max_count);
        let mut best: Option<State> = None;
        let found = shop.solver().search_all(&trials, Goal { limit, keep: 1 });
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
                best = Some(State { puzzle, solution, count });
            }
        }
        let Some(best) = best else {
            self.stalls += 1;
            return Ok(false);
        };
        self.visited.insert(best.puzzle.givens().clone());
        (self.state, self.stalls) = (best, 0);
        Ok(self.state.count == 1)
    }

    fn neighbour(&self, rng: &mut Rng) -> Option<Grid> {
        let mut givens = self.state.puzzle.givens().clone();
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
                    for &cell in from {
                        givens.digits_mut()[cell] = 0;
                    }
                    // Digits from a known solution cannot leave the puzzle with none.
                    if rng.u8(..100) < KEEPS_SOLUTION {
                        for &cell in to {
                            givens.digits_mut()[cell] = self.state.solution.digits()[cell];
                        }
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
        let houses = self.state.puzzle.rules().houses();
        let mut free = DigitSet::up_to(houses.side());
        free.remove(self.state.puzzle.givens().digits()[cell]);
        for &peer in houses.of(cell).flat_map(|house| &houses.all()[house]) {
            free.remove(givens.digits()[peer]);
        }
        rng.choice(Vec::from_iter(free.iter()))
    }
}
