//! Chains: everything on the scale from 6.5 up, but for the aligned triple.
//!
//! A search offers its proofs to [`BestProofs`], which keeps the best for each candidate. In the
//! puzzle's own position those become a step. Under an assumption, they become lemmas of a longer
//! proof.

mod alternating;
mod best_proofs;
mod forcing;

mod implications;
mod lemmas;

use super::scale::StepKind;
use super::{RatedStep, Rater};
use best_proofs::BestProofs;
pub use forcing::SearchMemory;

/// How far an assumption is followed.
#[derive(Clone, Copy, PartialEq)]
pub enum ChainDepth {
    /// As `Dynamic(0)`, within one digit.
    OneDigit,
    /// Each literal follows from one earlier literal.
    Static,
    /// Eliminations add up. Each level above 0 has a further kind of lemma.
    Dynamic(u8),
}

pub fn alternating(rater: &mut Rater) -> Option<RatedStep> {
    let mut best = BestProofs::for_step(&rater.marks, rater.hardest.tenths);
    alternating::search(&mut best);
    best.into_step()
}

pub fn forcing(rater: &mut Rater, depth: ChainDepth, kind: StepKind) -> Option<RatedStep> {
    let mut best = BestProofs::for_step(&rater.marks, rater.hardest.tenths);
    let search = forcing::ChainSearch {
        depth,
        kind,
        solution: Some(&rater.solution),
        deadline: &rater.deadline,
    };
    search.run(&mut rater.memory, &mut best);
    best.into_step()
}
