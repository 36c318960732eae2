//! The bimander method (Nguyen and Mai 2015): pairwise within groups, binary between them.

use super::{Builder, Lit, binary, pairwise};

pub(super) fn emit(builder: &mut Builder, lits: &[Lit], size: usize) {
    for group in lits.chunks(size) {
        pairwise::emit(builder, group);
    }
    binary::one_group_only(builder, lits, size);
}
