//! Constraints that follow from a puzzle's own, and that a solver would be slow to discover.
//! `docs/propagators.md` argues why each follows.

mod differing;
mod equation;
mod merged;
mod regions;

pub(super) use regions::regions;

use crate::puzzle::{CellSet, Constraint, Network, Peers, Problem};

/// The problem with its implied constraints, which are derived once for each network. There are
/// none above 16x16.
pub(crate) fn with_implied(problem: Problem) -> Problem {
    Problem { implied: problem.network.implied.get_or_init(|| derive(problem.network)), ..problem }
}

fn derive(network: &Network) -> Vec<Constraint> {
    let (houses, constraints) = (&network.houses, &network.constraints);
    if constraints.is_empty() || houses.side() > CellSet::MAX_SIDE {
        return Vec::new();
    }
    let mut peers = Peers::new(houses, constraints.iter());
    let mut implied = differing::derive(constraints, houses.side(), &mut peers);
    let mut sums = equation::Collector::new(constraints, houses.side(), &peers);
    regions::derive(houses, &mut sums);
    regions::complements(constraints, &mut sums);
    merged::derive(&mut sums);
    implied.extend(sums.into_constraints());
    implied
}
