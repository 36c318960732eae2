//! The set of digits in a group of cells that all differ.
//!
//! Many rules care only which digits a cage holds. Stated on its sets, they know that no digit repeats.

use super::Encoder;
use super::diagram::Diagram;
use crate::grid::{Bits, DigitSet};
use crate::model::Variable;
use crate::sat::Lit;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A group with more sets of digits than this is taken cell by cell. Nine digits have no more.
const MAX_SETS: usize = 126;
/// The sets of a larger automaton would take long to work out.
const MAX_NODES: usize = 2000;

/// Each set that a group might hold, with its literal.
pub(super) type SetChoice = Rc<[(DigitSet, Lit)]>;

/// The groups whose sets are defined, by their variables in rising order.
#[derive(Default)]
pub(super) struct SetChoices(FxHashMap<Vec<Variable>, SetChoice>);

impl Encoder<'_, '_> {
    /// The sets that these variables might hold, unless they may repeat, or the sets are too many or none.
    fn sets_of(&self, variables: &[Variable]) -> Option<Vec<DigitSet>> {
        let mut sets = Vec::from_iter(self.all_differ(variables).then_some(DigitSet::EMPTY));
        for &variable in variables {
            let domain = self.numbering.domain(variable);
            let larger = |&set: &DigitSet| {
                (domain & !set).iter().map(move |digit| set | DigitSet::single(digit))
            };
            sets = sets.iter().flat_map(larger).collect();
            sets.sort_unstable_by_key(DigitSet::sort_key);
            sets.dedup();
            if !(1..=MAX_SETS).contains(&sets.len()) {
                return None;
            }
        }
        Some(sets)
    }

    /// Defines a literal for each of those sets.
    pub(super) fn set_choice(&mut self, variables: &[Variable]) -> Option<SetChoice> {
        let mut variables = variables.to_vec();
        variables.sort_unstable();
        if let Some(known) = self.set_choices.0.get(&variables) {
            return Some(known.clone());
        }
        let sets = self.sets_of(&variables)?;
        let lits = self.define(|encoder| encoder.choose_a_set(&variables, &sets));
        self.about_the_whole_clue();
        let choice: SetChoice = sets.into_iter().zip(lits).collect();
        self.set_choices.0.insert(variables, choice.clone());
        Some(choice)
    }

    /// Rules out the sets that an automaton accepts in no order. It tells whether that says it all,
    /// because the other sets are accepted in every order.
    pub(super) fn automaton_by_sets(&mut self, variables: &[Variable], diagram: &Diagram) -> bool {
        let is_small = diagram.graph.states.len() <= MAX_NODES && self.model.digit_count() <= 16;
        if variables.len() < 3 || !is_small || !diagram.is_deterministic {
            return false;
        }
        let Some(sets) = self.sets_of(variables) else { return false };
        // Each way to begin: the digits used, and the node that they lead to unless they are refused.
        let mut beginnings: Vec<(u64, Option<u32>)> = vec![(0, Some(0))];
        for (&variable, layer) in variables.iter().zip(&diagram.graph.layers) {
            let domain = self.numbering.domain(variable);
            let mut longer = Vec::new();
            for (used, node) in beginnings {
                let edges = node.map_or(&[][..], |node| layer.leaving(node));
                for digit in (domain & !used.widen()).iter() {
                    let next = edges.iter().find(|edge| edge.digit == digit).map(|edge| edge.to);
                    longer.push((used | u64::narrow(DigitSet::single(digit)), next));
                }
            }
            longer.sort_unstable();
            longer.dedup();
            beginnings = longer;
        }
        let accepted = beginnings.iter().filter(|(_, node)| node.is_some());
        let accepted = Vec::from_iter(accepted.map(|(used, _)| used.widen()));
        let is_order_free = beginnings.len() == sets.len();
        if accepted.len() == sets.len() {
            return is_order_free;
        } else if !self.builder.is_guarded() {
            self.choose_a_set(variables, &accepted);
            self.about_the_whole_clue();
        } else if let Some(choice) = self.set_choice(variables) {
            self.builder.clause(
                choice.iter().filter(|(set, _)| accepted.contains(set)).map(|&(_, lit)| lit),
            );
            for &(_, lit) in choice.iter().filter(|(set, _)| !accepted.contains(set)) {
                self.builder.clause([!lit]);
            }
        }
        is_order_free
    }
}
