//! A whole puzzle: its givens, its pencilmarks and its set of rules.

mod about;
mod artwork;
mod check;
mod permute;
mod syntax;
mod unread;

pub use about::About;
pub(crate) use artwork::{Artwork, Drawing, Fog, GridPoint, Patch, Trigger};
pub use check::Violation;
pub use syntax::Syntax;
pub use unread::Unread;

use crate::Error;
use crate::deadline::Deadline;
use crate::grid::{
    Alphabet, Candidates, Classic, Digit, DigitSet, Grid, Layout, PuzzleError, Shape,
};
use crate::model::Model;
use crate::prose::list;
use crate::rules::{Rule, Rules};
use std::sync::Arc;

/// Givens, optional pencilmarks, and the rules that a solution must keep. Two puzzles are equal
/// if those are, whatever their titles.
#[derive(Clone, Debug)]
pub struct Puzzle {
    givens: Grid,
    pencilmarks: Option<Vec<DigitSet>>,
    rules: Arc<Rules>,
    alphabet: Alphabet,
    about: Option<Arc<About>>,
    artwork: Option<Arc<Artwork>>,
    unread: Option<Arc<Unread>>,
    /// Whether the user has asked about the typed rules alone. It is never stored.
    ignores_unread: bool,
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Puzzle) -> bool {
        self.givens == other.givens
            && self.pencilmarks == other.pencilmarks
            && self.rules == other.rules
    }
}

impl Eq for Puzzle {}

impl Puzzle {
    /// The ordinary Sudoku with these givens.
    pub fn new(givens: Grid) -> Puzzle {
        let rules = Rules::shared(givens.shape());
        Puzzle {
            givens: givens.without_layout(),
            pencilmarks: None,
            rules,
            alphabet: Alphabet::Numbers,
            about: None,
            artwork: None,
            unread: None,
            ignores_unread: false,
        }
    }

    pub(crate) fn from_classic(givens: &Classic) -> Puzzle {
        Puzzle::new(Grid::from_classic(givens))
    }

    /// A puzzle with these rules, and no givens yet.
    pub fn blank(rules: impl Into<Arc<Rules>>) -> Puzzle {
        let rules = rules.into();
        let givens = Grid::of_variables(rules.shared_layout(), Vec::new());
        Puzzle { givens, rules, ..Puzzle::new(Grid::empty(Shape::CLASSIC)) }
    }

    /// The same givens and pencilmarks under other rules, which also set the layout.
    pub fn with_rules(mut self, rules: impl Into<Arc<Rules>>) -> Result<Puzzle, PuzzleError> {
        self.rules = rules.into();
        let reshaped = |grid: &Grid| self.rules.grid_of_cells(grid.digits().to_vec());
        self.givens = reshaped(&self.givens)?;
        if let Some(unread) = self.unread.as_mut().map(Arc::make_mut) {
            unread.solution = unread.solution.as_ref().map(reshaped).transpose()?;
        }
        Ok(self)
    }

    /// Restricts each cell, in reading order, to a set of candidates.
    pub fn with_pencilmarks(mut self, mut marks: Vec<DigitSet>) -> Result<Puzzle, PuzzleError> {
        let shape = self.shape();
        if marks.len() != shape.cell_count() {
            let found = marks.len();
            let expected = shape.cell_count();
            return Err(PuzzleError(format!("{found} sets of pencilmarks, expected {expected}")));
        }
        let all = DigitSet::up_to(shape.digit_count());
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
    /// If the givens have another shape. Whatever they have in layers or holes is dropped.
    pub fn with_givens(&self, givens: Grid) -> Puzzle {
        assert_eq!(givens.shape(), self.shape(), "the givens have another shape");
        let givens = if self.givens.layout().or(givens.layout()).is_none() {
            givens
        } else {
            self.grid_of(givens.digits().to_vec())
        };
        Puzzle { givens, ..self.clone() }
    }

    /// The same puzzle with this title, author and text.
    pub fn with_about(self, about: About) -> Puzzle {
        Puzzle { about: (about != about::NOTHING).then(|| about.into()), ..self }
    }

    /// The title, the author and the rules in the setter's words.
    pub fn about(&self) -> &About {
        self.about.as_deref().unwrap_or(const { &about::NOTHING })
    }

    /// The same puzzle, with this alphabet for its drawn grids and its messages.
    pub fn written_in(self, alphabet: Alphabet) -> Puzzle {
        Puzzle { alphabet, ..self }
    }

    /// The symbols in which its digits were written.
    pub fn alphabet(&self) -> Alphabet {
        match self.shape().digits().lowest {
            1 => self.alphabet,
            lowest => Alphabet::From(lowest as u16),
        }
    }

    pub(crate) fn with_artwork(self, artwork: Artwork) -> Puzzle {
        Puzzle { artwork: (artwork != artwork::BLANK).then(|| artwork.into()), ..self }
    }

    pub(crate) fn artwork(&self) -> &Artwork {
        self.artwork.as_deref().unwrap_or(const { &artwork::BLANK })
    }

    /// The same puzzle with these parts unread. With none, it is not in doubt.
    pub(crate) fn with_unread(self, unread: Unread) -> Puzzle {
        Puzzle { unread: (!unread.parts.is_empty()).then(|| unread.into()), ..self }
    }

    /// What it came with that may be a rule, and was not read as one.
    pub fn unread(&self) -> Option<&Unread> {
        self.unread.as_deref()
    }

    /// The same puzzle, for questions about its typed rules alone. It still holds what was not
    /// read, and any form may leave that out.
    pub fn ignoring_unread(self) -> Puzzle {
        Puzzle { ignores_unread: true, ..self }
    }

    /// Whether a form may leave out what is not a typed rule.
    pub(crate) fn ignores_unread(&self) -> bool {
        self.ignores_unread
    }

    /// What was not read, unless it is to be ignored.
    pub(crate) fn doubt(&self) -> Option<&Unread> {
        self.unread().filter(|_| !self.ignores_unread)
    }

    /// The side and the block shape.
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// Its cells, holes and layers.
    pub fn layout(&self) -> &Layout {
        self.rules.layout()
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
        self.rules.are_classic()
    }

    /// Names each feature of its layout, and its first variant rule, if it has any of those.
    pub(crate) fn variant_features(&self) -> Option<String> {
        let mut features = self.layout().features();
        features.extend(self.rules.variants().first().map(Rule::to_string));
        (!features.is_empty()).then(|| list(&features))
    }

    /// Names what keeps this from being a plain grid with one of these sides, if anything does.
    pub(crate) fn unusual_feature(&self, sides: &[usize]) -> Option<String> {
        let shape = self.shape();
        match self.variant_features() {
            None if shape.block().is_none() => Some("irregular regions".into()),
            None => (!sides.contains(&shape.side())).then(|| format!("a {shape} grid")),
            features => features,
        }
    }

    /// What the givens and pencilmarks allow in each cell, before any deduction.
    pub(crate) fn candidates(&self) -> Candidates {
        crate::model::candidates(
            self.shape().digit_count(),
            self.givens.digits(),
            self.pencilmarks(),
        )
    }

    /// What encoders and solvers take in place of the puzzle.
    pub(crate) fn model(&self, deadline: &Deadline) -> Result<Model<'_>, Error> {
        let network = self.rules.network(deadline)?;
        Ok(Model::new(network, self.givens.digits(), self.pencilmarks(), self.alphabet()))
    }

    /// The grid for a solver's answer, which has a digit for each variable. It is yet to be checked.
    pub(crate) fn grid_of(&self, digits: Vec<Digit>) -> Grid {
        Grid::of_variables(self.rules.shared_layout(), digits)
    }
}
