//! A constraint solver for any [`Model`](crate::model::Model) of up to 2,048 variables and 16
//! digits: depth-first search, with a propagator for each kind of constraint. It learns no clauses.
//! `docs/propagators.md` argues why each propagator is sound.
//!
//! The propagators are generic in `WORDS`, the 64-bit words that a set of variables takes. They are
//! compiled for two widths, so that a model of up to 256 variables pays nothing for larger ones.

mod automaton;
mod branching;
mod cage;
mod compiled;
mod compiler;
mod connected;
mod depth_first;
mod descent;
mod domains;
mod family;
mod fixpoint;
mod house;
mod lone_area;
mod partition;
mod propagator;
mod sum;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use compiled::CompiledModel;
pub(crate) use depth_first::{DepthFirstSearch, DigitLiteral, SearchEvent};
pub(crate) use descent::RandomDescents;
pub(crate) use lone_area::LoneArea;
