//! DPLL on bit sets, with no clauses.

pub(crate) mod classic;
pub(crate) mod variant;
