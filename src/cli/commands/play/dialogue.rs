//! What each command of `play` does to the game. Commands return what to say.

use super::words::{self, cannot};
use crate::cli::save;
use std::path::Path;
use std::time::Duration;
use sudoku_sat::{Cell, Digit, DigitSet, Game, Grid, Puzzle, Record, Solver};

/// A player should not be left waiting on a grid that is too large.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Dialogue {
    /// Its givens are the numbers that came with the file, less any that were cleared.
    pub game: Game,
    original: Record,
    /// The puzzle and the board before each change.
    history: Vec<(Puzzle, Grid)>,
}

fn solver() -> Solver {
    Solver::new().timeout(PATIENCE)
}

impl Dialogue {
    pub fn new(original: Record) -> Dialogue {
        Dialogue { game: original.game(solver()), original, history: Vec::new() }
    }

    /// The pencilmarks that came with saved work stay for the whole game.
    fn turn_to(&mut self, puzzle: Puzzle, board: &Grid) {
        self.game = Game::new(puzzle, board, solver()).with_notes(self.game.notes().to_vec());
    }

    fn change_to(&mut self, puzzle: Puzzle, board: &Grid) {
        self.history.push((self.game.puzzle().clone(), self.game.board().clone()));
        self.turn_to(puzzle, board);
    }

    pub fn add(&mut self, cell: Cell, digit: Digit) -> String {
        let puzzle = self.game.puzzle().clone();
        let alphabet = puzzle.alphabet();
        let mut board = self.game.board().clone();
        if let Err(cause) = puzzle.check_move(&board, cell, digit) {
            return words::refusal(cell, &cause, puzzle.shape(), alphabet);
        }
        board.set(cell, Some(digit));
        self.change_to(puzzle, &board);
        format!("Added {} at {}", alphabet.spell(digit), words::cell(cell))
    }

    pub fn clear(&mut self, cell: Cell) -> String {
        let mut board = self.game.board().clone();
        let mut givens = self.game.puzzle().givens().clone();
        if !board.shape().contains(cell) {
            return format!("There is no such cell; {}", words::extent(board.shape()));
        } else if board.get(cell).is_none() {
            return format!("There is nothing to clear at {}", words::cell(cell));
        }
        let remark = if givens.get(cell).is_some() { ", which came with the puzzle" } else { "" };
        givens.set(cell, None);
        board.set(cell, None);
        self.change_to(self.game.puzzle().with_givens(givens), &board);
        format!("Cleared {}{remark}", words::cell(cell))
    }

    pub fn undo(&mut self) -> String {
        let Some((puzzle, board)) = self.history.pop() else {
            return "There is nothing to undo".into();
        };
        self.turn_to(puzzle, &board);
        "Took back the last change".into()
    }

    pub fn save(&self, path: &Path) -> String {
        let puzzle = self.game.puzzle().with_givens(self.game.board().clone());
        match save::puzzle(path, &puzzle, &self.original) {
            Ok(()) => format!("Saved to {}", path.display()),
            Err(error) => format!("Not saved: {error:#}"),
        }
    }

    pub fn solve(&mut self) -> String {
        match self.game.solution() {
            Ok(solution) => {
                self.change_to(self.game.puzzle().clone(), &solution);
                "The solution:".into()
            }
            Err(error) => cannot("Cannot solve", &error),
        }
    }

    pub fn check(&self) -> String {
        match self.game.mistake() {
            Ok(Some(mistake)) => words::mistake(&mistake),
            Ok(None) => "No mistakes so far".into(),
            Err(error) => cannot("Cannot check", &error),
        }
    }

    pub fn hint(&self) -> String {
        match self.game.hints() {
            Ok(hints) => words::whole_hint(&hints, self.game.puzzle().alphabet()),
            Err(error) => cannot("No hint", &error),
        }
    }

    pub fn nudge(&mut self) -> String {
        let alphabet = self.game.puzzle().alphabet();
        match self.game.next_hint() {
            Ok(hint) => words::nudge(hint, alphabet),
            Err(error) => cannot("No nudge", &error),
        }
    }

    /// A filled cell shows its number.
    pub fn marks(&self) -> String {
        let mut marks = match self.game.pencilmarks() {
            Ok(marks) => marks,
            Err(error) => return cannot("No pencilmarks", &error),
        };
        let board = self.game.board();
        for (marks, &digit) in marks.iter_mut().zip(board.digits()) {
            *marks |= DigitSet::single(digit);
        }
        let alphabet = self.game.puzzle().alphabet();
        alphabet.write_labelled_candidates(&marks, board.shape()).trim_end().into()
    }
}
