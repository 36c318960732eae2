//! The totalizer (Bailleux and Boufkhad 2003): a tree that counts the true literals in unary.
//! Here it need count only to two.

use super::{Builder, Lit};

pub(super) fn emit(builder: &mut Builder, lits: &[Lit]) {
    let [_, two] = count(builder, lits, 1);
    builder.clause([!two]);
}

/// Literals that are true if at least one of these is, and if at least two are. `first` is the
/// place of these in the whole group.
fn count(builder: &mut Builder, lits: &[Lit], first: usize) -> [Lit; 2] {
    if let &[only] = lits {
        return [only, Lit::FALSE];
    }
    let (left, right) = lits.split_at(lits.len() / 2);
    let halves = [count(builder, left, first), count(builder, right, first + left.len())];
    let last = first + lits.len() - 1;
    let [one, two] = [1, 2].map(|least| {
        builder.new_variable(|| {
            format!("at least {least} of literals {first} to {last} of the group are true")
        })
    });
    for [one_in_half, two_in_half] in halves {
        builder.implies(one_in_half, [one]);
        builder.implies(two_in_half, [two]);
    }
    builder.clause([!halves[0][0], !halves[1][0], two]);
    [one, two]
}
