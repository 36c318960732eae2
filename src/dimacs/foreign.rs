//! Anyone's formula, and what it is taken to be a formula of.

use super::preamble::MAX_LINE_BYTES;
use super::{Legend, Origin, Scheme, infer};
use crate::Error;
use crate::deadline::Deadline;
use crate::grid::{Digit, DigitSet, Grid, Layer, Shape};
use crate::prose::list;
use crate::puzzle::Puzzle;
use crate::sat::reader;
use crate::sat::reader::Listing;
use crate::solve::Solver;
use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read};

/// A DIMACS CNF file from any source, in memory.
pub struct CnfFile {
    pub(crate) listing: Listing,
}

impl CnfFile {
    /// Reads up to 40 million numbers. A header that is missing or off is only a warning.
    pub fn read(input: impl Read) -> Result<CnfFile, Error> {
        let listing = reader::read(input).map_err(|error| Error::BadExport(error.to_string()))?;
        Ok(CnfFile { listing })
    }

    /// What a strict solver would refuse it for.
    pub fn warnings(&self) -> &[String] {
        &self.listing.warnings
    }

    /// Whether it may be a model, which can be written as one long clause or as units.
    pub fn may_be_a_model(&self) -> bool {
        let clauses = &self.listing.clauses;
        clauses.len() <= 1 || clauses.clauses().all(|clause| clause.len() <= 1)
    }

    /// What its variables mean, and its puzzle.
    ///
    /// What is not given is taken from our comments if it has them, and is otherwise worked out
    /// from the clauses. It is an error if no numbering fits those. Its positive units on cell
    /// variables are givens.
    pub fn legend(&self, scheme: Option<Scheme>, shape: Option<Shape>) -> Result<Legend, Error> {
        let blank = shape.map(|shape| Puzzle::new(Grid::empty(shape)));
        let mut legend = self.readings(scheme, blank.as_ref(), &Deadline::NEVER)?.remove(0).legend;
        legend.puzzle = self.with_units_as_givens(&legend, &legend.puzzle);
        Ok(legend)
    }

    /// The same for a formula of this puzzle, whose givens tell its rows from its columns.
    pub fn legend_for(&self, scheme: Option<Scheme>, puzzle: &Puzzle) -> Result<Legend, Error> {
        Solver::new().settle_doubt(puzzle)?;
        let legend = self.readings(scheme, Some(puzzle), &Deadline::NEVER)?.remove(0).legend;
        let layers = puzzle.layout().layers();
        if !legend.puzzle.layout().layers().starts_with(layers) {
            let names = list(layers.iter().map(Layer::name));
            return Err(Error::BadExport(format!(
                "the formula lacks the puzzle's layers: {names}"
            )));
        }
        Ok(Legend { puzzle: puzzle.clone(), ..legend })
    }

    /// The readings that fit best, the most usual first. There is at least one.
    pub(crate) fn readings(
        &self,
        scheme: Option<Scheme>,
        puzzle: Option<&Puzzle>,
        deadline: &Deadline,
    ) -> Result<Vec<Interpretation>, Error> {
        self.check_zeros()?;
        let ours = Legend::read(self.listing.preamble.as_bytes()).ok();
        let has_the_shape = |ours: &Legend| puzzle.is_none_or(|p| p.shape() == ours.puzzle.shape());
        if let Some(ours) = ours.filter(has_the_shape) {
            return Ok(vec![Interpretation { legend: renumbered(ours, scheme)?, is_export: true }]);
        }
        let foreign = |puzzle, scheme, origin| {
            let legend = Legend { origin, ..Legend::numbered(puzzle, scheme)? };
            Ok(Interpretation { legend, is_export: false })
        };
        if let (Some(scheme), Some(puzzle)) = (scheme, puzzle) {
            return Ok(vec![foreign(puzzle.clone(), scheme, Origin::Given)?]);
        }
        if let Some(puzzle) = puzzle.filter(|puzzle| !puzzle.layout().is_ordinary()) {
            return Err(Error::Unsupported(format!(
                "no numbering can be worked out for a puzzle with {}; name dense if the formula has ours",
                list(puzzle.layout().features())
            )));
        }
        let fits = infer::best_fits(&self.listing.clauses, scheme, puzzle, deadline)?;
        if !fits.is_empty() {
            let inferred = |fit: infer::Fit| foreign(fit.puzzle, fit.scheme, Origin::Inferred);
            return fits.into_iter().map(inferred).collect();
        } else if let Some(scheme) = scheme {
            let classic = Puzzle::new(Grid::empty(Shape::CLASSIC));
            return Ok(vec![foreign(classic, scheme, Origin::Given)?]);
        } else if self.listing.lines.is_empty() {
            return Err(Error::BadExport("the formula has no clauses".into()));
        }
        let grid = puzzle.map_or("any grid".into(), |puzzle| format!("a {} grid", puzzle.shape()));
        Err(Error::BadExport(format!(
            "no numbering fits the formula: in no order of row, column and digit does it have the \
             clauses of the cells of {grid}; give its numbering and its size"
        )))
    }

    /// With no zeros between them, all the clauses of a formula read as one.
    fn check_zeros(&self) -> Result<(), Error> {
        let &[line] = &self.listing.lines[..] else { return Ok(()) };
        let mut seen = HashSet::new();
        match self.listing.clauses.clause(0).iter().find(|lit| !seen.insert(lit.variable())) {
            Some(lit) => Err(Error::BadExport(format!(
                "line {line}: the whole formula is one clause, which has variable {} twice; end each clause with 0",
                lit.variable()
            ))),
            None => Ok(()),
        }
    }

    /// The puzzle, with a given more for each positive unit on a cell variable.
    pub(crate) fn with_units_as_givens(&self, legend: &Legend, puzzle: &Puzzle) -> Puzzle {
        let digits = puzzle.shape().digit_count();
        let mut givens = puzzle.givens().clone();
        let unmarked = vec![DigitSet::up_to(digits); puzzle.shape().cell_count()];
        let mut marks = puzzle.pencilmarks().map_or(unmarked, <[_]>::to_vec);
        for clause in self.listing.clauses.clauses() {
            if let &[unit] = clause
                && unit.is_positive()
                && let Some(variable) =
                    legend.table.as_ref().and_then(|table| table.dense(unit.variable()))
            {
                let cell = (variable - 1) / digits;
                let digit = ((variable - 1) % digits + 1) as Digit;
                // A cell that is given two digits has no candidate.
                if ![0, digit].contains(&std::mem::replace(&mut givens.digits_mut()[cell], digit)) {
                    marks[cell] = DigitSet::EMPTY;
                }
            }
        }
        puzzle.with_givens(givens).with_pencilmarks(marks).expect("there is a set for each cell")
    }
}

/// A way to take a formula's variables. The legend's puzzle has none of the formula's units yet.
pub(crate) struct Interpretation {
    pub legend: Legend,
    /// Whether the puzzle is from our comments.
    pub is_export: bool,
}

/// An export's legend, with a table wherever each candidate has a variable.
fn renumbered(ours: Legend, scheme: Option<Scheme>) -> Result<Legend, Error> {
    let is_as_exported = ours.table.is_none() && scheme == Some(Scheme::default());
    match (scheme.filter(|_| !is_as_exported), ours.scheme()) {
        (Some(scheme), _) => Legend::numbered(ours.puzzle, scheme),
        (None, Some(dense)) if ours.table.is_none() && ours.puzzle.layout().is_ordinary() => {
            Ok(Legend { origin: Origin::Comments, ..Legend::numbered(ours.puzzle, dense)? })
        }
        (None, _) => Ok(ours),
    }
}

impl Legend {
    /// As [`Legend::read`] for one of our exports, however large, and as [`CnfFile::legend`] for
    /// any other formula.
    pub fn find(cnf: impl Read, shape: Option<Shape>) -> Result<Legend, Error> {
        let mut input = BufReader::new(crate::text::as_utf8(cnf));
        let mut head = Vec::new();
        let is_export = loop {
            let start = head.len();
            input.by_ref().take(MAX_LINE_BYTES - start as u64).read_until(b'\n', &mut head)?;
            match String::from_utf8_lossy(&head[start..]).split_whitespace().collect::<Vec<_>>()[..]
            {
                ["c", "sudoku-sat", "format", _] => break true,
                ["c", ..] | [] if head.len() > start => {}
                _ => break false,
            }
        };
        let whole = head.as_slice().chain(input);
        if is_export { Legend::read(whole) } else { CnfFile::read(whole)?.legend(None, shape) }
    }
}
