//! Variables that hold one of some sets of digits: cages with a sum, and renban lines.

use super::domains::{Domain, Domains, VariableId};
use super::family::{SetFamily, Sets};
use crate::model::Peers;
use std::rc::Rc;

pub(super) struct CagePropagator {
    pub variables: Vec<VariableId>,
    pub family: Rc<SetFamily>,
    pub sets: Sets,
    /// The variables that differ from all of the cage.
    pub common_peers: Vec<VariableId>,
    /// The other variables of each full house that holds the whole cage, and its digits.
    pub house_rests: Vec<(Vec<VariableId>, Domain)>,
}

impl CagePropagator {
    #[inline]
    pub fn propagate<const WORDS: usize>(
        &self,
        domains: &mut Domains<WORDS>,
        peers: &Peers<WORDS>,
    ) -> bool {
        let (mut sets, census) = self.family.fitting(domains, &self.variables);
        sets &= self.sets;
        if census.once == census.placed {
            return sets != 0;
        }
        for &variable in &self.common_peers {
            sets &= self.family.lacking(domains[variable]);
        }
        for (rest, all) in &self.house_rests {
            sets &= !self.family.lacking(all & !domains.union(rest));
        }
        sets != 0 && self.family.restrict(domains, &self.variables, sets, census, peers)
    }
}

/// For more sets than a family holds: a digit stays if it is in a set that meets every variable, and
/// that has no digit which they all lack. Another propagator keeps the variables different.
pub(super) fn one_of_many_sets<const WORDS: usize>(
    domains: &mut Domains<WORDS>,
    variables: &[VariableId],
    sets: &[Domain],
) -> bool {
    let present = domains.union(variables);
    let fits = |&&set: &&Domain| {
        set & !present == 0 && variables.iter().all(|&variable| domains[variable] & set != 0)
    };
    let possible = sets.iter().filter(fits).fold(0, |possible, set| possible | set);
    for &variable in variables {
        domains[variable] &= possible;
    }
    possible != 0
}
