//! A SAT solver that is written to be read: DPLL (Davis, Logemann and Loveland 1962), with or
//! without conflict-driven clause learning (Marques-Silva and Sakallah 1996).
//!
//! It has what the textbook has, and leaves out what only makes a solver fast: watched literals,
//! restarts, and reducing the clause database. Read `search`, and then `branching`.

mod branching;
mod clauses;
mod engine;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use clauses::Clauses;
pub(crate) use search::SolverStep;

use branching::Heuristic;
use std::fmt;

/// The small solver that a [trace](crate::Solver::trace) follows, with one branching heuristic,
/// and with or without clause learning. It prints as its name, and is `vsids` by default.
///
/// ```
/// use sudoku_sat::{Backend, Count, Solver, TeachingSolver};
///
/// let dpll = TeachingSolver::named("dpll-mom").unwrap();
/// let solver = Solver::new().backend(Backend::Teaching(dpll));
/// assert_eq!(solver.count(&"12..34..........".parse()?, 100)?, Count::Exactly(12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeachingSolver {
    heuristic: Heuristic,
    learns: bool,
}

impl TeachingSolver {
    /// `vsids`, `dlis`, `jeroslow-wang`, `mom` and `first`, which learn clauses, and then the same
    /// with `dpll-` in front, which do not.
    pub fn all() -> impl Iterator<Item = TeachingSolver> {
        let each = |learns| Heuristic::ALL.map(|heuristic| TeachingSolver { heuristic, learns });
        [true, false].into_iter().flat_map(each)
    }

    /// The one with this name. `dpll` is short for `dpll-first`.
    pub fn named(name: &str) -> Option<TeachingSolver> {
        let name = if name == "dpll" { "dpll-first" } else { name };
        TeachingSolver::all().find(|solver| solver.to_string() == name)
    }
}

impl Default for TeachingSolver {
    fn default() -> TeachingSolver {
        TeachingSolver { heuristic: Heuristic::Vsids, learns: true }
    }
}

impl fmt::Display for TeachingSolver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let prefix = if self.learns { "" } else { "dpll-" };
        write!(f, "{prefix}{}", self.heuristic.name())
    }
}
