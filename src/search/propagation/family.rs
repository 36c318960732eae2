//! Families of digit sets, tabled so that all the sets of one can be tested at once.

use super::cage;
use super::domains::{
    Domain, Domains, MAX_DIGITS, UnionTable, VariableId, digits_up_to, each_digit,
};
use super::propagator::PropagatorContext;
use crate::search::lanes::Lanes;

/// Some of the sets of a family, a bit for each.
pub(super) type Sets = u128;
const MAX_SETS: usize = Sets::BITS as usize;
/// One more than the sum of the digits from 1 to 16.
const SUMS: usize = 137;

/// All the sets of digits of one size, in the order of their sums.
pub(super) struct SetFamily {
    sets: [Domain; MAX_SETS],
    sums: [u8; MAX_SETS],
    /// For each number, the sets with a smaller sum.
    below: [Sets; SUMS + 1],
    /// The sets that have any of some digits.
    meeting: UnionTable<Sets>,
    all: Domain,
}

fn sum_of(set: Domain) -> u8 {
    each_digit(set).map(|digit| digit.trailing_zeros() as u8 + 1).sum()
}

impl SetFamily {
    /// It is `None` if there are too many sets.
    pub fn of_size(digit_count: usize, size: usize) -> Option<SetFamily> {
        let all = digits_up_to(digit_count);
        let of_size = (0..=all).filter(|set| set.count_ones() as usize == size).take(MAX_SETS + 1);
        let mut in_order = Vec::from_iter(of_size.map(|set| (sum_of(set), set)));
        if in_order.len() > MAX_SETS {
            return None;
        }
        in_order.sort_unstable();
        let mut sets = [0; MAX_SETS];
        let mut sums = [0; MAX_SETS];
        let mut below = [0; SUMS + 1];
        let mut containing = [0; MAX_DIGITS];
        for (index, (sum, set)) in in_order.into_iter().enumerate() {
            sets[index] = set;
            sums[index] = sum;
            below[usize::from(sum) + 1] |= 1 << index;
            for digit in each_digit(set) {
                containing[digit.trailing_zeros() as usize] |= 1 << index;
            }
        }
        for sum in 1..=SUMS {
            below[sum] |= below[sum - 1];
        }
        let meeting = UnionTable::new(&containing[..digit_count]);
        Some(SetFamily { sets, sums, below, meeting, all })
    }

    #[inline(always)]
    pub fn with_sum_in(&self, least: i32, most: i32) -> Sets {
        let below = |sum: i32| self.below[sum.clamp(0, SUMS as i32) as usize];
        below(most + 1) & !below(least)
    }

    #[inline(always)]
    pub fn with_sum(&self, sum: i32) -> Sets {
        // No set has the sum 0.
        let sum = if (sum as usize) < SUMS { sum as usize } else { 0 };
        self.below[sum + 1] ^ self.below[sum]
    }

    /// The least and the most that these sets add up to. There must be one.
    #[inline(always)]
    pub fn sum_range(&self, sets: Sets) -> (i32, i32) {
        debug_assert!(sets != 0);
        let sum = |index: u32| i32::from(self.sums[index as usize % MAX_SETS]);
        (sum(sets.trailing_zeros()), sum(!sets.leading_zeros()))
    }

    /// The sets that these variables might hold: each variable has a digit of the set, and each digit of
    /// the set is in a variable.
    #[inline(always)]
    pub fn fitting(&self, domains: &Domains, variables: &[VariableId]) -> Sets {
        let mut sets = Sets::MAX;
        let mut absent = self.all;
        for &variable in variables {
            sets &= self.meeting.of(domains[variable]);
            absent &= !domains[variable];
        }
        sets & !self.meeting.of(absent)
    }

    /// Acts on the knowledge that the variables hold one of these sets. It is false if they cannot.
    #[inline(always)]
    pub fn restrict<V: Lanes>(
        &self,
        domains: &mut Domains,
        variables: &[VariableId],
        sets: Sets,
        context: &mut PropagatorContext,
    ) -> bool {
        let mut chosen = [0; MAX_SETS];
        let mut count = 0;
        for (half, mut bits) in [(0, sets as u64), (64, (sets >> 64) as u64)] {
            while bits != 0 {
                chosen[count % MAX_SETS] = self.sets[half + bits.trailing_zeros() as usize % 64];
                count += 1;
                bits &= bits - 1;
            }
        }
        cage::restrict::<V>(domains, variables, &chosen, count, context)
    }
}
