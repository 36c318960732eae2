//! The searches of our own, each for one kind of puzzle.

pub(crate) mod decimation;
pub(crate) mod kernel;
mod lanes;
pub(crate) mod propagation;
