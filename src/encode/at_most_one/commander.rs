//! The commander method (Klieber and Kwon 2007): each group of three reports to a commander,
//! and at most one commander is true.

use super::{Builder, Lit, pairwise};

const GROUP: usize = 3;

pub(super) fn emit(builder: &mut Builder, lits: &[Lit]) {
    if lits.len() <= GROUP {
        return pairwise::emit(builder, lits);
    }
    let commanders = builder.new_variables(lits.len().div_ceil(GROUP));
    for (group, &commander) in lits.chunks(GROUP).zip(&commanders) {
        pairwise::emit(builder, group);
        for &lit in group {
            builder.implies(lit, [commander]);
        }
    }
    emit(builder, &commanders);
}
