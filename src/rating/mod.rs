//! Rates a puzzle on the scale of Sudoku Explainer 1.2.1: solve it by always taking the first step
//! in a fixed order, and keep the highest score. `docs/rating.md` has the method.

mod aligned;
mod bug;
mod chains;
mod loops;
mod marks;
mod patterns;
mod scale;
mod singles;

use crate::Error;
use crate::deadline::Deadline;
use crate::grid::{Bits, Cell, Digit, Grid, Shape};
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::techniques::{Board, Technique};
use marks::{Candidate, Pencilmarks};
use scale::StepKind;
use std::fmt;

/// A point on the scale of Sudoku Explainer, from 1.0 to about 12. It prints as `7.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(u8);

impl Score {
    /// Ten times the score.
    pub fn tenths(self) -> u8 {
        self.0
    }
}

impl From<Score> for f64 {
    fn from(score: Score) -> f64 {
        f64::from(score.0) / 10.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// How hard a puzzle is. A full grid needs no step, and scores 0.0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// The score of the hardest step, known as ER.
    pub score: Score,
    /// The highest score up to the first placement, known as EP.
    pub first_placement: Score,
    /// The score of the first step, known as ED.
    pub first_elimination: Score,
    /// The name of the hardest step, such as `XY-wing`.
    pub hardest_step: &'static str,
    /// Where the steps lead.
    pub solution: Grid,
}

/// Rates a classic 9x9 puzzle that has exactly one solution.
///
/// ```
/// let line = "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361";
/// let rating = sudoku_sat::rate(&line.parse()?)?;
/// assert_eq!(format!("{} {}", rating.score, rating.hardest_step), "2.0 direct hidden pair");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rate(puzzle: &Puzzle) -> Result<Rating, Error> {
    Solver::new().rate(puzzle)
}

impl Solver {
    /// As [`rate`] does. This solver checks that the puzzle is proper, and its time limit bounds
    /// the whole rating.
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Rating, Error> {
        if let Some(oddity) = puzzle.unusual_feature(&[9]) {
            let reason = format!("the rating scale is for classic 9x9 puzzles, not for {oddity}");
            return Err(Error::Unsupported(reason));
        }
        let deadline = self.deadline();
        let solution = self.uniqueness(puzzle)?.into_solution()?;
        Rater::new(puzzle.model(&deadline)?, solution, deadline).finish()
    }
}

/// A step, or several chains that are taken together.
struct RatedStep {
    kind: StepKind,
    placed: Option<Candidate>,
    eliminated: Vec<Candidate>,
}

impl RatedStep {
    fn placing(kind: StepKind, candidate: Candidate) -> RatedStep {
        RatedStep { kind, placed: Some(candidate), eliminated: Vec::new() }
    }

    /// With nothing to eliminate there is no step.
    fn eliminating(
        kind: StepKind,
        eliminated: impl IntoIterator<Item = Candidate>,
    ) -> Option<RatedStep> {
        let eliminated: Vec<Candidate> = eliminated.into_iter().collect();
        (!eliminated.is_empty()).then_some(RatedStep { kind, placed: None, eliminated })
    }
}

/// A solve in progress.
struct Rater<'a> {
    marks: Pencilmarks,
    /// The same position, as the finders of `explain` take it. It catches up only when they run.
    board: Board<'a>,
    /// It saves following assumptions that cannot fail, and changes no step.
    solution: Grid,
    hardest: StepKind,
    deadline: Deadline,
    memory: chains::SearchMemory,
}

impl<'a> Rater<'a> {
    fn new(model: Model<'a>, solution: Grid, deadline: Deadline) -> Self {
        let board = Board::new(model);
        let marks = Pencilmarks::new(&board.candidates);
        let hardest = scale::NO_STEP;
        Rater { marks, board, solution, hardest, deadline, memory: chains::SearchMemory::default() }
    }

    fn finish(mut self) -> Result<Rating, Error> {
        let mut first_elimination = None;
        let mut first_placement = None;
        while !self.marks.is_solved() {
            // Past the deadline, chains find no lemmas, and so end soon.
            let step = scale::ORDER.iter().find_map(|find| find(&mut self));
            if self.deadline.has_passed() {
                return Err(Error::timed_out());
            }
            let step = step.ok_or_else(|| Error::GaveUp("no step on the scale applies".into()))?;
            self.apply(&step);
            first_elimination.get_or_insert(self.hardest.tenths);
            if step.placed.is_some() {
                first_placement.get_or_insert(self.hardest.tenths);
            }
        }
        Ok(Rating {
            score: Score(self.hardest.tenths),
            first_placement: Score(first_placement.unwrap_or(0)),
            first_elimination: Score(first_elimination.unwrap_or(0)),
            hardest_step: self.hardest.name,
            solution: self.solution,
        })
    }

    /// The first step of a technique that `explain` has too.
    fn step_from_explain(&mut self, technique: Technique, kind: StepKind) -> Option<RatedStep> {
        for (cell, digits) in self.marks.cells().iter().map(|digits| digits.widen()).enumerate() {
            if self.board.candidates[cell] != digits {
                self.board.keep(cell, digits);
            }
        }
        let number =
            |(cell, digit): (Cell, Digit)| 9 * Shape::CLASSIC.index(cell) + usize::from(digit) - 1;
        let step = self.board.first_step(technique)?;
        RatedStep::eliminating(kind, step.eliminated.into_iter().map(number))
    }

    fn apply(&mut self, step: &RatedStep) {
        if step.kind.tenths > self.hardest.tenths {
            self.hardest = step.kind;
        }
        for &candidate in &step.eliminated {
            debug_assert!(!is_true(&self.solution, candidate), "{} is unsound", step.kind.name);
            self.marks.remove(candidate);
        }
        if let Some(candidate) = step.placed {
            debug_assert!(is_true(&self.solution, candidate), "{} is unsound", step.kind.name);
            self.marks.place(candidate);
        }
    }
}

fn is_true(solution: &Grid, candidate: Candidate) -> bool {
    usize::from(solution.digits()[candidate / 9]) == candidate % 9 + 1
}
