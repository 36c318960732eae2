//! The regular constraint for a graph of up to 64 nodes a layer, where a set of nodes is one word.
//!
//! The edges of a node are a row of digit sets, with a lane for each node of the next layer. So a
//! step is the union of the rows of the nodes that are reached, and the way back is the same.

use super::automaton::sinks;
use super::domains::{CHUNK, Domain, Domains, VariableId};
use super::tuning::{LOOK_AHEAD, NARROW_NODES_FOR_WORK};
use crate::bits::set_bits;
use crate::model::compile::LayeredGraph;
use crate::search::lanes::{Lanes, first_lanes};

type Nodes = u64;

/// Rows of so many digit sets each, which start here among those of the graph.
#[derive(Clone, Copy)]
struct Matrix {
    start: usize,
    width: usize,
}

struct NarrowLayer {
    forward: Matrix,
    backward: Matrix,
    /// A node that it leads to and from which any digits are accepted, or none.
    sink: Nodes,
}

pub(super) struct NarrowGraph {
    layers: Vec<NarrowLayer>,
    /// With a chunk to spare, since a vector may read on past the end of a row.
    rows: Vec<Domain>,
    node_count: usize,
    pub edge_count: usize,
}

/// What the way forward leaves for the way back.
#[derive(Default)]
pub(super) struct Trace {
    /// By layer: the nodes that it starts from.
    reached: Vec<Nodes>,
    /// By node: the digits with which it is reached.
    arrivals: Vec<Domain>,
}

impl NarrowGraph {
    /// It is `None` if a layer is too wide, or empty. `ranges` has all the digits of each.
    pub fn new(graph: &LayeredGraph, ranges: &[Domain]) -> Option<NarrowGraph> {
        let widths = 1..=Nodes::BITS as usize;
        if !graph.layers.iter().all(|layer| widths.contains(&layer.targets.len())) {
            return None;
        }
        let mut layers = Vec::with_capacity(ranges.len());
        let mut rows = Vec::new();
        let mut edge_count = 0;
        let mut sources = 0..1;
        for (layer, sink) in graph.layers.iter().zip(sinks(graph, ranges)) {
            let targets = layer.targets.clone();
            let size = sources.len() * targets.len();
            let forward = Matrix { start: rows.len(), width: targets.len() };
            let backward = Matrix { start: rows.len() + size, width: sources.len() };
            rows.resize(rows.len() + 2 * size, 0);
            for edge in &layer.edges {
                let from = edge.from as usize - sources.start;
                let to = edge.to as usize - targets.start;
                let digits = &mut rows[forward.start + from * forward.width + to];
                edge_count += usize::from(*digits == 0);
                *digits |= 1 << (edge.digit - 1);
                rows[backward.start + to * backward.width + from] = *digits;
            }
            let sink = sink.map_or(0, |sink| 1 << (sink as usize - targets.start));
            layers.push(NarrowLayer { forward, backward, sink });
            sources = targets;
        }
        rows.resize(rows.len() + CHUNK, 0);
        rows.shrink_to_fit();
        Some(NarrowGraph { layers, rows, node_count: sources.end, edge_count })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
    }

    /// The nodes to which these digits lead from those, and with which digits they lead to each.
    #[inline(always)]
    fn step<V: Lanes>(
        &self,
        matrix: Matrix,
        from: Nodes,
        digits: Domain,
        mut arrive: impl FnMut(usize, V),
    ) -> Nodes {
        let mut reached = 0;
        let mut first = 0;
        while first < matrix.width {
            let mut union = V::splat(0);
            for node in set_bits(from) {
                union = union | V::load(&self.rows[matrix.start + node * matrix.width + first..]);
            }
            let open = union & V::splat(digits);
            arrive(first, open);
            reached |= Nodes::from(open.zero_lanes() ^ first_lanes(V::WIDTH)) << first;
            first += V::WIDTH;
        }
        reached & Nodes::MAX >> (Nodes::BITS as usize - matrix.width)
    }

    #[inline(always)]
    pub fn propagate<V: Lanes>(
        &self,
        domains: &mut Domains,
        variables: &[VariableId],
        Trace { reached, arrivals }: &mut Trace,
        work: &mut u64,
    ) -> bool {
        if arrivals.len() < self.node_count + CHUNK {
            arrivals.resize(self.node_count + CHUNK, 0);
        }
        reached.clear();
        let mut nodes: Nodes = 1;
        let mut first_node = 0;
        let mut to_read = variables.len();
        let mut cost = 0;
        while reached.len() < to_read && nodes != 0 {
            let layer = &self.layers[reached.len()];
            let digits = domains[variables[reached.len()]];
            reached.push(nodes);
            cost += u64::from(nodes.count_ones()) + NARROW_NODES_FOR_WORK / 4;
            nodes = self.step::<V>(
                layer.forward,
                nodes,
                digits,
                #[inline(always)]
                |first, open| {
                    open.store(&mut arrivals[first_node + first..]);
                },
            );
            first_node += layer.forward.width;
            if nodes & layer.sink != 0 {
                to_read = to_read.min(reached.len() + LOOK_AHEAD);
            }
        }
        *work += cost / NARROW_NODES_FOR_WORK;
        if nodes == 0 {
            return false;
        }
        for ((layer, &variable), reached) in self.layers.iter().zip(variables).zip(&*reached).rev()
        {
            first_node -= layer.forward.width;
            let mut on_a_path = 0;
            for node in set_bits(nodes) {
                on_a_path |= arrivals[first_node + node];
            }
            domains[variable] &= on_a_path;
            nodes = reached & self.step::<V>(layer.backward, nodes, domains[variable], |_, _| ());
        }
        nodes != 0
    }
}
