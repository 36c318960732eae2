//! The commander method (Klieber and Kwon 2007): each small group reports to a commander,
//! and at most one commander is true.

use super::{Builder, Lit, pairwise};

pub(super) fn emit(builder: &mut Builder, lits: &[Lit], size: usize) {
    if lits.len() <= size {
        return pairwise::emit(builder, lits);
    }
    let commanders = builder.new_variables(lits.len().div_ceil(size), |place| {
        format!("the commander of part {place} of {} literals", lits.len())
    });
    for (group, &commander) in lits.chunks(size).zip(&commanders) {
        pairwise::emit(builder, group);
        for &lit in group {
            builder.implies(lit, [commander]);
        }
    }
    emit(builder, &commanders, size);
}
