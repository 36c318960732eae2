//! What a Sudoku is: a shape, givens, pencilmarks and rules, and the plain checker of a grid.

mod check;
mod check_rule;
mod classic;
mod digits;
mod grid;
mod permute;
mod rule;
mod rules;
mod shape;

pub use check::Violation;
pub(crate) use classic::{Classic, completes};
pub use digits::DigitSet;
pub(crate) use digits::{Bits, Candidates};
pub use grid::{Digit, Grid};
pub use rule::Rule;
pub(crate) use rules::Segment;
pub use rules::{House, HouseKind, Rules};
pub use shape::{Cell, MAX_SIDE, Shape};

use std::sync::Arc;

/// Why a shape, a grid or a rule could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(pub(crate) String);

/// Givens, optional pencilmarks, and the rules that a solution must keep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    givens: Grid,
    pencilmarks: Option<Vec<DigitSet>>,
    rules: Arc<Rules>,
}

impl Puzzle {
    /// The ordinary Sudoku with these givens.
    pub fn new(givens: Grid) -> Puzzle {
        let rules = Rules::shared(givens.shape());
        Puzzle { givens, pencilmarks: None, rules }
    }

    /// The same givens and pencilmarks under other rules, which also set the block shape.
    pub fn with_rules(mut self, rules: impl Into<Arc<Rules>>) -> Result<Puzzle, PuzzleError> {
        self.rules = rules.into();
        self.givens = Grid::from_digits(self.rules.shape(), self.givens.digits().to_vec())?;
        Ok(self)
    }

    /// Restricts each cell, in reading order, to a set of candidates.
    pub fn with_pencilmarks(mut self, mut marks: Vec<DigitSet>) -> Result<Puzzle, PuzzleError> {
        let shape = self.shape();
        if marks.len() != shape.cell_count() {
            let (found, expected) = (marks.len(), shape.cell_count());
            return Err(PuzzleError(format!("{found} sets of pencilmarks, expected {expected}")));
        }
        let all = DigitSet::up_to(shape.side());
        marks.iter_mut().for_each(|set| *set &= all);
        self.pencilmarks = marks.iter().any(|&set| set != all).then_some(marks);
        Ok(self)
    }

    /// The same pencilmarks and rules with other givens of the same shape.
    pub(crate) fn with_givens(&self, givens: Grid) -> Puzzle {
        debug_assert_eq!(givens.shape(), self.shape());
        Puzzle { givens, pencilmarks: self.pencilmarks.clone(), rules: self.rules.clone() }
    }

    /// The side and the block shape.
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The filled cells.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The candidates of each cell in reading order, if any cell is restricted.
    pub fn pencilmarks(&self) -> Option<&[DigitSet]> {
        self.pencilmarks.as_deref()
    }

    /// The houses and the variant rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether this is 9x9 with 3x3 blocks and no further rule.
    pub(crate) fn is_classic(&self) -> bool {
        self.shape() == Shape::CLASSIC && self.rules.variants().is_empty()
    }

    /// What the givens and pencilmarks allow in each cell, before any deduction.
    pub(crate) fn candidates(&self) -> Candidates {
        let all = DigitSet::up_to(self.shape().side());
        let marks = |index: usize| self.pencilmarks().map_or(all, |marks| marks[index]);
        let allowed = |(index, &digit): (usize, &Digit)| match digit {
            0 => marks(index),
            _ => marks(index) & DigitSet::single(digit),
        };
        self.givens.digits().iter().enumerate().map(allowed).collect()
    }
}
