//! Nodes of a graph that must hang together, as bit sets of `NODES` words.

use super::domains::{Domain, narrow};
use crate::grid::BitSet;
use crate::model::{Connected, Neighbours};
use std::cell::RefCell;

/// A propagator whose own width, which is that of its graph, is hidden from the search.
pub(super) trait AreaPropagator {
    fn propagate(&self, domains: &mut [Domain]) -> bool;
}

/// What is known of a connected set of nodes.
#[derive(Clone, Copy)]
pub(super) struct AreaBounds<const NODES: usize> {
    pub certain: BitSet<NODES>,
    /// The certain nodes too.
    pub possible: BitSet<NODES>,
}

/// A node on the path of a depth-first walk, and what has been met below it.
struct Visit<const NODES: usize> {
    node: usize,
    /// The nodes that were visited before it.
    earlier: BitSet<NODES>,
    /// The neighbours of it and of those below it.
    touched: BitSet<NODES>,
}

pub(super) struct Graph<const NODES: usize> {
    neighbours: Vec<BitSet<NODES>>,
    /// Room to work in, so that the search allocates nothing.
    path: RefCell<Vec<Visit<NODES>>>,
}

impl<const NODES: usize> Graph<NODES> {
    pub fn new(neighbours: &Neighbours) -> Self {
        let neighbours = neighbours.iter().map(|nodes| BitSet::of(nodes)).collect();
        Graph { neighbours, path: RefCell::default() }
    }

    /// Tightens the bounds of an area that is not empty, unless there can be none.
    pub fn tighten(
        &self,
        mut area: AreaBounds<NODES>,
        size: Option<usize>,
    ) -> Option<AreaBounds<NODES>> {
        if let Some(root) = area.certain.iter().next() {
            if let Some(size) = size {
                let spare = size.checked_sub(area.certain.len())?;
                area.possible = self.within(spare, area.certain, area.possible);
            }
            area = self.walk_from(root, area)?;
        } else if let Some(size) = size {
            area.possible = self.parts_with_room_for(size, area.possible);
        }
        let room = area.possible.len();
        let least = size.unwrap_or(1);
        if room == least && area.certain.is_empty() {
            return self.tighten(AreaBounds { certain: area.possible, ..area }, size);
        } else if room == least {
            area.certain = area.possible;
        }
        (room >= least).then_some(area)
    }

    /// The nodes that so many steps through `open` reach from `start`.
    fn within(&self, steps: usize, start: BitSet<NODES>, open: BitSet<NODES>) -> BitSet<NODES> {
        let mut reached = start;
        let mut frontier = start;
        for _ in 0..steps {
            let next = frontier.iter().fold(BitSet::EMPTY, |all, node| all | self.neighbours[node]);
            frontier = (next & open) - reached;
            if frontier.is_empty() {
                break;
            }
            reached |= frontier;
        }
        reached
    }

    fn parts_with_room_for(&self, size: usize, mut nodes: BitSet<NODES>) -> BitSet<NODES> {
        let mut kept = BitSet::EMPTY;
        while let Some(node) = nodes.iter().next() {
            let part = self.within(usize::MAX, BitSet::single(node), nodes);
            nodes = nodes - part;
            if part.len() >= size {
                kept |= part;
            }
        }
        kept
    }

    /// Keeps what a certain node reaches, and makes certain each cut vertex that lies between that
    /// and another certain node (Hopcroft and Tarjan 1973).
    fn walk_from(&self, root: usize, area: AreaBounds<NODES>) -> Option<AreaBounds<NODES>> {
        let path = &mut *self.path.borrow_mut();
        let mut certain = area.certain;
        let mut visited = BitSet::single(root);
        let mut last = Visit { node: root, earlier: BitSet::EMPTY, touched: BitSet::EMPTY };
        loop {
            let onward = (self.neighbours[last.node] & area.possible) - visited;
            if let Some(node) = onward.iter().next() {
                let next = Visit { node, earlier: visited, touched: self.neighbours[node] };
                path.push(std::mem::replace(&mut last, next));
                visited |= BitSet::single(node);
            } else if let Some(parent) = path.pop() {
                let is_cut_off = (last.touched & parent.earlier).is_empty();
                if is_cut_off && !((visited - last.earlier) & area.certain).is_empty() {
                    certain.insert(parent.node);
                }
                last = Visit { touched: parent.touched | last.touched, ..parent };
            } else {
                let is_whole = (certain - visited).is_empty();
                return is_whole.then_some(AreaBounds { certain, possible: visited });
            }
        }
    }
}

pub(super) struct ConnectedPropagator<const NODES: usize> {
    /// The variable of each node, and the digits that put it on.
    nodes: Vec<(usize, Domain)>,
    graph: Graph<NODES>,
    size: Option<usize>,
}

impl<const NODES: usize> ConnectedPropagator<NODES> {
    pub fn new(area: &Connected) -> Self {
        let nodes = area.nodes.iter().map(|&(variable, on)| (variable.index(), narrow(on)));
        let graph = Graph::new(&area.neighbours);
        ConnectedPropagator { nodes: nodes.collect(), graph, size: area.size }
    }
}

impl<const NODES: usize> AreaPropagator for ConnectedPropagator<NODES> {
    fn propagate(&self, domains: &mut [Domain]) -> bool {
        let mut before = AreaBounds { certain: BitSet::EMPTY, possible: BitSet::EMPTY };
        for (node, &(variable, on)) in self.nodes.iter().enumerate() {
            if domains[variable] & on != 0 {
                before.possible.insert(node);
                if domains[variable] & !on == 0 {
                    before.certain.insert(node);
                }
            }
        }
        let Some(after) = self.graph.tighten(before, self.size) else { return false };
        for node in ((after.certain - before.certain) | (before.possible - after.possible)).iter() {
            let (variable, on) = self.nodes[node];
            domains[variable] &= if after.certain.contains(node) { on } else { !on };
        }
        true
    }
}
