//! Sets of digits as bits: digit d is bit d - 1.

use super::{BitSet, Digit, MAX_SIDE};
use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

/// The digits still possible for each variable. The cells come first, in reading order.
pub(crate) type Candidates = Vec<DigitSet>;

/// A set of digits from 1 to 256.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(BitSet<{ MAX_SIDE / 64 }>);

/// Digit 0 wraps round to a bit that no set has.
fn bit_of(digit: Digit) -> usize {
    digit.wrapping_sub(1).into()
}

impl DigitSet {
    /// The set with no digit.
    pub const EMPTY: DigitSet = DigitSet(BitSet::EMPTY);

    /// The digits from 1 to `side`.
    pub fn up_to(side: usize) -> DigitSet {
        DigitSet(BitSet::below(side))
    }

    /// The set of one digit. It is empty if the digit is out of range.
    #[inline]
    pub fn single(digit: Digit) -> DigitSet {
        DigitSet(BitSet::single(bit_of(digit)))
    }

    /// Whether the digit is in the set.
    #[inline]
    pub fn contains(&self, digit: Digit) -> bool {
        self.0.contains(bit_of(digit))
    }

    /// The number of digits.
    pub fn len(&self) -> usize {
        // Most grids use the first word alone, and counting bits is slow without `popcnt`.
        let words_in_use = self.0.words.iter().filter(|&&word| word != 0);
        words_in_use.map(|word| word.count_ones() as usize).sum()
    }

    /// Whether the set has no digit.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The digits in rising order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Digit> + Clone + use<> {
        self.0.iter().map(|bit| bit as Digit + 1)
    }

    /// The digit, if the set has exactly one.
    pub(crate) fn only(&self) -> Option<Digit> {
        let mut digits = self.iter();
        digits.next().filter(|_| digits.next().is_none())
    }

    /// An order for sets, which has no meaning but is always the same.
    pub(crate) fn sort_key(&self) -> impl Ord + use<> {
        self.0.words
    }

    pub(crate) fn insert(&mut self, digit: Digit) {
        self.0.insert(bit_of(digit));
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

    #[inline]
    fn bitand(self, other: DigitSet) -> DigitSet {
        DigitSet(self.0 & other.0)
    }
}

impl BitOr for DigitSet {
    type Output = DigitSet;

    #[inline]
    fn bitor(self, other: DigitSet) -> DigitSet {
        DigitSet(self.0 | other.0)
    }
}

impl Not for DigitSet {
    type Output = DigitSet;

    #[inline]
    fn not(self) -> DigitSet {
        DigitSet(!self.0)
    }
}

impl BitAndAssign for DigitSet {
    #[inline]
    fn bitand_assign(&mut self, other: DigitSet) {
        *self = *self & other;
    }
}

impl BitOrAssign for DigitSet {
    #[inline]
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
        set.0.words[0] as u16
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
            let mut counts = [0; 512];
            let mut set = 0usize;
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
        set.0.words[0]
    }

    fn widen(self) -> DigitSet {
        DigitSet(BitSet::from_words(|word| if word == 0 { self } else { 0 }))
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
        let words_in_use = self.0.words.iter().filter(|&&word| word != 0).count();
        words_in_use > 1 || self.0.words.iter().fold(0, |all, word| all | word).has_several()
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
