//! A puzzle as our JSON holds it.

use super::has_usual_blocks;
use crate::grid::{Digit, DigitSet, Grid, PuzzleError, Shape};
use crate::prose::printable;
use crate::puzzle::{About, Artwork, Drawing, Fog, Puzzle, Unread};
use crate::rules::{Rule, Rules};
use serde::{Deserialize, Serialize};

/// A puzzle as we write it. Users store this, and so do exported CNFs: add fields, never change one.
#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    /// The rows, with 0 for a blank.
    puzzle: Vec<Vec<Digit>>,
    /// The rows and columns of a block, unless they are the usual ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) block: Option<(usize, usize)>,
    /// Irregular regions, numbered from 1. An empty list means that there are none at all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) regions: Option<Vec<Vec<Option<usize>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) pencilmarks: Option<Vec<Vec<Vec<Digit>>>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) rules: Vec<Rule>,
    #[serde(flatten)]
    about: About,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) drawings: Vec<Drawing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) fog: Option<Fog>,
    /// The only member that puts a puzzle in doubt.
    #[serde(skip_serializing_if = "Option::is_none")]
    unread: Option<StoredUnread>,
}

/// We write the whole form. A person would write one of the others.
#[derive(Serialize, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a text, a list of texts, or an object with \"parts\" and perhaps the \
                 rows of a \"solution\""
)]
pub(super) enum StoredUnread {
    Part(String),
    Parts(Vec<String>),
    Whole {
        parts: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        solution: Option<Vec<Vec<Digit>>>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        rests_on_solution: bool,
    },
}

impl From<&Unread> for StoredUnread {
    fn from(unread: &Unread) -> StoredUnread {
        StoredUnread::Whole {
            parts: unread.parts.clone(),
            solution: unread.solution.as_ref().map(|grid| rows(grid.digits(), grid.shape())),
            rests_on_solution: unread.rests_on_solution,
        }
    }
}

impl StoredUnread {
    pub(super) fn for_shape(self, shape: Shape) -> Result<Unread, PuzzleError> {
        let (parts, solution, rests_on_solution) = match self {
            StoredUnread::Part(part) => (vec![part], None, false),
            StoredUnread::Parts(parts) => (parts, None, false),
            StoredUnread::Whole { parts, solution, rests_on_solution } => {
                (parts, solution, rests_on_solution)
            }
        };
        let grid = |rows| Grid::from_digits(shape, cells("solution", rows, shape.side())?);
        let solution = solution.map(grid).transpose();
        let solution = solution.map_err(|error| PuzzleError(format!("in \"unread\", {error}")))?;
        // The parts are named in messages.
        let parts = parts.iter().map(|part| printable(part.trim())).filter(|part| !part.is_empty());
        Ok(Unread {
            rests_on_solution: rests_on_solution && solution.is_some(),
            ..Unread::new(parts.collect(), solution)
        })
    }
}

pub(crate) fn rows<T: Clone>(cells: &[T], shape: Shape) -> Vec<Vec<T>> {
    cells.chunks(shape.columns()).map(<[T]>::to_vec).collect()
}

/// The cells of a square of rows, in reading order.
pub(crate) fn cells<T>(name: &str, rows: Vec<Vec<T>>, side: usize) -> Result<Vec<T>, PuzzleError> {
    if rows.len() == side && rows.iter().all(|row| row.len() == side) {
        Ok(rows.into_iter().flatten().collect())
    } else {
        Err(PuzzleError(format!("\"{name}\" must have {side} rows of {side}")))
    }
}

impl From<&Puzzle> for Stored {
    fn from(puzzle: &Puzzle) -> Stored {
        let shape = puzzle.shape();
        let rules = puzzle.rules();
        let regions = || Vec::from_iter(shape.cells().map(|cell| Some(rules.region_of(cell)? + 1)));
        let lists =
            |marks: &[DigitSet]| Vec::from_iter(marks.iter().map(|set| set.iter().collect()));
        Stored {
            puzzle: rows(puzzle.givens().digits(), shape),
            block: shape.block().filter(|_| !has_usual_blocks(shape)),
            regions: shape.block().is_none().then(|| rows(&regions(), shape)),
            pencilmarks: puzzle.pencilmarks().map(|marks| rows(&lists(marks), shape)),
            rules: rules.variants().to_vec(),
            about: puzzle.about().clone(),
            drawings: puzzle.artwork().drawings.clone(),
            fog: puzzle.artwork().fog.clone(),
            unread: puzzle.unread().map(StoredUnread::from),
        }
    }
}

impl TryFrom<Stored> for Puzzle {
    type Error = PuzzleError;

    fn try_from(stored: Stored) -> Result<Puzzle, PuzzleError> {
        let side = stored.puzzle.len();
        let rules = match (stored.regions, stored.block) {
            (Some(_), Some(_)) => {
                return Err(PuzzleError("give \"block\" or \"regions\", not both".into()));
            }
            (Some(regions), None) if regions.is_empty() => {
                Rules::with_regions(side, &vec![None; side * side])?
            }
            (Some(regions), None) => Rules::with_regions(side, &cells("regions", regions, side)?)?,
            (None, Some((rows, columns))) => Rules::new(Shape::with_blocks(rows, columns)?),
            (None, None) => Rules::new(Shape::for_side(side)?),
        };
        let givens = Grid::from_digits(rules.shape(), cells("puzzle", stored.puzzle, side)?)?;
        let artwork = Artwork { drawings: stored.drawings, fog: stored.fog };
        artwork.validate(rules.shape())?;
        let unread = stored.unread.map(|unread| unread.for_shape(rules.shape())).transpose()?;
        let puzzle = Puzzle::new(givens)
            .with_rules(rules.and(stored.rules)?)?
            .with_about(stored.about)
            .with_artwork(artwork)
            .with_unread(unread.unwrap_or_default());
        let Some(marks) = stored.pencilmarks else { return Ok(puzzle) };
        let marks = cells("pencilmarks", marks, side)?;
        match marks.iter().flatten().find(|&&digit| !puzzle.givens().has_digit(digit)) {
            Some(digit) => {
                Err(PuzzleError(format!("a pencilmark is {digit}, expected 1 to {side}")))
            }
            None => puzzle.with_pencilmarks(marks.into_iter().map(DigitSet::from_iter).collect()),
        }
    }
}
