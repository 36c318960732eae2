//! A whole puzzle: its givens, its pencilmarks and its set of rules.

mod about;
mod check;
mod permute;
mod set;

pub use about::About;
pub use check::Violation;
pub(crate) use set::MAX_RULES;
pub use set::Rules;

use crate::puzzle::{Candidates, Classic, DigitSet, Grid, Problem, PuzzleError, Shape};
use std::sync::Arc;

/// Givens, optional pencilmarks, and the rules that a solution must keep. Two puzzles are equal
/// if those are, whatever their titles.
#[derive(Clone, Debug)]
pub struct Puzzle {
    givens: Grid,
    pencilmarks: Option<Vec<DigitSet>>,
    rules: Arc<Rules>,
    about: Option<Arc<About>>,
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Puzzle) -> bool {
        (&self.givens, &self.pencilmarks, &self.rules)
            == (&other.givens, &other.pencilmarks, &other.rules)
    }
}

impl Eq for Puzzle {}

impl Puzzle {
    /// The ordinary Sudoku with these givens.
    pub fn new(givens: Grid) -> Puzzle {
        let rules = Rules::shared(givens.shape());
        Puzzle { givens, pencilmarks: None, rules, about: None }
    }

    pub(crate) fn from_classic(givens: &Classic) -> Puzzle {
        Puzzle::new(Grid::from_classic(givens))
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
        for set in &mut marks {
            *set &= all;
        }
        self.pencilmarks = marks.iter().any(|&set| set != all).then_some(marks);
        Ok(self)
    }

    /// The same givens and rules alone.
    pub(crate) fn without_pencilmarks(&self) -> Puzzle {
        Puzzle { pencilmarks: None, ..self.clone() }
    }

    /// The same pencilmarks and rules with other givens.
    ///
    /// # Panics
    /// If the givens have another shape.
    pub fn with_givens(&self, givens: Grid) -> Puzzle {
        assert_eq!(givens.shape(), self.shape(), "the givens have another shape");
        let (pencilmarks, about) = (self.pencilmarks.clone(), self.about.clone());
        Puzzle { givens, pencilmarks, rules: self.rules.clone(), about }
    }

    /// The same puzzle with this title, author and text.
    pub fn with_about(self, about: About) -> Puzzle {
        Puzzle { about: (about != about::NOTHING).then(|| about.into()), ..self }
    }

    /// The title, the author and the rules in the setter's words.
    pub fn about(&self) -> &About {
        self.about.as_deref().unwrap_or(const { &about::NOTHING })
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

    /// The rules, as the puzzles that are made from this one share them.
    pub(crate) fn shared_rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Whether this is 9x9 with 3x3 blocks and no further rule.
    pub fn is_classic(&self) -> bool {
        self.shape() == Shape::CLASSIC && self.rules.variants().is_empty()
    }

    /// Names what keeps this from being a plain grid with one of these sides, if anything does.
    pub(crate) fn oddity(&self, sides: &[usize]) -> Option<String> {
        let shape = self.shape();
        match self.rules.variants() {
            [rule, ..] => Some(rule.to_string()),
            [] if shape.block().is_none() => Some("irregular regions".into()),
            [] => (!sides.contains(&shape.side())).then(|| format!("a {shape} grid")),
        }
    }

    /// What the givens and pencilmarks allow in each cell, before any deduction.
    pub(crate) fn candidates(&self) -> Candidates {
        self.problem().candidates()
    }

    /// What encoders and solvers take in place of the puzzle.
    pub(crate) fn problem(&self) -> Problem<'_> {
        let (network, pencilmarks) = (self.rules.network(), self.pencilmarks());
        Problem { network, implied: &[], givens: &self.givens, pencilmarks }
    }
}
