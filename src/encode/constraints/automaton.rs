//! Automata.
//!
//! An automaton is unrolled into a layered graph over the digits that are left, with its equivalent
//! states merged. The digits must spell a path through it.

use super::diagram::{Branch, Diagram, Input, Layer};
use super::{Emitted, Encoder};
use crate::encode::{MAX_CLAUSES, Stop};
use crate::grid::{Digit, DigitSet};
use crate::model::compile::LayeredGraph;
use crate::model::{Automaton, Variable};
use crate::prose::list;
use crate::sat::Lit;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;

/// Each step that is kept takes several clauses.
const MAX_STEPS: usize = MAX_CLAUSES as usize / 10;
/// The most digits to read as one sum. No cage is longer.
const MAX_SUMMED: usize = 9;

/// The diagrams so far, by the address of an automaton's steps and the digits that it may read.
#[derive(Default)]
pub(super) struct Graphs(FxHashMap<(usize, Vec<DigitSet>), (Automaton, Rc<Diagram>)>);

impl Encoder<'_, '_> {
    pub(super) fn automaton(&mut self, variables: &[Variable], automaton: &Automaton) -> Emitted {
        if variables.is_empty() && !(automaton.accepts)(automaton.start) {
            self.builder.clause([]);
        }
        // Digits that are counted together cannot each claim the same open cell. That is worth an
        // automaton of its own, but not one for each alternative of a choice.
        let counts_jointly = automaton.tallies.len() > 1 && !self.builder.is_guarded();
        if !automaton.tallies.is_empty() && !counts_jointly {
            return automaton.tallies.iter().try_for_each(|tally| self.tally(variables, tally));
        } else if self.automaton_on_labels(variables, automaton)? {
            return Ok(());
        }
        let domains = Vec::from_iter(variables.iter().map(|&each| self.domain_here(each)));
        let key = (Arc::as_ptr(&automaton.step).addr(), domains);
        if !self.graphs.0.contains_key(&key) {
            let graph = LayeredGraph::new(automaton, &key.1, MAX_STEPS, self.builder.deadline)?;
            let diagram = Diagram::new(graph, &key.1, MAX_SUMMED);
            self.graphs.0.insert(key.clone(), (automaton.clone(), diagram.into()));
        }
        let diagram = self.graphs.0[&key].1.clone();
        if self.automaton_by_sets(variables, &diagram) {
            return Ok(());
        }
        self.path_through(variables, &diagram)
    }

    /// The plain encoding, which looks for no sums or sets in the automaton.
    pub(super) fn digit_by_digit(
        &mut self,
        variables: &[Variable],
        automaton: &Automaton,
    ) -> Emitted {
        let domains = Vec::from_iter(variables.iter().map(|&each| self.domain_here(each)));
        let graph = LayeredGraph::new(automaton, &domains, MAX_STEPS, self.builder.deadline)?;
        self.path_through(variables, &Diagram::new(graph, &domains, 1))
    }

    fn path_through(&mut self, variables: &[Variable], diagram: &Diagram) -> Emitted {
        let mut sources = vec![Lit::TRUE];
        for layer in &diagram.layers {
            let read = &variables[layer.reads.clone()];
            let input = self.input(read, layer)?;
            sources = self.layer(&sources, &input, &layer.branches, diagram.is_deterministic)?;
        }
        Ok(())
    }

    /// The literal of each symbol that a layer may read: a digit, or the sum of several.
    fn input(&mut self, read: &[Variable], layer: &Layer) -> Result<Input, Stop> {
        let variables = self.model.variables;
        let name = || list(read.iter().map(|&each| variables.name(each)));
        let mut input = Input { name: String::new(), symbols: Vec::new() };
        if self.builder.takes_notes() {
            input.name = name();
        }
        if let [variable] = *read {
            input.symbols.extend(self.numbering.literals(variable));
        } else if layer.branches.iter().all(|branch| branch.symbols == layer.symbols) {
            input.symbols.extend(layer.symbols.iter().next().map(|any| (any, Lit::TRUE)));
        } else {
            let sum = self.sum_of(read.to_vec())?;
            for &value in &sum.values {
                let is_exactly = self.is_exactly(&sum, value, &|| format!("the sum of {}", name()));
                input.symbols.push((value as Digit, is_exactly));
            }
        }
        Ok(input)
    }

    /// Takes the literals of the nodes before a layer, and returns those of the nodes after it.
    ///
    /// A branch is in use only if its source is, and its symbol is read. A node is in use just if a branch
    /// into it is. Each node in use and each symbol needs a branch, so unit propagation drops every
    /// symbol that lies on no path (Bacchus 2007).
    pub(super) fn layer(
        &mut self,
        sources: &[Lit],
        input: &Input,
        branches: &[Branch],
        is_deterministic: bool,
    ) -> Result<Vec<Lit>, Stop> {
        let target_count = branches.iter().map(|branch| branch.to + 1).max().unwrap_or(0);
        let mut leaving = vec![Vec::new(); sources.len()];
        let mut entering = vec![Vec::new(); target_count];
        let mut reading = vec![Vec::new(); input.symbols.len()];
        let mut is_read_by_set: FxHashMap<DigitSet, Lit> = FxHashMap::default();
        for steps in branches.chunk_by(|a, b| a.from == b.from) {
            self.builder.size()?;
            let source = sources[steps[0].from];
            for branch in steps {
                let is_read = *is_read_by_set
                    .entry(branch.symbols)
                    .or_insert_with(|| self.reads_one_of(input, branch.symbols));
                let meaning = || {
                    format!(
                        "{} leads from state {} to {}",
                        input.name,
                        branch.from + 1,
                        branch.to + 1
                    )
                };
                let used = if steps.len() == 1 {
                    // The only way on from a node is in use whenever the node is.
                    self.builder.implies(source, [is_read]);
                    source
                } else if is_deterministic {
                    let used = self.both(source, is_read, meaning);
                    leaving[branch.from].push(used);
                    used
                } else {
                    let used = self.builder.new_variable(meaning);
                    self.builder.definition([!used, source]);
                    self.builder.definition([!used, is_read]);
                    leaving[branch.from].push(used);
                    used
                };
                entering[branch.to].push(used);
                for (branches, &(symbol, _)) in reading.iter_mut().zip(&input.symbols) {
                    if branch.symbols.contains(symbol) {
                        branches.push(used);
                    }
                }
            }
            if !leaving[steps[0].from].is_empty() {
                self.builder.implies(source, std::mem::take(&mut leaving[steps[0].from]));
            }
        }
        // With one node on either side, a symbol that every source reads needs no clause.
        for (branches, &(_, lit)) in reading.into_iter().zip(&input.symbols) {
            if target_count > 1 && sources.len() > 1 || branches.len() < sources.len() {
                self.builder.implies(lit, branches);
            }
        }
        if target_count <= 1 {
            if branches.is_empty() {
                self.builder.clause([]);
            }
            return Ok(vec![Lit::TRUE]);
        }
        let node = |(to, branches)| {
            self.any(branches, || format!("the state after {} is {}", input.name, to + 1))
        };
        Ok(entering.into_iter().enumerate().map(node).collect())
    }

    fn reads_one_of(&mut self, input: &Input, symbols: DigitSet) -> Lit {
        let (inside, outside): (Vec<_>, Vec<_>) =
            input.symbols.iter().partition(|(symbol, _)| symbols.contains(*symbol));
        let lits = |symbols: Vec<&(Digit, Lit)>| symbols.iter().map(|&&(_, lit)| lit).collect();
        self.one_of(lits(inside), lits(outside), || {
            format!("{} is in a set that an automaton tells from the rest", input.name)
        })
    }
}
