//! The binary method (Frisch and others 2005): a true literal spells its index in shared bits.

use super::{Builder, Lit};

pub(super) fn emit(builder: &mut Builder, lits: &[Lit]) {
    one_group_only(builder, lits, 1);
}

/// True literals may lie in only one of the groups of this size.
pub(super) fn one_group_only(builder: &mut Builder, lits: &[Lit], size: usize) {
    let bits = builder
        .new_variables(lits.len().div_ceil(size).next_power_of_two().ilog2() as usize, |place| {
            format!("bit {} of the place of the true literal or part", place - 1)
        });
    for (index, &lit) in lits.iter().enumerate() {
        for (place, &bit) in bits.iter().enumerate() {
            builder.implies(lit, [if (index / size) >> place & 1 == 1 { bit } else { !bit }]);
        }
    }
}
