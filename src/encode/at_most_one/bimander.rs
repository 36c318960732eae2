//! The bimander method (Nguyen and Mai 2015): pairwise within groups, binary between them.

use super::{Builder, Lit, binary, pairwise};

const GROUP: usize = 3;

pub(super) fn emit(builder: &mut Builder, lits: &[Lit]) {
    for group in lits.chunks(GROUP) {
        pairwise::emit(builder, group);
    }
    binary::one_group_only(builder, lits, GROUP);
}
