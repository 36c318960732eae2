//! The product method (Chen 2010): the literals form a table, with at most one row and at most
//! one column in use.

use super::{Builder, Lit, pairwise};

/// Up to here, pairwise needs fewer clauses than a table.
const SMALL: usize = 6;

pub(super) fn emit(builder: &mut Builder, lits: &[Lit]) {
    if lits.len() <= SMALL {
        return pairwise::emit(builder, lits);
    }
    let columns = builder.new_variables((lits.len() - 1).isqrt() + 1, |place| {
        format!("a true literal is in column {place} of the table")
    });
    let rows = builder.new_variables(lits.len().div_ceil(columns.len()), |place| {
        format!("a true literal is in row {place} of the table")
    });
    for (index, &lit) in lits.iter().enumerate() {
        builder.implies(lit, [rows[index / columns.len()]]);
        builder.implies(lit, [columns[index % columns.len()]]);
    }
    emit(builder, &rows);
    emit(builder, &columns);
}
