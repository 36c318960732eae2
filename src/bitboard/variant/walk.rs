//! Depth-first search, which can be paused, and can say what it has covered.

use super::chooser::Chooser;
use super::node::{Conflict, Node};
use super::program::Program;
use super::state::{CellId, Cells, Chunk, Digits};
use crate::puzzle::{Candidates, Digit, Grid, Variable};

/// How a stretch of the search ends.
pub(crate) enum Progress {
    /// It is yet to be checked.
    Solution(Grid),
    Exhausted,
    Paused,
}

#[derive(Clone, Copy)]
struct Guess {
    cell: CellId,
    digit: Digits,
    /// Whether all that follows from the guess has been searched, so that its opposite now holds.
    is_spent: bool,
}

/// A candidate, and whether it is true.
pub(crate) type Claim = (Variable, Digit, bool);

/// A walk through the tree of guesses.
pub(crate) struct Walk<'a> {
    program: &'a Program,
    node: Node<'a>,
    chooser: Chooser<'a>,
    path: Vec<Guess>,
    /// The grid before each guess that is not yet spent.
    saved: Vec<Chunk>,
    /// What another solver has not ruled out.
    allowed: Cells,
    is_at_dead_end: bool,
    /// The number of candidates before the last guess, until that has been propagated.
    size_before_guess: Option<u32>,
}

impl<'a> Walk<'a> {
    pub fn new(program: &'a Program, candidates: &Candidates) -> Self {
        Walk {
            program,
            node: Node::new(program, candidates),
            chooser: Chooser::new(program),
            path: Vec::new(),
            saved: Vec::new(),
            allowed: Cells([Digits::MAX; 256]),
            is_at_dead_end: false,
            size_before_guess: None,
        }
    }

    /// All the work so far, in units of about a tenth of a microsecond.
    pub fn work(&self) -> u64 {
        self.node.work
    }

    /// Searches on to the next solution, or until the work reaches a mark.
    pub fn advance(&mut self, until: u64) -> Progress {
        loop {
            if self.is_at_dead_end && !self.backtrack() {
                return Progress::Exhausted;
            } else if self.work() >= until {
                return Progress::Paused;
            }
            let size = self.propagate();
            self.is_at_dead_end = true;
            if size.is_none() {
                continue;
            }
            let Some((cell, digit)) = self.chooser.choose(&self.node.grid) else {
                return Progress::Solution(self.solution());
            };
            self.saved.extend_from_slice(self.node.contents());
            self.path.push(Guess { cell, digit, is_spent: false });
            self.node.grid[cell] = digit;
            (self.is_at_dead_end, self.size_before_guess) = (false, size);
        }
    }

    /// The number of candidates left, unless there is a conflict. The chooser learns from either.
    fn propagate(&mut self) -> Option<u32> {
        let last = self.path.last().copied();
        let size = match self.node.propagate() {
            Ok(()) => Some(self.node.count_candidates()),
            Err(conflict) => {
                let culprits = match &conflict {
                    Conflict::Emptied(cell) => std::slice::from_ref(cell),
                    Conflict::Failed(cells) => cells,
                };
                self.chooser.note_conflict(culprits, last.map(|guess| guess.cell));
                None
            }
        };
        if let Some((before, guess)) = self.size_before_guess.take().zip(last) {
            self.chooser.note_guess(guess.cell, guess.digit, size.map(|size| before - size));
        }
        size
    }

    /// Turns the last guess that is not yet spent into its opposite, if there is one.
    fn backtrack(&mut self) -> bool {
        let Some(depth) = self.path.iter().rposition(|guess| !guess.is_spent) else { return false };
        self.path.truncate(depth + 1);
        let start = self.saved.len() - self.node.contents().len();
        self.node.restore(&self.saved[start..]);
        self.saved.truncate(start);
        let guess = &mut self.path[depth];
        guess.is_spent = true;
        self.node.grid[guess.cell] &= !guess.digit;
        for (digits, allowed) in self.node.grid.0.iter_mut().zip(&self.allowed.0) {
            *digits &= allowed;
        }
        self.is_at_dead_end = false;
        true
    }

    fn solution(&self) -> Grid {
        let mut grid = Grid::empty(self.program.shape);
        for (slot, &digits) in grid.digits_mut().iter_mut().zip(&self.node.grid.0) {
            *slot = number(digits);
        }
        grid
    }

    /// While it is paused: clauses that hold in every solution that it has yet to find, and of
    /// which each solution so far breaks one. Each says that a spent guess does not go with the
    /// guesses above it (Lecoutre, Sais, Tabary and Vidal 2007).
    pub fn covered(&self) -> Vec<Vec<Claim>> {
        let (mut above, mut clauses) = (Vec::new(), Vec::new());
        for guess in &self.path {
            above.push((guess.cell.into(), number(guess.digit), false));
            if guess.is_spent {
                clauses.push(above.clone());
                above.pop();
            }
        }
        clauses
    }

    /// Takes in what is known to hold in every solution that is yet to be counted.
    pub fn accept(&mut self, (cell, digit, is_true): Claim) {
        let digit = 1 << (digit - 1);
        self.allowed.0[cell] &= if is_true { digit } else { !digit };
    }
}

fn number(digit: Digits) -> Digit {
    digit.trailing_zeros() as Digit + 1
}
