//! Cells that must differ, because relations put them in order or copy one to another.

use crate::puzzle::{CellSet, Constraint, Digit, Peers};

/// Adds the pairs to `peers`, and returns those that are new as constraints.
pub(super) fn derive(
    constraints: &[Constraint],
    side: usize,
    peers: &mut Peers,
) -> Vec<Constraint> {
    // For each cell, those that are known to be higher, and those known to be the same.
    let mut higher = vec![CellSet::EMPTY; side * side];
    let mut same: Vec<CellSet> = (0..side * side).map(|cell| CellSet::of(&[cell])).collect();
    let mut unequal = higher.clone();
    for constraint in constraints {
        let Constraint::Pair([a, b], relation) = constraint else { continue };
        let digits = || 1..=side as Digit;
        let can_be_equal = digits().any(|x| relation(x, x));
        let can_rise = digits().any(|y| (1..y).any(|x| relation(x, y)));
        let can_fall = digits().any(|x| (1..x).any(|y| relation(x, y)));
        match (can_rise, can_be_equal, can_fall) {
            (true, false, false) => higher[*a].insert(*b),
            (false, false, true) => higher[*b].insert(*a),
            (_, false, _) => unequal[*a].insert(*b),
            (false, true, false) => {
                same[*a].insert(*b);
                same[*b].insert(*a);
            }
            _ => {}
        }
    }
    close(&mut higher);
    close(&mut same);

    let mut implied = Vec::new();
    for cell in 0..side * side {
        let copies =
            |cells: CellSet| cells.iter().fold(CellSet::EMPTY, |all, cell| all | same[cell]);
        let others = copies(peers.of(cell) | higher[cell] | unequal[cell]);
        for copy in same[cell].iter() {
            // A cell that must differ from itself is left for the constraints to refute.
            for other in (others - peers.of(copy)).iter().filter(|&other| other != copy) {
                peers.join(CellSet::of(&[copy, other]));
                implied.push(Constraint::Distinct(vec![copy, other]));
            }
        }
    }
    implied
}

/// Makes a relation transitive, by Warshall's method.
fn close(relation: &mut [CellSet]) {
    for middle in 0..relation.len() {
        let beyond = relation[middle];
        if !(beyond - CellSet::of(&[middle])).is_empty() {
            for reached in relation.iter_mut().filter(|reached| reached.contains(middle)) {
                *reached = *reached | beyond;
            }
        }
    }
}
