//! A setter's automaton as a table of steps: how it is lowered, and how it is run to check a line.

use super::kit::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// The limit on the values that the steps list. It admits 4,096 states with 16 values many times over.
const MAX_STEPS: usize = 1_000_000;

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
}

/// One of a puzzle's named automata, made ready once for all the lines that follow it.
#[derive(Debug)]
pub(super) struct SharedAutomaton {
    pub table: AutomatonTable,
    pub runner: Runner,
    pub index: Arc<StepIndex>,
}

impl SharedAutomaton {
    /// The error is the end of a sentence.
    pub fn new(table: AutomatonTable) -> Result<SharedAutomaton, &'static str> {
        if table.step_count().max(table.start.len()) > MAX_STEPS {
            return Err("is over the limit of a million steps");
        }
        Ok(SharedAutomaton { runner: Runner::new(&table), index: StepIndex::new(&table), table })
    }
}

/// Runs an automaton along one line, for the plain check.
#[derive(Debug)]
pub(super) struct Runner {
    start: HashSet<u32>,
    accept: HashSet<u32>,
    /// By state: a value, or none for a break, and the state that it leads to.
    ways_out: HashMap<u32, Vec<(Option<u32>, u32)>>,
}

impl Runner {
    pub fn new(table: &AutomatonTable) -> Runner {
        let mut ways_out: HashMap<u32, Vec<_>> = HashMap::new();
        for (from, values, to) in &table.steps {
            let ways = values.iter().map(|&value| (Some(value.into()), *to));
            ways_out.entry(*from).or_default().extend(ways);
        }
        for &(from, to) in &table.at_break {
            ways_out.entry(from).or_default().push((None, to));
        }
        Runner {
            start: table.start.iter().copied().collect(),
            accept: table.accept.iter().copied().collect(),
            ways_out,
        }
    }

    /// Whether it accepts these values. A break comes before the value of its place.
    pub fn accepts(&self, values: &[u32], breaks: &[usize]) -> bool {
        let mut symbols = Vec::new();
        for place in 0..=values.len() {
            symbols.extend(breaks.iter().filter(|&&at| at == place).map(|_| None));
            symbols.extend(values.get(place).map(|&value| Some(value)));
        }
        let mut states = self.start.clone();
        for symbol in symbols {
            let ways = states.iter().filter_map(|state| self.ways_out.get(state)).flatten();
            states = ways.filter(|&&(read, _)| read == symbol).map(|&(_, to)| to).collect();
        }
        !states.is_disjoint(&self.accept)
    }
}

/// Where a line has its breaks. Lines of any length that agree in this can share a machine.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Breaks {
    /// The places of the cells that they come before.
    within: Vec<usize>,
    at_the_end: usize,
}

impl Breaks {
    pub fn new(places: &[usize], length: usize) -> Breaks {
        let within = Vec::from_iter(places.iter().copied().filter(|&place| place < length));
        Breaks { at_the_end: places.len() - within.len(), within }
    }
}

/// The steps in a form that is quick to search, for lowering.
#[derive(Debug)]
pub(super) struct StepIndex {
    start: Vec<i64>,
    accept: BTreeSet<i64>,
    /// Each state and value with a target, in order.
    steps: Vec<((i64, i64), i64)>,
}

impl StepIndex {
    const BREAK: i64 = -1;

    pub fn new(table: &AutomatonTable) -> Arc<StepIndex> {
        let step = |from: u32, value: i64, to: u32| ((from.into(), value), to.into());
        let mut steps = Vec::new();
        for (from, values, to) in &table.steps {
            steps.extend(values.iter().map(|&value| step(*from, value.into(), *to)));
        }
        steps.extend(table.at_break.iter().map(|&(from, to)| step(from, Self::BREAK, to)));
        steps.sort_unstable();
        Arc::new(StepIndex {
            start: table.start.iter().map(|&state| state.into()).collect(),
            accept: table.accept.iter().map(|&state| state.into()).collect(),
            steps,
        })
    }

    pub fn machine(self: Arc<Self>, Breaks { within, at_the_end }: Breaks) -> Machine {
        const BEFORE: i64 = -1;
        let index = self.clone();
        let step = move |place, state: i64, value: i64, next: &mut Vec<i64>| {
            let sources = if state == BEFORE { &index.start[..] } else { &[state] };
            match within.iter().filter(|&&at| at == place).count() {
                0 => next.extend(index.read(sources, value)),
                breaks => next.extend(index.read(&index.past_breaks(sources, breaks), value)),
            }
        };
        let accepts = move |state| {
            self.past_breaks(&[state], at_the_end).iter().any(|last| self.accept.contains(last))
        };
        branching_machine(BEFORE, step, accepts)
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

    /// Where so many breaks in a row lead.
    fn past_breaks(&self, states: &[i64], breaks: usize) -> Vec<i64> {
        let mut states = states.to_vec();
        for _ in 0..breaks {
            states = BTreeSet::from_iter(self.read(&states, Self::BREAK)).into_iter().collect();
        }
        states
    }
}
