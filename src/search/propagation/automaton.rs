//! The regular constraint (Pesant 2004): a digit stays if it lies on a path through the layered
//! graph of an automaton.

use super::domains::{Domain, Domains, VariableId, has_several, widen};
use super::tuning::{EDGES_FOR_WORK, LOOK_AHEAD, MAX_LAZY_STEPS};
use crate::deadline::{Deadline, Stop, TimedOut};
use crate::model::Automaton;
use crate::model::compile::LayeredGraph;

/// All the edges from one node to another.
#[derive(Clone, Copy, Default)]
struct MergedEdge {
    from: u32,
    to: u32,
    digits: Domain,
}

/// A [`LayeredGraph`] with its parallel edges merged, so that one test covers all their digits.
pub(super) struct RegularGraph {
    /// In order of their sources.
    edges: Vec<MergedEdge>,
    /// Where the edges of each node start.
    starts: Vec<u32>,
    /// For each layer, a node that it leads to and from which any digits are accepted.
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

impl RegularGraph {
    /// The graph must have a layer. `ranges` has all the digits of each.
    pub fn new(graph: &LayeredGraph, ranges: &[Domain]) -> RegularGraph {
        let mut edges: Vec<MergedEdge> = Vec::new();
        let mut layers = Vec::new();
        let mut starts = vec![0; graph.states.len() + 1];
        // By node: the last edge that leads to it.
        let mut last_into = vec![usize::MAX; graph.states.len()];
        for layer in &graph.layers {
            let first = edges.len();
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
            layers.push(first..edges.len());
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        debug_assert!(edges.is_sorted_by_key(|edge| edge.from));
        // Going back from the end, a node is a sink if every digit leads from it to a sink.
        let mut sinks = vec![None; layers.len()];
        for index in (1..layers.len()).rev() {
            let is_last = index + 1 == layers.len();
            let is_free = |edge: &&MergedEdge| {
                edge.digits == ranges[index] && (is_last || sinks[index] == Some(edge.to))
            };
            sinks[index - 1] = edges[layers[index].clone()].iter().find(is_free).map(|it| it.from);
        }
        edges.shrink_to_fit();
        RegularGraph { edges, starts, sinks }
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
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
