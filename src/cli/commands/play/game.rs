//! The state of a game, and what each command does to it. Commands return what to say.

use super::words;
use crate::cli::nudges::{Nudges, up_to_a_placement};
use crate::cli::save;
use std::path::Path;
use std::time::Duration;
use sudoku_sat::format::write_labelled_candidates;
use sudoku_sat::{Cell, Digit, DigitSet, Error, Grid, Outcome, Puzzle, Record, Solver, Violation};

/// A player should not be left waiting on a grid that is too large.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone)]
struct Position {
    /// The numbers that came with the file, less any that were cleared.
    givens: Grid,
    board: Grid,
}

pub struct Game {
    record: Record,
    now: Position,
    earlier: Vec<Position>,
    solver: Solver,
    nudges: Nudges,
}

impl Game {
    pub fn new(record: Record) -> Game {
        let givens = record.puzzle.givens().clone();
        let now = Position { board: givens.clone(), givens };
        let (solver, nudges) = (Solver::new().timeout(PATIENCE), Nudges::default());
        Game { record, now, earlier: Vec::new(), solver, nudges }
    }

    /// As it was loaded.
    pub fn puzzle(&self) -> &Puzzle {
        &self.record.puzzle
    }

    pub fn board(&self) -> &Grid {
        &self.now.board
    }

    /// The puzzle whose givens are these digits.
    fn puzzle_of(&self, digits: &Grid) -> Puzzle {
        self.record.puzzle.with_givens(digits.clone())
    }

    pub fn conflicts(&self) -> Vec<Violation> {
        self.puzzle_of(&self.now.givens).conflicts(self.board())
    }

    pub fn is_solved(&self) -> bool {
        self.board().is_full() && self.conflicts().is_empty()
    }

    fn change(&mut self) -> &mut Position {
        self.earlier.push(self.now.clone());
        self.nudges = Nudges::default();
        &mut self.now
    }

    pub fn add(&mut self, row: usize, column: usize, number: usize) -> String {
        let (cell, digit) = (Cell::new(row, column), Digit::try_from(number).unwrap_or(0));
        if let Err(cause) = self.puzzle_of(&self.now.givens).check_move(self.board(), cell, digit) {
            return words::refusal(cell, &cause);
        }
        self.change().board.set(cell, Some(digit));
        format!("Added {digit} at {}", words::cell(cell))
    }

    pub fn clear(&mut self, row: usize, column: usize) -> String {
        let (cell, shape) = (Cell::new(row, column), self.board().shape());
        if !shape.contains(cell) {
            return format!(
                "There is no such cell; rows and columns go from 0 to {}",
                shape.side() - 1
            );
        } else if self.board().get(cell).is_none() {
            return format!("There is nothing to clear at {}", words::cell(cell));
        }
        let remark =
            if self.now.givens.get(cell).is_some() { ", which came with the puzzle" } else { "" };
        let now = self.change();
        now.givens.set(cell, None);
        now.board.set(cell, None);
        format!("Cleared {}{remark}", words::cell(cell))
    }

    pub fn undo(&mut self) -> String {
        let Some(earlier) = self.earlier.pop() else { return "There is nothing to undo".into() };
        (self.now, self.nudges) = (earlier, Nudges::default());
        "Took back the last change".into()
    }

    pub fn save(&self, path: &Path) -> String {
        match save::puzzle(path, &self.puzzle_of(self.board()), &self.record) {
            Ok(()) => format!("Saved to {}", path.display()),
            Err(error) => format!("Not saved: {error:#}"),
        }
    }

    fn solution_from(&self, digits: &Grid) -> Result<Option<Grid>, Error> {
        match self.solver.solve(&self.puzzle_of(digits))? {
            Outcome::Unsolvable => Ok(None),
            outcome => outcome.into_solution().map(Some),
        }
    }

    /// Keeps the player's entries if they can be kept.
    pub fn solve(&mut self) -> String {
        let solution = self.solution_from(self.board()).transpose();
        match solution
            .or_else(|| self.solution_from(&self.now.givens).transpose())
            .unwrap_or(Err(Error::NoSolution))
        {
            Ok(solution) => {
                self.change().board = solution;
                "The solution:".into()
            }
            Err(error) => format!("Cannot solve: {error}"),
        }
    }

    pub fn check(&self) -> String {
        self.mistakes().map_or_else(
            |error| format!("Cannot check: {error}"),
            |found| found.unwrap_or("No mistakes so far".into()),
        )
    }

    /// What keeps the board from being completed, if anything does.
    fn mistakes(&self) -> Result<Option<String>, Error> {
        if self.solution_from(self.board())?.is_some() {
            return Ok(None);
        }
        let possible = self.solver.true_candidates(&self.puzzle_of(&self.now.givens))?;
        let is_wrong = |&(cell, digit): &(Cell, Digit)| {
            !possible[cell.row * self.board().shape().side() + cell.column].contains(digit)
        };
        let wrong: Vec<Cell> =
            self.board().filled().filter(is_wrong).map(|(cell, _)| cell).collect();
        let has_no_solution = possible[0].is_empty();
        if !has_no_solution && !wrong.is_empty() {
            return Ok(Some(format!("Wrong: {}", words::cells(&wrong))));
        }
        // The puzzle itself is at fault, or entries from different solutions are mixed.
        let digits = if has_no_solution { &self.now.givens } else { self.board() };
        let reason = self.solver.why_unsolvable(&self.puzzle_of(digits))?.unwrap_or_default();
        let blamed = reason.givens.iter().map(|&(cell, _)| cell);
        let blamed: Vec<Cell> =
            blamed.filter(|&cell| has_no_solution || self.now.givens.get(cell).is_none()).collect();
        Ok(Some(match (has_no_solution, blamed.is_empty()) {
            (true, true) => "The puzzle has no solution, whatever its numbers".into(),
            (true, false) => format!(
                "The puzzle has no solution. These cannot hold together: {}",
                words::cells(&blamed)
            ),
            (false, _) => format!(
                "Wrong together, though each alone could be right: {}",
                words::cells(&blamed)
            ),
        }))
    }

    pub fn hint(&self) -> String {
        let hint =
            self.mistakes().and_then(|mistakes| mistakes.map_or_else(|| self.next_placement(), Ok));
        hint.unwrap_or_else(|error| format!("No hint: {error}"))
    }

    fn next_placement(&self) -> Result<String, Error> {
        let puzzle = self.puzzle_of(self.board());
        match up_to_a_placement(&self.solver, &puzzle) {
            Ok(steps) => return Ok(words::hint(&steps)),
            Err(Error::SeveralSolutions) => {}
            Err(error) => return Err(error),
        }
        let solution = self.solver.solve(&puzzle)?.into_solution()?;
        let (cell, digit) = solution
            .filled()
            .find(|&(cell, _)| self.board().get(cell).is_none())
            .ok_or(Error::NoSolution)?;
        Ok(format!("Hint: {} can be {digit} (the board has several solutions)", words::cell(cell)))
    }

    pub fn nudge(&mut self) -> String {
        let puzzle = self.puzzle_of(self.board());
        let nudge = self.mistakes().and_then(|mistakes| match mistakes {
            Some(mistakes) => Ok(mistakes),
            None => Ok(words::nudge(self.nudges.next(&self.solver, &puzzle)?, &puzzle)),
        });
        nudge.unwrap_or_else(|error| format!("No nudge: {error}"))
    }

    /// A filled cell shows its number.
    pub fn marks(&self) -> String {
        let marks = self.nudges.marks(&self.puzzle_of(self.board())).into_iter();
        let marks =
            marks.zip(self.board().digits()).map(|(marks, &digit)| marks | DigitSet::single(digit));
        write_labelled_candidates(&Vec::from_iter(marks), self.board().shape()).trim_end().into()
    }
}
