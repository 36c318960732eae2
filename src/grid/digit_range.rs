//! The digits of a puzzle, and the numbers that they stand for.

use super::{Digit, DigitSet, MAX_SIDE, PuzzleError};
use std::fmt;
use std::ops::RangeInclusive;

/// A run of face values, such as 1 to 9 or 0 to 8. A [`Digit`] is a place in the run, counted from
/// 1, so that 0 is free to mean a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DigitRange {
    /// The face value of digit 1.
    pub lowest: u32,
    pub count: usize,
}

impl DigitRange {
    pub fn of(values: RangeInclusive<u32>) -> Result<DigitRange, PuzzleError> {
        let (lowest, highest) = values.into_inner();
        if lowest > highest {
            Err(PuzzleError(format!("the digits {lowest} to {highest} do not rise")))
        } else if highest as usize > MAX_SIDE || (highest - lowest) as usize >= MAX_SIDE {
            Err(PuzzleError(format!(
                "the digits {lowest} to {highest} are over the limit of {MAX_SIDE} digits, up to {MAX_SIDE}"
            )))
        } else {
            Ok(DigitRange { lowest, count: (highest - lowest) as usize + 1 })
        }
    }

    /// The least range that holds both.
    pub fn joined(self, other: DigitRange) -> DigitRange {
        let lowest = self.lowest.min(other.lowest);
        DigitRange { lowest, count: (self.highest().max(other.highest()) - lowest) as usize + 1 }
    }

    pub fn values(self) -> RangeInclusive<u32> {
        self.lowest..=self.highest()
    }

    /// The digit that has this face value, if one does.
    pub fn digit(self, value: u32) -> Option<Digit> {
        self.values().contains(&value).then(|| (value - self.lowest + 1) as Digit)
    }

    /// The digits whose face values pass the test.
    pub fn matching(self, test: impl Fn(u32) -> bool) -> DigitSet {
        self.iter().filter(|&digit| test(self.value(digit))).collect()
    }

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

impl fmt::Display for DigitRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} to {}", self.lowest, self.highest())
    }
}
