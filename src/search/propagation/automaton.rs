//! The regular constraint (Pesant 2004): a digit stays if it lies on a path through the layered
//! graph of an automaton.

use super::domains::{Domain, Domains, VariableId, has_several, widen};
use super::tuning::{LOOK_AHEAD, MAX_LAZY_STEPS};
use crate::deadline::{Deadline, Stop, TimedOut};
use crate::model::Automaton;
use crate::model::compile::LayeredGraph;
use std::ops::Range;

/// All the edges from one node to another.
struct MergedEdge {
    from: u32,
    to: u32,
    digits: Domain,
}

/// The edges that read one variable.
struct MergedLayer {
    edges: Vec<MergedEdge>,
    /// The nodes that they lead to.
    targets: Range<usize>,
    /// One of those from which any digits are accepted.
    sink: Option<usize>,
}

/// A [`LayeredGraph`] with its parallel edges merged, so that one test covers all their digits.
pub(super) struct RegularGraph {
    layers: Vec<MergedLayer>,
    pub nodes: usize,
}

impl RegularGraph {
    /// The graph must have a layer. `ranges` has all the digits of each.
    pub fn new(graph: &LayeredGraph, ranges: &[Domain]) -> RegularGraph {
        let mut layers = Vec::new();
        for layer in &graph.layers {
            let mut edges: Vec<MergedEdge> = Vec::new();
            for edge in &layer.edges {
                let digits = 1 << (edge.digit - 1);
                edges.push(MergedEdge { from: edge.from, to: edge.to, digits });
            }
            edges.sort_unstable_by_key(|edge| (edge.from, edge.to));
            edges.dedup_by(|edge, kept| {
                let is_parallel = edge.from == kept.from && edge.to == kept.to;
                if is_parallel {
                    kept.digits |= edge.digits;
                }
                is_parallel
            });
            edges.shrink_to_fit();
            layers.push(MergedLayer { edges, targets: layer.targets.clone(), sink: None });
        }
        // Going back from the end, a node is a sink if every digit leads from it to a sink.
        let mut sinks = layers[layers.len() - 1].targets.clone();
        let mut is_sink = vec![false; graph.states.len()];
        for index in (1..layers.len()).rev() {
            for edge in &layers[index].edges {
                is_sink[edge.from as usize] |=
                    edge.digits == ranges[index] && sinks.contains(&(edge.to as usize));
            }
            let mut nodes = graph.layers[index - 1].edges.iter().map(|edge| edge.to as usize);
            let Some(sink) = nodes.find(|&node| is_sink[node]) else { break };
            layers[index - 1].sink = Some(sink);
            sinks = sink..sink + 1;
        }
        RegularGraph { layers, nodes: graph.states.len() }
    }

    pub fn edge_count(&self) -> usize {
        self.layers.iter().map(|layer| layer.edges.len()).sum()
    }

    /// `marks` is room for two flags on each node.
    pub fn propagate<const WORDS: usize>(
        &self,
        domains: &mut Domains<WORDS>,
        variables: &[VariableId],
        marks: &mut [bool],
    ) -> bool {
        let (is_reached, leads_on) = marks[..2 * self.nodes].split_at_mut(self.nodes);
        is_reached[0] = true;
        let mut read = 0;
        let mut to_read = self.layers.len();
        while read < to_read {
            let layer = &self.layers[read];
            let digits = domains[variables[read]];
            is_reached[layer.targets.clone()].fill(false);
            for edge in &layer.edges {
                is_reached[edge.to as usize] |=
                    is_reached[edge.from as usize] & (edge.digits & digits != 0);
            }
            read += 1;
            if layer.sink.is_some_and(|sink| is_reached[sink]) {
                to_read = to_read.min(read + LOOK_AHEAD);
            }
        }
        let last = self.layers[read - 1].targets.clone();
        leads_on[..last.start].fill(false);
        leads_on[last].fill(true);
        for (variable, MergedLayer { edges, .. }) in
            variables.iter().zip(&self.layers[..read]).rev()
        {
            let mut on_a_path = 0;
            for edge in edges {
                let is_open = is_reached[edge.from as usize] & leads_on[edge.to as usize];
                let digits = if is_open { edge.digits & domains[*variable] } else { 0 };
                leads_on[edge.from as usize] |= digits != 0;
                on_a_path |= digits;
            }
            domains[*variable] = on_a_path;
        }
        leads_on[0]
    }
}

/// For an automaton that is too large for a graph: unrolls it through the candidates that are left,
/// once those are few. With every variable placed it always does.
pub(super) fn propagate_lazily<const WORDS: usize>(
    domains: &mut Domains<WORDS>,
    variables: &[VariableId],
    automaton: &Automaton,
    deadline: &Deadline,
) -> Result<bool, TimedOut> {
    let candidates = Vec::from_iter(variables.iter().map(|&variable| widen(domains[variable])));
    let is_open = variables.iter().any(|&variable| has_several(domains[variable]));
    let max_steps = if is_open { MAX_LAZY_STEPS } else { usize::MAX };
    let layers = match automaton.unroll(&candidates, max_steps, deadline) {
        Ok(layers) => layers,
        Err(Stop::TooLarge) => return Ok(true),
        Err(Stop::TimedOut) => return Err(TimedOut),
    };
    for (&variable, edges) in variables.iter().zip(&layers) {
        domains[variable] &= edges.iter().fold(0, |digits, edge| digits | 1 << (edge.digit - 1));
    }
    Ok(variables.iter().all(|&variable| domains[variable] != 0))
}
