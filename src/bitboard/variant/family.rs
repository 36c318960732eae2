//! Families of digit sets, tabled so that all the sets of one can be tested at once.

use super::state::{CellId, Cells, Census, Digits, UnionTable, each_digit};
use crate::puzzle::Peers;

/// Some of the sets of a family, a bit for each.
pub(super) type Sets = u128;
pub(super) const MAX_SETS: usize = Sets::BITS as usize;
/// One more than the sum of all the digits of the largest grid.
const SUMS: usize = 137;

/// Sets of digits that are all of one size, in the order of their sums.
pub(super) struct Family {
    side: usize,
    sets: Vec<Digits>,
    sums: [u8; MAX_SETS],
    /// For each number, the sets with a smaller sum.
    below: [Sets; SUMS + 1],
    containing: [Sets; 16],
    /// The sets that have any of some digits, and those that lack any.
    meeting: UnionTable<Sets>,
    lacking: UnionTable<Sets>,
    /// For each value of each byte of some digits, the sets that have two of them or more.
    meeting_twice: [[Sets; 256]; 2],
}

fn sum_of(set: Digits) -> usize {
    each_digit(set).map(|digit| digit.trailing_zeros() as usize + 1).sum()
}

impl Family {
    pub fn new(side: usize, mut sets: Vec<Digits>) -> Family {
        sets.sort_by_cached_key(|&set| sum_of(set));
        let (mut sums, mut below, mut containing) = ([0; MAX_SETS], [0; SUMS + 1], [0; 16]);
        for (index, &set) in sets.iter().enumerate() {
            sums[index] = sum_of(set) as u8;
            below[usize::from(sums[index]) + 1] |= 1 << index;
            for (digit, sets) in containing.iter_mut().enumerate() {
                *sets |= Sets::from(set >> digit & 1) << index;
            }
        }
        for sum in 1..=SUMS {
            below[sum] |= below[sum - 1];
        }
        // It is asked about all the digits that cells lack, so it must know those above the side.
        let meeting = UnionTable::new(&containing);
        let lacking = UnionTable::new(&containing.map(|sets| !sets)[..side]);
        let mut meeting_twice = [[0; 256]; 2];
        for (byte, (table, containing)) in
            meeting_twice.iter_mut().zip(containing[..side].chunks(8)).enumerate()
        {
            for digits in 1usize..1 << containing.len() {
                let (lowest, rest) = (digits.trailing_zeros() as usize, digits & (digits - 1));
                table[digits] =
                    table[rest] | containing[lowest] & meeting.of((rest << (8 * byte)) as Digits);
            }
        }
        Family { side, sets, sums, below, containing, meeting, lacking, meeting_twice }
    }

    pub fn those(&self, is_wanted: impl Fn(Digits) -> bool) -> Sets {
        self.sets.iter().rev().fold(0, |sets, &set| sets << 1 | Sets::from(is_wanted(set)))
    }

    #[inline]
    pub fn with_sum_in(&self, least: i32, most: i32) -> Sets {
        let below = |sum: i32| self.below[sum.clamp(0, SUMS as i32) as usize];
        below(most + 1) & !below(least)
    }

    /// The least and the most that these sets add up to. There must be one.
    #[inline]
    pub fn sum_range(&self, sets: Sets) -> (i32, i32) {
        let sum = |index: u32| i32::from(self.sums[index as usize % MAX_SETS]);
        (sum(sets.trailing_zeros()), sum(!sets.leading_zeros()))
    }

    /// The sets that lack at least one of the digits.
    #[inline]
    pub fn lacking(&self, digits: Digits) -> Sets {
        self.lacking.of(digits)
    }

    #[inline]
    fn meeting_twice(&self, digits: Digits) -> Sets {
        let [low, high] = digits.to_le_bytes();
        let across = self.meeting.of(digits & 0x00ff) & self.meeting.of(digits & 0xff00);
        self.meeting_twice[0][usize::from(low)] | self.meeting_twice[1][usize::from(high)] | across
    }

    /// The sets that these cells might hold: each cell has a digit of the set, and each digit of
    /// the set is in a cell. No cell is the only one to have two of them.
    #[inline]
    pub fn fitting(&self, grid: &Cells, cells: &[CellId]) -> (Sets, Census) {
        let (mut sets, mut census) = (Sets::MAX, Census::default());
        for &cell in cells {
            sets &= self.meeting.of(grid[cell]);
            census.add(grid[cell]);
        }
        if cells.len() > 2 {
            for &cell in cells {
                sets &= !self.meeting_twice(grid[cell] & !census.twice);
            }
        }
        (sets & !self.meeting.of(!census.once), census)
    }

    /// The digits that are in any of the sets.
    #[inline]
    fn in_any(&self, sets: Sets) -> Digits {
        let digits = self.containing[..self.side].iter().rev();
        digits.fold(0, |any, &containing| any << 1 | Digits::from(sets & containing != 0))
    }

    #[inline]
    fn in_all(&self, sets: Sets) -> Digits {
        let digits = self.containing[..self.side].iter().rev();
        digits.fold(0, |all, &containing| all << 1 | Digits::from(sets & !containing == 0))
    }

    /// Acts on the knowledge that the cells hold one of these sets. It is false if they cannot.
    #[inline]
    pub fn restrict(
        &self,
        grid: &mut Cells,
        cells: &[CellId],
        (sets, census): (Sets, Census),
        peers: &Peers,
    ) -> bool {
        let (possible, needed) = (self.in_any(sets), self.in_all(sets));
        for &cell in cells {
            let digits = grid[cell] & possible;
            grid[cell] = digits;
            // A set with a digit that only this cell has needs the cell for that digit.
            let own = digits & !census.twice;
            if own != 0 && own != digits {
                grid[cell] &= own | self.in_any(sets & !self.meeting.of(own));
            }
        }
        census.place_hidden(grid, cells, needed)
            && grid.point(cells, needed & census.twice & !census.placed, peers)
    }
}
