//! The puzzles that an encoder is tried on.

use crate::Error;
use crate::deadline::Deadline;
use crate::grid::{Cell, Digit, Grid, Shape};
use crate::puzzle::Puzzle;
use crate::solve::Solver;

const EASY: &str =
    "..81..5..96..8.....5..36.98..7.69.12..68.73..81.45.6..42.67..8.....4..63..5..87..";
/// Every given is needed, so a formula that lacks one has further models.
const SEVENTEEN: &str =
    ".......1.4.........2...........5.4.7..8...3....1.9....3..4..2...5.1........8.6...";

/// The share of a solution that is given, for other sizes and rules.
const PERCENT_IN_EASY: u8 = 60;
const PERCENT_IN_SPARSE: u8 = 20;

/// Each with its name, and the shape and rules of the blank puzzle, which comes first.
pub(super) fn puzzles(
    blank: &Puzzle,
    deadline: &Deadline,
) -> Result<Vec<(&'static str, Puzzle)>, Error> {
    let shape = blank.shape();
    let mut grids = vec![("empty", Grid::empty(shape))];
    if blank.is_classic() {
        grids.extend([("easy", classic(EASY)), ("17 givens", classic(SEVENTEEN))]);
    } else {
        let solution = Solver::new().until(deadline).solve(blank)?.into_solution()?;
        grids.push(("easy", part_of(&solution, PERCENT_IN_EASY)));
        grids.push(("few givens", part_of(&solution, PERCENT_IN_SPARSE)));
    }
    grids.extend([("corners", corners(shape)), ("no solution", unsolvable(shape))]);
    Ok(grids.into_iter().map(|(name, grid)| (name, blank.with_givens(grid))).collect())
}

fn classic(line: &str) -> Grid {
    line.parse::<Puzzle>().expect("it is a puzzle").givens().clone()
}

fn part_of(solution: &Grid, percent: u8) -> Grid {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut grid = Grid::empty(solution.shape());
    for (cell, digit) in solution.filled().filter(|_| rng.u8(..100) < percent) {
        grid.set(cell, Some(digit));
    }
    grid
}

/// A loop that is off by one loses some of these. They have the first variable and the last.
fn corners(shape: Shape) -> Grid {
    let last = shape.side() - 1;
    let mut grid = Grid::empty(shape);
    grid.set(Cell::new(0, 0), Some(1));
    grid.set(Cell::new(0, last), Some(2));
    grid.set(Cell::new(last, 0), Some(3));
    grid.set(Cell::new(last, last), Some(shape.side() as Digit));
    grid
}

/// No two givens clash, but the last cell of the first row has no digit left.
fn unsolvable(shape: Shape) -> Grid {
    let last = shape.side() - 1;
    let mut grid = Grid::empty(shape);
    for column in 0..last {
        grid.set(Cell::new(0, column), Some(column as Digit + 1));
    }
    grid.set(Cell::new(last, last), Some(shape.side() as Digit));
    grid
}
