//! What is asked of the puzzles, and which orders are known to be impossible.

use super::symmetry::Stock;
use super::{Generator, Kind, MAX_SIDE_FOR_EVERY_GIVEN, MAX_SIDE_FOR_SEARCH, Symmetry};
use crate::logic::Grade;
use crate::prose::{choice, count};
use crate::puzzle::{Cell, Constraint, Grid, Shape};
use crate::{Error, Rule};
use std::ops::RangeInclusive;

/// In tenths. No puzzle is known to score more.
const HIGHEST_RATING: u8 = 119;
/// The scores below 6.5 that no step has.
const GAPS_IN_THE_SCALE: [u8; 20] =
    [11, 13, 14, 16, 18, 21, 22, 24, 27, 29, 31, 33, 35, 37, 39, 41, 43, 55, 63, 64];
/// Hidden singles score up to the first of these, and singles of any kind up to the second.
const RATINGS_OF_SINGLES: [u8; 2] = [15, 23];

#[derive(Clone, Debug, Default)]
pub(super) struct Order {
    pub symmetry: Symmetry,
    pub grade: Option<Grade>,
    pub clues: Option<RangeInclusive<usize>>,
    pub pattern: Option<Grid>,
    /// In tenths.
    pub rating: Option<RangeInclusive<u8>>,
    pub kind: Option<Kind>,
}

impl Order {
    /// Whether digging and retrying is all that it takes.
    pub fn is_plain(&self) -> bool {
        self.clues.is_none()
            && self.pattern.is_none()
            && self.rating.is_none()
            && self.kind.is_none()
    }

    /// The numbers of givens that will do.
    pub fn counts(&self, shape: Shape) -> RangeInclusive<usize> {
        match (&self.pattern, &self.clues) {
            (Some(pattern), _) => pattern.filled().count()..=pattern.filled().count(),
            (None, Some(clues)) => *clues.start()..=shape.cell_count().min(*clues.end()),
            (None, None) => 0..=shape.cell_count(),
        }
    }

    /// The solution's digits in the cells of the pattern, if there is one.
    pub fn stencil(&self, solution: &Grid) -> Option<Grid> {
        let mut givens = Grid::empty(solution.shape());
        for (cell, _) in self.pattern.as_ref()?.filled() {
            givens.set(cell, solution.get(cell));
        }
        Some(givens)
    }
}

impl Generator {
    /// Refuses an order that is impossible or beyond the limits, as generating would, but at once.
    pub fn check(&self) -> Result<(), Error> {
        let faults = [Self::size_fault, Self::pattern_fault, Self::count_fault, Self::rating_fault];
        match faults.iter().find_map(|fault| fault(self)) {
            Some(fault) => Err(Error::Unsupported(format!("cannot generate that: {fault}"))),
            None => Ok(()),
        }
    }

    /// Whether the houses are all that the finished puzzle will have.
    fn is_ordinary(&self) -> bool {
        let rules = self.blank.rules();
        self.order.kind.is_none() && rules.variants().is_empty() && rules.shape().block().is_some()
    }

    fn size_fault(&self) -> Option<String> {
        let side = self.blank.shape().side();
        let is_large = side > MAX_SIDE_FOR_SEARCH;
        let is_jigsaw = self.order.kind == Some(Kind::Jigsaw);
        let fault = match self.order.grade {
            _ if is_large && !self.is_ordinary() => "variant puzzles go up to 16x16",
            _ if self.order.kind.is_some() && side < 4 => "variant puzzles start at 4x4",
            _ if is_jigsaw && self.blank.rules().variants().contains(&Rule::Windoku) => {
                "the windoku rule needs square blocks, and a jigsaw has none"
            }
            Some(grade) if is_large && grade > Grade::Expert => {
                "puzzles that need chains go up to 16x16"
            }
            Some(_) if side > MAX_SIDE_FOR_EVERY_GIVEN => "graded puzzles go up to 36x36",
            _ => return None,
        };
        Some(fault.into())
    }

    fn pattern_fault(&self) -> Option<String> {
        let (pattern, shape) = (self.order.pattern.as_ref()?, self.blank.shape());
        if pattern.shape().side() != shape.side() {
            return Some(format!("the pattern is {}, but the grid is {shape}", pattern.shape()));
        }
        let filled = pattern.filled().count();
        if self.order.clues.as_ref().is_some_and(|clues| !clues.contains(&filled)) {
            return Some(format!(
                "the pattern has {}, not the number asked for",
                count(filled, "given")
            ));
        }
        let symmetry = self.order.symmetry;
        for (cell, _) in pattern.filled() {
            let mut images = symmetry.images(shape, shape.index(cell)).map(|it| shape.cell(it));
            if let Some(blank) = images.find(|&image| pattern.get(image).is_none()) {
                return Some(format!(
                    "the pattern lacks {symmetry} symmetry: it has {cell} but not {blank}"
                ));
            }
        }
        let (rows, columns) = shape.block().filter(|_| self.is_ordinary())?;
        swappable_lines(pattern, "row", rows, |cell| cell.row)
            .or_else(|| swappable_lines(pattern, "column", columns, |cell| cell.column))
    }

    fn count_fault(&self) -> Option<String> {
        let shape = self.blank.shape();
        if self.order.clues.is_none() && self.order.pattern.is_none() {
            return None;
        }
        let (counts, fewest) = (self.order.counts(shape), self.fewest_givens());
        if *counts.start() > shape.cell_count() {
            return Some(format!("a {shape} grid has only {} cells", shape.cell_count()));
        } else if counts.is_empty() {
            return Some("the range of givens ends before it starts".into());
        } else if *counts.end() < fewest {
            return Some(format!(
                "a {shape} puzzle with one solution has at least {fewest} givens"
            ));
        }
        let (symmetry, counts) = (self.order.symmetry, fewest.max(*counts.start())..=*counts.end());
        let stock = Stock::of(&symmetry.orbits(shape));
        let is_possible = |&count: &usize| stock.can_make(count);
        if !counts.clone().any(|count| is_possible(&count)) {
            let below = (fewest..*counts.start()).rfind(is_possible);
            let above = (*counts.end()..=shape.cell_count()).find(is_possible);
            let nearest = choice(below.into_iter().chain(above));
            return Some(format!(
                "{symmetry} symmetry rules out that number of givens; try {nearest}"
            ));
        }
        // With fewer blanks, some house has just one, and filling it leaves the same true.
        const FEWEST_BLANKS_TO_STALL: usize = 4;
        let blanks = shape.cell_count() - counts.start();
        let is_demanding = self.order.grade > Some(Grade::Easy)
            || self.order.rating.as_ref().is_some_and(|rating| *rating.start() > 10);
        (is_demanding && blanks < FEWEST_BLANKS_TO_STALL)
            .then(|| format!("a puzzle with {} is never that hard", count(blanks, "blank")))
    }

    /// A number of givens below which there is never just one solution.
    fn fewest_givens(&self) -> usize {
        let constraints = &self.blank.rules().network().constraints;
        let digits_are_mere_labels = self.order.kind.is_none_or(|kind| kind == Kind::Jigsaw)
            && constraints.iter().all(|constraint| matches!(constraint, Constraint::Distinct(_)));
        match self.blank.shape().side() {
            // Each was found by exhaustive search: 17 by McGuire, Tugemann and Civario (2012).
            4 if self.is_ordinary() => 4,
            6 if self.is_ordinary() => 8,
            9 if self.is_ordinary() => 17,
            // Two digits that are both missing could trade places.
            side if digits_are_mere_labels => side - 1,
            _ => 0,
        }
    }

    fn rating_fault(&self) -> Option<String> {
        let rating = self.order.rating.as_ref()?;
        let is_score = |tenths| {
            (10..=HIGHEST_RATING).contains(&tenths) && !GAPS_IN_THE_SCALE.contains(&tenths)
        };
        let fault = match self.order.grade {
            _ if !self.blank.is_classic() || self.order.kind.is_some() => {
                "the rating scale is for classic 9x9 puzzles; ask for a grade"
            }
            _ if !rating.clone().any(is_score) => {
                "no puzzle has such a rating; the scale runs from 1.0 to 11.9, with gaps below 6.5"
            }
            Some(Grade::Easy) if *rating.start() > RATINGS_OF_SINGLES[1] => {
                "an easy puzzle is rated 2.3 at most"
            }
            Some(grade) if grade > Grade::Easy && *rating.end() <= RATINGS_OF_SINGLES[0] => {
                "a puzzle rated 1.5 or less is easy"
            }
            _ => return None,
        };
        Some(fault.into())
    }
}

/// Two empty lines of one band could trade their digits.
fn swappable_lines(
    pattern: &Grid,
    name: &str,
    in_band: usize,
    line_of: fn(Cell) -> usize,
) -> Option<String> {
    let mut is_empty = vec![true; pattern.shape().side()];
    for (cell, _) in pattern.filled() {
        is_empty[line_of(cell)] = false;
    }
    let empty = Vec::from_iter((0..is_empty.len()).filter(|&line| is_empty[line]));
    let pair = empty.windows(2).find(|pair| pair[0] / in_band == pair[1] / in_band)?;
    let (first, second) = (pair[0] + 1, pair[1] + 1);
    Some(format!(
        "the pattern leaves {name}s {first} and {second} empty, so their digits could trade places"
    ))
}
