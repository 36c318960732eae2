//! Anyone's formula, and what it is taken to be a formula of.

use super::{Legend, Scheme};
use crate::puzzle::{Digit, DigitSet};
use crate::sat::reader::{self, Listing};
use crate::{Error, Grid, Puzzle, Shape};
use std::io::Read;

/// A DIMACS CNF file from any source, in memory.
pub struct CnfFile(pub(crate) Listing);

impl CnfFile {
    /// Reads up to 40 million numbers. A header that is missing or off is only a warning.
    pub fn read(input: impl Read) -> Result<CnfFile, Error> {
        reader::read(input).map(CnfFile).map_err(|error| Error::BadExport(error.to_string()))
    }

    /// What a strict solver would refuse it for.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// Whether it may be a model, which can be written as one long clause or as units.
    pub fn may_be_a_model(&self) -> bool {
        let clauses = &self.0.clauses;
        clauses.len() <= 1 || clauses.clauses().all(|clause| clause.len() <= 1)
    }

    /// What its variables mean, and its puzzle.
    ///
    /// What is not given is taken from our comments if it has them, and is otherwise our own
    /// numbering and 9x9. The givens are its positive units on cell variables.
    pub fn legend(&self, scheme: Option<Scheme>, shape: Option<Shape>) -> Result<Legend, Error> {
        let ours = Legend::read(self.0.preamble.as_bytes()).ok();
        let ours = ours.filter(|ours| shape.is_none_or(|shape| shape == ours.puzzle.shape()));
        let mut legend = match (ours, scheme) {
            (Some(ours), None)
                if !ours.numbering.is_full() || ours.numbering.spelling().is_some() =>
            {
                return Ok(ours);
            }
            (Some(ours), None) if ours.table.is_some() => ours,
            (Some(ours), _) => Legend::numbered(ours.puzzle, scheme.unwrap_or_default())?,
            (None, _) => {
                let blank = Puzzle::new(Grid::empty(shape.unwrap_or(Shape::CLASSIC)));
                Legend::numbered(blank, scheme.unwrap_or_default())?
            }
        };
        legend.puzzle = self.with_units_as_givens(&legend);
        Ok(legend)
    }

    fn with_units_as_givens(&self, Legend { puzzle, table, .. }: &Legend) -> Puzzle {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let mut givens = Grid::empty(shape);
        let mut marks = puzzle
            .pencilmarks()
            .map_or(vec![DigitSet::up_to(side); shape.cell_count()], <[_]>::to_vec);
        for clause in self.0.clauses.clauses() {
            if let &[unit] = clause
                && unit.is_positive()
                && let Some(variable) =
                    table.as_ref().and_then(|table| table.dense(unit.variable()))
            {
                let (cell, digit) = ((variable - 1) / side, ((variable - 1) % side + 1) as Digit);
                // A cell that is given two digits has no candidate.
                if ![0, digit].contains(&std::mem::replace(&mut givens.digits_mut()[cell], digit)) {
                    marks[cell] = DigitSet::EMPTY;
                }
            }
        }
        puzzle.with_givens(givens).with_pencilmarks(marks).expect("there is a set for each cell")
    }
}
