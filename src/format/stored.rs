//! A puzzle as our JSON holds it.

use crate::puzzle::{Digit, DigitSet, Grid, PuzzleError, Shape};
use crate::rules::{About, Puzzle, Rule, Rules};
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
}

pub(crate) fn rows<T: Clone>(cells: &[T], shape: Shape) -> Vec<Vec<T>> {
    cells.chunks(shape.side()).map(<[T]>::to_vec).collect()
}

/// The cells of a square of rows, in reading order.
pub(crate) fn cells<T>(name: &str, rows: Vec<Vec<T>>, side: usize) -> Result<Vec<T>, PuzzleError> {
    match rows.len() == side && rows.iter().all(|row| row.len() == side) {
        true => Ok(rows.into_iter().flatten().collect()),
        false => Err(PuzzleError(format!("\"{name}\" must have {side} rows of {side}"))),
    }
}

impl From<&Puzzle> for Stored {
    fn from(puzzle: &Puzzle) -> Stored {
        let (shape, rules) = (puzzle.shape(), puzzle.rules());
        let regions = || Vec::from_iter(shape.cells().map(|cell| Some(rules.region_of(cell)? + 1)));
        let lists =
            |marks: &[DigitSet]| Vec::from_iter(marks.iter().map(|set| set.iter().collect()));
        Stored {
            puzzle: rows(puzzle.givens().digits(), shape),
            block: shape.block().filter(|_| Shape::for_side(shape.side()) != Ok(shape)),
            regions: shape.block().is_none().then(|| rows(&regions(), shape)),
            pencilmarks: puzzle.pencilmarks().map(|marks| rows(&lists(marks), shape)),
            rules: rules.variants().to_vec(),
            about: puzzle.about().clone(),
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
        let puzzle =
            Puzzle::new(givens).with_rules(rules.and(stored.rules)?)?.with_about(stored.about);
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
