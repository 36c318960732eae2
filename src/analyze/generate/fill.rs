//! Random full grids.

use super::{Generator, MAX_SIDE_FOR_SEARCH};
use crate::deadline::Deadline;
use crate::puzzle::{Digit, Grid};
use crate::{Error, Outcome, Puzzle};
use fastrand::Rng;

/// The limit on one solve above 9x9, in units of work: some seconds.
const WORK_TO_FILL: u64 = 100 << 20;

impl Generator {
    /// Scatters a few digits and solves. Where that fails, it tries again with half as many.
    pub(super) fn fill(&self, rngs: &mut [Rng], deadline: &Deadline) -> Vec<Result<Grid, Error>> {
        if self.blank.shape().side() > MAX_SIDE_FOR_SEARCH {
            return rngs.iter_mut().map(|rng| Ok(self.shuffled_pattern(rng))).collect();
        }
        let solver = || self.solver(WORK_TO_FILL, deadline);
        let count = self.blank.shape().cell_count()
            / if self.blank.rules().variants().is_empty() { 5 } else { 12 };
        let starts: Vec<Puzzle> = rngs.iter_mut().map(|rng| self.scatter(count, rng)).collect();
        let is_tiny = self.blank.shape().side() == 4;
        let finish = |(mut outcome, rng): (Result<Outcome, Error>, &mut Rng)| {
            let mut count = count;
            loop {
                match outcome? {
                    // So few digits are scattered that the solver's own leanings would show.
                    Outcome::Solved(grid) if is_tiny => {
                        let shuffled = self.blank.with_givens(grid.clone()).permuted(rng.u64(..));
                        return Ok(shuffled.map_or(grid, |puzzle| puzzle.givens().clone()));
                    }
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
}
