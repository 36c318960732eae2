//! Cells that rules put in one of the regions to be found, and that must therefore differ.

use crate::grid::UnionFind;
use crate::model::{Constraint, Model, Partition, Variable};
use std::collections::BTreeMap;

pub(super) fn derive(model: &Model) -> Vec<Constraint> {
    let of_partition = |constraint: &Constraint| match constraint {
        Constraint::Partition(partition) => shards(partition, model),
        _ => Vec::new(),
    };
    model.constraints.iter().flat_map(of_partition).map(Constraint::Distinct).collect()
}

/// The groups of two or more cells whose labels some relations make equal.
fn shards(partition: &Partition, model: &Model) -> Vec<Vec<Variable>> {
    let mut joined = UnionFind::new(partition.cells.len());
    for constraint in model.constraints {
        let Constraint::Pair(pair, holds) = constraint else { continue };
        let [Ok(a), Ok(b)] = pair.map(|label| partition.labels.binary_search(&label)) else {
            continue;
        };
        let digits = model.variables.digits_of(pair[0]).iter();
        if digits.clone().all(|x| digits.clone().all(|y| x == y || !holds(x, y))) {
            joined.join(a, b);
        }
    }
    let mut shards: BTreeMap<usize, Vec<Variable>> = BTreeMap::new();
    for (node, &cell) in partition.cells.iter().enumerate() {
        shards.entry(joined.root(node)).or_default().push(cell);
    }
    shards.into_values().filter(|cells| cells.len() > 1).collect()
}
