//! Variables that all differ.

use super::domains::{DigitCensus, Domain, Domains, VariableId, has_several, if_single};

/// Every digit needs a place in a full house. It takes no propagator to remove a placed digit
/// from its peers.
#[inline]
pub(super) fn house<const WORDS: usize>(
    domains: &mut Domains<WORDS>,
    variables: &[VariableId],
    all: Domain,
) -> bool {
    let mut census = DigitCensus::default();
    for &variable in variables {
        census.add(domains[variable]);
    }
    census.once == all && census.place_hidden(domains, variables, all)
}

/// For variables that are not peers, because they differ only in one alternative of an `Either`.
pub(super) fn distinct<const WORDS: usize>(
    domains: &mut Domains<WORDS>,
    variables: &[VariableId],
) -> bool {
    let mut placed = DigitCensus::default();
    for &variable in variables {
        placed.add(if_single(domains[variable]));
    }
    for &variable in variables {
        if has_several(domains[variable]) {
            domains[variable] &= !placed.once;
        }
    }
    placed.twice == 0 && domains.union(variables).count_ones() as usize >= variables.len()
}

/// The variables that two full houses do not share hold the same digits in each.
#[inline]
pub(super) fn leftovers<const WORDS: usize>(
    domains: &mut Domains<WORDS>,
    [first, second]: &[Vec<VariableId>; 2],
) -> bool {
    let in_first = domains.union(first);
    let in_second = domains.union(second);
    if in_first != in_second {
        for &variable in first.iter().chain(second) {
            domains[variable] &= in_first & in_second;
        }
    }
    true
}
