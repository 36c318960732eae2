//! Which cells must differ from which, in grids small enough to keep that as bits.

use super::{Constraint, Houses, Variable};
use std::ops::{BitAnd, BitOr, Sub};

/// A set of cells of a grid of up to 16x16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellSet([u64; 4]);

impl CellSet {
    pub const MAX_SIDE: usize = 16;
    pub const EMPTY: CellSet = CellSet([0; 4]);
    pub const ALL: CellSet = CellSet([u64::MAX; 4]);

    pub fn of(cells: &[Variable]) -> CellSet {
        cells.iter().copied().collect()
    }

    pub fn insert(&mut self, cell: Variable) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub fn contains(&self, cell: Variable) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Variable> + Clone {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let cell = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(cell)
        })
    }
}

impl FromIterator<Variable> for CellSet {
    fn from_iter<I: IntoIterator<Item = Variable>>(cells: I) -> CellSet {
        let mut set = CellSet::EMPTY;
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;

    #[inline]
    fn bitand(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for CellSet {
    type Output = CellSet;

    #[inline]
    fn bitor(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Sub for CellSet {
    type Output = CellSet;

    #[inline]
    fn sub(self, other: CellSet) -> CellSet {
        CellSet(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// For each cell, the others that a house or a constraint keeps different from it.
pub(crate) struct Peers {
    side: usize,
    of_cell: Vec<CellSet>,
    houses: Vec<CellSet>,
}

impl Peers {
    pub fn new<'a>(houses: &Houses, constraints: impl Iterator<Item = &'a Constraint>) -> Peers {
        let of_cell = vec![CellSet::EMPTY; houses.shape().cell_count()];
        let sets: Vec<CellSet> = houses.all().iter().map(|cells| CellSet::of(cells)).collect();
        let mut peers = Peers { side: houses.side(), of_cell, houses: sets.clone() };
        let groups = constraints.map(|constraint| CellSet::of(&constraint.distinct_variables()));
        for group in sets.into_iter().chain(groups) {
            peers.join(group);
        }
        peers
    }

    /// Notes that these cells all differ.
    pub fn join(&mut self, cells: CellSet) {
        for cell in cells.iter() {
            self.of_cell[cell] = self.of_cell[cell] | (cells - CellSet::of(&[cell]));
        }
    }

    #[inline]
    pub fn of(&self, cell: Variable) -> CellSet {
        self.of_cell[cell]
    }

    /// The houses, in their usual order.
    pub fn houses(&self) -> &[CellSet] {
        &self.houses
    }

    /// The cells that differ from all of these.
    pub fn common(&self, cells: CellSet) -> CellSet {
        cells.iter().fold(CellSet::ALL, |common, cell| common & self.of(cell))
    }

    pub fn all_differ(&self, cells: CellSet) -> bool {
        cells.iter().all(|cell| cells - self.of(cell) == CellSet::of(&[cell]))
    }

    /// Splits the cells into groups within which all differ. Large groups bound a sum best, so
    /// it tries several ways, and takes the one with the most pairs of cells in a group.
    pub fn groups(&self, cells: CellSet) -> Vec<CellSet> {
        if self.all_differ(cells) {
            return if cells.is_empty() { Vec::new() } else { vec![cells] };
        }
        let kinds = self.houses.chunks(self.side).chain([&self.houses[..]]);
        let pairs =
            |groups: &Vec<CellSet>| groups.iter().map(|group| group.len().pow(2)).sum::<usize>();
        kinds.map(|houses| self.groups_from(houses, cells)).max_by_key(pairs).unwrap_or_default()
    }

    /// Each group starts as the most cells that one of these houses has, and takes in any others
    /// that differ from all of it.
    fn groups_from(&self, houses: &[CellSet], mut rest: CellSet) -> Vec<CellSet> {
        let mut groups = Vec::new();
        while !rest.is_empty() {
            let shares = houses.iter().map(|&house| house & rest).filter(|share| !share.is_empty());
            let mut group = shares.max_by_key(|share| share.len()).unwrap_or_default();
            while let Some(cell) = (self.common(group) & rest).iter().next() {
                group.insert(cell);
            }
            rest = rest - group;
            groups.push(group);
        }
        groups
    }
}
