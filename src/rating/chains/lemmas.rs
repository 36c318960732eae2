//! What a dynamic chain tries when singles lead no further.

use super::best_proofs::BestProofs;
use super::forcing::{ChainSearch, SearchMemory};
use super::implications::Lemma;
use super::{ChainDepth, alternating};
use crate::deadline::Deadline;
use crate::rating::marks::{Candidate, Pencilmarks};
use crate::rating::patterns::{BaseAndCover, SubsetKind, each_locking, each_subset};
use crate::rating::scale::{self, StepKind};
use std::convert::Infallible;
use std::ops::ControlFlow::{self, Continue};

/// Lemmas of one depth are ranked by size alone.
const UNSCORED: StepKind = scale::kind("lemma", 0);

/// Every elimination in `marks` by the first means of this level that has any. `start` is the
/// position before the assumption.
pub fn find(
    start: &Pencilmarks,
    marks: &Pencilmarks,
    level: u8,
    deadline: &Deadline,
    memory: &mut SearchMemory,
) -> Vec<(Candidate, Lemma)> {
    if deadline.has_passed() {
        return Vec::new();
    }
    let found = by_patterns(start, marks);
    if !found.is_empty() || level < 2 {
        return found;
    }
    // No depth stands for alternating chains.
    let depths: &[Option<ChainDepth>] = match level {
        2 => &[None],
        3 => &[None, Some(ChainDepth::Static)],
        4 => &[Some(ChainDepth::Dynamic(0))],
        _ => &[Some(ChainDepth::Dynamic(0)), Some(ChainDepth::Dynamic(2))],
    };
    let by_chains = |depth: &Option<ChainDepth>| {
        let mut best = BestProofs::for_lemmas(marks);
        match *depth {
            None => alternating::search(&mut best),
            Some(depth) => ChainSearch { depth, kind: UNSCORED, solution: None, deadline }
                .run(memory, &mut best),
        }
        best.into_lemmas(start)
    };
    depths.iter().map(by_chains).find(|found| !found.is_empty()).unwrap_or_default()
}

fn by_patterns(start: &Pencilmarks, marks: &Pencilmarks) -> Vec<(Candidate, Lemma)> {
    let mut found = Vec::new();
    for subset in [None, Some(SubsetKind::Hidden), Some(SubsetKind::Naked), Some(SubsetKind::Fish)]
    {
        let mut keep = |pattern: BaseAndCover| -> ControlFlow<Infallible> {
            for victim in pattern.eliminated(marks) {
                let premises = pattern.premises(start).collect();
                found.push((victim, Lemma { premises, nodes: 0, signature: 0 }));
            }
            Continue(())
        };
        let Continue(()) = match subset {
            None => each_locking(marks, &mut |_, pattern| keep(pattern)),
            Some(subset) => each_subset(marks, subset, 2, &mut keep),
        };
        if !found.is_empty() {
            break;
        }
    }
    found
}
