//! Variables that all differ. Full houses are looked at many at a time, one in each lane.

use super::domains::{
    CHUNK, Chunk, DigitCensus, Domain, Domains, VariableId, digits_up_to, has_several, if_single,
};
use crate::search::lanes::{Lanes, each};

/// Up to a chunk of lists of variables, laid out so that each list has a lane.
pub(super) struct Columns {
    pub lists: Vec<Vec<VariableId>>,
    /// The first variable of each list, then the second, and so on. A short list starts again.
    columns: Vec<Chunk>,
    /// Every variable is below this.
    end: usize,
}

impl Columns {
    pub fn new(lists: Vec<Vec<VariableId>>) -> Columns {
        let mut columns = vec![Chunk([0; CHUNK]); lists.iter().map(Vec::len).fold(0, usize::max)];
        for (lane, list) in lists.iter().enumerate() {
            for (column, variable) in columns.iter_mut().zip(list.iter().cycle()) {
                column.0[lane] = variable.index() as u16;
            }
        }
        let end = lists.iter().flatten().fold(0, |end, variable| end.max(variable.index() + 1));
        Columns { lists, columns, end }
    }

    /// About what it costs to read them all.
    pub fn work(&self) -> u64 {
        1 + (self.columns.len() * self.end) as u64 / 2048
    }

    /// The digits of each list, from this one on.
    #[inline(always)]
    fn unions<V: Lanes>(&self, domains: &Domains, first: usize) -> V {
        let mut unions = V::splat(0);
        for column in &self.columns {
            unions = unions | V::gather(&domains.0, self.end, &column.0[first..]);
        }
        unions
    }

    /// The lists from this one on whose lanes are not 0, and what those hold.
    #[inline(always)]
    fn nonzero<V: Lanes>(&self, first: usize, lanes: V) -> impl Iterator<Item = (usize, Domain)> {
        let mut words = [0; CHUNK];
        lanes.store(&mut words);
        let used = u32::MAX >> (CHUNK - V::WIDTH.min(self.lists.len() - first));
        each(used & !lanes.zero_lanes()).map(move |lane| (first + lane, words[lane]))
    }
}

/// Every digit needs a place in each of some full houses of one size. It takes no propagator to
/// remove a placed digit from its peers. It tells whether it has placed any, or which house fails.
#[inline(always)]
pub(super) fn place_hidden<'a, V: Lanes>(
    domains: &mut Domains,
    houses: &'a Columns,
) -> Result<bool, &'a [VariableId]> {
    let all = V::splat(digits_up_to(houses.columns.len()));
    // All are read before any is written, so that every instruction set does the same.
    let mut hidden = [V::splat(0); CHUNK / 8];
    let firsts = (0..houses.lists.len()).step_by(V::WIDTH);
    for first in firsts.clone() {
        let mut once = V::splat(0);
        let mut twice = V::splat(0);
        let mut placed = V::splat(0);
        for column in &houses.columns {
            let digits = V::gather(&domains.0, houses.end, &column.0[first..]);
            twice = twice | once & digits;
            once = once | digits;
            placed = placed | digits.singles();
        }
        if let Some((house, _)) = houses.nonzero(first, once ^ all).next() {
            return Err(&houses.lists[house]);
        }
        hidden[first / V::WIDTH] = all.without(twice | placed);
    }
    let mut has_placed = false;
    for first in firsts {
        for (house, hidden) in houses.nonzero(first, hidden[first / V::WIDTH]) {
            let mut is_clash = false;
            for &variable in &houses.lists[house] {
                let own = domains[variable] & hidden;
                is_clash |= has_several(own);
                domains[variable] =
                    std::hint::select_unpredictable(own != 0, own, domains[variable]);
            }
            if is_clash {
                return Err(&houses.lists[house]);
            }
            has_placed = true;
        }
    }
    Ok(has_placed)
}

/// The variables that two full houses do not share hold the same digits in each.
#[inline(always)]
pub(super) fn leftovers<V: Lanes>(domains: &mut Domains, rests: &[Columns; 2]) {
    let mut in_one = [V::splat(0); CHUNK / 8];
    let firsts = (0..rests[0].lists.len()).step_by(V::WIDTH);
    for first in firsts.clone() {
        in_one[first / V::WIDTH] =
            rests[0].unions::<V>(domains, first) ^ rests[1].unions(domains, first);
    }
    for first in firsts {
        for (pair, digits) in rests[0].nonzero(first, in_one[first / V::WIDTH]) {
            for rest in rests {
                for &variable in &rest.lists[pair] {
                    domains[variable] &= !digits;
                }
            }
        }
    }
}

/// For variables that need not be peers, because they may differ only in one alternative.
pub(super) fn distinct(domains: &mut Domains, variables: &[VariableId]) -> bool {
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
