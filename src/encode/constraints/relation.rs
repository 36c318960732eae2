//! Conditions on one cell, and relations between two.

use super::Encoder;
use crate::puzzle::{Digit, DigitSet, Variable};

/// A digit that rules out no more than this many also gets a binary clause for each, which
/// solvers propagate and learn from faster than a long clause.
const FEW_CONFLICTS: usize = 3;

impl Encoder<'_, '_> {
    pub(super) fn allowed(&mut self, cell: Variable, digits: DigitSet) {
        for (digit, lit) in self.numbering.of_cell(cell) {
            if !digits.contains(digit) {
                self.builder.clause([!lit]);
            }
        }
    }

    /// Each digit of one cell implies one of the digits that go with it in the other. With these
    /// support clauses, unit propagation drops every digit that has no partner left (Gent 2002).
    pub(super) fn pair(&mut self, [a, b]: [Variable; 2], holds: impl Fn(Digit, Digit) -> bool) {
        let must_differ = self.houses.share_plain_house(a, b);
        let fits = |x, y| holds(x, y) && !(must_differ && x == y);
        let (first, second) = (self.options(a), self.options(b));
        for &(x, lit) in &first {
            let partners = second.iter().filter(|&&(y, _)| fits(x, y));
            self.builder.implies(lit, partners.map(|&(_, partner)| partner));
            let conflicts = second.iter().filter(|&&(y, _)| !holds(x, y));
            if conflicts.clone().count() <= FEW_CONFLICTS {
                for &(_, conflict) in conflicts {
                    self.builder.clause([!lit, !conflict]);
                }
            }
        }
        for &(y, lit) in &second {
            let partners = first.iter().filter(|&&(x, _)| fits(x, y));
            self.builder.implies(lit, partners.map(|&(_, partner)| partner));
        }
    }
}
