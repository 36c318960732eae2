//! An automaton unrolled along its variables. Its solutions are the paths through the graph.

use crate::deadline::{Deadline, Stop};
use crate::grid::{Digit, DigitSet};
use crate::model::{Automaton, State};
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

impl LayeredGraph {
    /// It is too large if more than `max_steps` of the automaton would have to be tried.
    pub fn new(
        automaton: &Automaton,
        domains: &[DigitSet],
        max_steps: usize,
        deadline: &Deadline,
    ) -> Result<LayeredGraph, Stop> {
        let mut graph = LayeredGraph { layers: Vec::new(), states: vec![automaton.start] };
        let mut sources = 0..1;
        for transitions in automaton.unroll(domains, max_steps, deadline)? {
            deadline.check()?;
            let mut reached = Vec::from_iter(transitions.iter().map(|transition| transition.to));
            reached.sort_unstable();
            reached.dedup();
            let targets = sources.end..sources.end + reached.len();
            graph.states.extend(reached);
            let edges = transitions.iter().map(|transition| Edge {
                from: graph.node(&sources, transition.from),
                digit: transition.digit,
                to: graph.node(&targets, transition.to),
            });
            let layer = Layer { edges: edges.collect(), targets: targets.clone() };
            graph.layers.push(layer);
            sources = targets;
        }
        Ok(graph)
    }

    fn node(&self, among: &Range<usize>, state: State) -> u32 {
        let place = self.states[among.clone()].binary_search(&state);
        (among.start + place.expect("a transition joins states of its layer")) as u32
    }
}
