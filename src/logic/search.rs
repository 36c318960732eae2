//! The `logic` solver: every named technique, and a guess when they all run dry.

use super::{Board, Halt, presolve};
use crate::deadline::Deadline;
use crate::puzzle::{Candidates, DigitSet, Grid, Puzzle, Rules};

/// A depth-first search that can be asked for one solution after another.
pub(crate) struct Search<'a> {
    rules: &'a Rules,
    deadline: Deadline,
    candidates: Candidates,
    /// The old candidates of each cell that changed, so that a guess can be taken back.
    trail: Vec<(usize, DigitSet)>,
    /// For each guess: the length of the trail before it, its cell, and the digits left to try.
    guesses: Vec<(usize, usize, DigitSet)>,
    is_at_dead_end: bool,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: &'a Puzzle, deadline: Deadline) -> Self {
        let (rules, candidates) = (puzzle.rules(), puzzle.candidates());
        Search {
            rules,
            deadline,
            candidates,
            trail: vec![],
            guesses: vec![],
            is_at_dead_end: false,
        }
    }

    /// `Halt::Contradiction` means that there are no more solutions.
    pub fn next_solution(&mut self) -> Result<Grid, Halt> {
        loop {
            if self.is_at_dead_end {
                let (mark, cell, rest) = self.guesses.pop().ok_or(Halt::Contradiction)?;
                self.trail.drain(mark..).rev().for_each(|(cell, old)| self.candidates[cell] = old);
                self.set(cell, rest);
            }
            self.is_at_dead_end = true;
            let deduced = match self.deduce() {
                Err(Halt::Contradiction) => continue,
                result => result?,
            };
            deduced.iter().enumerate().for_each(|(cell, &set)| self.set(cell, set));
            let open = deduced.iter().enumerate().filter(|(_, set)| set.only().is_none());
            let Some((cell, &digits)) = open.min_by_key(|(_, set)| set.len()) else {
                return Ok(Board::presolved(self.rules, &deduced).grid);
            };
            let guess: DigitSet = digits.iter().take(1).collect();
            self.guesses.push((self.trail.len(), cell, digits & !guess));
            self.set(cell, guess);
            self.is_at_dead_end = false;
        }
    }

    fn deduce(&self) -> Result<Candidates, Halt> {
        let mut candidates = self.candidates.clone();
        loop {
            // Presolve does the work of singles and candidate lines, without the words.
            presolve(self.rules, &mut candidates, self.deadline)?;
            let board = Board::presolved(self.rules, &candidates);
            let Some(step) = board.tuple().or_else(|| board.pattern()) else {
                return Ok(candidates);
            };
            for (cell, digit) in step.eliminated {
                candidates[self.rules.shape().index(cell)].remove(digit);
            }
        }
    }

    fn set(&mut self, cell: usize, digits: DigitSet) {
        if self.candidates[cell] != digits {
            self.trail.push((cell, std::mem::replace(&mut self.candidates[cell], digits)));
        }
    }
}
