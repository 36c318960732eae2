//! Conditions that can be checked by reading digits in order, with a small state.

use super::{Digit, DigitSet};
use std::collections::HashMap;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// What an automaton remembers of the digits so far.
pub(crate) type State = i64;

type Step = dyn Fn(usize, State, Digit, &mut Vec<State>) + Send + Sync + RefUnwindSafe;

/// An automaton, which may have a choice of steps. Its steps are worked out as they are needed, since a table of them
/// all can be huge in a large grid.
#[derive(Clone)]
pub(crate) struct Automaton {
    pub start: State,
    /// Given a position, a state and a digit, it adds the states that may come next.
    pub step: Arc<Step>,
    pub accepts: Arc<dyn Fn(State) -> bool + Send + Sync + RefUnwindSafe>,
}

/// One step of an automaton.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub from: State,
    pub digit: Digit,
    pub to: State,
}

impl Automaton {
    /// For each position, the steps that lie on some accepted path through these candidates. Of
    /// states that lead on alike, one stands for all. It is `None` if more than `max_steps` would
    /// have to be tried.
    pub fn unroll(&self, candidates: &[DigitSet], max_steps: usize) -> Option<Vec<Vec<Edge>>> {
        let (mut layers, mut states) = (Vec::new(), vec![self.start]);
        let (mut steps_left, mut next) = (max_steps, Vec::new());
        for (position, digits) in candidates.iter().enumerate() {
            let mut edges = Vec::new();
            for &from in &states {
                for digit in digits.iter() {
                    (self.step)(position, from, digit, &mut next);
                    steps_left = steps_left.checked_sub(next.len().max(1))?;
                    edges.extend(next.drain(..).map(|to| Edge { from, digit, to }));
                }
            }
            states = edges.iter().map(|edge| edge.to).collect();
            states.sort_unstable();
            states.dedup();
            layers.push(edges);
        }
        states.retain(|&state| (self.accepts)(state));
        let mut deputies: Vec<_> = states.iter().map(|&state| (state, states[0])).collect();
        for edges in layers.iter_mut().rev() {
            deputies = merge(edges, &deputies);
        }
        Some(layers)
    }
}

/// Takes each live state after a layer, in order, with the one that stands for it. It leaves in the
/// layer only the steps between such deputies, and returns the same list for the states before it.
fn merge(edges: &mut Vec<Edge>, after: &[(State, State)]) -> Vec<(State, State)> {
    edges.retain_mut(|edge| {
        let place = after.binary_search_by_key(&edge.to, |&(state, _)| state);
        place.map(|place| edge.to = after[place].1).is_ok()
    });
    edges.sort_unstable();
    edges.dedup();
    let (mut deputies, mut before, mut kept) = (HashMap::new(), Vec::new(), Vec::new());
    for steps in edges.chunk_by(|a, b| a.from == b.from) {
        let (state, future) =
            (steps[0].from, Vec::from_iter(steps.iter().map(|edge| (edge.digit, edge.to))));
        let deputy = *deputies.entry(future).or_insert(state);
        before.push((state, deputy));
        if deputy == state {
            kept.extend_from_slice(steps);
        }
    }
    *edges = kept;
    before
}
