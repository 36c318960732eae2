//! The kinds of constraint. Encoders and solvers know these, and never a rule's name.
//!
//! Constraints speak of digits, which count from 1, and never of face values. Whoever states one
//! converts those, so every solver is right for any range of digits.

use super::{Automaton, Connected, Partition, Runs, Variable};
use crate::grid::{Digit, DigitSet};
use std::collections::BTreeMap;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// Whether a digit of one variable goes with a digit of another.
pub(crate) type Relation = Arc<dyn Fn(Digit, Digit) -> bool + Send + Sync + RefUnwindSafe>;

/// A condition on the digits of some variables.
#[derive(Clone)]
pub(crate) enum Constraint {
    /// No two have the same digit.
    Distinct(Vec<Variable>),
    /// The digit is one of these.
    Allowed(Variable, DigitSet),
    /// The digits of two different variables are in the relation.
    Pair([Variable; 2], Relation),
    /// A weighted sum.
    Linear(Linear),
    /// The digits differ, and are together one of the sets. Each set has a digit for each variable.
    OneOfSets(Vec<Variable>, Vec<DigitSet>),
    /// The automaton accepts the digits, read in order.
    Automaton(Vec<Variable>, Automaton),
    Connected(Connected),
    Partition(Box<Partition>),
    Runs(Runs),
    /// Every constraint of at least one alternative holds.
    Either(Vec<Vec<Constraint>>),
}

/// The digits times their weights add up to the total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    /// No variable comes twice, and no weight is 0.
    pub terms: Vec<(Variable, i64)>,
    pub total: i64,
    /// Whether the digits must also differ, as in a cage. Every weight is then 1.
    pub is_distinct: bool,
}

impl Linear {
    /// A sum whose digits may repeat. A variable that comes twice has its weights added.
    pub fn new(weighted: impl IntoIterator<Item = (Variable, i64)>, total: i64) -> Linear {
        let mut terms: Vec<(Variable, i64)> = Vec::new();
        let mut places = BTreeMap::new();
        for (variable, weight) in weighted {
            let place = *places.entry(variable).or_insert(terms.len());
            match terms.get_mut(place) {
                Some((_, sum_of_weights)) => *sum_of_weights += weight,
                None => terms.push((variable, weight)),
            }
        }
        terms.retain(|&(_, weight)| weight != 0);
        Linear { terms, total, is_distinct: false }
    }

    /// Different digits that add up to the total.
    pub fn of_distinct(variables: impl IntoIterator<Item = Variable>, total: i64) -> Linear {
        let terms = variables.into_iter().map(|variable| (variable, 1)).collect();
        Linear { terms, total, is_distinct: true }
    }

    pub fn variables(&self) -> Vec<Variable> {
        self.terms.iter().map(|&(variable, _)| variable).collect()
    }

    pub fn has_unit_weights(&self) -> bool {
        self.terms.iter().all(|&(_, weight)| weight == 1)
    }
}

impl Constraint {
    /// The variables that it speaks of, in rising order.
    pub fn variables(&self) -> Vec<Variable> {
        let mut variables = match self {
            Constraint::Distinct(variables)
            | Constraint::OneOfSets(variables, _)
            | Constraint::Automaton(variables, _) => variables.clone(),
            Constraint::Allowed(variable, _) => vec![*variable],
            Constraint::Pair(variables, _) => variables.to_vec(),
            Constraint::Linear(sum) => sum.variables(),
            Constraint::Connected(area) => {
                area.nodes.iter().map(|&(variable, _)| variable).collect()
            }
            Constraint::Partition(partition) => [&partition.cells[..], &partition.labels].concat(),
            Constraint::Runs(runs) => [runs.arms.concat(), vec![runs.count, runs.anchor]].concat(),
            Constraint::Either(cases) => cases.iter().flatten().flat_map(Self::variables).collect(),
        };
        variables.sort_unstable();
        variables.dedup();
        variables
    }

    /// The memory that it takes, without the constraints of any alternatives.
    pub fn bytes(&self) -> usize {
        let lists = match self {
            Constraint::Allowed(..) | Constraint::Pair(..) => 0,
            Constraint::Distinct(variables) | Constraint::Automaton(variables, _) => {
                size_of_val(&variables[..])
            }
            Constraint::Linear(sum) => size_of_val(&sum.terms[..]),
            Constraint::OneOfSets(variables, sets) => {
                size_of_val(&variables[..]) + size_of_val(&sets[..])
            }
            Constraint::Connected(area) => size_of_val(&area.nodes[..]),
            Constraint::Partition(_) | Constraint::Runs(_) => size_of_val(&self.variables()[..]),
            Constraint::Either(alternatives) => size_of_val(&alternatives[..]),
        };
        size_of::<Constraint>() + lists
    }

    /// The variables that it keeps all different from each other, which may be none.
    pub fn distinct_variables(&self) -> Vec<Variable> {
        match self {
            Constraint::Distinct(variables) | Constraint::OneOfSets(variables, _) => {
                variables.clone()
            }
            Constraint::Linear(sum) if sum.is_distinct => sum.variables(),
            _ => Vec::new(),
        }
    }
}
