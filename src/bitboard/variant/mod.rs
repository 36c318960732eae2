//! A DPLL solver for any constraints, in grids of up to 16x16. A cell is the bit set of its digits,
//! and each kind of constraint has a propagator. `docs/propagators.md` argues why each is sound.

mod automaton;
mod cage;
mod chooser;
mod compile;
mod descent;
mod family;
mod house;
mod node;
mod program;
mod propagator;
mod state;
mod sum;
mod walk;

pub(crate) use descent::Descents;
pub(crate) use program::Program;
pub(crate) use walk::{Claim, Progress, Walk};
