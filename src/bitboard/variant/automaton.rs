//! Automata, unrolled into a layered graph. A digit stays if it lies on a path through the graph.

use super::program::narrow;
use super::state::{CellId, Cells, Digits};
use crate::puzzle::{Automaton, DigitSet, State};
use std::collections::BTreeMap;
use std::ops::Range;

/// With more steps than this, a run of the propagator would take milliseconds.
const MAX_STEPS: usize = 1 << 20;

/// Once a path has reached a node that accepts any digits, later cells lose nothing, and seldom
/// decide anything for earlier ones. So only this many more are read.
const LOOK_AHEAD: usize = 2;

/// All the steps from one node to another.
struct Link {
    from: u32,
    to: u32,
    digits: Digits,
}

/// The links that read one cell.
struct Layer {
    links: Vec<Link>,
    /// The nodes that they lead to.
    targets: Range<usize>,
    /// One of those from which any digits are accepted.
    sink: Option<usize>,
}

/// Node 0 is the start, and each node of the last layer accepts.
pub(super) struct Graph {
    layers: Vec<Layer>,
    pub nodes: usize,
}

impl Graph {
    /// There must be a cell. It is `None` if the graph would be too large.
    pub fn new(length: usize, automaton: &Automaton, side: usize) -> Option<Graph> {
        let unrolled = automaton.unroll(&vec![DigitSet::up_to(side); length], MAX_STEPS)?;
        let mut graph = Graph { layers: Vec::new(), nodes: 1 };
        let mut sources = BTreeMap::from([(automaton.start, 0)]);
        for edges in unrolled {
            let mut targets: BTreeMap<State, u32> = BTreeMap::new();
            let mut links: BTreeMap<(u32, u32), Digits> = BTreeMap::new();
            for edge in edges {
                let next = (graph.nodes + targets.len()) as u32;
                let to = *targets.entry(edge.to).or_insert(next);
                *links.entry((sources[&edge.from], to)).or_default() |= 1 << (edge.digit - 1);
            }
            let links = links.into_iter().map(|((from, to), digits)| Link { from, to, digits });
            let nodes = graph.nodes..graph.nodes + targets.len();
            (graph.nodes, sources) = (nodes.end, targets);
            graph.layers.push(Layer { links: links.collect(), targets: nodes, sink: None });
        }
        let all = narrow(DigitSet::up_to(side));
        let mut sinks = graph.layers.last()?.targets.clone();
        for index in (1..graph.layers.len()).rev() {
            let takes_all =
                |link: &&Link| link.digits == all && sinks.contains(&(link.to as usize));
            let Some(link) = graph.layers[index].links.iter().find(takes_all) else { break };
            let sink = link.from as usize;
            (graph.layers[index - 1].sink, sinks) = (Some(sink), sink..sink + 1);
        }
        Some(graph)
    }

    pub fn links(&self) -> usize {
        self.layers.iter().map(|layer| layer.links.len()).sum()
    }

    /// `marks` is room for two flags on each node.
    pub fn propagate(&self, grid: &mut Cells, cells: &[CellId], marks: &mut [bool]) -> bool {
        let (is_reached, leads_on) = marks[..2 * self.nodes].split_at_mut(self.nodes);
        is_reached[0] = true;
        let (mut read, mut to_read) = (0, self.layers.len());
        while read < to_read {
            let (layer, digits) = (&self.layers[read], grid[cells[read]]);
            is_reached[layer.targets.clone()].fill(false);
            for link in &layer.links {
                is_reached[link.to as usize] |=
                    is_reached[link.from as usize] & (link.digits & digits != 0);
            }
            read += 1;
            if layer.sink.is_some_and(|sink| is_reached[sink]) {
                to_read = to_read.min(read + LOOK_AHEAD);
            }
        }
        let last = self.layers[read - 1].targets.clone();
        leads_on[..last.start].fill(false);
        leads_on[last].fill(true);
        for (cell, Layer { links, .. }) in cells.iter().zip(&self.layers[..read]).rev() {
            let mut on_a_path = 0;
            for link in links {
                let is_open = is_reached[link.from as usize] & leads_on[link.to as usize];
                let digits = if is_open { link.digits & grid[*cell] } else { 0 };
                leads_on[link.from as usize] |= digits != 0;
                on_a_path |= digits;
            }
            grid[*cell] = on_a_path;
        }
        leads_on[0]
    }
}
