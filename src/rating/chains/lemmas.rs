//! What a dynamic chain tries when singles lead no further.

use super::forcing::{ChainSearch, Traces};
use super::harvest::Harvest;
use super::trace::Lemma;
use super::{Depth, alternating};
use crate::deadline::Deadline;
use crate::rating::marks::{Candidate, Marks};
use crate::rating::patterns::{Pattern, View, each_locking, each_subset};
use crate::rating::scale::Kind;
use std::convert::Infallible;
use std::ops::ControlFlow::{self, Continue};

/// Lemmas of one depth are ranked by size alone.
const UNSCORED: Kind = Kind("lemma", 0);

/// Every elimination in `marks` by the first means of this level that has any. `start` is the
/// position before the assumption.
pub fn find(
    (start, marks): (&Marks, &Marks),
    level: u8,
    deadline: &Deadline,
    traces: &mut Traces,
) -> Vec<(Candidate, Lemma)> {
    if deadline.has_passed() {
        return Vec::new();
    }
    let found = by_patterns(start, marks);
    if !found.is_empty() || level < 2 {
        return found;
    }
    // No depth stands for alternating chains.
    let depths: &[Option<Depth>] = match level {
        2 => &[None],
        3 => &[None, Some(Depth::Static)],
        4 => &[Some(Depth::Dynamic(0))],
        _ => &[Some(Depth::Dynamic(0)), Some(Depth::Dynamic(2))],
    };
    let by_chains = |depth: &Option<Depth>| {
        let mut harvest = Harvest::for_lemmas(marks);
        match *depth {
            None => alternating::search(&mut harvest),
            Some(depth) => ChainSearch { depth, kind: UNSCORED, solution: None, deadline }
                .run(traces, &mut harvest),
        }
        harvest.into_lemmas(start)
    };
    depths.iter().map(by_chains).find(|found| !found.is_empty()).unwrap_or_default()
}

fn by_patterns(start: &Marks, marks: &Marks) -> Vec<(Candidate, Lemma)> {
    let mut found = Vec::new();
    for view in [None, Some(View::Hidden), Some(View::Naked), Some(View::Fish)] {
        let mut keep = |pattern: Pattern| -> ControlFlow<Infallible> {
            for victim in pattern.eliminated(marks) {
                let premises = pattern.premises(start).collect();
                found.push((victim, Lemma { premises, nodes: 0, signature: 0 }));
            }
            Continue(())
        };
        let Continue(()) = match view {
            None => each_locking(marks, &mut |_, pattern| keep(pattern)),
            Some(view) => each_subset(marks, view, 2, &mut keep),
        };
        if !found.is_empty() {
            break;
        }
    }
    found
}
