//! The digits of a puzzle, and the numbers that they stand for.

use super::{Digit, DigitSet};
use std::ops::RangeInclusive;

/// A run of face values, such as 1 to 9 or 0 to 8. A [`Digit`] is a place in the run, counted from
/// 1, so that 0 is free to mean a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DigitRange {
    /// The face value of digit 1.
    pub lowest: u32,
    pub count: usize,
}

impl DigitRange {
    pub fn all(self) -> DigitSet {
        DigitSet::up_to(self.count)
    }

    pub fn iter(self) -> RangeInclusive<Digit> {
        1..=self.count as Digit
    }

    /// The face value of a digit.
    pub fn value(self, digit: Digit) -> u32 {
        self.lowest + u32::from(digit) - 1
    }

    pub fn highest(self) -> u32 {
        self.value(self.count as Digit)
    }

    /// What a face value is above its digit.
    pub fn offset(self) -> i64 {
        i64::from(self.lowest) - 1
    }
}
