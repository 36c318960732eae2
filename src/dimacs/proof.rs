//! A DRAT proof that a puzzle has no solution, or no other than one.

use super::{Export, Scheme};
use crate::Error;
use crate::grid::{Digit, Grid};
use crate::puzzle::Puzzle;
use crate::sat::{Answer, ClauseSink, standard_engine};
use crate::solve::{Solver, decode_and_check};
use std::io::Write;

impl Solver {
    /// Writes the exported formula, and a DRAT proof that it has no model. With a `solution`, the
    /// formula has one more clause that excludes it, so the proof shows that there is no other.
    ///
    /// Of this solver's choices, only its limits of time apply. The formula has our own
    /// numbering, and no implied constraint, which nothing in the proof would vouch for.
    ///
    /// ```
    /// use sudoku_sat::{Solver, dimacs::Export};
    ///
    /// let (solver, puzzle) = (Solver::new(), "1.....2..3.....4".parse()?);
    /// let solution = solver.solve(&puzzle)?.into_solution()?;
    /// let (mut cnf, mut drat) = (Vec::new(), Vec::new());
    /// solver.write_proof(&Export::new(), &puzzle, Some(&solution), &mut cnf, &mut drat)?;
    /// assert!(drat.ends_with(b"0\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_proof(
        &self,
        export: &Export,
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        formula_file: impl Write,
        mut proof_file: impl Write,
    ) -> Result<(), Error> {
        if let Some(grid) = solution {
            puzzle.check(grid).map_err(|violation| Error::WrongModel(violation.to_string()))?;
        }
        let deadline = self.deadline();
        let export = export.clone().implied(false).numbering(Scheme::default());
        let mut draft = export.draft(puzzle, &deadline)?;
        draft.extra = solution.and_then(|grid| {
            draft.formula.numbering.blocking_clause(&variable_digits(grid, puzzle))
        });
        draft.write(&deadline, formula_file)?;

        let mut loaded = Ok(());
        let mut load = |sink: &mut dyn ClauseSink| loaded = draft.emit(sink, &deadline).map(drop);
        let answer = standard_engine(&deadline).prove(&mut load, &mut proof_file)?;
        loaded?;
        match answer {
            Answer::Unsatisfiable => Ok(()),
            Answer::Unknown => Err(Error::timed_out()),
            Answer::Satisfiable(model) => {
                decode_and_check(&draft.formula, &model, puzzle)?;
                Err(match solution {
                    Some(_) => Error::SeveralSolutions,
                    None => Error::Unsupported("the puzzle has a solution".into()),
                })
            }
        }
    }
}

/// A checked solution as the model has it, in which a hole holds the first digit.
fn variable_digits(solution: &Grid, puzzle: &Puzzle) -> Vec<Digit> {
    puzzle.layout().variables().map(|cell| solution.get(cell).unwrap_or(1)).collect()
}
