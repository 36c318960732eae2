//! A setter's automaton as a table of steps: how it is lowered, and how it is run to check a line.

use super::kit::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

/// The limit on the values that the steps list.
pub(super) const MAX_STEPS: usize = 100_000;

/// An automaton, which may have a choice of steps. Its states are any numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AutomatonTable {
    /// The states in which it may start.
    pub start: Vec<u32>,
    /// The states in which it may end.
    pub accept: Vec<u32>,
    /// A state, the face values that lead on from it, and the state that they lead to.
    pub steps: Vec<(u32, Vec<Digit>, u32)>,
    /// A state, and the state that a break in the line leads to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub at_break: Vec<(u32, u32)>,
}

impl AutomatonTable {
    pub(super) fn step_count(&self) -> usize {
        self.at_break.len() + self.steps.iter().map(|(_, values, _)| values.len()).sum::<usize>()
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        (self.step_count().max(self.start.len()) > MAX_STEPS)
            .then_some("is over the limit of 100,000 steps")
    }

    /// Whether it accepts these values. A break comes before the value of its place.
    pub(super) fn accepts(&self, values: &[u32], breaks: &[usize]) -> bool {
        let mut states: HashSet<u32> = self.start.iter().copied().collect();
        for place in 0..=values.len() {
            for _ in breaks.iter().filter(|&&at| at == place) {
                let open = self.at_break.iter().filter(|(from, _)| states.contains(from));
                states = open.map(|&(_, to)| to).collect();
            }
            let Some(&value) = values.get(place) else { break };
            let reads_it =
                self.steps.iter().filter(|(_, listed, _)| listed.contains(&(value as Digit)));
            states =
                reads_it.filter(|(from, ..)| states.contains(from)).map(|&(.., to)| to).collect();
        }
        self.accept.iter().any(|state| states.contains(state))
    }

    /// The machine for lines of this length, with breaks at these places.
    pub(super) fn machine(&self, length: usize, breaks: &[usize]) -> Machine {
        const BEFORE: i64 = -1;
        let index = Arc::new(StepIndex::new(self, breaks));
        let starts = Vec::from_iter(self.start.iter().map(|&state| i64::from(state)));
        let stepper = index.clone();
        let step = move |place, state: i64, value: i64, next: &mut Vec<i64>| {
            let sources = if state == BEFORE { &starts[..] } else { &[state] };
            if stepper.breaks.contains(&place) {
                next.extend(stepper.read(&stepper.past_breaks(sources, place), value));
            } else {
                next.extend(stepper.read(sources, value));
            }
        };
        let accepting: HashSet<i64> = self.accept.iter().map(|&state| state.into()).collect();
        let accepts = move |state| {
            index.past_breaks(&[state], length).iter().any(|it| accepting.contains(it))
        };
        branching_machine(BEFORE, step, accepts)
    }
}

/// The steps in a form that is quick to search.
struct StepIndex {
    /// Each state and value with a target, in order.
    steps: Vec<((i64, i64), i64)>,
    breaks: Vec<usize>,
}

impl StepIndex {
    const BREAK: i64 = -1;

    fn new(table: &AutomatonTable, breaks: &[usize]) -> StepIndex {
        let mut steps = Vec::new();
        for (from, values, to) in &table.steps {
            steps.extend(
                values.iter().map(|&value| ((i64::from(*from), i64::from(value)), i64::from(*to))),
            );
        }
        steps.extend(
            table.at_break.iter().map(|&(from, to)| ((from.into(), Self::BREAK), to.into())),
        );
        steps.sort_unstable();
        StepIndex { steps, breaks: breaks.to_vec() }
    }

    fn read(&self, states: &[i64], value: i64) -> impl Iterator<Item = i64> {
        states.iter().flat_map(move |&state| {
            let first = self.steps.partition_point(|&(key, _)| key < (state, value));
            self.steps[first..]
                .iter()
                .take_while(move |&&(key, _)| key == (state, value))
                .map(|&(_, to)| to)
        })
    }

    /// Where the breaks before this place lead.
    fn past_breaks(&self, states: &[i64], place: usize) -> Vec<i64> {
        let mut states = states.to_vec();
        for _ in self.breaks.iter().filter(|&&at| at == place) {
            states = BTreeSet::from_iter(self.read(&states, Self::BREAK)).into_iter().collect();
        }
        states
    }
}
