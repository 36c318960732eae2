//! Equivalent puzzles: the same problem with its lines and digits shuffled.

use super::Puzzle;
use crate::Error;
use crate::grid::{Transform, minlex};

impl Puzzle {
    /// A random puzzle that is the same up to symmetry, so it has as many solutions and is as
    /// hard. Variant rules, irregular regions, drawings and rules that were not read have no such
    /// symmetries, and give `None`.
    pub fn permuted(&self, seed: u64) -> Option<Puzzle> {
        self.transformed(&self.random_transform(seed).ok()?)
    }

    /// The transform that [`Puzzle::permuted`] applies, or why there is none.
    pub fn random_transform(&self, seed: u64) -> Result<Transform, Error> {
        let obstacle =
            self.unusual_feature(&[self.shape().side()]).or_else(|| self.immovable_part());
        Transform::random(self.shape(), seed).filter(|_| obstacle.is_none()).ok_or_else(|| {
            Error::Unsupported(format!("shuffling would break {}", obstacle.unwrap_or_default()))
        })
    }

    /// The least equivalent puzzle, when the cells are compared in reading order and a blank is 0.
    /// Two puzzles are equivalent just if this is the same. No release will change it.
    ///
    /// It is for plain grids up to 9x9 with no pencilmarks. They need not have a solution.
    ///
    /// ```
    /// let puzzle: sudoku_sat::Puzzle = "1.....2..3.....4".parse()?;
    /// assert_eq!(puzzle.canonical()?, "...1.2....3.4...".parse()?);
    /// assert_eq!(puzzle.permuted(7).unwrap().canonical()?, puzzle.canonical()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical(&self) -> Result<Puzzle, Error> {
        Ok(self.transformed(&self.canonical_transform()?).expect("it was made for this puzzle"))
    }

    /// A transform that gives [`Puzzle::canonical`], to apply to a solution too.
    pub fn canonical_transform(&self) -> Result<Transform, Error> {
        let marks = || self.pencilmarks().map(|_| "pencilmarks".into());
        let obstacle = self.unusual_feature(&[4, 6, 8, minlex::MAX_SIDE]).or_else(marks);
        match (obstacle.or_else(|| self.immovable_part()), self.shape().block()) {
            (None, Some(block)) => Ok(minlex::least_transform(&self.givens, block)),
            (obstacle, _) => Err(Error::Unsupported(format!(
                "canonical forms are for plain grids up to 9x9, not for {}",
                obstacle.unwrap_or_default()
            ))),
        }
    }

    /// The image of the puzzle, or `None` if it has another shape, variant rules, drawings or
    /// rules that were not read. If those last are ignored, the image is of the typed rules alone.
    pub fn transformed(&self, transform: &Transform) -> Option<Puzzle> {
        let givens = transform.apply(&self.givens)?;
        let pencilmarks = self.pencilmarks().map(|marks| transform.apply_to_marks(marks));
        let fits = givens.shape() == self.shape()
            && self.variant_features().is_none()
            && self.immovable_part().is_none();
        fits.then(|| Puzzle { givens, pencilmarks, artwork: None, unread: None, ..self.clone() })
    }

    /// Names what may speak of the cells and digits as they are, and cannot move with them.
    fn immovable_part(&self) -> Option<String> {
        if self.ignores_unread() {
            None
        } else if let Some(unread) = self.unread() {
            Some(format!("what was not read ({unread})"))
        } else if !self.artwork().drawings.is_empty() {
            Some("drawings".into())
        } else {
            self.artwork().fog.as_ref().map(|_| "fog".into())
        }
    }
}
