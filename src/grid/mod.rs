//! The vocabulary that every other module shares: cells, shapes, layers, digits, grids and bit sets.

mod alphabet;
mod bit_set;
mod cell;
mod classic;
mod digit_range;
mod digit_set;
mod digits;
mod house;
mod layer;
mod layer_name;
mod layout;
pub(crate) mod minlex;
mod shape;
mod transform;
mod union_find;

pub use alphabet::Alphabet;
pub(crate) use bit_set::BitSet;
pub use cell::Cell;
pub use classic::Classic;
pub(crate) use classic::completes;
pub(crate) use digit_range::DigitRange;
pub use digit_set::DigitSet;
pub(crate) use digit_set::{Bits, Candidates};
pub use digits::{Digit, Grid};
pub use house::{House, HouseKind};
pub use layer::Layer;
pub(crate) use layer_name::LayerName;
pub use layout::Layout;
pub(crate) use layout::ORTHOGONAL;
pub use shape::{MAX_SIDE, Shape};
pub use transform::Transform;
pub(crate) use union_find::UnionFind;

/// Why a shape, a grid or a rule could not be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(pub(crate) String);
