//! The formula that an encoder wrote for a puzzle, and the grid that a model of it stands for.

use super::ExternalEncoder;
use crate::Error;
use crate::deadline::{Deadline, Duration, Stopwatch, TimedOut};
use crate::dimacs::{CnfFile, Legend};
use crate::encode::Size;
use crate::grid::Grid;
use crate::prose::thousands;
use crate::puzzle::Puzzle;
use crate::sat::{Assignment, ClauseSink, Lit};

/// A solver takes memory for every number up to the highest, used or not.
const MAX_VARIABLE: usize = 5_000_000;
const CLAUSES_BETWEEN_LOOKS: usize = 1 << 12;

/// What an [`ExternalEncoder`] wrote for one puzzle, ready to be solved as it stands.
///
/// The encoder may have substituted the givens away. So a cell variable that is in no clause is
/// true if it is a given's, and otherwise false.
pub struct ForeignFormula {
    pub(super) encoder: ExternalEncoder,
    pub(super) file: CnfFile,
    pub(super) legend: Legend,
    /// For each of the legend's own cell variables from 1, the file's variable or a constant.
    theirs: Vec<Lit>,
    /// The variables of the givens that are in no clause.
    pub(super) substituted: Vec<Lit>,
    /// How long it took to run the program and read its output.
    pub(crate) encoding_time: Duration,
}

impl ExternalEncoder {
    /// Runs the program on a puzzle, and works out its numbering.
    ///
    /// # Errors
    /// Those of [`encode`](Self::encode), and [`Error::Encoder`] if no numbering fits, or a
    /// variable is above five million.
    pub fn formula(&self, puzzle: &Puzzle) -> Result<ForeignFormula, Error> {
        let start = Stopwatch::start();
        let file = self.encode(puzzle)?;
        let encoding_time = start.elapsed();
        let clauses = &file.listing.clauses;
        if clauses.variables() > MAX_VARIABLE {
            let [found, limit] = [clauses.variables(), MAX_VARIABLE].map(|it| thousands(it as u64));
            return Err(self.fault(format!("its variable {found} is over the limit of {limit}")));
        }
        let legend = self.legend(&file, puzzle)?;
        let mut theirs = Vec::from_iter((1..=legend.numbering.count()).map(Lit::positive));
        let mut substituted = Vec::new();
        if let Some(table) = &legend.table {
            let used: Assignment =
                clauses.clauses().flatten().map(|lit| Lit::positive(lit.variable())).collect();
            for (cell, &given) in puzzle.givens().digits().iter().enumerate() {
                for (digit, ours) in legend.numbering.of_cell(cell) {
                    let lit = Lit::positive(table.variable(cell, digit));
                    theirs[ours.variable() - 1] = if used.satisfies(lit) {
                        lit
                    } else if digit == given {
                        substituted.push(lit);
                        Lit::TRUE
                    } else {
                        Lit::FALSE
                    };
                }
            }
        }
        let encoder = self.clone();
        Ok(ForeignFormula { encoder, file, legend, theirs, substituted, encoding_time })
    }
}

impl ForeignFormula {
    /// What a strict solver would refuse it for.
    pub fn warnings(&self) -> &[String] {
        self.file.warnings()
    }

    pub(super) fn puzzle(&self) -> &Puzzle {
        self.legend.puzzle()
    }

    /// Its variables are as many as its highest number, as in a header.
    pub(crate) fn size(&self) -> Size {
        let clauses = &self.file.listing.clauses;
        Size { variables: clauses.variables(), clauses: clauses.len() as u64 }
    }

    /// Those that it uses.
    pub(crate) fn cell_variables(&self) -> impl Iterator<Item = usize> {
        let variables = self.theirs.iter().filter(|&lit| ![Lit::TRUE, Lit::FALSE].contains(lit));
        variables.map(|lit| lit.variable())
    }

    pub(crate) fn emit(
        &self,
        sink: &mut dyn ClauseSink,
        deadline: &Deadline,
    ) -> Result<(), TimedOut> {
        for (index, clause) in self.file.listing.clauses.clauses().enumerate() {
            if index % CLAUSES_BETWEEN_LOOKS == 0 {
                deadline.check()?;
            }
            sink.add_clause(clause);
        }
        Ok(())
    }

    /// The solution that a model stands for, once the plain checker has passed it.
    pub(crate) fn solution(&self, model: &Assignment) -> Result<Grid, Error> {
        let grid = self.grid(model)?;
        self.check(&grid).map(|()| grid)
    }

    /// A grid with one digit in each cell, which is yet to be checked.
    pub(super) fn grid(&self, model: &Assignment) -> Result<Grid, Error> {
        let trues = (1..).zip(&self.theirs).filter(|&(_, &lit)| model.satisfies(lit));
        let ours = trues.map(|(variable, _)| Lit::positive(variable)).collect();
        let digits = self.legend.numbering.decode(&ours).map_err(|cause| self.too_weak(&cause))?;
        if let Some(blank) = digits.iter().position(|&digit| digit == 0) {
            return Err(
                self.too_weak(&format!("{} has no digit", self.puzzle().shape().cell(blank)))
            );
        }
        Ok(self.puzzle().grid_of(digits))
    }

    pub(super) fn check(&self, grid: &Grid) -> Result<(), Error> {
        let puzzle = self.puzzle();
        puzzle
            .check(grid)
            .map_err(|violation| self.too_weak(&violation.describe(puzzle.alphabet())))
    }

    pub(super) fn too_weak(&self, cause: &str) -> Error {
        self.encoder.fault(format!("its formula has a model that is no solution: {cause}"))
    }

    /// The clause that rules out a grid, however the helper variables are set.
    pub(super) fn blocking_clause(&self, grid: &Grid) -> Vec<Lit> {
        let ours = self.legend.numbering.blocking_clause(grid.digits()).unwrap_or_default();
        let translated = ours.into_iter().map(|lit| {
            let variable = self.theirs[lit.variable() - 1];
            if lit.is_positive() { variable } else { !variable }
        });
        translated.filter(|&lit| lit != Lit::FALSE).collect()
    }
}
