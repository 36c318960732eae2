//! The varisat back end, with the limits that varisat itself lacks.

use super::{Answer, Assignment, ClauseSink, Engine, Lit, SatError};
use crate::deadline::Deadline;
use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;
use varisat::{ExtendFormula, ProofFormat};

pub(crate) struct Varisat<'a> {
    solver: varisat::Solver<'a>,
    clause: Vec<varisat::Lit>,
    deadline: Deadline,
    /// It is there once an interrupt is in place.
    meter: Option<Rc<WorkMeter>>,
    /// varisat panics if it is used again after a limit has stopped it.
    is_interrupted: bool,
    has_assumed: bool,
    /// -1 if varisat is given every literal negated.
    sign: isize,
}

/// What a solver shares with its interrupt.
struct WorkMeter {
    /// In bytes of proof.
    work_left: Cell<u64>,
    is_solving: Cell<bool>,
}

/// varisat has no way to be interrupted, but it does stop when its proof cannot be written.
/// This writer discards the proof, and fails once a limit is reached.
struct Interrupt {
    deadline: Deadline,
    meter: Rc<WorkMeter>,
}

impl Write for Interrupt {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let WorkMeter { work_left, is_solving } = &*self.meter;
        if is_solving.get() {
            work_left.set(work_left.get().saturating_sub(bytes.len() as u64));
            if work_left.get() == 0 || self.deadline.has_passed() {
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

/// Passes a proof on, until the deadline. It keeps the first error, which varisat would reduce
/// to "stopped".
struct ProofRelay<'a> {
    output: &'a mut dyn Write,
    deadline: &'a Deadline,
    status: io::Result<()>,
    /// The last bytes written, to tell whether the proof ends with the empty clause.
    tail: Vec<u8>,
}

impl Write for ProofRelay<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.status.is_ok() {
            self.status = if self.deadline.has_passed() {
                Err(io::ErrorKind::TimedOut.into())
            } else {
                self.output.write_all(bytes)
            };
        }
        self.tail.extend(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(3));
        if self.status.is_ok() { Ok(bytes.len()) } else { Err(io::ErrorKind::Other.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}

impl Varisat<'_> {
    pub fn new(deadline: &Deadline) -> Self {
        let mut engine = Varisat {
            solver: varisat::Solver::new(),
            clause: Vec::new(),
            deadline: deadline.clone(),
            meter: None,
            is_interrupted: false,
            has_assumed: false,
            sign: 1,
        };
        if deadline.is_set() {
            engine.limit_work(u64::MAX);
        }
        engine
    }

    /// Has the search try a variable true first, where varisat's habit is false. It must come
    /// before any clause.
    pub fn trying_true_first(self) -> Self {
        Varisat { sign: -1, ..self }
    }

    fn set_solving(&self, is_solving: bool) {
        if let Some(meter) = &self.meter {
            meter.is_solving.set(is_solving);
        }
    }

    fn ours(&self, lit: varisat::Lit) -> Lit {
        Lit((lit.to_dimacs() * self.sign) as i32)
    }

    fn convert(&mut self, lits: &[Lit]) {
        self.clause.clear();
        self.clause.extend(
            lits.iter().map(|lit| varisat::Lit::from_dimacs(lit.number() as isize * self.sign)),
        );
    }
}

impl ClauseSink for Varisat<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        if !self.is_interrupted {
            self.convert(clause);
            self.solver.add_clause(&self.clause);
        }
    }
}

impl Engine for Varisat<'_> {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, SatError> {
        if self.is_interrupted {
            return Ok(Answer::Unknown);
        }
        // A solver that writes DRAT panics even on being told to assume nothing.
        self.has_assumed |= !assumptions.is_empty();
        if self.has_assumed {
            self.convert(assumptions);
            self.solver.assume(&self.clause);
        }
        self.set_solving(true);
        let outcome = self.solver.solve();
        self.set_solving(false);
        self.is_interrupted = outcome.is_err();
        Ok(match outcome {
            Ok(true) => {
                let lits = self.solver.model().unwrap_or_default().into_iter();
                Answer::Satisfiable(lits.map(|lit| self.ours(lit)).collect::<Assignment>())
            }
            Ok(false) => Answer::Unsatisfiable,
            Err(_) => Answer::Unknown,
        })
    }

    fn core(&self, _: &[Lit]) -> Vec<Lit> {
        let core = self.solver.failed_core().unwrap_or_default();
        core.iter().map(|&lit| self.ours(lit)).collect()
    }

    fn limit_work(&mut self, work: u64) {
        let meter = self.meter.get_or_insert_with(|| {
            let meter =
                Rc::new(WorkMeter { work_left: Cell::new(0), is_solving: Cell::new(false) });
            let interrupt = Interrupt { deadline: self.deadline.clone(), meter: meter.clone() };
            self.solver.write_proof(interrupt, ProofFormat::Varisat);
            meter
        });
        meter.work_left.set(work);
    }

    /// A proof needs a fresh solver, which solves once and without assumptions.
    fn prove(
        &mut self,
        load: &mut dyn FnMut(&mut dyn ClauseSink),
        proof: &mut dyn Write,
    ) -> io::Result<Answer> {
        let deadline = &self.deadline;
        let tail = b"\n".to_vec();
        let mut relay = ProofRelay { output: proof, deadline, status: Ok(()), tail };
        let mut prover = Varisat::new(&Deadline::NEVER);
        prover.solver.write_proof(&mut relay, ProofFormat::Drat);
        load(&mut prover);
        let answer = prover.solve(&[]).map_err(io::Error::other)?;
        drop(prover);
        match relay.status {
            Err(_) if deadline.has_passed() => return Ok(Answer::Unknown),
            status => status?,
        }
        if answer == Answer::Unsatisfiable && relay.tail != b"\n0\n" {
            // varisat leaves it out when the conflict arises as the clauses load.
            relay.output.write_all(b"0\n")?;
        }
        relay.output.flush()?;
        Ok(answer)
    }
}
