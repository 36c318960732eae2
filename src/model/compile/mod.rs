//! The tables and graphs that constraints compile to. The encoder writes them out as clauses, and
//! the propagators and the techniques filter candidates with them.

mod graph;
mod pair;
mod sum;

pub(crate) use graph::{Edge, Layer, LayeredGraph};
pub(crate) use pair::PairTable;
