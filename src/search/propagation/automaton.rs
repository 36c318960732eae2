//! The regular constraint (Pesant 2004): a digit stays if it lies on a path through the layered
//! graph of an automaton.

use super::domains::{Domain, Domains, VariableId, has_several, widen};
use super::narrow_graph::NarrowGraph;
use super::tuning::{EDGES_FOR_WORK, LOOK_AHEAD, MAX_LAZY_STEPS};
use crate::deadline::{Deadline, Stop, TimedOut};
use crate::model::Automaton;
use crate::model::compile::{Edge, LayeredGraph};
use std::rc::Rc;

#[derive(Clone)]
pub(super) enum RegularGraph {
    Narrow(Rc<NarrowGraph>),
    Wide(Rc<WideGraph>),
}

impl RegularGraph {
    /// The graph must have a layer. `ranges` has all the digits of each. A narrow graph is made only
    /// while there are bytes to spare, and takes from them.
    pub fn new(graph: &LayeredGraph, ranges: &[Domain], spare_bytes: &mut usize) -> RegularGraph {
        if *spare_bytes > 0
            && let Some(narrow) = NarrowGraph::new(graph, ranges)
        {
            *spare_bytes = spare_bytes.saturating_sub(narrow.bytes());
            return RegularGraph::Narrow(narrow.into());
        }
        RegularGraph::Wide(WideGraph::new(graph, ranges).into())
    }

    /// Parallel edges count as one.
    pub fn edge_count(&self) -> usize {
        match self {
            RegularGraph::Narrow(graph) => graph.edge_count,
            RegularGraph::Wide(graph) => graph.edges.len(),
        }
    }
}

/// All the edges from one node to another.
#[derive(Clone, Copy, Default)]
struct MergedEdge {
    from: u32,
    to: u32,
    digits: Domain,
}

/// A [`LayeredGraph`] with its parallel edges merged, so that one test covers all their digits.
pub(super) struct WideGraph {
    /// In order of their sources.
    edges: Vec<MergedEdge>,
    /// Where the edges of each node start.
    starts: Vec<u32>,
    sinks: Vec<Option<u32>>,
}

/// What a run has reached. A run costs only as much as that, however large the graph is.
#[derive(Default)]
pub(super) struct Reached {
    /// By node. All are false between runs.
    marks: Vec<bool>,
    nodes: Vec<u32>,
    edges: Vec<MergedEdge>,
    /// Where the edges of each layer start.
    layers: Vec<usize>,
}

impl WideGraph {
    fn new(graph: &LayeredGraph, ranges: &[Domain]) -> WideGraph {
        let mut edges: Vec<MergedEdge> = Vec::new();
        let mut starts = vec![0; graph.states.len() + 1];
        // By node: the last edge that leads to it.
        let mut last_into = vec![usize::MAX; graph.states.len()];
        for layer in &graph.layers {
            for edge in &layer.edges {
                let digits = 1 << (edge.digit - 1);
                let last = &mut last_into[edge.to as usize];
                match edges.get_mut(*last) {
                    Some(parallel) if parallel.from == edge.from => parallel.digits |= digits,
                    _ => {
                        *last = edges.len();
                        edges.push(MergedEdge { from: edge.from, to: edge.to, digits });
                        starts[edge.from as usize + 1] += 1;
                    }
                }
            }
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        debug_assert!(edges.is_sorted_by_key(|edge| edge.from));
        edges.shrink_to_fit();
        WideGraph { edges, starts, sinks: sinks(graph, ranges) }
    }

    pub fn propagate(
        &self,
        domains: &mut Domains,
        variables: &[VariableId],
        reached: &mut Reached,
        work: &mut u64,
    ) -> bool {
        let Reached { marks, nodes, edges, layers } = reached;
        if marks.len() < self.starts.len() || edges.len() <= self.edges.len() {
            marks.resize(marks.len().max(self.starts.len()), false);
            nodes.resize(marks.len(), 0);
            edges.resize(edges.len().max(self.edges.len() + 1), MergedEdge::default());
        }
        layers.clear();
        nodes[0] = 0;
        let mut frontier = 0..1;
        let mut edge_count = 0;
        let mut to_read = variables.len();
        // Each edge and node is written down, and counted only if it is open, which takes no branch.
        while layers.len() < to_read && !frontier.is_empty() {
            let digits = domains[variables[layers.len()]];
            let sink = self.sinks[layers.len()];
            layers.push(edge_count);
            let mut node_count = frontier.end;
            for place in frontier.clone() {
                let node = nodes[place] as usize;
                marks[node] = false;
                for edge in &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize]
                {
                    let is_open = edge.digits & digits != 0;
                    edges[edge_count] = *edge;
                    edge_count += usize::from(is_open);
                    let mark = &mut marks[edge.to as usize];
                    nodes[node_count] = edge.to;
                    node_count += usize::from(is_open & !*mark);
                    *mark |= is_open;
                }
            }
            frontier = frontier.end..node_count;
            if sink.is_some_and(|sink| marks[sink as usize]) {
                to_read = to_read.min(layers.len() + LOOK_AHEAD);
            }
        }
        *work += (frontier.end + edge_count) as u64 / EDGES_FOR_WORK;
        if frontier.is_empty() {
            return false;
        }
        // Only the last nodes are still marked. From here on, a mark says that a node leads to one.
        for (&variable, &start) in variables.iter().zip(&*layers).rev() {
            let mut on_a_path = 0;
            for edge in &edges[start..edge_count] {
                let leads_on = marks[edge.to as usize];
                marks[edge.from as usize] |= leads_on;
                on_a_path |= edge.digits & Domain::from(leads_on).wrapping_neg();
            }
            domains[variable] &= on_a_path;
            edge_count = start;
        }
        for &node in &nodes[..frontier.end] {
            marks[node as usize] = false;
        }
        true
    }
}

/// For each layer, a node that it leads to and from which any digits are accepted. Going back from
/// the end, a node is such a sink if every digit leads from it to one.
pub(super) fn sinks(graph: &LayeredGraph, ranges: &[Domain]) -> Vec<Option<u32>> {
    let mut sinks = vec![None; ranges.len()];
    for index in (1..ranges.len()).rev() {
        let is_last = index + 1 == ranges.len();
        let is_sink = |edges: &&[Edge]| {
            let onward = edges.iter().filter(|edge| is_last || sinks[index] == Some(edge.to));
            onward.fold(0, |digits, edge| digits | 1 << (edge.digit - 1)) == ranges[index]
        };
        let mut nodes = graph.layers[index].edges.chunk_by(|a, b| a.from == b.from);
        let Some(edges) = nodes.find(is_sink) else { break };
        sinks[index - 1] = Some(edges[0].from);
    }
    sinks
}

/// For an automaton that is too large for a graph: unrolls it through the candidates that are left,
/// once those are few. With every variable placed it always does.
pub(super) fn propagate_lazily(
    domains: &mut Domains,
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
