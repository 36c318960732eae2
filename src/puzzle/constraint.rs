//! The kinds of constraint. Encoders and solvers know these, and never a rule's name.

use super::{Automaton, Digit, DigitSet};
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// Something whose digit is to be found. The cells are the first variables, in reading order.
pub(crate) type Variable = usize;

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
        for (variable, weight) in weighted {
            match terms.iter_mut().find(|term| term.0 == variable) {
                Some(term) => term.1 += weight,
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

    /// The sets of different digits up to `top` that have a digit for each term and make the
    /// total, unless there are more than `most`.
    pub fn combinations(&self, top: Digit, most: usize) -> Option<Vec<DigitSet>> {
        let mut sets = Vec::new();
        // The digits chosen, how many more are wanted, what those must make, and the highest left.
        let mut open = vec![(DigitSet::EMPTY, self.terms.len() as i64, self.total, i64::from(top))];
        while let Some((chosen, count, rest, top)) = open.pop() {
            let least = count * (count + 1) / 2;
            if count > top || rest < least || rest > least + count * (top - count) {
                continue;
            } else if count == 0 && sets.len() == most {
                return None;
            } else if count == 0 {
                sets.push(chosen);
            } else {
                open.push((
                    chosen | DigitSet::single(top as Digit),
                    count - 1,
                    rest - top,
                    top - 1,
                ));
                open.push((chosen, count, rest, top - 1));
            }
        }
        Some(sets)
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
            Constraint::Either(cases) => cases.iter().flatten().flat_map(Self::variables).collect(),
        };
        variables.sort_unstable();
        variables.dedup();
        variables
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
