//! A puzzle that someone is playing: how the board stands, and what help there is.

use super::Explanation;
use super::hint::{self, Hint};
use crate::Error;
use crate::grid::{Cell, DigitSet, Grid};
use crate::prose::{count, list};
use crate::puzzle::{Puzzle, Violation};
use crate::solve::{Outcome, Reason, Solver, Uniqueness};
use std::fmt;
use std::ops::ControlFlow;

/// One position of a game: a puzzle, and a player's entries. After a move, make a new one.
///
/// The puzzle may have any number of solutions. If some of it was not read, the doubt is judged
/// from the givens, since the entries could make any solution the only one.
///
/// ```
/// use sudoku_sat::{Cell, Game, Mistake, Puzzle, Solver};
///
/// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
/// let mut entries = puzzle.givens().clone();
/// let mut game = Game::new(puzzle.clone(), &entries, Solver::new());
/// assert_eq!(game.next_hint()?.describe(puzzle.alphabet()), "Look at block 1.");
///
/// entries.set(Cell::new(0, 1), Some(4));
/// let game = Game::new(puzzle, &entries, Solver::new());
/// assert_eq!(game.mistake()?, Some(Mistake::Wrong(vec![Cell::new(0, 1)])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Game {
    puzzle: Puzzle,
    /// The typed rules, with the entries among the givens.
    position: Puzzle,
    notes: Vec<DigitSet>,
    solver: Solver,
    /// Empty until a hint is asked for.
    hints: Vec<Hint>,
    hints_told: usize,
}

/// Why a board cannot be completed. It prints with cells counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mistake {
    /// No solution has the entry in any of these cells.
    Wrong(Vec<Cell>),
    /// Each entry is in some solution, but no solution has all of those in these cells.
    WrongTogether(Vec<Cell>),
    /// The puzzle itself has no solution.
    Unsolvable(Reason),
}

impl Mistake {
    /// The cells whose digits are at fault.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Mistake::Wrong(cells) | Mistake::WrongTogether(cells) => cells.clone(),
            Mistake::Unsolvable(reason) => reason.givens.iter().map(|&(cell, _)| cell).collect(),
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Mistake::Wrong(cells) => {
                write!(f, "{} to mend: {}.", count(cells.len(), "digit"), list(cells))
            }
            Mistake::WrongTogether(cells) => {
                write!(f, "Wrong together, though each alone could be right: {}.", list(cells))
            }
            Mistake::Unsolvable(reason) => write!(f, "The puzzle has no solution: {reason}."),
        }
    }
}

impl Game {
    /// An entry in a given's cell, a hole or a layer is ignored. The solver's time limit bounds each question.
    ///
    /// # Panics
    /// If the entries have another shape than the puzzle.
    pub fn new(puzzle: Puzzle, entries: &Grid, solver: Solver) -> Game {
        let mut board = entries.clone();
        for (cell, digit) in puzzle.givens().filled() {
            board.set(cell, Some(digit));
        }
        let position = puzzle.with_givens(board).ignoring_unread();
        Game { puzzle, position, notes: Vec::new(), solver, hints: Vec::new(), hints_told: 0 }
    }

    /// The same position with the player's own pencilmarks, in reading order. Hints start from
    /// them, except in a cell that has none, or whose marks lack its digit.
    pub fn with_notes(self, notes: Vec<DigitSet>) -> Game {
        Game { notes, hints: Vec::new(), hints_told: 0, ..self }
    }

    /// The player's own pencilmarks, as they were given.
    pub fn notes(&self) -> &[DigitSet] {
        &self.notes
    }

    /// The puzzle, without the entries.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The givens and the entries.
    pub fn board(&self) -> &Grid {
        self.position.givens()
    }

    /// The rules that the board plainly breaks. This takes no search.
    pub fn conflicts(&self) -> Vec<Violation> {
        self.puzzle.conflicts(self.board())
    }

    /// Whether the board is a solution, as [`Solver::verify`] has it.
    pub fn is_solved(&self) -> Result<bool, Error> {
        Ok(self.solver.verify(&self.puzzle, self.board())?.is_empty())
    }

    /// What keeps the board from being completed, if anything does.
    pub fn mistake(&self) -> Result<Option<Mistake>, Error> {
        let solver = self.begin_question()?;
        match solution_of(&self.position, &solver)? {
            Some(_) => Ok(None),
            None => self.find_mistake(&solver).map(Some),
        }
    }

    /// A solution of the puzzle, which keeps the entries if any solution does.
    pub fn solution(&self) -> Result<Grid, Error> {
        let solver = self.begin_question()?;
        match solution_of(&self.position, &solver)? {
            Some(solution) => Ok(solution),
            None => solution_of(&self.puzzle, &solver)?.ok_or(Error::NoSolution),
        }
    }

    /// The board's [pencilmarks](Solver::pencilmarks), less what the player's own lack, and what
    /// the hints told so far have ruled out.
    pub fn pencilmarks(&self) -> Result<Vec<DigitSet>, Error> {
        let mut marks = self.all_pencilmarks()?;
        for (marks, &notes) in marks.iter_mut().zip(&self.notes) {
            if !(*marks & notes).is_empty() {
                *marks &= notes;
            }
        }
        for hint in &self.hints[..self.hints_told] {
            let Hint::Step { step, .. } = hint else { continue };
            for &(cell, digit) in &step.eliminated {
                if cell.layer().is_none() {
                    marks[self.puzzle.shape().index(cell)].remove(digit);
                }
            }
        }
        Ok(marks)
    }

    pub(crate) fn all_pencilmarks(&self) -> Result<Vec<DigitSet>, Error> {
        self.begin_question()?.pencilmarks(&self.position)
    }

    /// All the hints for this board, in the order to tell them. There is at least one.
    pub fn hints(&self) -> Result<Vec<Hint>, Error> {
        match self.explanation()? {
            ControlFlow::Continue(steps) => hint::up_to_a_placement(steps, &self.position),
            ControlFlow::Break(hint) => Ok(vec![hint]),
        }
    }

    /// The steps from here, or else the one hint of a board that has none.
    pub(super) fn explanation(&self) -> Result<ControlFlow<Hint, Explanation<'_>>, Error> {
        let solver = self.begin_question()?;
        let Some(solution) = solution_of(&self.position, &solver)? else {
            return Ok(ControlFlow::Break(Hint::Mistake(self.find_mistake(&solver)?)));
        };
        let open = solution.filled().find(|&(cell, _)| self.board().get(cell).is_none());
        let Some((cell, digit)) = open else {
            solver.verify(&self.puzzle, &solution)?;
            return Ok(ControlFlow::Break(Hint::Solved));
        };
        match solver.explain(&self.position) {
            Ok(explanation) => Ok(ControlFlow::Continue(explanation.within(&self.notes))),
            Err(Error::SeveralSolutions) => Ok(ControlFlow::Break(Hint::Choice { cell, digit })),
            Err(error) => Err(error),
        }
    }

    /// The first of the [hints](Game::hints) that has not been told. The last one repeats.
    pub fn next_hint(&mut self) -> Result<&Hint, Error> {
        if self.hints.is_empty() {
            self.hints = self.hints()?;
        }
        self.hints_told = self.hints.len().min(self.hints_told + 1);
        Ok(&self.hints[self.hints_told - 1])
    }

    /// Settles any doubt, and gives a solver whose searches share one time limit.
    fn begin_question(&self) -> Result<Solver, Error> {
        let solver = self.solver.until(&self.solver.deadline());
        solver.settle_doubt(&self.puzzle)?;
        Ok(solver)
    }

    /// For a board that cannot be completed.
    fn find_mistake(&self, solver: &Solver) -> Result<Mistake, Error> {
        let uniqueness = solver.uniqueness(&self.puzzle)?;
        let is_unique = matches!(uniqueness, Uniqueness::Unique(_));
        let mut solutions = match uniqueness {
            Uniqueness::Unique(only) => vec![only],
            Uniqueness::Multiple(first, second) => vec![first, second],
            Uniqueness::Unknown => return Err(Error::timed_out()),
            Uniqueness::Unsolvable => {
                // The verdict stands, even if its reason is out of reach.
                let reason = solver.why_unsolvable(&self.puzzle).ok().flatten();
                return reason.map(Mistake::Unsolvable).ok_or(Error::NoSolution);
            }
        };
        let mut wrong = Vec::new();
        for (cell, digit) in self.board().filled() {
            if solutions.iter().any(|solution| solution.get(cell) == Some(digit)) {
                continue;
            }
            let mut givens = self.puzzle.givens().clone();
            givens.set(cell, Some(digit));
            if !is_unique
                && let Some(solution) = solution_of(&self.position.with_givens(givens), solver)?
            {
                solutions.push(solution);
            } else {
                wrong.push(cell);
            }
        }
        if !wrong.is_empty() {
            return Ok(Mistake::Wrong(wrong));
        }
        for (cell, _) in solver.why_unsolvable(&self.position)?.unwrap_or_default().givens {
            if self.puzzle.givens().get(cell).is_none() {
                wrong.push(cell);
            }
        }
        Ok(Mistake::WrongTogether(wrong))
    }
}

fn solution_of(puzzle: &Puzzle, solver: &Solver) -> Result<Option<Grid>, Error> {
    match solver.solve(puzzle)? {
        Outcome::Unsolvable => Ok(None),
        outcome => outcome.into_solution().map(Some),
    }
}
