//! The ladder (Gent and Nightingale 2004): rungs that are true up to the true literal, and false
//! above it. Unlike the sequential counter, the literals fix the rungs, and the rungs the literals.

use super::{Builder, Lit};

pub(super) fn emit(builder: &mut Builder, lits: &[Lit]) {
    // With no rung true, no literal is.
    let rungs = builder.new_variables(lits.len(), |place| {
        format!("literal {place} or a later one of the group is true")
    });
    for (index, (&lit, &rung)) in lits.iter().zip(&rungs).enumerate() {
        let above = rungs.get(index + 1).copied().unwrap_or(Lit::FALSE);
        builder.implies(above, [rung]);
        builder.implies(lit, [rung]);
        builder.implies(lit, [!above]);
        builder.implies(rung, [above, lit]);
    }
}
