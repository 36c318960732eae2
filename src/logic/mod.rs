//! Deductions on candidates: presolve, and the techniques that people use.

mod board;
mod lines;
mod presolve;
mod search;
mod singles;
mod step;
mod subsets;
mod wing;

pub(crate) use board::Board;
pub(crate) use presolve::{Halt, presolve};
pub(crate) use search::Search;
pub use step::{Grade, Step, Technique};
