//! Conditions on one variable, and relations between two.

use super::Encoder;
use crate::grid::{Digit, DigitSet};
use crate::model::Variable;
use crate::model::compile::PairTable;

/// A digit that rules out no more than this many also gets a binary clause for each, which
/// solvers propagate and learn from faster than a long clause.
const FEW_CONFLICTS: usize = 3;

impl Encoder<'_, '_> {
    pub(super) fn allowed(&mut self, variable: Variable, digits: DigitSet) {
        for (digit, lit) in self.numbering.literals(variable) {
            if !digits.contains(digit) {
                self.builder.clause([!lit]);
            }
        }
    }

    /// Each digit of one variable implies one of the digits that go with it in the other. With these
    /// support clauses, unit propagation drops every digit that has no partner left (Gent 2002).
    pub(super) fn pair(&mut self, [a, b]: [Variable; 2], holds: &dyn Fn(Digit, Digit) -> bool) {
        if self.pair_of_labels([a, b], holds) {
            return;
        }
        let numbering = self.numbering;
        let domains = [a, b].map(|variable| numbering.domain(variable));
        let must_differ = self.model.share_plain_house(a, b);
        let table = PairTable::new(domains, must_differ, holds);
        for (digit, lit) in numbering.literals(a) {
            let supports = table.forward[usize::from(digit) - 1];
            self.builder.implies(lit, supports.iter().map(|other| numbering.lit(b, other)));
            let mut conflicts = domains[1] & !supports;
            // The house's own clauses say that the two differ.
            if must_differ && holds(digit, digit) {
                conflicts.remove(digit);
            }
            if conflicts.len() <= FEW_CONFLICTS {
                for other in conflicts.iter() {
                    self.builder.clause([!lit, !numbering.lit(b, other)]);
                }
            }
        }
        for (digit, lit) in numbering.literals(b) {
            let supports = table.backward[usize::from(digit) - 1];
            self.builder.implies(lit, supports.iter().map(|other| numbering.lit(a, other)));
        }
    }
}
