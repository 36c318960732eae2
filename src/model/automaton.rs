//! Conditions that can be checked by reading digits in order, with a small state.

use crate::deadline::{Deadline, Stop, TimedOut};
use crate::grid::{Digit, DigitSet};
use std::collections::HashMap;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// What an automaton remembers of the digits so far.
pub(crate) type State = i64;

type StepFunction = dyn Fn(usize, State, Digit, &mut Vec<State>) + Send + Sync + RefUnwindSafe;

/// An automaton, which may be nondeterministic. Its steps are worked out as they are needed, since
/// a table of them all can be huge in a large grid.
#[derive(Clone)]
pub(crate) struct Automaton {
    pub start: State,
    /// Given a position, a state and a digit, it adds the states that may come next.
    pub step: Arc<StepFunction>,
    pub accepts: Arc<dyn Fn(State) -> bool + Send + Sync + RefUnwindSafe>,
}

/// One step of an automaton.
#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub from: State,
    pub digit: Digit,
    pub to: State,
}

impl Automaton {
    /// Takes its steps to read face values, and makes them read digits. It is given the lowest value
    /// at each position.
    pub fn at_face_value(self, lowest: Vec<Digit>) -> Automaton {
        let step = move |position, state, digit: Digit, next: &mut Vec<State>| {
            (self.step)(position, state, digit - 1 + lowest[position], next);
        };
        Automaton { start: self.start, step: Arc::new(step), accepts: self.accepts }
    }

    /// For each position, the steps that lie on some accepted path through these candidates. Of
    /// states that accept the same remainders, one stands for all. It is too large if more than
    /// `max_steps` would have to be tried.
    pub fn unroll(
        &self,
        candidates: &[DigitSet],
        max_steps: usize,
        deadline: &Deadline,
    ) -> Result<Vec<Vec<Transition>>, Stop> {
        let mut layers = Vec::new();
        let mut states = vec![self.start];
        let mut steps_left = max_steps;
        let mut next = Vec::new();
        for (position, digits) in candidates.iter().enumerate() {
            let mut transitions = Vec::new();
            for &from in &states {
                deadline.check()?;
                for digit in digits.iter() {
                    (self.step)(position, from, digit, &mut next);
                    steps_left = steps_left.checked_sub(next.len().max(1)).ok_or(Stop::TooLarge)?;
                    transitions.extend(next.drain(..).map(|to| Transition { from, digit, to }));
                }
            }
            states = transitions.iter().map(|transition| transition.to).collect();
            states.sort_unstable();
            states.dedup();
            layers.push(transitions);
        }
        states.retain(|&state| (self.accepts)(state));
        let as_first = |&state| Merged { state, representative: states[0] };
        let mut merged: Vec<Merged> = states.iter().map(as_first).collect();
        for transitions in layers.iter_mut().rev() {
            merged = merge(transitions, &merged, deadline)?;
        }
        Ok(layers)
    }
}

/// A state that leads to acceptance, and the equivalent one that stands for it.
struct Merged {
    state: State,
    representative: State,
}

/// Takes the live states after a layer, in order. It leaves in the layer only the steps between
/// representatives, and returns the live states before it.
fn merge(
    transitions: &mut Vec<Transition>,
    after: &[Merged],
    deadline: &Deadline,
) -> Result<Vec<Merged>, TimedOut> {
    let step_to_representative = |transition: &Transition| {
        let place = after.binary_search_by_key(&transition.to, |merged| merged.state).ok()?;
        Some((transition.digit, after[place].representative))
    };
    let mut representatives = HashMap::new();
    let mut before = Vec::new();
    let mut kept = Vec::new();
    for steps in transitions.chunk_by(|a, b| a.from == b.from) {
        deadline.check()?;
        let from = steps[0].from;
        let mut future = Vec::from_iter(steps.iter().filter_map(step_to_representative));
        if future.is_empty() {
            continue;
        }
        future.sort_unstable();
        future.dedup();
        let representative = representatives.entry(future).or_insert_with_key(|future| {
            kept.extend(future.iter().map(|&(digit, to)| Transition { from, digit, to }));
            from
        });
        before.push(Merged { state: from, representative: *representative });
    }
    *transitions = kept;
    Ok(before)
}
