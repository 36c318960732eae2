//! A constraint solver for any [`Model`](crate::model::Model) of up to 2,048 variables and 16
//! digits: depth-first search, with a propagator for each kind of constraint. It learns no clauses.
//! `docs/propagators.md` argues why each propagator is sound.
//!
//! The propagators are written in vector operations, and compiled for each instruction set. All of
//! those take the same steps, so a search is the same on any machine.

mod automaton;
mod branching;
mod cage;
mod compiled;
mod compiler;
mod connected;
mod depth_first;
mod descent;
mod domains;
mod either;
mod family;
mod fixpoint;
mod house;
mod lone_area;
mod narrow_graph;
mod partition;
mod peers;
mod propagator;
mod sum;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use compiled::CompiledModel;
pub(crate) use depth_first::{DepthFirstSearch, DigitLiteral, SearchEvent};
pub(crate) use descent::RandomDescents;
pub(crate) use lone_area::LoneArea;
