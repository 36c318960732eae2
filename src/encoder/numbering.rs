//! Works out how an encoder numbers its cell variables.
//!
//! A formula that has its givens as unit clauses tells that by itself. Where they are substituted
//! away, too little of it may be left, so the program is also tried on a nearly empty grid.

use super::ExternalEncoder;
use crate::Error;
use crate::deadline::TimeLimit;
use crate::dimacs::{CnfFile, Interpretation, Legend, Origin, Scheme};
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::sat::Lit;
use std::collections::HashSet;
use std::sync::PoisonError;

impl ExternalEncoder {
    /// What the variables mean in the formula that it wrote for this puzzle. If the formula does
    /// not show that, the program is run once more for each size of grid.
    pub fn legend(&self, file: &CnfFile, puzzle: &Puzzle) -> Result<Legend, Error> {
        let mut legend = match self.best_reading(file, puzzle) {
            Ok(legend) if legend.origin() != Origin::Inferred => legend,
            Ok(legend) if has_givens_as_units(file, &legend, puzzle) => legend,
            Err(error @ Error::GaveUp(_)) => return Err(error),
            Err(error) if self.scheme.is_some() => return Err(self.fault(error)),
            unsure => match self.probed_scheme(puzzle) {
                Some(scheme) => {
                    Legend { origin: Origin::Inferred, ..Legend::numbered(puzzle.clone(), scheme)? }
                }
                None => unsure.map_err(|error| self.fault(error))?,
            },
        };
        legend.puzzle = puzzle.clone();
        Ok(legend)
    }

    /// Of the readings that fit the clauses, the first in which most givens are settled.
    fn best_reading(&self, file: &CnfFile, puzzle: &Puzzle) -> Result<Legend, Error> {
        // The size of a formula bounds this work, and the time limit is the program's.
        let deadline = TimeLimit { timeout: None, ..self.time.clone() }.start();
        let readings = file.readings(self.scheme, Some(puzzle), &deadline)?;
        let clauses = file.listing.clauses.clauses();
        let open: HashSet<usize> =
            clauses.filter(|clause| clause.len() > 1).flatten().map(|it| it.variable()).collect();
        let open_givens = |reading: &Interpretation| {
            givens(&reading.legend, puzzle).filter(|lit| open.contains(&lit.variable())).count()
        };
        Ok(readings.into_iter().min_by_key(open_givens).expect("there is a reading").legend)
    }

    fn probed_scheme(&self, puzzle: &Puzzle) -> Option<Scheme> {
        let shape = puzzle.shape();
        let mut probed = self.probed.lock().unwrap_or_else(PoisonError::into_inner);
        *probed.entry(shape).or_insert_with(|| {
            // A 2 at the top right, which tells the row, the column and the digit apart.
            let mut grid = Grid::empty(shape);
            grid.digits_mut()[shape.side() - 1] = shape.side().min(2) as _;
            let probe = puzzle.with_givens(grid);
            self.best_reading(&self.encode(&probe).ok()?, &probe).ok()?.scheme()
        })
    }
}

fn has_givens_as_units(file: &CnfFile, legend: &Legend, puzzle: &Puzzle) -> bool {
    let units: HashSet<&[Lit]> =
        file.listing.clauses.clauses().filter(|it| it.len() == 1).collect();
    givens(legend, puzzle).all(|given| units.contains(&[given][..]))
}

/// The variable of each given, where the legend has a table of them.
fn givens(legend: &Legend, puzzle: &Puzzle) -> impl Iterator<Item = Lit> {
    let filled = puzzle.givens().digits().iter().enumerate().filter(|&(_, &digit)| digit != 0);
    filled.filter_map(|(cell, &digit)| {
        Some(Lit::positive(legend.table.as_ref()?.variable(cell, digit)))
    })
}
