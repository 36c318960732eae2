//! The givens and clues that a puzzle can do without.

use crate::Error;
use crate::grid::{Cell, Digit, Grid};
use crate::puzzle::Puzzle;
use crate::rules::Rule;
use crate::solve::{Count, Solver};

/// What could each go alone, and leave the same solution as the only one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Redundant {
    /// The givens.
    pub givens: Vec<(Cell, Digit)>,
    /// The variant rules, whether they name cells or are about the whole grid.
    pub clues: Vec<Rule>,
}

impl Solver {
    /// Tries the puzzle without each given and each variant rule. It must have one solution.
    pub fn redundant(&self, puzzle: &Puzzle) -> Result<Redundant, Error> {
        let deadline = self.deadline();
        let solution = self.uniqueness(puzzle)?.into_solution()?;
        let puzzle = &puzzle.clone().ignoring_unread();
        let mut redundant = Redundant::default();
        for (cell, digit) in puzzle.givens().filled() {
            let mut givens = puzzle.givens().clone();
            givens.set(cell, None);
            if self.until(&deadline).has_only(&puzzle.with_givens(givens), &solution)? {
                redundant.givens.push((cell, digit));
            }
        }
        for rule in puzzle.rules().variants() {
            if self.until(&deadline).has_only(&without(puzzle, rule), &solution)? {
                redundant.clues.push(rule.clone());
            }
        }
        Ok(redundant)
    }

    /// Drops givens and then clues, until none can go. It returns the solution too.
    /// Whole-grid rules stay, since they make the puzzle the kind that it is.
    pub fn minimize_clues(&self, puzzle: &Puzzle) -> Result<(Puzzle, Grid), Error> {
        let deadline = self.deadline();
        let solution = self.uniqueness(puzzle)?.into_solution()?;
        let original = puzzle;
        let mut puzzle = original.clone().ignoring_unread();
        // Under a negative rule, to drop a dot is to add a constraint. That can free what was needed
        // before, so it takes a round in which nothing goes.
        loop {
            puzzle = self.until(&deadline).minimize(&puzzle)?;
            let before = puzzle.rules().variants().len();
            for clue in clues(&puzzle) {
                let trial = without(&puzzle, &clue);
                if self.until(&deadline).has_only(&trial, &solution)? {
                    puzzle = trial;
                }
            }
            if puzzle.rules().variants().len() == before {
                let minimal = original.with_givens(puzzle.givens().clone());
                let minimal = minimal.with_rules(puzzle.shared_rules().clone());
                return Ok((minimal.expect("the shape is the same"), solution));
            }
        }
    }

    fn has_only(&self, puzzle: &Puzzle, solution: &Grid) -> Result<bool, Error> {
        if puzzle.check(solution).is_err() {
            return Ok(false);
        }
        match self.count(puzzle, 2)? {
            Count::Unknown => Err(Error::timed_out()),
            count => Ok(count == Count::Exactly(1)),
        }
    }
}

fn clues(puzzle: &Puzzle) -> Vec<Rule> {
    puzzle.rules().variants().iter().filter(|rule| !rule.cells().is_empty()).cloned().collect()
}

fn without(puzzle: &Puzzle, clue: &Rule) -> Puzzle {
    let rules = puzzle.rules().keeping(|rule| rule != clue);
    puzzle.clone().with_rules(rules).expect("the shape is the same")
}
