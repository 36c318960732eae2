//! The sequential counter (Sinz 2005): a chain of variables that say "one so far is true".

use super::{Builder, Lit};
use crate::prose::count;

pub(super) fn emit(builder: &mut Builder, lits: &[Lit]) {
    let mut seen = Lit::FALSE;
    for (index, &lit) in lits.iter().enumerate() {
        builder.clause([!seen, !lit]);
        if index + 1 < lits.len() {
            let next = builder.new_variable(|| {
                format!("one of the first {} of the group is true", count(index + 1, "literal"))
            });
            builder.implies(lit, [next]);
            builder.implies(seen, [next]);
            seen = next;
        }
    }
}
