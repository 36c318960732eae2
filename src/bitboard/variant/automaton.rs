//! Automata, unrolled into a layered graph. A digit stays if it lies on a path through the graph.

use super::state::{CellId, Cells, Digits};
use crate::puzzle::{Automaton, DigitSet, State};
use std::collections::BTreeMap;

/// With more steps than this, a run of the propagator would take milliseconds.
const MAX_STEPS: usize = 1 << 20;

/// All the steps from one node to another.
struct Link {
    from: u32,
    to: u32,
    digits: Digits,
}

/// Node 0 is the start, and each node of the last layer accepts.
pub(super) struct Graph {
    layers: Vec<Vec<Link>>,
    /// The first node of the last layer.
    accepting: usize,
    pub nodes: usize,
}

impl Graph {
    /// There must be a cell. It is `None` if the graph would be too large.
    pub fn new(length: usize, automaton: &Automaton, side: usize) -> Option<Graph> {
        let unrolled = automaton.unroll(&vec![DigitSet::up_to(side); length], MAX_STEPS)?;
        let mut graph = Graph { layers: Vec::new(), accepting: 0, nodes: 1 };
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
            graph.layers.push(links.collect());
            (graph.accepting, graph.nodes) = (graph.nodes, graph.nodes + targets.len());
            sources = targets;
        }
        Some(graph)
    }

    pub fn links(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    /// `marks` is room for two flags on each node.
    pub fn propagate(&self, grid: &mut Cells, cells: &[CellId], marks: &mut [bool]) -> bool {
        let (is_reached, leads_on) = marks[..2 * self.nodes].split_at_mut(self.nodes);
        is_reached.fill(false);
        is_reached[0] = true;
        for (cell, links) in cells.iter().zip(&self.layers) {
            for link in links {
                is_reached[link.to as usize] |=
                    is_reached[link.from as usize] & (link.digits & grid[*cell] != 0);
            }
        }
        leads_on[..self.accepting].fill(false);
        leads_on[self.accepting..].fill(true);
        for (cell, links) in cells.iter().zip(&self.layers).rev() {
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
