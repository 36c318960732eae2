//! Each kind of constraint in the words of ISS.

use super::{IssWriter, MAX_WEIGHT, joined};
use crate::deadline::Deadline;
use crate::format::iss::{key_of, nfa};
use crate::grid::{Cell, Digit, DigitSet};
use crate::model::{Automaton, Constraint, Linear, Variable};
use crate::rules::AutomatonTable;
use std::collections::HashMap;

/// An automaton with more steps than this has too many states for ISS.
const MAX_STEPS: usize = 1 << 20;

impl IssWriter<'_> {
    /// It is `None` if a weight or an automaton is too large for ISS, or if it has no such words.
    pub(super) fn constraints(&self, constraints: &[Constraint]) -> Option<String> {
        constraints.iter().map(|constraint| self.constraint(constraint)).collect()
    }

    fn cells(&self, variables: &[Variable]) -> Vec<Cell> {
        variables.iter().map(|&variable| self.variables.cell(variable)).collect()
    }

    fn constraint(&self, constraint: &Constraint) -> Option<String> {
        let canvas = &self.canvas;
        if !self.ignores_order(constraint) {
            return None;
        }
        let differing = self.cells(&constraint.distinct_variables());
        let distinct = if differing.len() > 1 {
            canvas.item("AllDifferent", &differing)
        } else {
            String::new()
        };
        let rest = match constraint {
            Constraint::Distinct(_) => String::new(),
            Constraint::Allowed(variable, digits) => {
                canvas.allowed_digits(self.variables.cell(*variable), digits.iter())
            }
            Constraint::Pair(pair, holds) => {
                let cells = self.cells(pair);
                let digit =
                    |place: usize, value: Digit| canvas.range_of(cells[place]).digit(value.into());
                let key = key_of(canvas.range, |a, b| {
                    digit(0, a).zip(digit(1, b)).is_some_and(|(a, b)| holds(a, b))
                });
                canvas.item(format_args!("Pair~{key}{}", self.label_or("")), &cells)
            }
            Constraint::Linear(sum) => self.linear(sum)?,
            Constraint::OneOfSets(_, sets) => {
                let within = |set: &DigitSet| {
                    differing.iter().map(|&cell| canvas.allowed_digits(cell, set.iter())).collect()
                };
                self.either(sets.iter().map(within).collect())
            }
            Constraint::Automaton(line, automaton) => {
                self.unrolled(automaton, &self.cells(line))?
            }
            Constraint::Connected(_) | Constraint::Partition(_) | Constraint::Runs(_) => {
                return None;
            }
            Constraint::Either(cases) => {
                self.either(cases.iter().map(|case| self.constraints(case)).collect::<Option<_>>()?)
            }
        };
        Some(distinct + &rest)
    }

    fn linear(&self, sum: &Linear) -> Option<String> {
        let cells = self.cells(&sum.variables());
        let weights = sum.terms.iter().map(|&(_, weight)| weight);
        if cells.is_empty() {
            return Some(if sum.total == 0 { String::new() } else { self.canvas.impossible() });
        } else if weights.clone().any(|weight| weight.abs() > MAX_WEIGHT) {
            return None;
        }
        let offsets = cells.iter().map(|&cell| self.canvas.range_of(cell).offset());
        let total = sum.total + weights.clone().zip(offsets).map(|(a, b)| a * b).sum::<i64>();
        Some(self.canvas.item(format_args!("Sum~{total}_=_{}", joined(weights, "_")), &cells))
    }

    /// A choice between cases, each of any number of items.
    pub(super) fn either(&self, cases: Vec<String>) -> String {
        let as_one = |case: String| {
            if case.matches('.').count() == 1 { case } else { format!(".And{case}.End") }
        };
        if cases.iter().any(String::is_empty) {
            String::new()
        } else if cases.is_empty() {
            self.canvas.impossible()
        } else {
            format!(".Or{}.End", String::from_iter(cases.into_iter().map(as_one)))
        }
    }

    /// Each place in the line has states of its own.
    fn unrolled(&self, automaton: &Automaton, cells: &[Cell]) -> Option<String> {
        let canvas = &self.canvas;
        let ranges = Vec::from_iter(cells.iter().map(|&cell| canvas.range_of(cell)));
        let candidates = Vec::from_iter(ranges.iter().map(|range| range.all()));
        let layers = automaton.unroll(&candidates, MAX_STEPS, &Deadline::NEVER).ok()?;
        let mut numbers = HashMap::from([((0, automaton.start), 0)]);
        let mut number = |state| {
            let next = numbers.len() as u32;
            *numbers.entry(state).or_insert(next)
        };
        let mut steps = Vec::new();
        for (place, edges) in layers.iter().enumerate() {
            steps.extend(edges.iter().map(|edge| {
                let value = ranges[place].value(edge.digit) as Digit;
                (number((place, edge.from)), vec![value], number((place + 1, edge.to)))
            }));
        }
        // One state stands for all that accept.
        let Some(&(.., accepting)) = steps.last() else { return Some(canvas.impossible()) };
        let table =
            AutomatonTable { start: vec![0], accept: vec![accepting], steps, at_break: Vec::new() };
        let packed = nfa::pack(&table, canvas.range)?;
        Some(canvas.item(format_args!("NFA~{packed}{}", self.label_or("")), cells))
    }
}
