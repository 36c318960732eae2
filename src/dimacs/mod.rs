//! Exports a puzzle as DIMACS CNF, and turns any solver's answer back into a grid.
//!
//! ```
//! use sudoku_sat::dimacs::{Export, Legend};
//! use sudoku_sat::{Outcome, Puzzle};
//!
//! let puzzle: Puzzle = "1.....2..3.....4".parse()?;
//! let mut cnf = Vec::new();
//! Export::new().write(&puzzle, &mut cnf)?;
//! assert!(String::from_utf8_lossy(&cnf).contains("p cnf 64 452\n"));
//!
//! let legend = Legend::read(&cnf[..])?;
//! assert_eq!(legend.puzzle(), &puzzle);
//! assert_eq!(legend.decode("s UNKNOWN\n".as_bytes())?, Outcome::Unknown);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod legend;

pub use legend::Legend;

use crate::deadline::Deadline;
use crate::encode::{Encoding, Formula};
use crate::logic::with_implied;
use crate::sat::{ClauseSink, DimacsWriter, Lit};
use crate::solve::Presolve;
use crate::{Error, Puzzle};
use std::io::Write;

/// How to write a puzzle's formula.
#[derive(Clone, Debug)]
pub struct Export {
    encoding: Encoding,
    presolve: bool,
    implied: bool,
}

impl Default for Export {
    fn default() -> Export {
        Export::new()
    }
}

impl Export {
    /// The textbook encoding, with no presolve.
    pub fn new() -> Export {
        Export { encoding: Encoding::textbook().clone(), presolve: false, implied: false }
    }

    /// Uses this encoding.
    pub fn encoding(self, encoding: Encoding) -> Export {
        Export { encoding, ..self }
    }

    /// Whether to write only what presolve leaves open, densely renumbered.
    pub fn presolve(self, presolve: bool) -> Export {
        Export { presolve, ..self }
    }

    /// Whether to add what follows from the variant rules, such as the sum of the cells that cages
    /// leave over in a house. The solutions stay the same.
    pub fn implied(self, implied: bool) -> Export {
        Export { implied, ..self }
    }

    /// Streams the formula out. Nothing is written if it is over the formula limit.
    pub fn write(&self, puzzle: &Puzzle, output: impl Write) -> Result<(), Error> {
        write_formula(
            puzzle,
            &self.formula(puzzle, &Deadline::NEVER)?,
            None,
            &Deadline::NEVER,
            output,
        )
    }

    /// How many variables and clauses the formula has.
    pub fn size(&self, puzzle: &Puzzle) -> Result<(usize, u64), Error> {
        let size = self.formula(puzzle, &Deadline::NEVER)?.size(&Deadline::NEVER)?;
        Ok((size.variables, size.clauses))
    }

    /// Hands each clause to the sink as DIMACS numbers, and returns what the variables mean.
    ///
    /// ```
    /// use sudoku_sat::dimacs::Export;
    ///
    /// let mut clauses = Vec::new();
    /// let puzzle = "1.....2..3.....4".parse()?;
    /// let legend = Export::new().clauses(&puzzle, |clause| clauses.push(clause.to_vec()))?;
    /// assert_eq!(clauses.len(), 452);
    /// // The four givens come first. Then r1c1 has some digit, and not both 1 and 2.
    /// assert_eq!(clauses[..6], [&[1][..], &[26], &[39], &[64], &[1, 2, 3, 4], &[-1, -2]]);
    ///
    /// let digits = [1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4];
    /// let model = (0..).zip(digits).map(|(cell, digit)| 4 * cell + digit);
    /// assert!(legend.decode_model(model)?.is_full());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clauses(&self, puzzle: &Puzzle, sink: impl FnMut(&[i32])) -> Result<Legend, Error> {
        let formula = self.formula(puzzle, &Deadline::NEVER)?;
        formula.check_size(&Deadline::NEVER)?;
        let size = formula.emit(&mut AsNumbers { sink, numbers: Vec::new() }, &Deadline::NEVER)?;
        let (puzzle, numbering) = (puzzle.clone(), formula.numbering);
        Ok(Legend { puzzle, numbering, variable_count: size.variables })
    }

    pub(crate) fn formula<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        deadline: &Deadline,
    ) -> Result<Formula<'a>, Error> {
        let problem = if self.implied { with_implied(puzzle.problem()) } else { puzzle.problem() };
        let open = Presolve::from(self.presolve).run(
            &problem.network.houses,
            problem.candidates(),
            deadline,
        )?;
        Ok(Formula::new(problem, &self.encoding, open.as_ref()))
    }
}

struct AsNumbers<F> {
    sink: F,
    numbers: Vec<i32>,
}

impl<F: FnMut(&[i32])> ClauseSink for AsNumbers<F> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.numbers.clear();
        self.numbers.extend(clause.iter().map(|lit| lit.number()));
        (self.sink)(&self.numbers);
    }
}

/// Writes a puzzle's formula, and one more clause if there is one.
pub(crate) fn write_formula(
    puzzle: &Puzzle,
    formula: &Formula,
    extra: Option<&[Lit]>,
    deadline: &Deadline,
    output: impl Write,
) -> Result<(), Error> {
    let size = formula.size(deadline)?;
    let clauses = size.clauses + u64::from(extra.is_some());
    let comments = legend::comments(puzzle, formula, size.variables);
    let mut writer = DimacsWriter::new(output, &comments, size.variables, clauses);
    formula.emit(&mut writer, deadline)?;
    if let Some(clause) = extra {
        writer.add_clause(clause);
    }
    Ok(writer.finish()?)
}
