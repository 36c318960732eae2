//! The varisat back end, with the limits that varisat itself lacks.

use super::{Answer, ClauseSink, Engine, Lit, Model, SatError};
use crate::deadline::Deadline;
use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;
use varisat::{ExtendFormula, ProofFormat};

pub(crate) struct Varisat<'a> {
    solver: varisat::Solver<'a>,
    clause: Vec<varisat::Lit>,
    is_solving: Rc<Cell<bool>>,
    /// varisat panics if it is used again after a limit has stopped it.
    is_spent: bool,
    has_assumed: bool,
    /// -1 if varisat is given every literal negated.
    sign: isize,
}

/// varisat has no way to be interrupted, but it does stop when its proof cannot be written.
/// This writer discards the proof, and fails once a limit is reached.
struct Tripwire {
    deadline: Deadline,
    bytes_left: u64,
    is_solving: Rc<Cell<bool>>,
}

impl Write for Tripwire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_solving.get() {
            self.bytes_left = self.bytes_left.saturating_sub(bytes.len() as u64);
            if self.bytes_left == 0 || self.deadline.has_passed() {
                // Not `Interrupted`, which would be retried for ever.
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'a> Varisat<'a> {
    /// `work` limits the search in bytes of proof. Unlike time, that is the same on every run.
    pub fn new(deadline: Deadline, work: Option<u64>) -> Self {
        let mut engine = Varisat {
            solver: varisat::Solver::new(),
            clause: Vec::new(),
            is_solving: Rc::default(),
            is_spent: false,
            has_assumed: false,
            sign: 1,
        };
        if deadline.is_set() || work.is_some() {
            let (bytes_left, is_solving) = (work.unwrap_or(u64::MAX), engine.is_solving.clone());
            let tripwire = Tripwire { deadline, bytes_left, is_solving };
            engine.solver.write_proof(tripwire, ProofFormat::Varisat);
        }
        engine
    }

    /// Has the search try a variable true first, where varisat's habit is false. It must come
    /// before any clause.
    pub fn trying_true_first(self) -> Self {
        Varisat { sign: -1, ..self }
    }

    /// A solver that writes a text DRAT proof, and stops if `proof` fails. It can solve only
    /// once, and without assumptions.
    pub fn with_proof(proof: impl Write + 'a) -> Self {
        let mut engine = Varisat::new(Deadline::NEVER, None);
        engine.solver.write_proof(proof, ProofFormat::Drat);
        engine
    }

    /// After an unsatisfiable solve, assumptions that seem to be to blame. varisat can leave
    /// out one that is needed, so solve under them again before relying on them.
    pub fn failed_assumptions(&self) -> Vec<Lit> {
        let core = self.solver.failed_core().unwrap_or_default();
        core.iter().map(|&lit| self.ours(lit)).collect()
    }

    fn ours(&self, lit: varisat::Lit) -> Lit {
        Lit((lit.to_dimacs() * self.sign) as i32)
    }

    fn convert(&mut self, lits: &[Lit]) {
        self.clause.clear();
        self.clause
            .extend(lits.iter().map(|lit| varisat::Lit::from_dimacs(lit.0 as isize * self.sign)));
    }
}

impl ClauseSink for Varisat<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        if !self.is_spent {
            self.convert(clause);
            self.solver.add_clause(&self.clause);
        }
    }
}

impl Engine for Varisat<'_> {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, SatError> {
        if self.is_spent {
            return Ok(Answer::Unknown);
        }
        // A solver that writes DRAT panics even on being told to assume nothing.
        self.has_assumed |= !assumptions.is_empty();
        if self.has_assumed {
            self.convert(assumptions);
            self.solver.assume(&self.clause);
        }
        self.is_solving.set(true);
        let outcome = self.solver.solve();
        self.is_solving.set(false);
        self.is_spent = outcome.is_err();
        Ok(match outcome {
            Ok(true) => {
                let lits = self.solver.model().unwrap_or_default().into_iter();
                Answer::Satisfiable(lits.map(|lit| self.ours(lit)).collect::<Model>())
            }
            Ok(false) => Answer::Unsatisfiable,
            Err(_) => Answer::Unknown,
        })
    }
}
