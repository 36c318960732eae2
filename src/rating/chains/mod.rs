//! Chains: everything on the scale from 6.5 up, but for the aligned triple.
//!
//! A search offers its proofs to a [`Harvest`], which keeps the best for each candidate. In the
//! puzzle's own position those become a move. Under an assumption, they become lemmas of a longer
//! proof.

mod alternating;
mod forcing;
mod harvest;
mod lemmas;
mod trace;

use super::scale::Kind;
use super::{Job, Move};
pub use forcing::Traces;
use harvest::Harvest;

/// How far an assumption is followed.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    /// As `Dynamic(0)`, within one digit.
    OneDigit,
    /// Each fact follows from one earlier fact.
    Static,
    /// Eliminations add up. Each level above 0 has a further kind of lemma.
    Dynamic(u8),
}

pub fn alternating(job: &mut Job) -> Option<Move> {
    let mut harvest = Harvest::for_move(&job.marks, job.hardest.1);
    alternating::search(&mut harvest);
    harvest.into_move()
}

pub fn forcing(job: &mut Job, depth: Depth, kind: Kind) -> Option<Move> {
    let mut harvest = Harvest::for_move(&job.marks, job.hardest.1);
    let (solution, deadline) = (Some(&job.solution), &job.deadline);
    forcing::ChainSearch { depth, kind, solution, deadline }.run(&mut job.traces, &mut harvest);
    harvest.into_move()
}
