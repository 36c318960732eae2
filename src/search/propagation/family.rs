//! Families of digit sets, tabled so that all the sets of one can be tested at once.

use super::domains::{
    DigitCensus, Domain, Domains, MAX_DIGITS, UnionTable, VariableId, digits_up_to, each_digit,
};
use crate::model::Peers;

/// Some of the sets of a family, a bit for each.
pub(super) type Sets = u128;
pub(super) const MAX_SETS: usize = Sets::BITS as usize;
/// One more than the sum of the digits from 1 to 16.
const SUMS: usize = 137;

/// Sets of digits that are all of one size, in the order of their sums.
pub(super) struct SetFamily {
    digit_count: usize,
    sets: Vec<Domain>,
    sums: [u8; MAX_SETS],
    /// For each number, the sets with a smaller sum.
    below: [Sets; SUMS + 1],
    containing: [Sets; MAX_DIGITS],
    /// The sets that have any of some digits, and those that lack any.
    meeting: UnionTable<Sets>,
    lacking: UnionTable<Sets>,
    /// For each value of each byte of some digits, the sets that have two of them or more.
    meeting_twice: [[Sets; 256]; 2],
}

fn sum_of(set: Domain) -> usize {
    each_digit(set).map(|digit| digit.trailing_zeros() as usize + 1).sum()
}

impl SetFamily {
    /// All the sets of this many digits, unless there are too many.
    pub fn of_size(digit_count: usize, size: usize) -> Option<SetFamily> {
        let mut count = 1;
        for taken in 0..size.min(digit_count) {
            count = count * (digit_count - taken) / (taken + 1);
        }
        let all = digits_up_to(digit_count);
        let sets = (0..=all).filter(|set| set.count_ones() as usize == size);
        (count <= MAX_SETS).then(|| SetFamily::new(digit_count, sets.collect()))
    }

    pub fn new(digit_count: usize, mut sets: Vec<Domain>) -> SetFamily {
        assert!(sets.len() <= MAX_SETS);
        sets.sort_by_cached_key(|&set| sum_of(set));
        let mut sums = [0; MAX_SETS];
        let mut below = [0; SUMS + 1];
        let mut containing = [0; MAX_DIGITS];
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
        // They are asked about any digits, so they must know those that no set has.
        let meeting = UnionTable::new(&containing);
        let lacking = UnionTable::new(&containing.map(|sets| !sets));
        let mut meeting_twice = [[0; 256]; 2];
        for (byte, (table, containing)) in
            meeting_twice.iter_mut().zip(containing[..digit_count].chunks(8)).enumerate()
        {
            for digits in 1usize..1 << containing.len() {
                let lowest = digits.trailing_zeros() as usize;
                let rest = digits & (digits - 1);
                table[digits] =
                    table[rest] | containing[lowest] & meeting.of((rest << (8 * byte)) as Domain);
            }
        }
        SetFamily { digit_count, sets, sums, below, containing, meeting, lacking, meeting_twice }
    }

    pub fn sets_where(&self, is_wanted: impl Fn(Domain) -> bool) -> Sets {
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
        debug_assert!(sets != 0);
        let sum = |index: u32| i32::from(self.sums[index as usize % MAX_SETS]);
        (sum(sets.trailing_zeros()), sum(!sets.leading_zeros()))
    }

    /// The sets that lack at least one of the digits.
    #[inline]
    pub fn lacking(&self, digits: Domain) -> Sets {
        self.lacking.of(digits)
    }

    #[inline]
    fn meeting_twice(&self, digits: Domain) -> Sets {
        let [low, high] = digits.to_le_bytes();
        let across = self.meeting.of(digits & 0x00ff) & self.meeting.of(digits & 0xff00);
        self.meeting_twice[0][usize::from(low)] | self.meeting_twice[1][usize::from(high)] | across
    }

    /// The sets that these variables might hold: each variable has a digit of the set, and each digit of
    /// the set is in a variable. No variable is the only one to have two of them.
    #[inline(always)]
    pub fn fitting<const WORDS: usize>(
        &self,
        domains: &Domains<WORDS>,
        variables: &[VariableId],
    ) -> (Sets, DigitCensus) {
        let mut sets = Sets::MAX;
        let mut census = DigitCensus::default();
        for &variable in variables {
            sets &= self.meeting.of(domains[variable]);
            census.add(domains[variable]);
        }
        if variables.len() > 2 {
            for &variable in variables {
                sets &= !self.meeting_twice(domains[variable] & !census.twice);
            }
        }
        (sets & !self.meeting.of(!census.once), census)
    }

    /// The digits that are in any of the sets.
    #[inline]
    fn in_any(&self, sets: Sets) -> Domain {
        let digits = self.containing[..self.digit_count].iter().rev();
        digits.fold(0, |any, &containing| any << 1 | Domain::from(sets & containing != 0))
    }

    #[inline]
    fn in_all(&self, sets: Sets) -> Domain {
        let digits = self.containing[..self.digit_count].iter().rev();
        digits.fold(0, |all, &containing| all << 1 | Domain::from(sets & !containing == 0))
    }

    /// Acts on the knowledge that the variables hold one of these sets. It is false if they cannot.
    #[inline]
    pub fn restrict<const WORDS: usize>(
        &self,
        domains: &mut Domains<WORDS>,
        variables: &[VariableId],
        sets: Sets,
        census: DigitCensus,
        peers: &Peers<WORDS>,
    ) -> bool {
        let possible = self.in_any(sets);
        let needed = self.in_all(sets);
        for &variable in variables {
            let digits = domains[variable] & possible;
            domains[variable] = digits;
            // A set with a digit that only this variable has needs the variable for that digit.
            let own = digits & !census.twice;
            if own != 0 && own != digits {
                domains[variable] &= own | self.in_any(sets & !self.meeting.of(own));
            }
        }
        census.place_hidden(domains, variables, needed)
            && domains.point(variables, needed & census.twice & !census.placed, peers)
    }
}
