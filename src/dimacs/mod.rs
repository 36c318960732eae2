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

pub(crate) mod clusters;
mod comments;
mod expression;
mod foreign;
mod infer;
mod lattice;
mod legend;
mod preamble;
mod proof;
mod renumber;
mod scheme;
mod trace;

pub use foreign::CnfFile;
pub(crate) use foreign::Interpretation;
pub(crate) use infer::MAX_SIDE;
pub use legend::{Legend, Origin};
pub use scheme::Scheme;
pub(crate) use scheme::VariableTable;

use crate::Error;
use crate::deadline::{Cancel, Deadline, TimeLimit};
use crate::encode::{Encoding, Formula, Numbering, Size};
use crate::model::Variables;
use crate::puzzle::Puzzle;
use crate::sat::{ClauseSink, DimacsWriter, Discard, Lit};
use crate::solve::{Presolve, Reduction, Solver};
use renumber::Renumbering;
use std::io::Write;

/// One of the two files that some courses keep apart. Together, their clauses are the whole formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The clauses of the givens and the pencilmarks.
    Givens,
    /// The clauses of the cells, the houses and any variant rules.
    Rules,
}

/// How to write a puzzle's formula.
#[derive(Clone, Debug)]
pub struct Export {
    encoding: Encoding,
    reduction: Reduction,
    scheme: Scheme,
    part: Option<Part>,
    implied: bool,
    annotates: bool,
    time: TimeLimit,
}

impl Default for Export {
    fn default() -> Export {
        Export::new()
    }
}

impl Export {
    /// The textbook encoding, with no presolve.
    pub fn new() -> Export {
        Export {
            encoding: Encoding::textbook().clone(),
            reduction: Reduction::Off,
            scheme: Scheme::default(),
            part: None,
            implied: false,
            annotates: false,
            time: TimeLimit::default(),
        }
    }

    /// Uses this encoding.
    pub fn encoding(self, encoding: Encoding) -> Export {
        Export { encoding, ..self }
    }

    /// Whether to write only what presolve leaves open, densely renumbered.
    pub fn presolve(self, presolve: bool) -> Export {
        self.reduction(presolve.into())
    }

    /// The same choice, with one more step between off and on.
    pub fn reduction(self, reduction: Reduction) -> Export {
        Export { reduction, ..self }
    }

    /// Numbers the cell variables in this way. Unless it is the default, every cell and digit then
    /// has its variable, whatever the encoding and the reduction are.
    pub fn numbering(self, scheme: Scheme) -> Export {
        Export { scheme, ..self }
    }

    /// Writes only this part. Presolve mixes the two, so it must be off.
    pub fn only(self, part: Part) -> Export {
        Export { part: Some(part), ..self }
    }

    /// Whether to put a comment before each group of clauses, and for each auxiliary variable.
    /// Some solvers refuse comments after the header.
    pub fn annotate(self, annotates: bool) -> Export {
        Export { annotates, ..self }
    }

    /// Whether to add what follows from the variant rules, such as the sum of the cells that cages
    /// leave over in a house. The solutions stay the same.
    pub fn implied(self, implied: bool) -> Export {
        Export { implied, ..self }
    }

    /// Lets another thread stop an export, which then fails.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Export {
        self.time.cancel = Some(cancel.clone());
        self
    }

    /// Streams the formula out. Nothing is written if it is over the formula limit.
    pub fn write(&self, puzzle: &Puzzle, output: impl Write) -> Result<(), Error> {
        let deadline = self.time.start();
        self.draft(puzzle, &deadline)?.write(&deadline, output)
    }

    /// How many variables and clauses the formula has.
    pub fn size(&self, puzzle: &Puzzle) -> Result<(usize, u64), Error> {
        let deadline = self.time.start();
        let size = self.draft(puzzle, &deadline)?.emit(&mut Discard, &deadline)?;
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
        let deadline = self.time.start();
        let draft = self.draft(puzzle, &deadline)?;
        draft.formula.check_size(&deadline)?;
        let size = draft.emit(&mut AsNumbers { sink, numbers: Vec::new() }, &deadline)?;
        Ok(draft.legend(size))
    }

    pub(crate) fn draft<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        deadline: &Deadline,
    ) -> Result<PreparedExport<'a>, Error> {
        if self.part.is_some() && self.reduction != Reduction::Off {
            return Err(Error::Unsupported(
                "a presolved formula has no separate givens and rules; turn presolve off".into(),
            ));
        }
        Solver::new().until(deadline).settle_doubt(puzzle)?;
        let model = puzzle.model(deadline)?;
        let model = if self.implied { model.with_implied(deadline)? } else { model };
        let presolve = Presolve::from(self.reduction);
        let open = presolve.run(model.houses, model.domains(), deadline)?;
        let mut formula = presolve.formula(model, &self.encoding, open.as_ref())?;
        formula.states_clues = self.part != Some(Part::Rules);
        if self.annotates {
            formula.rule_names =
                puzzle.rules().variants().iter().map(ToString::to_string).collect();
        }
        let mut renumbering = None;
        if self.scheme != Scheme::default() {
            let table = self.scheme.table(puzzle.layout())?;
            formula = formula.with_direct_variables();
            renumbering =
                Some((Renumbering::new(&table, &formula.numbering, puzzle.shape()), table));
        }
        Ok(PreparedExport { export: self, puzzle, formula, renumbering, extra: None })
    }
}

/// A puzzle's formula, as an export has it.
pub(crate) struct PreparedExport<'a> {
    export: &'a Export,
    puzzle: &'a Puzzle,
    pub formula: Formula<'a>,
    renumbering: Option<(Renumbering, VariableTable)>,
    /// One more clause, for the end.
    pub extra: Option<Vec<Lit>>,
}

impl PreparedExport<'_> {
    pub fn emit(&self, sink: &mut dyn ClauseSink, deadline: &Deadline) -> Result<Size, Error> {
        let Some((renumbering, _)) = &self.renumbering else {
            return self.emit_in_our_numbering(sink, deadline);
        };
        let Size { variables, clauses } =
            self.emit_in_our_numbering(&mut renumbering.onto(sink), deadline)?;
        Ok(Size {
            variables: renumbering.variables(variables),
            clauses: clauses + renumbering.units.len() as u64,
        })
    }

    fn emit_in_our_numbering(
        &self,
        sink: &mut dyn ClauseSink,
        deadline: &Deadline,
    ) -> Result<Size, Error> {
        if self.export.part == Some(Part::Givens) {
            let mut builder = self.formula.builder(sink, deadline);
            self.formula.emit_clues(&mut builder);
            // The header counts the variables of the whole, so that a model of that can be decoded.
            return Ok(Size { clauses: builder.size()?.clauses, ..self.formula.size(deadline)? });
        }
        let mut size = self.formula.emit(sink, deadline)?;
        if let Some(clause) = &self.extra {
            sink.add_clause(clause);
            size.clauses += 1;
        }
        Ok(size)
    }

    pub fn write(&self, deadline: &Deadline, output: impl Write) -> Result<(), Error> {
        let size = self.emit(&mut Discard, deadline)?;
        let Export { part, scheme, .. } = *self.export;
        // Bare givens in this numbering are a form of puzzle, which courses hand out and we read.
        let is_bare = part == Some(Part::Givens)
            && scheme == Scheme::RCD
            && self.puzzle.variant_features().is_none();
        let comments = if is_bare {
            String::new()
        } else {
            self.legend(size).comments(self.formula.encoding, scheme)
        };
        let mut writer = DimacsWriter::new(output, &comments, size.variables, size.clauses);
        writer.annotates = self.export.annotates;
        self.emit(&mut writer, deadline)?;
        Ok(writer.finish()?)
    }

    pub fn legend(&self, size: Size) -> Legend {
        let (numbering, table) = match &self.renumbering {
            Some((_, table)) => {
                (Numbering::full(&Variables::cells_of(self.puzzle.shape())), Some(table.clone()))
            }
            None => (self.formula.numbering.clone(), None),
        };
        Legend {
            puzzle: match self.export.part {
                Some(Part::Rules) => Puzzle::blank(self.puzzle.shared_rules().clone()),
                _ => self.puzzle.clone(),
            },
            numbering,
            table,
            variable_count: Some(size.variables),
            origin: Origin::Comments,
        }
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
