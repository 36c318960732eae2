//! Which variables must differ from which, in models small enough to keep that as bits.

use super::{Constraint, Houses};
use crate::grid::BitSet;
use std::ops::Range;

/// A set of cells of a grid of up to 16x16.
pub(crate) type CellSet = BitSet<4>;

impl CellSet {
    pub const MAX_SIDE: usize = Self::CAPACITY.isqrt();
}

/// For each variable, by its index, the others that a house or a constraint keeps different from it.
#[derive(Clone)]
pub(crate) struct Peers<const WORDS: usize = 4> {
    of_variable: Vec<BitSet<WORDS>>,
    houses: Vec<BitSet<WORDS>>,
    /// The rows of each grid, the columns of each, and then the other houses, as many at a time.
    kinds: Vec<Range<usize>>,
}

impl<const WORDS: usize> Peers<WORDS> {
    /// # Panics
    /// If the variables do not fit in so many words.
    pub fn new<'a>(
        variable_count: usize,
        houses: &Houses,
        constraints: impl Iterator<Item = &'a Constraint>,
    ) -> Self {
        assert!(variable_count <= BitSet::<WORDS>::CAPACITY);
        let mut kinds = houses.line_families();
        let step = houses.shape().rows();
        let count = houses.all().len();
        let starts = (houses.lines().len()..count).step_by(step);
        kinds.extend(starts.map(|start| start..count.min(start + step)));
        let mut peers = Peers {
            of_variable: vec![BitSet::EMPTY; variable_count],
            houses: houses.all().iter().map(|cells| BitSet::of(cells)).collect(),
            kinds,
        };
        for house in 0..peers.houses.len() {
            peers.join(peers.houses[house]);
        }
        for constraint in constraints {
            peers.join(BitSet::of(&constraint.distinct_variables()));
        }
        peers
    }

    /// Notes that these variables all differ.
    pub fn join(&mut self, variables: BitSet<WORDS>) {
        for variable in variables.iter() {
            self.of_variable[variable] |= variables - BitSet::single(variable);
        }
    }

    #[inline]
    pub fn of(&self, variable: usize) -> BitSet<WORDS> {
        self.of_variable[variable]
    }

    pub fn houses_by_kind(&self) -> impl Iterator<Item = &[BitSet<WORDS>]> {
        self.kinds.iter().map(|kind| &self.houses[kind.clone()])
    }

    /// The houses, in their usual order.
    pub fn houses(&self) -> &[BitSet<WORDS>] {
        &self.houses
    }

    /// The variables that differ from all of these.
    pub fn common(&self, variables: BitSet<WORDS>) -> BitSet<WORDS> {
        variables.iter().fold(BitSet::ALL, |common, variable| common & self.of(variable))
    }

    pub fn all_differ(&self, variables: BitSet<WORDS>) -> bool {
        variables.iter().all(|variable| variables - self.of(variable) == BitSet::single(variable))
    }

    /// Splits the variables into groups within which all differ. Large groups bound a sum best, so
    /// it tries several ways, and takes the one with the most pairs of variables in a group.
    pub fn groups(&self, variables: BitSet<WORDS>) -> Vec<BitSet<WORDS>> {
        if self.all_differ(variables) {
            return if variables.is_empty() { Vec::new() } else { vec![variables] };
        }
        let kinds = self.houses_by_kind().chain([&self.houses[..]]);
        let pairs = |groups: &Vec<BitSet<WORDS>>| {
            groups.iter().map(|group| group.len().pow(2)).sum::<usize>()
        };
        kinds
            .map(|houses| self.groups_from(houses, variables))
            .max_by_key(pairs)
            .unwrap_or_default()
    }

    /// Each group starts as the most variables that one of these houses has, and takes in any others
    /// that differ from all of it.
    fn groups_from(&self, houses: &[BitSet<WORDS>], mut rest: BitSet<WORDS>) -> Vec<BitSet<WORDS>> {
        let mut groups = Vec::new();
        while !rest.is_empty() {
            let shares = houses.iter().map(|&house| house & rest).filter(|share| !share.is_empty());
            let mut group = shares.max_by_key(|share| share.len()).unwrap_or_default();
            while let Some(variable) = (self.common(group) & rest).iter().next() {
                group.insert(variable);
            }
            rest = rest - group;
            groups.push(group);
        }
        groups
    }
}
