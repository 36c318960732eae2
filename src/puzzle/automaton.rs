//! Conditions that can be checked by reading digits in order, with a small state.

use super::{Digit, DigitSet};
use std::collections::BTreeSet;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// What an automaton remembers of the digits so far.
pub(crate) type State = i64;

type Step = dyn Fn(usize, State, Digit) -> Option<State> + Send + Sync + RefUnwindSafe;

/// A deterministic automaton. Its steps are worked out as they are needed, since a table of them
/// all can be huge in a large grid.
#[derive(Clone)]
pub(crate) struct Automaton {
    pub start: State,
    /// From a position, a state and a digit to the next state, or to `None` to refuse.
    pub step: Arc<Step>,
    pub accepts: Arc<dyn Fn(State) -> bool + Send + Sync + RefUnwindSafe>,
}

/// One step of an automaton.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: State,
    pub digit: Digit,
    pub to: State,
}

impl Automaton {
    /// For each position, the steps that lie on some accepted path through these candidates.
    /// It is `None` if more than `max_steps` would have to be tried.
    pub fn unroll(&self, candidates: &[DigitSet], max_steps: usize) -> Option<Vec<Vec<Edge>>> {
        let mut layers: Vec<Vec<Edge>> = Vec::new();
        let mut states = BTreeSet::from([self.start]);
        let mut steps_left = max_steps;
        for (position, digits) in candidates.iter().enumerate() {
            steps_left = steps_left.checked_sub(states.len() * digits.len())?;
            let mut edges = Vec::new();
            for &from in &states {
                for digit in digits.iter() {
                    if let Some(to) = (self.step)(position, from, digit) {
                        edges.push(Edge { from, digit, to });
                    }
                }
            }
            states = edges.iter().map(|edge| edge.to).collect();
            layers.push(edges);
        }
        states.retain(|&state| (self.accepts)(state));
        for edges in layers.iter_mut().rev() {
            edges.retain(|edge| states.contains(&edge.to));
            states = edges.iter().map(|edge| edge.from).collect();
        }
        Some(layers)
    }
}
