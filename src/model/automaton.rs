//! Conditions that can be checked by reading digits in order, with a small state.

use super::compile::{Edge, LayeredGraph};
use crate::deadline::{Deadline, Stop};
use crate::grid::{Digit, DigitSet};
use std::ops::RangeInclusive;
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
    /// If all that it does is count some digits, those counts. A formula then shares them among rules.
    pub tallies: Vec<Tally>,
}

/// How often a digit may come.
#[derive(Clone)]
pub(crate) struct Tally {
    pub digit: Digit,
    pub times: RangeInclusive<usize>,
    /// Whether it may also not come at all.
    pub may_be_absent: bool,
}

/// One step of an automaton.
#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub from: State,
    pub digit: Digit,
    pub to: State,
}

impl Automaton {
    pub fn new(
        start: State,
        step: impl Fn(usize, State, Digit, &mut Vec<State>) + Send + Sync + RefUnwindSafe + 'static,
        accepts: impl Fn(State) -> bool + Send + Sync + RefUnwindSafe + 'static,
    ) -> Automaton {
        Automaton { start, step: Arc::new(step), accepts: Arc::new(accepts), tallies: Vec::new() }
    }

    /// Takes its steps to read face values, and makes them read digits. It is given the lowest value
    /// at each position.
    pub fn at_face_value(self, lowest: Vec<Digit>) -> Automaton {
        let shift = |tally: &Tally| {
            let common =
                lowest.first().filter(|&first| lowest.iter().all(|other| other == first))?;
            Some(Tally { digit: tally.digit.checked_sub(*common)? + 1, ..tally.clone() })
        };
        let tallies = self.tallies.iter().map(shift).collect::<Option<_>>().unwrap_or_default();
        let step = move |position, state, digit: Digit, next: &mut Vec<State>| {
            (self.step)(position, state, digit - 1 + lowest[position], next);
        };
        Automaton { start: self.start, step: Arc::new(step), accepts: self.accepts, tallies }
    }

    /// For each position, the steps of its [`LayeredGraph`] through these candidates.
    pub fn unroll(
        &self,
        candidates: &[DigitSet],
        max_steps: usize,
        deadline: &Deadline,
    ) -> Result<Vec<Vec<Transition>>, Stop> {
        let LayeredGraph { layers, states } =
            LayeredGraph::new(self, candidates, max_steps, deadline)?;
        let transition = |edge: &Edge| Transition {
            from: states[edge.from as usize],
            digit: edge.digit,
            to: states[edge.to as usize],
        };
        Ok(layers.iter().map(|layer| layer.edges.iter().map(transition).collect()).collect())
    }
}
