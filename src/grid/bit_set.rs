//! Sets of small numbers as bits, in as many words as their user needs.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub};

/// A set of numbers below `64 * WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BitSet<const WORDS: usize> {
    pub(super) words: [u64; WORDS],
}

impl<const WORDS: usize> BitSet<WORDS> {
    pub const CAPACITY: usize = 64 * WORDS;
    pub const EMPTY: Self = BitSet { words: [0; WORDS] };
    pub const ALL: Self = BitSet { words: [u64::MAX; WORDS] };

    /// # Panics
    /// If a member is beyond the capacity.
    pub fn of(members: &[impl Copy + Into<usize>]) -> Self {
        members.iter().map(|&member| member.into()).collect()
    }

    /// The set of one number. It is empty if the number is beyond the capacity.
    #[inline]
    pub fn single(member: usize) -> Self {
        Self::from_words(|word| u64::from(word == member / 64) << (member % 64))
    }

    /// The numbers below `end`.
    pub fn below(end: usize) -> Self {
        Self::from_words(|word| match end.saturating_sub(64 * word) {
            bits @ 0..64 => (1 << bits) - 1,
            _ => u64::MAX,
        })
    }

    /// # Panics
    /// If the number is beyond the capacity.
    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.words[member / 64] |= 1 << (member % 64);
    }

    /// Puts a number in, or takes it out.
    #[inline]
    pub fn set(&mut self, member: usize, is_in: bool) {
        let word = &mut self.words[member / 64];
        *word = *word & !(1 << (member % 64)) | u64::from(is_in) << (member % 64);
    }

    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.words.get(member / 64).is_some_and(|word| word >> (member % 64) & 1 == 1)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.words.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The members in rising order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut word = 0;
        let mut bits = self.words[0];
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.words.get(word)?;
            }
            let member = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(member)
        })
    }

    #[inline]
    pub(super) fn from_words(word: impl FnMut(usize) -> u64) -> Self {
        BitSet { words: std::array::from_fn(word) }
    }
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> FromIterator<usize> for BitSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.insert(member);
        }
        set
    }
}

impl<const WORDS: usize> BitAnd for BitSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self::from_words(|word| self.words[word] & other.words[word])
    }
}

impl<const WORDS: usize> BitOr for BitSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self::from_words(|word| self.words[word] | other.words[word])
    }
}

impl<const WORDS: usize> Not for BitSet<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::from_words(|word| !self.words[word])
    }
}

impl<const WORDS: usize> Sub for BitSet<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_words(|word| self.words[word] & !other.words[word])
    }
}

impl<const WORDS: usize> BitAndAssign for BitSet<WORDS> {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const WORDS: usize> BitOrAssign for BitSet<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    fn agrees_with_a_tree<const WORDS: usize>() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut sample = || BTreeSet::from_iter((0..40).map(|_| rng.usize(..64 * WORDS)));
        let bits = |tree: &BTreeSet<usize>| BitSet::<WORDS>::from_iter(tree.iter().copied());
        let first = sample();
        let second = sample();
        assert!(bits(&first).iter().eq(first.iter().copied()));
        assert_eq!(bits(&first).len(), first.len());
        assert_eq!(bits(&first) & bits(&second), bits(&(&first & &second)));
        assert_eq!(bits(&first) | bits(&second), bits(&(&first | &second)));
        assert_eq!(bits(&first) - bits(&second), bits(&(&first - &second)));
        assert!(!BitSet::<WORDS>::ALL.contains(64 * WORDS));
    }

    #[test]
    fn every_width_agrees_with_a_tree() {
        agrees_with_a_tree::<1>();
        agrees_with_a_tree::<4>();
        agrees_with_a_tree::<32>();
    }
}
