//! Questions beyond "what is the solution?": is it the only one, why is there none, how would a
//! person find it, and how to make new puzzles.

mod blocks;
mod chain;
mod explain;
mod generate;
mod minimize;
mod proof;
mod quick_grade;
mod reason;
mod redundant;
#[cfg(test)]
pub(crate) mod soundness;
mod unique;

pub use explain::{Explanation, explain, pencilmarks};
pub use generate::{Generator, Kind, Symmetry};
pub use reason::Reason;
pub use redundant::Redundant;
pub use unique::Uniqueness;
