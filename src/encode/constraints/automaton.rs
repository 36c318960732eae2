//! Automata.
//!
//! The automaton is unrolled into a layered graph: a node for each state before each cell, and an
//! edge for each digit. The cells' digits must spell a path from the start to an accepting state.

use super::{Emitted, Encoder};
use crate::encode::{MAX_CLAUSES, Stop};
use crate::puzzle::{Automaton, DigitSet, Edge, State, Variable};
use crate::sat::Lit;
use std::collections::{BTreeMap, BTreeSet};

/// Each step that is kept takes several clauses.
const MAX_STEPS: usize = MAX_CLAUSES as usize / 10;

/// The literal of each state at one position.
type Nodes = BTreeMap<State, Lit>;

impl Encoder<'_, '_> {
    pub(super) fn automaton(&mut self, cells: &[Variable], automaton: &Automaton) -> Emitted {
        let digits_of = |&cell| self.numbering.of_cell(cell).map(|(digit, _)| digit).collect();
        let candidates: Vec<DigitSet> = cells.iter().map(digits_of).collect();
        let layers = automaton.unroll(&candidates, MAX_STEPS).ok_or(Stop::TooLarge)?;
        if cells.is_empty() && !(automaton.accepts)(automaton.start) {
            self.builder.clause([]);
        }
        let mut nodes = Nodes::from([(automaton.start, Lit::TRUE)]);
        for (&cell, edges) in cells.iter().zip(&layers) {
            let targets: BTreeSet<State> = edges.iter().map(|edge| edge.to).collect();
            let name = self.name(cell);
            let mut node = |state| match targets.len() {
                1 => Lit::TRUE,
                _ => self.builder.new_variable(|| format!("the state after {name} is {state}")),
            };
            let next: Nodes = targets.iter().map(|&state| (state, node(state))).collect();
            self.layer(cell, edges, &nodes, &next);
            self.builder.size()?;
            nodes = next;
        }
        Ok(())
    }

    /// An edge in use needs its two nodes and its digit, and each of those needs an edge. Unit
    /// propagation then drops every digit that lies on no path (Bacchus 2007).
    fn layer(&mut self, cell: Variable, edges: &[Edge], nodes: &Nodes, next: &Nodes) {
        let unused = |nodes: &Nodes| -> BTreeMap<State, (Lit, Vec<Lit>)> {
            nodes.iter().map(|(&state, &lit)| (state, (lit, Vec::new()))).collect()
        };
        let digits = self.numbering.of_cell(cell).map(|(digit, lit)| (digit.into(), lit)).collect();
        let mut uses = [unused(nodes), unused(&digits), unused(next)];
        for edge in edges {
            let name = self.name(cell);
            let used = self.builder.new_variable(|| {
                format!("{name} = {} leads from state {} to {}", edge.digit, edge.from, edge.to)
            });
            for (uses, key) in uses.iter_mut().zip([edge.from, edge.digit.into(), edge.to]) {
                let (needed, edges) = uses.get_mut(&key).expect("an edge joins nodes of its layer");
                self.builder.implies(used, [*needed]);
                edges.push(used);
            }
        }
        for (lit, edges) in uses.into_iter().flat_map(BTreeMap::into_values) {
            self.builder.implies(lit, edges);
        }
    }
}
