//! Which clauses outlive a reduction of the database. Learnt clauses fall in three tiers by their
//! glue (Oh 2015): kept for good, kept while they are used, and kept if they are in the better half.

use super::arena::{Arena, ClauseRef, Merit};
use super::tuning::{MAX_IDLE_REDUCTIONS, MAX_MIDDLE_GLUE, MAX_PERMANENT_GLUE};
use std::cmp::Reverse;

/// The given clauses, and the learnt ones that are worth their cost in propagation.
pub(super) fn survivors(arena: &Arena) -> Vec<ClauseRef> {
    let (mut kept, mut at_risk): (Vec<_>, Vec<_>) =
        arena.clauses().partition(|&clause| arena.merit(clause).is_none_or(is_safe));
    at_risk.sort_by_cached_key(|&clause| {
        let rank = arena.merit(clause).map(|merit| (merit.idle, merit.glue));
        (rank, arena.literals(clause).len(), Reverse(clause))
    });
    kept.extend(&at_risk[..at_risk.len() / 2]);
    kept
}

fn is_safe(Merit { glue, idle }: Merit) -> bool {
    glue <= MAX_PERMANENT_GLUE || glue <= MAX_MIDDLE_GLUE && idle <= MAX_IDLE_REDUCTIONS
}
