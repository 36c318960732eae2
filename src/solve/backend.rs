//! The solvers that can be chosen.

use crate::deadline::Deadline;
use crate::sat::{Batsat, Engine, ExternalSolver, SatError, TeachingSolver, standard_engine};
use std::{fmt, str::FromStr};

/// The program that does the searching for a [`Solver`](super::Solver), which is what you call.
///
/// It parses from a name, or else from a command line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Whatever measures fastest: `Bitboard` up to 16x16, in turns with a SAT solver on a long
    /// search, and a SAT solver of our own for larger plain grids. With an encoding chosen, it is
    /// `Varisat`.
    #[default]
    Auto,
    /// DPLL on bit sets, up to 16x16. It searches with no SAT solver.
    Bitboard,
    /// The human techniques, with guessing as a last resort.
    Logic,
    /// The varisat SAT solver.
    Varisat,
    /// The batsat SAT solver.
    Batsat,
    /// A SAT solver that runs as a separate program.
    External(ExternalSolver),
    /// The small SAT solver that is written to be read, for comparing branching heuristics.
    Teaching(TeachingSolver),
}

impl Backend {
    /// Whether an encoding means anything to it.
    pub fn reads_clauses(&self) -> bool {
        !matches!(self, Backend::Bitboard | Backend::Logic)
    }

    /// A SAT solver: this one, or varisat if this is not one.
    pub(crate) fn engine(&self, deadline: &Deadline) -> Box<dyn Engine> {
        match self {
            Backend::Batsat => Box::new(Batsat::new(deadline)),
            Backend::External(solver) => solver.engine(deadline),
            Backend::Teaching(solver) => solver.engine(deadline),
            _ => standard_engine(deadline),
        }
    }
}

impl FromStr for Backend {
    type Err = SatError;

    fn from_str(name: &str) -> Result<Backend, SatError> {
        let built_in =
            [Backend::Auto, Backend::Bitboard, Backend::Logic, Backend::Varisat, Backend::Batsat];
        let found = built_in.into_iter().find(|backend| backend.to_string() == name);
        let found = found.or_else(|| TeachingSolver::named(name).map(Backend::Teaching));
        found.map_or_else(|| name.parse().map(Backend::External), Ok)
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Backend::Auto => "auto",
            Backend::Bitboard => "bitboard",
            Backend::Logic => "logic",
            Backend::Varisat => "varisat",
            Backend::Batsat => "batsat",
            Backend::External(solver) => return solver.fmt(f),
            Backend::Teaching(solver) => return solver.fmt(f),
        })
    }
}
