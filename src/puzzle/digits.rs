//! Sets of digits as bits: digit d is bit d - 1.

use super::{Digit, MAX_SIDE};
use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

const WORDS: usize = MAX_SIDE / 64;

/// The digits still possible in each cell, in reading order.
pub(crate) type Candidates = Vec<DigitSet>;

/// A set of digits from 1 to 256.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet([u64; WORDS]);

impl DigitSet {
    /// The set with no digit.
    pub const EMPTY: DigitSet = DigitSet([0; WORDS]);

    /// The digits from 1 to `side`.
    pub fn up_to(side: usize) -> DigitSet {
        DigitSet(std::array::from_fn(|word| match side.saturating_sub(64 * word) {
            bits @ 0..64 => (1 << bits) - 1,
            _ => u64::MAX,
        }))
    }

    /// The set of one digit. It is empty if the digit is out of range.
    pub fn single(digit: Digit) -> DigitSet {
        let bit = usize::from(digit.wrapping_sub(1));
        DigitSet(std::array::from_fn(|word| u64::from(word == bit / 64) << (bit % 64)))
    }

    /// Whether the digit is in the set.
    pub fn contains(&self, digit: Digit) -> bool {
        let bit = usize::from(digit.wrapping_sub(1));
        self.0.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
    }

    /// The number of digits.
    pub fn len(&self) -> usize {
        // Most grids use the first word alone, and counting bits is slow without `popcnt`.
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no digit.
    pub fn is_empty(&self) -> bool {
        *self == DigitSet::EMPTY
    }

    /// The digits in rising order.
    pub fn iter(&self) -> impl Iterator<Item = Digit> + Clone + use<> {
        let (words, mut word, mut bits) = (self.0, 0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *words.get(word)?;
            }
            let digit = 64 * word as Digit + bits.trailing_zeros() as Digit + 1;
            bits &= bits - 1;
            Some(digit)
        })
    }

    /// The digit, if the set has exactly one.
    pub(crate) fn only(&self) -> Option<Digit> {
        let mut digits = self.iter();
        digits.next().filter(|_| digits.next().is_none())
    }

    pub(crate) fn remove(&mut self, digit: Digit) {
        *self &= !DigitSet::single(digit);
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> DigitSet {
        digits.into_iter().fold(DigitSet::EMPTY, |set, digit| set | DigitSet::single(digit))
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl BitAnd for DigitSet {
    type Output = DigitSet;

    fn bitand(self, other: DigitSet) -> DigitSet {
        DigitSet(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for DigitSet {
    type Output = DigitSet;

    fn bitor(self, other: DigitSet) -> DigitSet {
        DigitSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for DigitSet {
    type Output = DigitSet;

    fn not(self) -> DigitSet {
        DigitSet(self.0.map(|word| !word))
    }
}

impl BitAndAssign for DigitSet {
    fn bitand_assign(&mut self, other: DigitSet) {
        *self = *self & other;
    }
}

impl BitOrAssign for DigitSet {
    fn bitor_assign(&mut self, other: DigitSet) {
        *self = *self | other;
    }
}

/// A set of digits in whatever width the grid needs, so that hot loops can use one word.
pub(crate) trait Bits:
    Copy + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const NONE: Self;

    fn narrow(set: DigitSet) -> Self;
    fn widen(self) -> DigitSet;
    fn has_several(self) -> bool;
    fn has_two(self) -> bool;
    fn count(self) -> usize;
}

/// For up to nine digits.
impl Bits for u16 {
    const NONE: u16 = 0;

    fn narrow(set: DigitSet) -> u16 {
        set.0[0] as u16
    }

    fn widen(self) -> DigitSet {
        u64::from(self).widen()
    }

    fn has_several(self) -> bool {
        u64::from(self).has_several()
    }

    fn has_two(self) -> bool {
        self.count() == 2
    }

    fn count(self) -> usize {
        // Counting bits is slow without `popcnt`.
        static COUNTS: [u8; 512] = {
            let (mut counts, mut set) = ([0; 512], 0usize);
            while set < 512 {
                counts[set] = set.count_ones() as u8;
                set += 1;
            }
            counts
        };
        COUNTS[usize::from(self) % 512].into()
    }
}

impl Bits for u64 {
    const NONE: u64 = 0;

    fn narrow(set: DigitSet) -> u64 {
        set.0[0]
    }

    fn widen(self) -> DigitSet {
        DigitSet(std::array::from_fn(|word| if word == 0 { self } else { 0 }))
    }

    fn has_several(self) -> bool {
        self & self.wrapping_sub(1) != 0
    }

    fn has_two(self) -> bool {
        let rest = self & self.wrapping_sub(1);
        (rest != 0) & !rest.has_several()
    }

    fn count(self) -> usize {
        self.count_ones() as usize
    }
}

impl Bits for DigitSet {
    const NONE: DigitSet = DigitSet::EMPTY;

    fn narrow(set: DigitSet) -> DigitSet {
        set
    }

    fn widen(self) -> DigitSet {
        self
    }

    fn has_several(self) -> bool {
        let words_in_use = self.0.iter().filter(|&&word| word != 0).count();
        words_in_use > 1 || self.0.iter().fold(0, |all, word| all | word).has_several()
    }

    fn has_two(self) -> bool {
        self.iter().take(3).count() == 2
    }

    fn count(self) -> usize {
        self.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_span_every_word() {
        let digits = [1, 64, 65, 128, 200, 256];
        let set: DigitSet = digits.into_iter().collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), digits);
        assert_eq!((set.len(), set.only()), (6, None));
        assert!(!set.contains(0) && !set.contains(257));
        assert!(DigitSet::single(0).is_empty() && DigitSet::single(257).is_empty());
        for side in [1, 9, 64, 65, 256] {
            assert_eq!(DigitSet::up_to(side), (1..=side as Digit).collect());
        }
    }
}
