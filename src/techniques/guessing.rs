//! The `logic` solver: every named technique, and a guess when they all run dry.

use super::{Board, Grade};
use crate::deadline::Deadline;
use crate::grid::{Candidates, DigitSet, Grid};
use crate::model::{Halt, Houses, Model, presolve};

/// A depth-first search that can be asked for one solution after another.
pub(crate) struct GuessingSolver<'a> {
    houses: &'a Houses,
    deadline: Deadline,
    candidates: Candidates,
    /// The old candidates of each cell that changed, so that a guess can be taken back.
    trail: Vec<(usize, DigitSet)>,
    guesses: Vec<OpenGuess>,
    is_at_dead_end: bool,
}

struct OpenGuess {
    /// The length of the trail before it.
    mark: usize,
    cell: usize,
    untried: DigitSet,
}

impl<'a> GuessingSolver<'a> {
    pub fn new(model: Model<'a>, deadline: Deadline) -> Self {
        debug_assert!(model.variables.others.is_empty(), "a board has only cells");
        GuessingSolver {
            houses: model.houses,
            deadline,
            candidates: model.domains(),
            trail: vec![],
            guesses: vec![],
            is_at_dead_end: false,
        }
    }

    /// `Halt::Contradiction` means that there are no more solutions.
    pub fn next_solution(&mut self) -> Result<Grid, Halt> {
        loop {
            if self.is_at_dead_end {
                let OpenGuess { mark, cell, untried } =
                    self.guesses.pop().ok_or(Halt::Contradiction)?;
                for (cell, old) in self.trail.drain(mark..).rev() {
                    self.candidates[cell] = old;
                }
                self.set(cell, untried);
            }
            self.is_at_dead_end = true;
            let deduced = match self.deduce() {
                Err(Halt::Contradiction) => continue,
                result => result?,
            };
            for (cell, &set) in deduced.iter().enumerate() {
                self.set(cell, set);
            }
            let open = deduced.iter().enumerate().filter(|(_, set)| set.only().is_none());
            let Some((cell, &digits)) = open.min_by_key(|(_, set)| set.len()) else {
                return Ok(Board::presolved(self.houses, &deduced).grid);
            };
            let guess: DigitSet = digits.iter().take(1).collect();
            self.guesses.push(OpenGuess { mark: self.trail.len(), cell, untried: digits & !guess });
            self.set(cell, guess);
            self.is_at_dead_end = false;
        }
    }

    fn deduce(&self) -> Result<Candidates, Halt> {
        let mut candidates = self.candidates.clone();
        loop {
            // Presolve does the work of singles and candidate lines, without the words.
            presolve(self.houses, &mut candidates, &self.deadline)?;
            let mut board = Board::presolved(self.houses, &candidates);
            let Some(step) = board.easiest_step(Grade::Hard..=Grade::Expert) else {
                return Ok(candidates);
            };
            for (cell, digit) in step.eliminated {
                candidates[self.houses.shape().index(cell)].remove(digit);
            }
        }
    }

    fn set(&mut self, cell: usize, digits: DigitSet) {
        if self.candidates[cell] != digits {
            self.trail.push((cell, std::mem::replace(&mut self.candidates[cell], digits)));
        }
    }
}
