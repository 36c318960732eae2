//! Cells that must differ, because relations put them in order or copy one to another.

use crate::deadline::{Deadline, TimedOut};
use crate::model::{CellSet, Constraint, Model, Peers, Variable};

/// Adds the pairs to `peers`, and returns those that are new as constraints.
pub(super) fn derive(
    model: &Model,
    peers: &mut Peers,
    deadline: &Deadline,
) -> Result<Vec<Constraint>, TimedOut> {
    let count = model.variables.cell_count();
    // For each cell, those that are known to be higher, and those known to be the same.
    let mut higher = vec![CellSet::EMPTY; count];
    let mut same: Vec<CellSet> = (0..count).map(CellSet::single).collect();
    let mut unequal = higher.clone();
    for constraint in model.constraints {
        let Constraint::Pair(pair, relation) = constraint else { continue };
        let [a, b] = pair.map(Variable::index);
        deadline.check()?;
        let digits = || model.variables.digits.iter();
        let can_be_equal = digits().any(|x| relation(x, x));
        let can_rise = digits().any(|y| (1..y).any(|x| relation(x, y)));
        let can_fall = digits().any(|x| (1..x).any(|y| relation(x, y)));
        match (can_rise, can_be_equal, can_fall) {
            (true, false, false) => higher[a].insert(b),
            (false, false, true) => higher[b].insert(a),
            (_, false, _) => unequal[a].insert(b),
            (false, true, false) => {
                same[a].insert(b);
                same[b].insert(a);
            }
            _ => {}
        }
    }
    close(&mut higher);
    close(&mut same);

    let mut implied = Vec::new();
    for cell in 0..count {
        let copies =
            |cells: CellSet| cells.iter().fold(CellSet::EMPTY, |all, cell| all | same[cell]);
        let others = copies(peers.of(cell) | higher[cell] | unequal[cell]);
        for copy in same[cell].iter() {
            // A cell that must differ from itself is left for the constraints to refute.
            for other in (others - peers.of(copy)).iter().filter(|&other| other != copy) {
                peers.join(CellSet::of(&[copy, other]));
                implied.push(Constraint::Distinct(vec![Variable::at(copy), Variable::at(other)]));
            }
        }
    }
    Ok(implied)
}

/// Makes a relation transitive, by Warshall's method.
fn close(relation: &mut [CellSet]) {
    for middle in 0..relation.len() {
        let beyond = relation[middle];
        if !(beyond - CellSet::single(middle)).is_empty() {
            for reached in relation.iter_mut().filter(|reached| reached.contains(middle)) {
                *reached |= beyond;
            }
        }
    }
}
