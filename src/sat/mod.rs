//! Literals, clauses, DIMACS and SAT solvers. Nothing here knows about Sudoku.

mod batsat;
mod child;
pub(crate) mod dimacs;
mod external;
pub(crate) mod model;
pub(crate) mod propagate;
mod varisat;

pub(crate) use batsat::Batsat;
pub(crate) use child::end_all_children;
pub use external::ExternalSolver;
pub(crate) use model::Model;
pub(crate) use varisat::Varisat;

use std::ops::Not;

/// Why a SAT solver gave no usable answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SatError(pub(crate) String);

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
    Satisfiable(Model),
    Unsatisfiable,
    /// It stopped at a limit.
    Unknown,
}

/// How much searching a solver reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effort {
    pub conflicts: Option<u64>,
    pub decisions: Option<u64>,
}

/// A SAT solver. Clauses may be added between solves.
pub(crate) trait Engine: ClauseSink {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, SatError>;

    fn effort(&self) -> Effort {
        Effort::default()
    }
}
