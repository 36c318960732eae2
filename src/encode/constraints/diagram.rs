//! A layered graph in the form that is encoded: with its parallel edges merged, and with one layer
//! for each run of variables of which only the sum matters.
//!
//! A setter who compares two cages writes an automaton that adds each up. Once it reads whole sums,
//! it shares them with every other rule on those cages.

use crate::grid::{Digit, DigitSet, MAX_SIDE};
use crate::model::compile::{self, Edge, LayeredGraph};
use crate::sat::Lit;
use std::ops::Range;

pub(super) struct Diagram {
    pub graph: LayeredGraph,
    pub layers: Vec<Layer>,
    pub is_deterministic: bool,
}

pub(super) struct Layer {
    /// The places of its variables in the line. Its symbols are the sums of their digits.
    pub reads: Range<usize>,
    /// Every symbol that those could give.
    pub symbols: DigitSet,
    /// In the order of their sources.
    pub branches: Vec<Branch>,
}

/// All the edges between two nodes, which are numbered within their layers.
pub(super) struct Branch {
    pub from: usize,
    pub to: usize,
    pub symbols: DigitSet,
}

/// What a layer reads: symbols of which exactly one is true.
pub(super) struct Input {
    /// For notes.
    pub name: String,
    pub symbols: Vec<(Digit, Lit)>,
}

/// From one node: for each sum of the digits so far, the node that it leads to.
type BySum = Vec<Destination>;

#[derive(Clone, Copy, PartialEq)]
enum Destination {
    /// No digits make this sum.
    Unmade,
    Refused,
    Node(u32),
}

impl Diagram {
    /// A layer reads the sum of at most `max_summed` variables.
    pub fn new(whole: LayeredGraph, domains: &[DigitSet], max_summed: usize) -> Diagram {
        let graph = &whole;
        let is_a_choice =
            |pair: &[Edge]| pair[0].from == pair[1].from && pair[0].digit == pair[1].digit;
        let is_deterministic =
            !graph.layers.iter().any(|layer| layer.edges.windows(2).any(is_a_choice));
        let mut layers = Vec::new();
        let mut start = 0;
        while start < domains.len() {
            let within_reach = &domains[..domains.len().min(start + max_summed)];
            let summed = is_deterministic.then(|| summed_run(graph, within_reach, start)).flatten();
            let (end, symbols, edges) = summed
                .unwrap_or_else(|| (start + 1, domains[start], graph.layers[start].edges.clone()));
            let branches = merge_parallel(
                edges,
                sources_of(graph, start).start,
                graph.layers[end - 1].targets.start,
            );
            layers.push(Layer { reads: start..end, symbols, branches });
            start = end;
        }
        Diagram { graph: whole, layers, is_deterministic }
    }
}

fn sources_of(graph: &LayeredGraph, layer: usize) -> Range<usize> {
    layer.checked_sub(1).map_or(0..1, |before| graph.layers[before].targets.clone())
}

pub(super) fn merge_parallel(
    mut edges: Vec<Edge>,
    first_source: usize,
    first_target: usize,
) -> Vec<Branch> {
    edges.sort_unstable_by_key(|edge| (edge.from, edge.to));
    let branch = |edges: &[Edge]| Branch {
        from: edges[0].from as usize - first_source,
        to: edges[0].to as usize - first_target,
        symbols: edges.iter().map(|edge| edge.digit).collect(),
    };
    edges.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)).map(branch).collect()
}

/// The longest run of two or more layers from here in which the way that any node leads depends only
/// on the sum of the digits: its end, those sums, and an edge for each.
fn summed_run(
    graph: &LayeredGraph,
    domains: &[DigitSet],
    start: usize,
) -> Option<(usize, DigitSet, Vec<Edge>)> {
    let sources = sources_of(graph, start);
    let mut paths =
        Vec::from_iter(sources.clone().map(|node| vec![Destination::Node(node as u32)]));
    let mut end = start;
    while end < domains.len() {
        let longer = paths.iter().map(|by_sum| extend(by_sum, &graph.layers[end], domains[end]));
        let Some(longer) = longer.collect() else { break };
        paths = longer;
        end += 1;
    }
    let open = domains[start..end].iter().filter(|domain| domain.len() > 1).count();
    if open < 2 {
        return None;
    }
    let mut sums = DigitSet::EMPTY;
    let mut edges = Vec::new();
    for (from, by_sum) in sources.zip(paths) {
        for (sum, destination) in (0..).zip(by_sum).filter(|&(_, it)| it != Destination::Unmade) {
            sums.insert(sum);
            if let Destination::Node(to) = destination {
                edges.push(Edge { from: from as u32, digit: sum, to });
            }
        }
    }
    Some((end, sums, edges))
}

/// Reads one more digit, unless two ways to make one sum would then lead to different places.
fn extend(by_sum: &BySum, layer: &compile::Layer, domain: DigitSet) -> Option<BySum> {
    let length = by_sum.len() + usize::from(domain.iter().last()?);
    let mut longer = vec![Destination::Unmade; Some(length).filter(|&length| length <= MAX_SIDE)?];
    for (sum, &destination) in by_sum.iter().enumerate() {
        let leaving = match destination {
            Destination::Unmade => continue,
            Destination::Refused => &[],
            Destination::Node(node) => layer.leaving(node),
        };
        for digit in domain.iter() {
            let edge = leaving.iter().find(|edge| edge.digit == digit);
            let next = edge.map_or(Destination::Refused, |edge| Destination::Node(edge.to));
            let before = std::mem::replace(&mut longer[sum + usize::from(digit)], next);
            if before != Destination::Unmade && before != next {
                return None;
            }
        }
    }
    Some(longer)
}
