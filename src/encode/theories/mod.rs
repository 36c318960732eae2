//! Connectivity for our own SAT solver, as propagators that explain themselves.
//!
//! The clauses that make an area connected are many, and say little until it is nearly drawn. A
//! theory walks the graph instead, and gives the solver just the cut that bears on its search.

mod area;
mod outline;
mod regions;

pub(super) use area::AreaTheory;
pub(super) use regions::region_theory;
