//! What is asked of the puzzles, and which requests are known to be impossible.

use super::symmetry::OrbitCounts;
use super::{Generator, Kind, MAX_SIDE_FOR_EVERY_GIVEN, MAX_SIDE_FOR_SEARCH, Symmetry};
use crate::Error;
use crate::grid::{Cell, Grid, Shape};
use crate::model::{Constraint, Model};
use crate::prose::{choice, count};
use crate::rules::Rule;
use crate::techniques::Grade;
use std::ops::RangeInclusive;

/// In tenths. No puzzle is known to score more.
const HIGHEST_RATING: u8 = 119;
/// The scores below 6.5 that no step has.
const GAPS_IN_THE_SCALE: [u8; 20] =
    [11, 13, 14, 16, 18, 21, 22, 24, 27, 29, 31, 33, 35, 37, 39, 41, 43, 55, 63, 64];
/// The highest scores of a hidden single, and of a single of any kind.
const RATING_OF_HIDDEN_SINGLES: u8 = 15;
const RATING_OF_SINGLES: u8 = 23;

#[derive(Clone, Debug, Default)]
pub(super) struct Requirements {
    pub symmetry: Symmetry,
    pub grade: Option<Grade>,
    pub clues: Option<RangeInclusive<usize>>,
    pub pattern: Option<Grid>,
    /// In tenths.
    pub rating: Option<RangeInclusive<u8>>,
    pub kind: Option<Kind>,
}

impl Requirements {
    /// Whether no more is asked than a symmetry and a grade. A dug puzzle is then taken as it is,
    /// or rejected.
    pub fn is_plain(&self) -> bool {
        self.clues.is_none()
            && self.pattern.is_none()
            && self.rating.is_none()
            && self.kind.is_none()
    }

    /// Whether the givens come from digging, and not from a pattern or to support drawn clues.
    pub fn is_dug(&self) -> bool {
        self.pattern.is_none() && self.kind.is_none_or(|kind| kind == Kind::Jigsaw)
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
    pub fn givens_in_pattern(&self, solution: &Grid) -> Option<Grid> {
        let mut givens = Grid::empty(solution.shape());
        for (cell, _) in self.pattern.as_ref()?.filled() {
            givens.set(cell, solution.get(cell));
        }
        Some(givens)
    }
}

impl Generator {
    /// Refuses a request that is impossible or beyond the limits, as generating would, but at once.
    pub fn check(&self) -> Result<(), Error> {
        let faults = [
            Self::layout_fault,
            Self::size_fault,
            Self::pattern_fault,
            Self::count_fault,
            Self::rating_fault,
        ];
        match faults.iter().find_map(|fault| fault(self)) {
            Some(fault) => Err(Error::Unsupported(format!("cannot generate that: {fault}"))),
            None => Ok(()),
        }
    }

    /// Whether the houses are all that the finished puzzle will have.
    fn is_ordinary(&self) -> bool {
        let rules = self.blank.rules();
        self.wanted.kind.is_none() && rules.variants().is_empty() && rules.shape().block().is_some()
    }

    fn layout_fault(&self) -> Option<String> {
        let features = self.blank.layout().features();
        (!features.is_empty())
            .then(|| format!("the generator has no support for {}", crate::prose::list(&features)))
    }

    fn size_fault(&self) -> Option<String> {
        let side = self.blank.shape().side();
        let is_large = side > MAX_SIDE_FOR_SEARCH;
        let is_jigsaw = self.wanted.kind == Some(Kind::Jigsaw);
        let fault = match self.wanted.grade {
            _ if is_large && !self.is_ordinary() => "variant puzzles go up to 16x16",
            _ if self.wanted.kind.is_some() && side < 4 => "variant puzzles start at 4x4",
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
        let pattern = self.wanted.pattern.as_ref()?;
        let shape = self.blank.shape();
        if pattern.shape().rows() != shape.rows() || pattern.shape().columns() != shape.columns() {
            return Some(format!("the pattern is {}, but the grid is {shape}", pattern.shape()));
        }
        let filled = pattern.filled().count();
        if self.wanted.clues.as_ref().is_some_and(|clues| !clues.contains(&filled)) {
            return Some(format!(
                "the pattern has {}, not the number asked for",
                count(filled, "given")
            ));
        }
        let symmetry = self.wanted.symmetry;
        for (cell, _) in pattern.filled() {
            let mut images = symmetry.images(shape, shape.index(cell)).map(|it| shape.cell(it));
            if let Some(blank) = images.find(|&image| pattern.get(image).is_none()) {
                return Some(format!(
                    "the pattern lacks {symmetry} symmetry: it has {cell} but not {blank}"
                ));
            }
        }
        let (rows, columns) = shape.block().filter(|_| self.is_ordinary())?;
        swappable_lines(pattern, "row", shape.rows(), rows, |cell| cell.row).or_else(|| {
            swappable_lines(pattern, "column", shape.columns(), columns, |cell| cell.column)
        })
    }

    fn count_fault(&self) -> Option<String> {
        let shape = self.blank.shape();
        if self.wanted.clues.is_none() && self.wanted.pattern.is_none() {
            return None;
        }
        let counts = self.wanted.counts(shape);
        let fewest = self.fewest_givens();
        if *counts.start() > shape.cell_count() {
            return Some(format!("a {shape} grid has only {} cells", shape.cell_count()));
        } else if counts.is_empty() {
            return Some("the range of givens ends before it starts".into());
        } else if *counts.end() < fewest {
            return Some(format!(
                "a {shape} puzzle with one solution has at least {fewest} givens"
            ));
        }
        let symmetry = self.wanted.symmetry;
        let counts = fewest.max(*counts.start())..=*counts.end();
        let orbits_by_size = OrbitCounts::of(&symmetry.orbits(shape));
        let is_possible = |&count: &usize| orbits_by_size.can_make(count);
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
        let is_demanding = self.wanted.grade > Some(Grade::Easy)
            || self.wanted.rating.as_ref().is_some_and(|rating| *rating.start() > 10);
        (is_demanding && blanks < FEWEST_BLANKS_TO_STALL)
            .then(|| format!("a puzzle with {} is never that hard", count(blanks, "blank")))
    }

    /// A number of givens below which there is never just one solution.
    fn fewest_givens(&self) -> usize {
        let only_differ = |model: Model| {
            model.constraints.iter().all(|constraint| matches!(constraint, Constraint::Distinct(_)))
        };
        let digits_are_mere_labels = self.wanted.kind.is_none_or(|kind| kind == Kind::Jigsaw)
            && self.blank.model(&self.solver.deadline()).is_ok_and(only_differ);
        let shape = self.blank.shape();
        match shape.side() {
            // Each was found by exhaustive search: 17 by McGuire, Tugemann and Civario (2012).
            4 if self.is_ordinary() => 4,
            6 if self.is_ordinary() => 8,
            9 if self.is_ordinary() => 17,
            // Two digits that are both missing could trade places.
            _ if digits_are_mere_labels => shape.digit_count() - 1,
            _ => 0,
        }
    }

    fn rating_fault(&self) -> Option<String> {
        let rating = self.wanted.rating.as_ref()?;
        let is_score = |tenths| {
            (10..=HIGHEST_RATING).contains(&tenths) && !GAPS_IN_THE_SCALE.contains(&tenths)
        };
        let fault = match self.wanted.grade {
            _ if !self.blank.is_classic() || self.wanted.kind.is_some() => {
                "the rating scale is for classic 9x9 puzzles; ask for a grade"
            }
            _ if !rating.clone().any(is_score) => {
                "no puzzle has such a rating; the scale runs from 1.0 to 11.9, with gaps below 6.5"
            }
            Some(Grade::Easy) if *rating.start() > RATING_OF_SINGLES => {
                "an easy puzzle is rated 2.3 at most"
            }
            Some(grade) if grade > Grade::Easy && *rating.end() <= RATING_OF_HIDDEN_SINGLES => {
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
    line_count: usize,
    in_band: usize,
    line_of: fn(Cell) -> usize,
) -> Option<String> {
    let mut is_empty = vec![true; line_count];
    for (cell, _) in pattern.filled() {
        is_empty[line_of(cell)] = false;
    }
    let empty = Vec::from_iter((0..is_empty.len()).filter(|&line| is_empty[line]));
    let pair = empty.windows(2).find(|pair| pair[0] / in_band == pair[1] / in_band)?;
    let first = pair[0] + 1;
    let second = pair[1] + 1;
    Some(format!(
        "the pattern leaves {name}s {first} and {second} empty, so their digits could trade places"
    ))
}
