//! Each kind of constraint as clauses.

mod automaton;
mod distinct;
mod relation;
mod sum;

use super::{Builder, Numbering, Stop};
use crate::puzzle::{Cell, Constraint, Digit, Houses, Variable};
use crate::sat::Lit;

/// What every kind needs: somewhere to write, and the literals of the cells.
pub(super) struct Encoder<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    pub houses: &'a Houses,
    pub numbering: &'a Numbering,
}

type Emitted = Result<(), Stop>;

impl Encoder<'_, '_> {
    pub fn emit(&mut self, constraint: &Constraint) -> Emitted {
        match constraint {
            Constraint::Distinct(cells) => self.distinct(cells),
            Constraint::Allowed(cell, digits) => self.allowed(*cell, *digits),
            Constraint::Pair(cells, relation) => self.pair(*cells, &**relation),
            Constraint::Linear(sum) => self.linear(sum)?,
            Constraint::OneOfSets(cells, sets) => self.one_of_sets(cells, sets),
            Constraint::Automaton(cells, automaton) => self.automaton(cells, automaton)?,
            Constraint::Either(alternatives) => self.either(alternatives)?,
        }
        self.builder.size().map(drop)
    }

    /// A literal for each alternative switches its clauses on, and one of the literals is true.
    fn either(&mut self, alternatives: &[Vec<Constraint>]) -> Emitted {
        let switches = if alternatives.len() == 2 {
            let first =
                self.builder.new_variable(|| "the first of two cases holds, not the second".into());
            vec![first, !first]
        } else {
            let switches =
                self.builder.new_variables(alternatives.len(), |case| format!("case {case} holds"));
            self.builder.clause(switches.iter().copied());
            switches
        };
        let (houses, numbering) = (self.houses, self.numbering);
        for (switch, constraints) in switches.into_iter().zip(alternatives) {
            self.builder.when(switch, |builder| {
                let mut encoder = Encoder { builder, houses, numbering };
                constraints.iter().try_for_each(|constraint| encoder.emit(constraint))
            })?;
        }
        Ok(())
    }

    fn name(&self, cell: Variable) -> Cell {
        self.houses.shape().cell(cell)
    }

    fn top(&self) -> Digit {
        self.houses.side() as Digit
    }

    /// The digits that a cell may hold, with their literals.
    fn options(&self, cell: Variable) -> Vec<(Digit, Lit)> {
        self.numbering.of_cell(cell).collect()
    }
}
