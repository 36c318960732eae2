//! Each kind of constraint as clauses.

mod automaton;
mod distinct;
mod relation;

use super::{Builder, Numbering, Stop};
use crate::model::{Constraint, Linear, Model};

/// A cage with more ways than this to make its sum is encoded by running totals alone.
const MAX_COMBINATIONS: usize = 600;

/// What every kind needs: somewhere to write, and the literals of the model's variables.
pub(super) struct Encoder<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    pub model: &'a Model<'a>,
    pub numbering: &'a Numbering,
}

type Emitted = Result<(), Stop>;

impl Encoder<'_, '_> {
    pub fn emit(&mut self, constraint: &Constraint) -> Emitted {
        match constraint {
            Constraint::Distinct(variables) => self.distinct(variables),
            Constraint::Allowed(variable, digits) => self.allowed(*variable, *digits),
            Constraint::Pair(variables, relation) => self.pair(*variables, &**relation),
            Constraint::Linear(sum) => self.linear(sum)?,
            Constraint::OneOfSets(variables, sets) => self.one_of_sets(variables, sets),
            Constraint::Automaton(variables, automaton) => self.automaton(variables, automaton)?,
            Constraint::Connected(_) | Constraint::Partition(_) | Constraint::Runs(_) => {
                return Err(Stop::TooLarge);
            }
            Constraint::Either(alternatives) => self.either(alternatives)?,
        }
        self.builder.size().map(drop)
    }

    fn linear(&mut self, sum: &Linear) -> Emitted {
        let variables = sum.variables();
        let digit_count = self.model.variables.most_digits_of(&variables);
        if sum.is_distinct {
            if let Some(sets) = sum.combinations(digit_count, MAX_COMBINATIONS) {
                self.one_of_sets(&variables, &sets);
                return Ok(());
            }
            self.distinct(&variables);
        }
        if let Some((pair, holds)) = sum.as_pair() {
            self.pair(pair, &holds);
            return Ok(());
        }
        self.automaton(&variables, &sum.running_totals(digit_count))
    }

    /// A selector literal for each alternative enables its clauses, and one of the selectors is true.
    fn either(&mut self, alternatives: &[Vec<Constraint>]) -> Emitted {
        let selectors = if alternatives.len() == 2 {
            let first =
                self.builder.new_variable(|| "the first of two cases holds, not the second".into());
            vec![first, !first]
        } else {
            let selectors =
                self.builder.new_variables(alternatives.len(), |case| format!("case {case} holds"));
            self.builder.clause(selectors.iter().copied());
            selectors
        };
        for (selector, constraints) in selectors.into_iter().zip(alternatives) {
            self.builder.when(selector, |builder| {
                let mut encoder = Encoder { builder, model: self.model, numbering: self.numbering };
                constraints.iter().try_for_each(|constraint| encoder.emit(constraint))
            })?;
        }
        Ok(())
    }
}
