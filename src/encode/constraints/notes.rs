//! The words that tie a constraint's clauses to the clue that it comes from.

use super::{Emitted, Encoder};
use crate::model::{Constraint, Variable};
use crate::prose::list;

const MAX_VARIABLES_NAMED: usize = 6;

/// The clue whose clauses are being written. It has no words unless the sink takes notes.
#[derive(Default)]
pub(super) struct Clue {
    /// `the cage at r1c1`.
    pub name: String,
    /// `the cage at r1c1 holds for r1c1 and r1c2`.
    holds: String,
}

impl Encoder<'_, '_> {
    /// Writes a constraint, with notes that name its clue.
    pub fn emit_for(&mut self, clue: &str, constraint: &Constraint) -> Emitted {
        if self.builder.takes_notes() {
            let variables = constraint.variables();
            let holds = match variables.len() {
                1..=MAX_VARIABLES_NAMED => format!("{clue} holds for {}", self.names(&variables)),
                _ => format!("{clue} holds"),
            };
            self.clue = Clue { name: clue.into(), holds };
            self.about_the_whole_clue();
        }
        self.emit(constraint)
    }

    /// For clauses that say nothing narrower, such as those that follow a part with its own notes.
    pub(super) fn about_the_whole_clue(&mut self) {
        self.builder.about(|| self.clue.holds.clone());
    }

    /// `r1c1 and r1c2`, or `the 9 cells from r1c1`.
    pub(super) fn names(&self, variables: &[Variable]) -> String {
        let name = |&variable: &Variable| self.model.variables.name(variable);
        match variables.len() {
            0..=MAX_VARIABLES_NAMED => list(variables.iter().map(name)),
            count => format!("the {count} cells from {}", name(&variables[0])),
        }
    }

    /// The same, if anyone is listening.
    pub(super) fn names_for_notes(&self, variables: &[Variable]) -> String {
        if self.builder.takes_notes() { self.names(variables) } else { String::new() }
    }
}
