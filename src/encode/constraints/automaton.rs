//! Automata.
//!
//! The automaton is unrolled into a layered graph: a node for each state before each variable, and
//! an edge for each digit. The digits must spell a path from the start to an accepting state.

use super::{Emitted, Encoder};
use crate::encode::MAX_CLAUSES;
use crate::model::compile::{Edge, LayeredGraph};
use crate::model::{Automaton, State, Variable};
use crate::sat::Lit;
use std::ops::Range;

/// Each step that is kept takes several clauses.
const MAX_STEPS: usize = MAX_CLAUSES as usize / 10;
/// One layer can have millions.
const EDGES_BETWEEN_CHECKS: usize = 1 << 12;

/// The nodes before or after a variable.
struct Nodes {
    numbers: Range<usize>,
    lits: Vec<Lit>,
}

impl Encoder<'_, '_> {
    pub(super) fn automaton(&mut self, variables: &[Variable], automaton: &Automaton) -> Emitted {
        let domains = Vec::from_iter(variables.iter().map(|&each| self.numbering.domain(each)));
        let graph = LayeredGraph::new(automaton, &domains, MAX_STEPS, self.builder.deadline)?;
        if variables.is_empty() && !(automaton.accepts)(automaton.start) {
            self.builder.clause([]);
        }
        let mut sources = Nodes { numbers: 0..1, lits: vec![Lit::TRUE] };
        for (&variable, layer) in variables.iter().zip(&graph.layers) {
            let lits = match &graph.states[layer.targets.clone()] {
                [_] => vec![Lit::TRUE],
                states => self.builder.new_variables(states.len(), |place| {
                    let name = self.model.variables.name(variable);
                    format!("the state after {name} is {}", states[place - 1])
                }),
            };
            let targets = Nodes { numbers: layer.targets.clone(), lits };
            self.layer(variable, &layer.edges, [&sources, &targets], &graph.states)?;
            sources = targets;
        }
        Ok(())
    }

    /// An edge in use needs its two nodes and its digit, and each of those needs an edge. Unit
    /// propagation then drops every digit that lies on no path (Bacchus 2007).
    fn layer(
        &mut self,
        variable: Variable,
        edges: &[Edge],
        [sources, targets]: [&Nodes; 2],
        states: &[State],
    ) -> Emitted {
        let variables = self.model.variables;
        let mut leaving = vec![Vec::new(); sources.lits.len()];
        let mut reading = vec![Vec::new(); variables.digits_of(variable).count + 1];
        let mut entering = vec![Vec::new(); targets.lits.len()];
        for (index, edge) in edges.iter().enumerate() {
            if index % EDGES_BETWEEN_CHECKS == 0 {
                self.builder.size()?;
            }
            let used = self.builder.new_variable(|| {
                let name = variables.name(variable);
                let value = variables.digits_of(variable).value(edge.digit);
                let [from, to] = [edge.from, edge.to].map(|node| states[node as usize]);
                format!("{name} = {value} leads from state {from} to {to}")
            });
            let source = edge.from as usize - sources.numbers.start;
            let target = edge.to as usize - targets.numbers.start;
            self.builder.implies(used, [sources.lits[source]]);
            self.builder.implies(used, [self.numbering.lit(variable, edge.digit)]);
            self.builder.implies(used, [targets.lits[target]]);
            leaving[source].push(used);
            reading[usize::from(edge.digit)].push(used);
            entering[target].push(used);
        }
        for (&node, edges) in sources.lits.iter().zip(leaving) {
            self.builder.implies(node, edges);
        }
        for (digit, lit) in self.numbering.literals(variable) {
            self.builder.implies(lit, std::mem::take(&mut reading[usize::from(digit)]));
        }
        for (&node, edges) in targets.lits.iter().zip(entering) {
            self.builder.implies(node, edges);
        }
        Ok(())
    }
}
