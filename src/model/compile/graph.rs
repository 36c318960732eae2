//! An automaton unrolled along its variables. Its solutions are the paths through the graph.

use crate::deadline::{Deadline, Stop};
use crate::grid::{Digit, DigitSet};
use crate::model::{Automaton, State};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Node 0 is the start, each node of the last layer accepts, and every edge lies on a path between
/// them. So if nothing is accepted, the layers are empty.
pub(crate) struct LayeredGraph {
    /// One for each variable.
    pub layers: Vec<Layer>,
    /// For each node, the automaton's state.
    pub states: Vec<State>,
}

/// The edges that read one variable.
pub(crate) struct Layer {
    /// In order of their sources, and then of their digits.
    pub edges: Vec<Edge>,
    /// The nodes that they lead to, in order of their states.
    pub targets: Range<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub from: u32,
    pub digit: Digit,
    pub to: u32,
}

/// The states before or after a variable in rising order, and the steps from them. Within a draft,
/// an edge names its nodes by their places in their own layers.
struct Draft {
    states: Vec<State>,
    edges: Vec<Edge>,
}

/// The class of a state from which nothing is accepted.
const DEAD: u32 = u32::MAX;
/// The states between two looks at the clock.
const STATES_BETWEEN_LOOKS: usize = 64;

impl LayeredGraph {
    /// Of the states of a layer that accept the same remainders, one stands for all (Revuz 1992). It
    /// is too large if more than `max_steps` of the automaton would have to be tried.
    pub fn new(
        automaton: &Automaton,
        domains: &[DigitSet],
        max_steps: usize,
        deadline: &Deadline,
    ) -> Result<LayeredGraph, Stop> {
        let mut drafts = Vec::new();
        let mut states = vec![automaton.start];
        let mut steps_left = max_steps;
        for (position, &digits) in domains.iter().enumerate() {
            let mut draft = Draft { states, edges: Vec::new() };
            states = draft.expand(automaton, position, digits, &mut steps_left, deadline)?;
            drafts.push(draft);
        }
        let class_of = |&state: &State| if (automaton.accepts)(state) { 0 } else { DEAD };
        let mut classes = Vec::from_iter(states.iter().map(class_of));
        let accepting = classes.iter().position(|&class| class == 0).map(|place| states[place]);
        for draft in drafts.iter_mut().rev() {
            classes = draft.merge(&classes, deadline)?;
        }

        let mut graph = LayeredGraph { layers: Vec::new(), states: vec![automaton.start] };
        let mut first_source = 0;
        for place in 0..drafts.len() {
            let first_target = graph.states.len();
            graph
                .states
                .extend(drafts.get(place + 1).map_or(accepting.as_slice(), |next| &next.states));
            let mut edges = std::mem::take(&mut drafts[place].edges);
            for edge in &mut edges {
                edge.from += first_source as u32;
                edge.to += first_target as u32;
            }
            graph.layers.push(Layer { edges, targets: first_target..graph.states.len() });
            first_source = first_target;
        }
        Ok(graph)
    }
}

impl Layer {
    /// The edges from one node.
    pub fn leaving(&self, node: u32) -> &[Edge] {
        let later = &self.edges[self.edges.partition_point(|edge| edge.from < node)..];
        &later[..later.partition_point(|edge| edge.from == node)]
    }
}

impl Draft {
    /// Takes every step from its states, and returns the states that they lead to.
    fn expand(
        &mut self,
        automaton: &Automaton,
        position: usize,
        digits: DigitSet,
        steps_left: &mut usize,
        deadline: &Deadline,
    ) -> Result<Vec<State>, Stop> {
        let mut numbers: FxHashMap<State, u32> = FxHashMap::default();
        let mut next = Vec::new();
        for (from, &state) in self.states.iter().enumerate() {
            if from % STATES_BETWEEN_LOOKS == 0 {
                deadline.check()?;
            }
            for digit in digits.iter() {
                (automaton.step)(position, state, digit, &mut next);
                *steps_left = steps_left.checked_sub(next.len().max(1)).ok_or(Stop::TooLarge)?;
                for target in next.drain(..) {
                    let unused = numbers.len() as u32;
                    let to = *numbers.entry(target).or_insert(unused);
                    self.edges.push(Edge { from: from as u32, digit, to });
                }
            }
        }
        let mut targets = Vec::from_iter(numbers);
        targets.sort_unstable();
        let mut places = vec![0; targets.len()];
        for (place, &(_, number)) in targets.iter().enumerate() {
            places[number as usize] = place as u32;
        }
        for edge in &mut self.edges {
            edge.to = places[edge.to as usize];
        }
        Ok(targets.into_iter().map(|(state, _)| state).collect())
    }

    /// Takes the class of each state after it. It keeps the first state of each of its own classes,
    /// with edges that lead to classes, and returns the class of each state that it had.
    fn merge(&mut self, after: &[u32], deadline: &Deadline) -> Result<Vec<u32>, Stop> {
        let mut classes = vec![DEAD; self.states.len()];
        let mut by_future: FxHashMap<Vec<(Digit, u32)>, u32> = FxHashMap::default();
        let mut kept = Draft { states: Vec::new(), edges: Vec::new() };
        let mut future = Vec::new();
        for (count, edges) in self.edges.chunk_by(|a, b| a.from == b.from).enumerate() {
            if count % STATES_BETWEEN_LOOKS == 0 {
                deadline.check()?;
            }
            let source = edges[0].from as usize;
            future.clear();
            future.extend(edges.iter().map(|edge| (edge.digit, after[edge.to as usize])));
            future.retain(|&(_, class)| class != DEAD);
            future.sort_unstable();
            future.dedup();
            if let Some(&class) = by_future.get(&future) {
                classes[source] = class;
            } else if !future.is_empty() {
                let from = kept.states.len() as u32;
                classes[source] = from;
                by_future.insert(future.clone(), from);
                kept.states.push(self.states[source]);
                kept.edges.extend(future.iter().map(|&(digit, to)| Edge { from, digit, to }));
            }
        }
        *self = kept;
        Ok(classes)
    }
}
