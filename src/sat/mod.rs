//! Literals, clauses, DIMACS and SAT solvers. Nothing here knows about Sudoku.

pub(crate) mod assignment;
mod batsat;
mod cdcl;
#[cfg_attr(target_family = "wasm", path = "no_external.rs")]
mod external;
pub(crate) mod propagate;
pub(crate) mod reader;
pub(crate) mod teaching;
mod varisat;
mod writer;

pub(crate) use assignment::Assignment;
pub(crate) use batsat::Batsat;
pub(crate) use cdcl::{Cdcl, Lemmas, Theory, Values};
pub use external::ExternalSolver;
pub(crate) use external::Program;
pub use teaching::TeachingSolver;
pub(crate) use varisat::Varisat;
pub(crate) use writer::DimacsWriter;

use crate::deadline::{Deadline, Duration};
use std::io::{self, Write};
use std::ops::Not;

/// Why a SAT solver gave no usable answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SatError(pub(crate) String);

impl SatError {
    pub(crate) fn missed_solution(solver: &dyn std::fmt::Display) -> SatError {
        SatError(format!("solver {solver} found no solution, but there is one"))
    }
}

/// A variable or its negation, numbered as in DIMACS; or one of two constants, which let an
/// encoder treat settled variables like any other. Constants never reach a [`ClauseSink`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lit(i32);

impl Lit {
    pub const TRUE: Lit = Lit(i32::MAX);
    pub const FALSE: Lit = Lit(-i32::MAX);

    /// The variable with this number, counted from 1.
    pub fn positive(variable: usize) -> Lit {
        Lit(variable as i32)
    }

    /// The same sign, with another variable.
    pub fn with_variable(self, variable: usize) -> Lit {
        Lit(variable as i32 * self.0.signum())
    }

    /// The number that DIMACS writes for it.
    pub fn number(self) -> i32 {
        self.0
    }

    pub fn variable(self) -> usize {
        self.0.unsigned_abs() as usize
    }

    pub fn is_positive(self) -> bool {
        self.0 > 0
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(-self.0)
    }
}

/// Where an encoder sends its clauses: a solver, a file, a counter.
pub(crate) trait ClauseSink {
    fn add_clause(&mut self, clause: &[Lit]);

    /// The pairwise clauses for exactly one of these literals, whose variables must differ.
    fn add_exactly_one(&mut self, lits: &[Lit]) {
        add_pairwise(self, lits);
    }

    /// Whether to spend time on the words of notes.
    fn takes_notes(&self) -> bool {
        false
    }

    fn add_note(&mut self, _note: Note) {}
}

/// What an encoder says of its clauses, for a person to read.
pub(crate) enum Note {
    /// What the clauses from here on say.
    Clauses(String),
    /// When an auxiliary variable is true.
    Variable(Lit, String),
    /// The clauses from here on state the encoder's constraint with this index.
    Constraint(usize),
}

fn add_pairwise(sink: &mut (impl ClauseSink + ?Sized), lits: &[Lit]) {
    sink.add_clause(lits);
    for (index, &first) in lits.iter().enumerate() {
        for &second in &lits[index + 1..] {
            sink.add_clause(&[!first, !second]);
        }
    }
}

/// A sink that keeps nothing, for measuring a formula.
pub(crate) struct Discard;

impl ClauseSink for Discard {
    fn add_clause(&mut self, _: &[Lit]) {}
}

/// A formula in memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cnf {
    literals: Vec<Lit>,
    ends: Vec<u32>,
    variables: usize,
}

impl Cnf {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The highest variable mentioned.
    pub fn variables(&self) -> usize {
        self.variables
    }

    pub fn clause(&self, index: usize) -> &[Lit] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.literals[start as usize..self.ends[index] as usize]
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        (0..self.len()).map(|index| self.clause(index))
    }
}

impl ClauseSink for Cnf {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.variables = clause.iter().map(|lit| lit.variable()).fold(self.variables, usize::max);
        self.literals.extend_from_slice(clause);
        self.ends.push(self.literals.len() as u32);
    }
}

/// What a solver says of a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Satisfiable(Assignment),
    Unsatisfiable,
    /// It stopped at a limit.
    Unknown,
}

/// How much searching a solver reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchCounts {
    pub conflicts: Option<u64>,
    pub decisions: Option<u64>,
    pub propagations: Option<u64>,
}

/// What a solve has taken of the machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Resources {
    pub cpu: Option<Duration>,
    /// The peak, in bytes.
    pub memory: Option<u64>,
}

/// A SAT solver. Clauses may be added between solves.
pub(crate) trait Engine: ClauseSink {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, SatError>;

    /// After a solve has failed under these assumptions, those that the solver puts in its
    /// unsatisfiable core. One that is needed can be missing, so solve under them again before
    /// relying on them.
    fn core(&self, assumptions: &[Lit]) -> Vec<Lit> {
        assumptions.to_vec()
    }

    /// Has the search give up after this much work, which unlike time is the same on every run.
    /// About ten million units are a second. It must come before any clause, and a solver that
    /// cannot count its work ignores it.
    fn limit_work(&mut self, _work: u64) {}

    /// The literals that are fixed at decision level 0, if the solver can tell.
    fn fixed_literals(&self) -> Vec<Lit> {
        Vec::new()
    }

    /// Solves the clauses that `load` gives, and no others. If they have no model, `proof` gets a
    /// text DRAT proof of that.
    fn prove(
        &mut self,
        _load: &mut dyn FnMut(&mut dyn ClauseSink),
        _proof: &mut dyn Write,
    ) -> io::Result<Answer> {
        Err(io::Error::other("this solver writes no proofs"))
    }

    /// Why the last answer was unknown, if that was the solver's own choice and no limit of ours.
    fn reason_unknown(&self) -> Option<String> {
        None
    }

    fn effort(&self) -> SearchCounts {
        SearchCounts::default()
    }

    /// What the last solve took, if it ran in a process of its own.
    fn resources(&self) -> Option<Resources> {
        None
    }
}

/// The solver for when none is chosen. It gives cores and proofs.
pub(crate) fn standard_engine(deadline: &Deadline) -> Box<dyn Engine> {
    Box::new(Varisat::new(deadline))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A seat for each of `holes + 1` pigeons, which has no model.
    pub fn add_pigeons(holes: usize, engine: &mut dyn Engine) {
        let sits = |pigeon: usize, hole: usize| Lit::positive(holes * pigeon + hole + 1);
        for pigeon in 0..=holes {
            engine.add_clause(&Vec::from_iter((0..holes).map(|hole| sits(pigeon, hole))));
            for other in 0..pigeon {
                for hole in 0..holes {
                    engine.add_clause(&[!sits(pigeon, hole), !sits(other, hole)]);
                }
            }
        }
    }

    fn built_in_engines() -> [Box<dyn Engine>; 3] {
        let never = &Deadline::NEVER;
        [standard_engine(never), Box::new(Batsat::new(never)), Box::new(Cdcl::new(never))]
    }

    #[test]
    fn a_core_leaves_out_assumptions_that_play_no_part() {
        for mut engine in built_in_engines() {
            engine.add_clause(&[Lit(-1), Lit(4)]);
            engine.add_clause(&[Lit(-3), Lit(-4)]);
            let assumptions = [Lit(1), Lit(2), Lit(3)];
            assert_eq!(engine.solve(&assumptions), Ok(Answer::Unsatisfiable));
            let mut core = engine.core(&assumptions);
            core.sort();
            assert_eq!(core, [Lit(1), Lit(3)]);
        }
    }

    #[test]
    fn a_limit_on_work_stops_the_search_for_a_home_for_twenty_pigeons() {
        for mut engine in built_in_engines() {
            engine.limit_work(100_000);
            add_pigeons(19, &mut *engine);
            assert_eq!(engine.solve(&[]), Ok(Answer::Unknown));
        }
    }
}
