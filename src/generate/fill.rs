//! Random full grids.

use super::pipeline::Pipeline;
use super::{Generated, MAX_SIDE_FOR_SEARCH};
use crate::Error;
use crate::grid::{Digit, Grid};
use crate::puzzle::Puzzle;
use crate::solve::Outcome;
use fastrand::Rng;

/// The limit on one solve above 9x9, in units of work: some seconds.
const WORK_TO_FILL: u64 = 100 << 20;

impl Pipeline<'_> {
    /// For each source of randomness, a puzzle in which every cell is given.
    pub(super) fn fill(&self, rngs: &mut [Rng]) -> Vec<Result<Generated, Error>> {
        let shape = self.blank.shape();
        let full = |grid: Grid| (self.blank.with_givens(grid.clone()), grid);
        if shape.side() > MAX_SIDE_FOR_SEARCH {
            return rngs.iter_mut().map(|rng| Ok(full(self.shuffled_pattern(rng)))).collect();
        }
        // Variant rules make it likelier that scattered digits have no solution.
        let cells_per_digit = if self.blank.rules().variants().is_empty() { 5 } else { 12 };
        let count = shape.cell_count() / cells_per_digit;
        let starts = Vec::from_iter(rngs.iter_mut().map(|rng| self.scatter(count, rng)));
        let outcomes = self.solver(WORK_TO_FILL).solve_all(&starts).into_iter().zip(rngs);
        outcomes.map(|(outcome, rng)| self.full_grid(outcome?, count, rng).map(full)).collect()
    }

    /// The solution of `count` scattered digits. If they had none, it tries half as many.
    fn full_grid(&self, outcome: Outcome, count: usize, rng: &mut Rng) -> Result<Grid, Error> {
        match outcome {
            // So few digits are scattered in a 4x4 that the solver's own bias would show.
            Outcome::Solved(grid) if grid.shape().side() == 4 => {
                let shuffled = self.blank.with_givens(grid.clone()).permuted(rng.u64(..));
                Ok(shuffled.map_or(grid, |puzzle| puzzle.givens().clone()))
            }
            Outcome::Solved(grid) => Ok(grid),
            Outcome::Unsolvable if count == 0 => Err(Error::NoSolution),
            Outcome::Unsolvable => {
                let outcome = self.solver(WORK_TO_FILL).solve(&self.scatter(count / 2, rng))?;
                self.full_grid(outcome, count / 2, rng)
            }
            Outcome::Unknown if self.deadline.has_passed() => Err(Error::timed_out()),
            Outcome::Unknown => Err(Error::GaveUp(
                "no grid that keeps these rules was found in reasonable time".into(),
            )),
        }
    }

    /// Up to `count` random givens, no two of which clash in a house.
    fn scatter(&self, count: usize, rng: &mut Rng) -> Puzzle {
        let shape = self.blank.shape();
        let houses = self.blank.rules().houses();
        let mut givens = Grid::empty(shape);
        for _ in 0..count {
            let cell = rng.u32(..shape.cell_count() as u32) as usize;
            let digit = rng.u16(1..=shape.digit_count() as Digit);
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
        let (rows, columns) = shape.block().unwrap_or((1, shape.columns()));
        let mut grid = Grid::empty(shape);
        for cell in shape.cells() {
            let shift = cell.row % rows * columns + cell.row / rows;
            grid.set(cell, Some(((shift + cell.column) % shape.digit_count()) as Digit + 1));
        }
        Puzzle::new(grid.clone())
            .permuted(rng.u64(..))
            .map_or(grid, |puzzle| puzzle.givens().clone())
    }
}
