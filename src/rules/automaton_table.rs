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

/// The steps in a form that is quick to search, for lowering. Its states are numbered from 0.
#[derive(Debug)]
pub(super) struct StepIndex {
    start: Vec<i64>,
    /// These two are by state. Its steps are values with their targets, in order.
    accepts: Vec<bool>,
    steps: Vec<Vec<(i64, i64)>>,
}

impl StepIndex {
    const BREAK: i64 = -1;

    pub fn new(table: &AutomatonTable) -> Arc<StepIndex> {
        let targets =
            table.steps.iter().map(|&(.., to)| to).chain(table.at_break.iter().map(|&(_, to)| to));
        let mut states = Vec::from_iter(targets.chain(table.start.iter().copied()));
        states.sort_unstable();
        states.dedup();
        let number = |state: u32| states.binary_search(&state).ok();
        let target = |state: u32| number(state).expect("every target is listed") as i64;
        let mut index = StepIndex {
            start: table.start.iter().map(|&state| target(state)).collect(),
            accepts: vec![false; states.len()],
            steps: vec![Vec::new(); states.len()],
        };
        for state in table.accept.iter().filter_map(|&state| number(state)) {
            index.accepts[state] = true;
        }
        for (from, values, to) in &table.steps {
            let Some(from) = number(*from) else { continue };
            let to = target(*to);
            index.steps[from].extend(values.iter().map(|&value| (i64::from(value), to)));
        }
        for &(from, to) in &table.at_break {
            let Some(from) = number(from) else { continue };
            index.steps[from].push((Self::BREAK, target(to)));
        }
        index.steps.iter_mut().for_each(|steps| steps.sort_unstable());
        index.into()
    }

    pub fn machine(self: Arc<Self>, Breaks { mut within, at_the_end }: Breaks) -> Machine {
        const BEFORE: i64 = -1;
        let index = self.clone();
        within.sort_unstable();
        let step = move |place, state: i64, value: i64, next: &mut Vec<i64>| {
            let later = &within[within.partition_point(|&at| at < place)..];
            let sources = if state == BEFORE { &index.start[..] } else { &[state] };
            let first = next.len();
            next.extend_from_slice(sources);
            for _ in later.iter().take_while(|&&at| at == place) {
                index.advance(next, first, Self::BREAK);
            }
            index.advance(next, first, value);
        };
        let accepts = move |state| {
            let mut states = vec![state];
            for _ in 0..at_the_end {
                self.advance(&mut states, 0, Self::BREAK);
            }
            states.iter().any(|&last| self.accepts[last as usize])
        };
        branching_machine(BEFORE, step, accepts)
    }

    /// Puts the states that a value leads to in place of those from `first` on.
    fn advance(&self, states: &mut Vec<i64>, first: usize, value: i64) {
        let end = states.len();
        for place in first..end {
            let steps = &self.steps[states[place] as usize];
            let later = &steps[steps.partition_point(|&(read, _)| read < value)..];
            for &(_, to) in later.iter().take_while(|&&(read, _)| read == value) {
                states.push(to);
            }
        }
        states.drain(first..end);
        if states.len() > first + 1 {
            let distinct = BTreeSet::from_iter(states.drain(first..));
            states.extend(distinct);
        }
    }
}
