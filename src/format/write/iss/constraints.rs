//! Each kind of constraint in the words of ISS.

use super::{MAX_WEIGHT, allowed, item, joined};
use crate::deadline::Deadline;
use crate::format::iss::key_of;
use crate::format::iss::nfa;
use crate::grid::{Cell, DigitSet, Shape};
use crate::model::{Automaton, Constraint, Variable};
use std::collections::HashMap;

/// An automaton with more steps than this has too many states for ISS.
const MAX_STEPS: usize = 1 << 20;

/// It is `None` if a weight or an automaton is too large for ISS.
pub(super) fn write(constraints: &[Constraint], shape: Shape) -> Option<String> {
    constraints.iter().map(|constraint| write_one(constraint, shape)).collect()
}

fn write_one(constraint: &Constraint, shape: Shape) -> Option<String> {
    let cells = |variables: &[Variable]| {
        Vec::from_iter(variables.iter().map(|cell| shape.cell(cell.index())))
    };
    let differing = cells(&constraint.distinct_variables());
    let distinct =
        if differing.len() > 1 { item("AllDifferent", &differing) } else { String::new() };
    let rest = match constraint {
        Constraint::Distinct(_) => String::new(),
        Constraint::Allowed(cell, digits) => allowed(shape.cell(cell.index()), digits.iter()),
        Constraint::Pair(pair, holds) => {
            item(format_args!("Pair~{}", key_of(shape.digits(), &**holds)), &cells(pair))
        }
        Constraint::Linear(sum) if sum.terms.is_empty() => {
            if sum.total == 0 {
                String::new()
            } else {
                impossible()
            }
        }
        Constraint::Linear(sum)
            if sum.terms.iter().any(|(_, weight)| weight.abs() > MAX_WEIGHT) =>
        {
            return None;
        }
        Constraint::Linear(sum) => {
            let weights = joined(sum.terms.iter().map(|(_, weight)| weight), "_");
            item(format_args!("Sum~{}_=_{weights}", sum.total), &cells(&sum.variables()))
        }
        Constraint::OneOfSets(_, sets) => {
            let within =
                |set: &DigitSet| differing.iter().map(|&cell| allowed(cell, set.iter())).collect();
            either(sets.iter().map(within).collect())
        }
        Constraint::Automaton(line, automaton) => {
            unrolled(automaton, &cells(line), shape.digit_count())?
        }
        Constraint::Connected(_) | Constraint::Partition(_) | Constraint::Runs(_) => return None,
        Constraint::Either(cases) => {
            either(cases.iter().map(|case| write(case, shape)).collect::<Option<_>>()?)
        }
    };
    Some(distinct + &rest)
}

fn impossible() -> String {
    allowed(Cell::new(0, 0), [])
}

/// A choice between cases, each of any number of items.
pub(super) fn either(cases: Vec<String>) -> String {
    let as_one = |case: String| {
        if case.matches('.').count() == 1 { case } else { format!(".And{case}.End") }
    };
    if cases.iter().any(String::is_empty) {
        String::new()
    } else if cases.is_empty() {
        impossible()
    } else {
        format!(".Or{}.End", String::from_iter(cases.into_iter().map(as_one)))
    }
}

/// Each place in the line has states of its own.
fn unrolled(automaton: &Automaton, cells: &[Cell], digit_count: usize) -> Option<String> {
    let layers = automaton
        .unroll(&vec![DigitSet::up_to(digit_count); cells.len()], MAX_STEPS, &Deadline::NEVER)
        .ok()?;
    let mut numbers = HashMap::from([((0, automaton.start), 0)]);
    let mut number = |state| {
        let next = numbers.len() as u32;
        *numbers.entry(state).or_insert(next)
    };
    let mut steps = Vec::new();
    for (place, edges) in layers.iter().enumerate() {
        steps.extend(edges.iter().map(|edge| {
            (number((place, edge.from)), vec![edge.digit], number((place + 1, edge.to)))
        }));
    }
    // One state stands for all that accept.
    let Some(&(.., accepting)) = steps.last() else { return Some(impossible()) };
    let packed = nfa::pack(
        &crate::rules::AutomatonTable {
            start: [0].into(),
            accept: [accepting].into(),
            steps,
            at_break: Vec::new(),
        },
        crate::grid::DigitRange { lowest: 1, count: digit_count },
    )?;
    Some(item(format_args!("NFA~{packed}"), cells))
}
