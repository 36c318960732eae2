//! Solves, counts and traces an encoder's formula, and holds each answer to the puzzle.

use super::ForeignFormula;
use crate::Error;
use crate::deadline::{Deadline, Stopwatch};
use crate::dimacs::CnfFile;
use crate::grid::Grid;
use crate::prose::count;
use crate::sat::{Answer, ClauseSink, SatError, standard_engine};
use crate::solve::{Backend, Count, Outcome, Solver, Tally, Traced};

/// The grids that a formula allows, which are the puzzle's solutions if the encoder is right.
#[derive(Debug)]
#[non_exhaustive]
pub struct GridCount {
    /// How many grids there are, with the first that is a solution.
    pub tally: Tally,
    /// How those that were found differ from the solutions, if they do.
    pub fault: Option<Error>,
}

impl ForeignFormula {
    /// Finds a solution with this solver's back end, and within its time limit. The back end is
    /// varisat unless it is another SAT solver.
    ///
    /// # Errors
    /// [`Error::Encoder`] if the model is no solution, or if there is none though the puzzle has one.
    pub fn solve(&self, solver: &Solver) -> Result<Outcome, Error> {
        let mut first = None;
        let count = self.watch(solver, 1, |grid| first = Some(grid))?;
        let otherwise =
            if count == Count::Unknown { Outcome::Unknown } else { Outcome::Unsolvable };
        Ok(first.map_or(otherwise, Outcome::Solved))
    }

    /// The same for up to `limit` solutions, each of which goes to the watcher as it is found.
    pub fn watch(
        &self,
        solver: &Solver,
        limit: u64,
        mut watcher: impl FnMut(Grid),
    ) -> Result<Count, Error> {
        let deadline = solver.deadline();
        let (count, _) = self.enumerate(solver, limit, &deadline, &mut |grid| {
            self.check(&grid)?;
            watcher(grid);
            Ok(())
        })?;
        if let Count::Exactly(solutions) = count {
            self.check_no_more(solutions, solver.chosen_backend(), &deadline)?;
        }
        Ok(count)
    }

    /// Counts its grids up to a limit, whether they are solutions or not. Models that differ only
    /// in helper variables are one grid.
    ///
    /// # Errors
    /// [`Error::Encoder`] if a model is no grid at all, since a cell has two digits or none.
    pub fn count(&self, solver: &Solver, limit: u64) -> Result<GridCount, Error> {
        let deadline = solver.deadline();
        let mut first = None;
        let mut fault = None;
        let (count, found) = self.enumerate(solver, limit, &deadline, &mut |grid| {
            match self.check(&grid) {
                Ok(()) => first = first.take().or(Some(grid)),
                Err(error) => fault = fault.take().or(Some(error)),
            }
            Ok(())
        })?;
        if let (Count::Exactly(solutions), None) = (count, &fault) {
            match self.check_no_more(solutions, solver.chosen_backend(), &deadline) {
                Err(error @ Error::Encoder(_)) => fault = Some(error),
                checked => checked?,
            }
        }
        Ok(GridCount { tally: Tally { count, found, first }, fault })
    }

    /// As [`Solver::trace`], on this formula, and with the errors of [`solve`](Self::solve).
    pub fn trace(
        &self,
        solver: &Solver,
        limit: u64,
        listener: impl FnMut(Traced),
    ) -> Result<Outcome, Error> {
        let deadline = solver.deadline();
        Solver::new().until(&deadline).settle_doubt(self.puzzle())?;
        let mut listing = self.file.listing.clone();
        for &given in &self.substituted {
            listing.clauses.add_clause(&[given]);
            listing.lines.push(0);
        }
        match solver.until(&deadline).trace_formula(
            &CnfFile { listing },
            &self.legend,
            limit,
            listener,
        ) {
            Err(Error::WrongModel(cause)) => Err(self.too_weak(&cause)),
            Ok(Outcome::Unsolvable) => {
                self.check_no_more(0, &Backend::Varisat, &deadline).map(|()| Outcome::Unsolvable)
            }
            outcome => outcome,
        }
    }

    /// Hands over each grid once, unchecked. Returns the count, and how many were found.
    fn enumerate(
        &self,
        solver: &Solver,
        limit: u64,
        deadline: &Deadline,
        take: &mut dyn FnMut(Grid) -> Result<(), Error>,
    ) -> Result<(Count, u64), Error> {
        Solver::new().until(deadline).settle_doubt(self.puzzle())?;
        let mut stopwatch = Stopwatch::start();
        let mut engine = solver.chosen_backend().engine(deadline);
        if self.emit(&mut *engine, deadline).is_err() {
            return Ok((Count::Unknown, 0));
        }
        let encoding_time = self.encoding_time + stopwatch.lap();
        let mut found = 0;
        let count = loop {
            if found == limit {
                break Count::AtLeast(found);
            } else if deadline.has_passed() {
                break Count::Unknown;
            }
            let grid = match engine.solve(&[])? {
                Answer::Satisfiable(model) => self.grid(&model)?,
                Answer::Unsatisfiable => break Count::Exactly(found),
                Answer::Unknown => match engine.reason_unknown() {
                    Some(reason) => return Err(Error::GaveUp(reason)),
                    None => break Count::Unknown,
                },
            };
            engine.add_clause(&self.blocking_clause(&grid));
            take(grid)?;
            found += 1;
        };
        solver.report_encoder(&self.encoder, self.size(), encoding_time, stopwatch.lap());
        Ok((count, found))
    }

    /// Checks that the puzzle has no more solutions than a solver has found in the formula. What is
    /// not decided by the deadline passes.
    pub(crate) fn check_no_more(
        &self,
        found: u64,
        finder: &Backend,
        deadline: &Deadline,
    ) -> Result<(), Error> {
        let solutions = Solver::new().until(deadline).count(self.puzzle(), found + 1);
        if !matches!(solutions, Ok(Count::AtLeast(_))) {
            return Ok(());
        } else if found > 0 {
            let allowed = count(found as usize, "solution");
            let cause = format!("its formula allows only {allowed}, but the puzzle has more");
            return Err(self.encoder.fault(cause));
        } else if matches!(finder, Backend::External(_)) && self.has_model(deadline) {
            return Err(SatError::missed_solution(finder).into());
        }
        Err(self.encoder.fault("its formula has no model, but the puzzle has a solution"))
    }

    fn has_model(&self, deadline: &Deadline) -> bool {
        let mut engine = standard_engine(deadline);
        self.emit(&mut *engine, deadline).is_ok()
            && matches!(engine.solve(&[]), Ok(Answer::Satisfiable(_)))
    }
}
