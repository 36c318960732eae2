//! Marks someone's grid against a reference, and gives partial credit.

use crate::Error;
use crate::grid::{Cell, Grid};
use crate::puzzle::{Puzzle, Violation};
use crate::solve::Solver;

impl Puzzle {
    /// How many cells have no given. Holes and the cells of layers do not count.
    pub fn blank_cells(&self) -> usize {
        self.blanks().count()
    }

    fn blanks(&self) -> impl Iterator<Item = Cell> {
        self.layout().cells().filter(|&cell| self.givens().get(cell).is_none())
    }

    /// Checks that a grid can stand for the solution. What was not read may change what a typed
    /// rule means, so in a puzzle in doubt it need keep only the givens.
    fn check_reference(&self, reference: &Grid) -> Result<(), Error> {
        let is_fault = |violation: &Violation| match violation {
            Violation::Empty { cell } => cell.layer().is_none(),
            Violation::Clash { .. } | Violation::Broken { .. } => self.doubt().is_none(),
            _ => true,
        };
        self.violations(reference).into_iter().find(is_fault).map_or(Ok(()), |fault| {
            let fault = fault.describe(self.alphabet());
            Err(Error::Unsupported(format!("the reference is no solution: {fault}")))
        })
    }
}

impl Solver {
    /// As [`Solver::verify`], with a `reference` solution from the caller. If some of the puzzle was
    /// not read, only that grid passes, and any other is wrong. Otherwise any solution passes.
    ///
    /// # Errors
    /// [`Error::Unsupported`] if the reference is no solution, and [`Error::GaveUp`] at the time
    /// limit.
    pub fn verify_against(
        &self,
        puzzle: &Puzzle,
        grid: &Grid,
        reference: &Grid,
    ) -> Result<Vec<Violation>, Error> {
        puzzle.check_reference(reference)?;
        let mut violations = self.violations_of(puzzle, grid)?;
        if violations.is_empty() && puzzle.doubt().is_some() {
            let differs = |&cell: &Cell| grid.get(cell) != reference.get(cell);
            let cells = Vec::from_iter(puzzle.blanks().filter(differs));
            violations.extend((!cells.is_empty()).then_some(Violation::NotTheReference { cells }));
        }
        Ok(violations)
    }

    /// In how many of the [blank cells](Puzzle::blank_cells) the grid agrees with the solution.
    ///
    /// The solution is the `reference`, or else the one that a puzzle in doubt stores, or else the
    /// grid itself if that solves the puzzle, or else the puzzle's only one, which takes a search.
    /// A grid of another size has no cell right.
    ///
    /// ```
    /// use sudoku_sat::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
    /// let grid = puzzle.read_reply("I get 1234 3421 4312 2134.")?;
    /// assert_eq!(Solver::new().right_cells(&puzzle, &grid, None)?, 10);
    /// assert_eq!(puzzle.blank_cells(), 12);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Unsupported`] if the reference is no solution. With no reference,
    /// [`Error::SeveralSolutions`], [`Error::NoSolution`], [`Error::InDoubt`] or [`Error::GaveUp`]
    /// if the search does not end with one.
    pub fn right_cells(
        &self,
        puzzle: &Puzzle,
        grid: &Grid,
        reference: Option<&Grid>,
    ) -> Result<usize, Error> {
        let agreeing = |solution: &Grid| {
            puzzle.blanks().filter(|&cell| grid.get(cell) == solution.get(cell)).count()
        };
        let stored = || {
            let stored = puzzle.doubt()?.solution.as_ref();
            stored.filter(|stored| puzzle.check_reference(stored).is_ok())
        };
        reference.map(|reference| puzzle.check_reference(reference)).transpose()?;
        if !puzzle.has_size_of(grid) || puzzle.blanks().all(|cell| grid.get(cell).is_none()) {
            return Ok(0);
        } else if let Some(solution) = reference.or_else(stored) {
            return Ok(agreeing(solution));
        }
        let solver = self.until(&self.deadline());
        if grid.is_full() && solver.verify(puzzle, grid)?.is_empty() {
            return Ok(puzzle.blank_cells());
        }
        Ok(agreeing(&solver.uniqueness(puzzle)?.into_solution()?))
    }
}
