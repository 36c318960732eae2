//! Any condition that can be checked by reading cells in order with a small state.
//!
//! The automaton is unrolled into a layered graph: a node for each state before each cell, and an
//! edge for each digit. The cells' digits must spell a path from the start to an accepting state.

use super::{Context, Emitted};
use crate::encode::{MAX_CLAUSES, Stop};
use crate::puzzle::Cell;
use crate::sat::Lit;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy)]
struct Edge {
    from: i64,
    /// The literal of the cell's digit.
    digit: Lit,
    to: i64,
}

impl Context<'_, '_> {
    /// `step` takes a position, a state and a digit to the next state, or to `None` to refuse.
    pub(super) fn automaton(
        &mut self,
        cells: &[Cell],
        start: i64,
        step: impl Fn(usize, i64, u32) -> Option<i64>,
        accepts: impl Fn(i64) -> bool,
    ) -> Emitted {
        let layers = self.unroll(cells, start, step, accepts)?;
        let mut nodes = BTreeMap::from([(start, Lit::TRUE)]);
        for (&cell, edges) in cells.iter().zip(&layers) {
            let targets: BTreeSet<i64> = edges.iter().map(|edge| edge.to).collect();
            let mut node =
                || if targets.len() == 1 { Lit::TRUE } else { self.builder.new_variable() };
            let next: BTreeMap<i64, Lit> = targets.iter().map(|&state| (state, node())).collect();
            self.emit_layer(cell, edges, &nodes, &next);
            self.builder.size()?;
            nodes = next;
        }
        Ok(())
    }

    /// The edges of each layer that lie on some accepted path.
    fn unroll(
        &self,
        cells: &[Cell],
        start: i64,
        step: impl Fn(usize, i64, u32) -> Option<i64>,
        accepts: impl Fn(i64) -> bool,
    ) -> Result<Vec<Vec<Edge>>, Stop> {
        let mut layers: Vec<Vec<Edge>> = Vec::new();
        let mut states = BTreeSet::from([start]);
        let mut size = 0;
        for (position, &cell) in cells.iter().enumerate() {
            let options = self.options(cell);
            size += (states.len() * options.len()) as u64;
            if size > MAX_CLAUSES / 10 {
                return Err(Stop::TooLarge);
            }
            let mut edges = Vec::new();
            for &from in &states {
                let edge =
                    |&(value, digit)| Some(Edge { from, digit, to: step(position, from, value)? });
                edges.extend(options.iter().filter_map(edge));
            }
            states = edges.iter().map(|edge| edge.to).collect();
            layers.push(edges);
        }
        states.retain(|&state| accepts(state));
        for edges in layers.iter_mut().rev() {
            edges.retain(|edge| states.contains(&edge.to));
            states = edges.iter().map(|edge| edge.from).collect();
        }
        Ok(layers)
    }

    /// An edge in use needs its two nodes and its digit, and each of those needs an edge. Unit
    /// propagation then drops every digit that lies on no path (Bacchus 2007).
    fn emit_layer(
        &mut self,
        cell: Cell,
        edges: &[Edge],
        nodes: &BTreeMap<i64, Lit>,
        next: &BTreeMap<i64, Lit>,
    ) {
        let no_edges =
            |nodes: &BTreeMap<i64, Lit>| nodes.keys().map(|&state| (state, Vec::new())).collect();
        let (mut leaving, mut arriving): (BTreeMap<_, _>, BTreeMap<_, _>) =
            (no_edges(nodes), no_edges(next));
        let mut spelling: BTreeMap<Lit, Vec<Lit>> =
            self.options(cell).into_iter().map(|(_, lit)| (lit, Vec::new())).collect();
        for edge in edges {
            let used = self.builder.new_variable();
            for needed in [nodes[&edge.from], edge.digit, next[&edge.to]] {
                self.builder.implies(used, [needed]);
            }
            leaving.entry(edge.from).or_default().push(used);
            arriving.entry(edge.to).or_default().push(used);
            spelling.entry(edge.digit).or_default().push(used);
        }
        leaving.into_iter().for_each(|(state, used)| self.builder.implies(nodes[&state], used));
        arriving.into_iter().for_each(|(state, used)| self.builder.implies(next[&state], used));
        spelling.into_iter().for_each(|(digit, used)| self.builder.implies(digit, used));
    }
}
