//! Sums, in the style that the encoding asks for.
//!
//! By default, the terms fall into groups of different digits, and each group's sum is defined once.

use super::integer::Integer;
use super::{Emitted, Encoder};
use crate::encode::Stop;
use crate::encode::encoding::SumStyle;
use crate::grid::DigitSet;
use crate::model::{CellSet, Linear, Variable};
use crate::prose::list;
use crate::sat::Lit;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A cage with more ways than this to make its sum is encoded as a sum that may have repeats.
const MAX_COMBINATIONS: usize = 600;
/// A sum of more terms is seldom met twice, so it is defined only near the total that it must make.
const MAX_SHARED_TERMS: usize = 12;

/// The sums that are defined, by their variables in rising order.
#[derive(Default)]
pub(super) struct Sums(FxHashMap<Vec<Variable>, Rc<Integer>>);

impl Encoder<'_, '_> {
    pub(super) fn linear(&mut self, sum: &Linear) -> Emitted {
        let variables = sum.variables();
        if let Some(sets) = self.sets_for(sum, &variables) {
            self.one_of_sets(&variables, &sets);
            return Ok(());
        }
        let is_said_elsewhere = self.builder.is_guarded() && self.all_differ(&variables);
        if sum.is_distinct && !is_said_elsewhere {
            self.distinct(&variables);
            self.about_the_whole_clue();
        }
        match self.sum_style {
            SumStyle::Automaton if !variables.is_empty() => self.running_totals(sum),
            SumStyle::Totalizer => self.totalizer(sum),
            SumStyle::Adder => self.adder(sum),
            _ => self.shared_sums(sum),
        }
    }

    /// The sets of different digits that make the total, if the sum is to be stated on those.
    fn sets_for(&self, sum: &Linear, variables: &[Variable]) -> Option<Vec<DigitSet>> {
        let are_peers = sum.has_unit_weights() && self.all_differ(variables);
        let is_wanted = match self.sum_style {
            // The alternatives of a choice gain more from sharing one sum.
            SumStyle::Auto if are_peers && self.builder.is_guarded() => false,
            SumStyle::Auto => sum.is_distinct || are_peers && variables.len() > 2,
            SumStyle::Sets => sum.is_distinct || are_peers,
            _ => false,
        };
        let digit_count = self.model.variables.most_digits_of(variables);
        is_wanted.then(|| sum.combinations(digit_count, MAX_COMBINATIONS)).flatten()
    }

    /// An automaton whose state is the total so far, which reads one digit at a time.
    fn running_totals(&mut self, sum: &Linear) -> Emitted {
        let variables = sum.variables();
        let automaton = sum.running_totals(self.model.variables.most_digits_of(&variables));
        self.digit_by_digit(&variables, &automaton)
    }

    /// A balanced tree that adds the digits themselves (Joshi, Martins and Manquinho 2015).
    fn totalizer(&mut self, sum: &Linear) -> Emitted {
        let term = |&(variable, weight)| self.digit_as_integer(variable).times(weight);
        let terms = Vec::from_iter(sum.terms.iter().map(term));
        self.assert_total(&terms, sum.total, &|| "a part of the sum".into())
    }

    /// A pair as a relation, and more terms as a tree over the sums that other rules share.
    fn shared_sums(&mut self, sum: &Linear) -> Emitted {
        if let Some((pair, holds)) = sum.as_pair() {
            self.pair(pair, &holds);
            return Ok(());
        }
        let mut by_weight: BTreeMap<i64, Vec<Variable>> = BTreeMap::new();
        for &(variable, weight) in &sum.terms {
            by_weight.entry(weight).or_default().push(variable);
        }
        let mut terms = Vec::new();
        for (weight, variables) in by_weight {
            let parts = if variables.len() <= MAX_SHARED_TERMS {
                vec![variables]
            } else {
                self.groups(&variables)
            };
            for part in parts {
                terms.push(self.sum_of(part)?.times(weight));
            }
        }
        self.assert_total(&terms, sum.total, &|| "a part of the sum".into())
    }

    /// Whether these are cells that differ in every solution.
    pub(super) fn all_differ(&self, variables: &[Variable]) -> bool {
        let are_cells = variables.iter().all(|&variable| self.model.variables.is_cell(variable));
        self.peers.as_ref().filter(|_| are_cells).is_some_and(|peers| {
            let cells = CellSet::of(variables);
            cells.len() == variables.len() && peers.all_differ(cells)
        })
    }

    /// Splits variables into groups whose digits differ.
    fn groups(&self, variables: &[Variable]) -> Vec<Vec<Variable>> {
        let has_peers =
            |variable: &Variable| self.peers.is_some() && self.model.variables.is_cell(*variable);
        let (cells, others): (Vec<Variable>, Vec<Variable>) =
            variables.iter().copied().partition(has_peers);
        let groups = self.peers.iter().flat_map(|peers| peers.groups(CellSet::of(&cells)));
        let groups = groups.map(|group| group.iter().map(Variable::at).collect());
        groups.chain(others.into_iter().map(|other| vec![other])).collect()
    }

    /// The sum of the digits of some variables.
    pub(super) fn sum_of(&mut self, mut variables: Vec<Variable>) -> Result<Rc<Integer>, Stop> {
        variables.sort_unstable();
        if let Some(known) = self.sums.0.get(&variables) {
            return Ok(known.clone());
        }
        let all = self.model.variables;
        let name = || {
            let names = list(variables.iter().map(|&variable| all.name(variable)));
            let is_at_face_value =
                variables.iter().all(|&variable| all.digits_of(variable).offset() == 0);
            format!(
                "the sum of {names}{}",
                if is_at_face_value { "" } else { ", each counted from 1," }
            )
        };
        let has_repeat = variables.windows(2).any(|pair| pair[0] == pair[1]);
        let alone = || Vec::from_iter(variables.iter().map(|&variable| vec![variable]));
        let mut groups = if has_repeat { alone() } else { self.groups(&variables) };
        let sum = if let [only] = variables[..] {
            self.digit_as_integer(only)
        } else if let Some(sets) = self.set_choice(&variables) {
            self.define(|encoder| encoder.sum_by_sets(&sets, &name))
        } else {
            if groups.len() == 1 {
                groups = alone();
            }
            let (first, second) = groups.split_at(groups.len() / 2);
            let a = self.sum_of(first.concat())?;
            let b = self.sum_of(second.concat())?;
            self.add([&a, &b], a.least() + b.least()..=a.most() + b.most(), &name)?
        };
        Ok(self.sums.0.entry(variables).or_insert(sum.into()).clone())
    }

    /// Each set gives its sum, and each sum needs one of its sets. So three different digits that
    /// make 6 are known to be 1, 2 and 3, where adding term by term would allow a 4.
    fn sum_by_sets(&mut self, sets: &[(DigitSet, Lit)], name: &dyn Fn() -> String) -> Integer {
        let mut by_sum: BTreeMap<i64, Vec<Lit>> = BTreeMap::new();
        for &(set, chosen) in sets {
            by_sum.entry(set.iter().map(i64::from).sum()).or_default().push(chosen);
        }
        let sum = self.new_integer(by_sum.keys().copied().collect(), name);
        for (value, chosen) in by_sum {
            let is_exactly = self.is_exactly(&sum, value, name);
            for &set in &chosen {
                self.builder.implies(set, [is_exactly]);
            }
            self.builder.implies(is_exactly, chosen);
        }
        sum
    }

    pub(super) fn is_exactly(
        &mut self,
        number: &Integer,
        value: i64,
        name: &dyn Fn() -> String,
    ) -> Lit {
        self.both(number.is_at_least(value), number.is_at_most(value), || {
            format!("{} is {value}", name())
        })
    }
}
