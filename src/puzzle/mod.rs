//! The vocabulary that every other module shares: shapes, grids, candidates, houses, and the few
//! kinds of constraint that rules come down to.

mod automaton;
mod classic;
mod constraint;
mod digits;
mod grid;
mod houses;
pub(crate) mod minlex;
mod peers;
mod problem;
mod shape;
mod transform;

pub(crate) use automaton::{Automaton, Edge, State};
pub use classic::Classic;
pub(crate) use classic::completes;
pub(crate) use constraint::{Constraint, Linear, Relation, Variable};
pub use digits::DigitSet;
pub(crate) use digits::{Bits, Candidates};
pub use grid::{Digit, Grid};
pub use houses::{House, HouseKind};
pub(crate) use houses::{Houses, Segment};
pub(crate) use peers::{CellSet, Peers};
pub(crate) use problem::{Network, Problem};
pub use shape::{Cell, MAX_SIDE, Shape};
pub use transform::Transform;

/// Why a shape, a grid or a rule could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(pub(crate) String);
