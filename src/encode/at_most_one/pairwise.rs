//! The pairwise method: no two literals are both true. It is folklore.

use super::{Builder, Lit};

pub(super) fn emit(builder: &mut Builder, lits: &[Lit]) {
    for (index, &first) in lits.iter().enumerate() {
        for &second in &lits[index + 1..] {
            builder.clause([!first, !second]);
        }
    }
}
