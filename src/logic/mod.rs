//! Deductions on candidates: presolve, and the techniques that people use.

mod belief;
mod board;
mod lines;
mod presolve;
mod search;
mod singles;
mod step;
mod subsets;
mod wing;

pub(crate) use belief::guess;
pub(crate) use board::Board;
pub(crate) use presolve::{Halt, Pairs, presolve, presolve_with};
pub(crate) use search::Search;
pub use step::{Grade, Step, Technique};
