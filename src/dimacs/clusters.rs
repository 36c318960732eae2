//! Clauses that share auxiliary variables. Once the cells have their digits, a formula falls apart
//! into such clusters, and has a model if each of them has.

use crate::deadline::{Deadline, TimedOut};
use crate::grid::UnionFind;
use crate::sat::Cnf;
use std::collections::HashMap;

/// A formula's clauses, by their indices.
pub(crate) struct ClauseClusters {
    /// Those with no auxiliary variable.
    pub plain: Vec<usize>,
    /// The others, in the order of the formula.
    pub clusters: Vec<Vec<usize>>,
}

pub(crate) fn split(
    formula: &Cnf,
    is_auxiliary: impl Fn(usize) -> bool,
    deadline: &Deadline,
) -> Result<ClauseClusters, TimedOut> {
    let mut connected = UnionFind::new(formula.len());
    let mut first_holders = HashMap::new();
    let mut plain = Vec::new();
    let mut linked = Vec::new();
    for (index, clause) in formula.clauses().enumerate() {
        deadline.check()?;
        let mut is_linked = false;
        for variable in clause.iter().map(|lit| lit.variable()).filter(|&v| is_auxiliary(v)) {
            connected.join(index, *first_holders.entry(variable).or_insert(index));
            is_linked = true;
        }
        if is_linked { linked.push(index) } else { plain.push(index) }
    }
    let roots = Vec::from_iter((0..formula.len()).map(|index| connected.root(index)));
    linked.sort_by_key(|&index| roots[index]);
    let clusters = linked.chunk_by(|&a, &b| roots[a] == roots[b]).map(<[_]>::to_vec).collect();
    Ok(ClauseClusters { plain, clusters })
}
