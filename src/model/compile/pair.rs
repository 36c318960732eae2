//! A relation between two variables, as a table of supports.

use crate::grid::{Digit, DigitSet};

/// For each digit of either variable, the digits of the other that go with it.
pub(crate) struct PairTable {
    /// By the first variable's digit less 1, up to the highest in its domain.
    pub forward: Vec<DigitSet>,
    /// The same by the second's.
    pub backward: Vec<DigitSet>,
}

impl PairTable {
    /// If the variables `must_differ`, no digit goes with itself.
    pub fn new(
        [firsts, seconds]: [DigitSet; 2],
        must_differ: bool,
        holds: &dyn Fn(Digit, Digit) -> bool,
    ) -> PairTable {
        let rows =
            |domain: DigitSet| vec![DigitSet::EMPTY; domain.iter().last().map_or(0, usize::from)];
        let mut table = PairTable { forward: rows(firsts), backward: rows(seconds) };
        for first in firsts.iter() {
            for second in seconds.iter() {
                if !(must_differ && first == second) && holds(first, second) {
                    table.forward[usize::from(first) - 1].insert(second);
                    table.backward[usize::from(second) - 1].insert(first);
                }
            }
        }
        table
    }
}
