//! ISS numbers the regions that it finds in another order than we do. A rule that reads those
//! numbers means the same there only if it asks no more than which are equal.

use super::IssWriter;
use crate::grid::Digit;
use crate::model::{Automaton, Constraint, State, Variable};
use crate::rules::Rule;
use std::collections::BTreeSet;

/// An automaton is not compared with its relabelled self beyond so many pairs of sets of states.
const MAX_PAIRS: usize = 20_000;

impl IssWriter<'_> {
    /// Whether the rule keeps its meaning under its own name.
    pub(super) fn is_portable(&self, rule: &Rule) -> bool {
        let canvas = &self.canvas;
        let Some(labels) = canvas.labels else { return true };
        let is_label = |cell: &_| canvas.is_label(*cell);
        match rule {
            Rule::Or { .. } | Rule::And { .. } => true,
            _ if !rule.cells().iter().any(is_label) => true,
            Rule::CountDistinct { cell, cells } => !is_label(cell) && cells.iter().all(is_label),
            Rule::SameValues { .. }
            | Rule::ExtraRegion { .. }
            | Rule::Cage { sum: None, .. }
            | Rule::Palindrome { .. } => rule.cells().iter().all(is_label),
            Rule::Relation { .. } | Rule::Follows { .. } => {
                let ignores_order =
                    |all: Vec<Constraint>| all.iter().all(|it| self.ignores_order(it));
                labels.digits.lowest == canvas.range.lowest
                    && rule.lower(self.rules).is_ok_and(ignores_order)
            }
            _ => false,
        }
    }

    /// Whether it holds alike under each numbering. The parts of a choice are for the caller to ask about.
    pub(super) fn ignores_order(&self, constraint: &Constraint) -> bool {
        let is_label = |&variable: &Variable| self.canvas.is_label(self.variables.cell(variable));
        let variables = constraint.variables();
        let Some(label) = variables.iter().copied().find(is_label) else { return true };
        let regions = self.canvas.range_of(self.variables.cell(label)).iter();
        // Swaps of two numbers in a row make up every other order.
        let mut swaps = regions.clone().skip(1).map(|second| {
            move |variable: Variable, digit: Digit| match digit {
                _ if !is_label(&variable) => digit,
                _ if digit == second => second - 1,
                _ if digit == second - 1 => second,
                _ => digit,
            }
        });
        let digits = |variable| self.canvas.range_of(self.variables.cell(variable)).iter();
        match constraint {
            Constraint::Either(_) => true,
            Constraint::Distinct(_) => variables.iter().all(is_label),
            Constraint::Allowed(_, allowed) => regions.clone().all(|digit| allowed.contains(digit)),
            &Constraint::Pair([x, y], ref holds) => swaps.all(|swap| {
                digits(x).all(|a| digits(y).all(|b| holds(a, b) == holds(swap(x, a), swap(y, b))))
            }),
            Constraint::Automaton(line, automaton) => swaps.all(|swap| {
                let pairs = |&variable: &Variable| {
                    digits(variable).map(|it| [it, swap(variable, it)]).collect()
                };
                accepts_alike(automaton, &Vec::from_iter(line.iter().map(pairs)))
            }),
            _ => false,
        }
    }
}

/// Whether it gives one answer for two lines, which have one of these pairs of digits at each place.
fn accepts_alike(automaton: &Automaton, places: &[Vec<[Digit; 2]>]) -> bool {
    let mut pairs = BTreeSet::from([[vec![automaton.start], vec![automaton.start]]]);
    for (place, choices) in places.iter().enumerate() {
        let after = |states: &[State], digit| {
            let mut next = Vec::new();
            for &state in states {
                (automaton.step)(place, state, digit, &mut next);
            }
            next.sort_unstable();
            next.dedup();
            next
        };
        let steps = pairs.iter().flat_map(|pair| choices.iter().map(move |digits| (pair, digits)));
        pairs = steps.map(|([x, y], &[a, b])| [after(x, a), after(y, b)]).collect();
        if pairs.len() > MAX_PAIRS {
            return false;
        }
    }
    let accepts = |states: &[State]| states.iter().any(|&state| (automaton.accepts)(state));
    pairs.iter().all(|[x, y]| accepts(x) == accepts(y))
}
