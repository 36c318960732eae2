//! Conditions on one cell, and relations between two.

use super::{Context, Emitted};
use crate::puzzle::Cell;

/// A digit that rules out no more than this many also gets a binary clause for each, which
/// solvers propagate and learn from faster than a long clause.
const FEW_CONFLICTS: usize = 3;

impl Context<'_, '_> {
    pub(super) fn restrict(&mut self, cell: Cell, allows: impl Fn(u32) -> bool) -> Emitted {
        for (_, lit) in self.options(cell).into_iter().filter(|&(digit, _)| !allows(digit)) {
            self.builder.clause([!lit]);
        }
        Ok(())
    }

    /// The two cells of each pair hold different digits.
    pub(super) fn differ(&mut self, pairs: impl Iterator<Item = [Cell; 2]>) -> Emitted {
        for [a, b] in pairs.filter(|&[a, b]| {
            !self.rules.sees(self.rules.shape().index(a), self.rules.shape().index(b))
        }) {
            for (digit, lit) in self.options(a) {
                self.builder.clause([!lit, !self.lit(b, digit)]);
            }
            self.builder.size()?;
        }
        Ok(())
    }

    /// The digits of each pair pass the test.
    ///
    /// Each digit of one cell implies one of the digits that go with it in the other. With these
    /// support clauses, unit propagation drops every digit that has no partner left (Gent 2002).
    pub(super) fn relate(
        &mut self,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
        holds: impl Fn(u32, u32) -> bool,
    ) -> Emitted {
        let shape = self.rules.shape();
        for [a, b] in pairs {
            let must_differ = self.rules.sees(shape.index(a), shape.index(b));
            let fits = |x, y| holds(x, y) && !(must_differ && x == y);
            let (first, second) = (self.options(a), self.options(b));
            for &(x, lit) in &first {
                self.builder.implies(
                    lit,
                    second.iter().filter(|other| fits(x, other.0)).map(|other| other.1),
                );
                let conflicts = second.iter().filter(|other| !holds(x, other.0));
                if conflicts.clone().count() <= FEW_CONFLICTS {
                    conflicts.for_each(|other| self.builder.clause([!lit, !other.1]));
                }
            }
            for &(y, lit) in &second {
                self.builder.implies(
                    lit,
                    first.iter().filter(|other| fits(other.0, y)).map(|other| other.1),
                );
            }
            self.builder.size()?;
        }
        Ok(())
    }
}
