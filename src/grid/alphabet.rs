//! The alphabets that large grids are written in.

use super::{Digit, DigitSet};

/// The symbols in which a puzzle's digits are written. A [`Digit`] counts from 1 in all of them,
/// so whatever shows one to a person spells it first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alphabet {
    /// 1, 2, and so on.
    #[default]
    Numbers,
    /// 1 to 9, then A for 10.
    DigitsThenLetters,
    /// 0 for 1, up to F for 16.
    Hexadecimal,
    /// A for 1.
    Letters,
    /// Numbers that start at this one, for a puzzle whose digits do not start at 1.
    From(u16),
}

impl Alphabet {
    /// The symbol for a digit.
    pub fn spell(self, digit: Digit) -> String {
        let value = match self {
            Alphabet::Numbers => return digit.to_string(),
            Alphabet::From(lowest) => {
                return (i32::from(digit) - 1 + i32::from(lowest)).to_string();
            }
            Alphabet::DigitsThenLetters => digit,
            Alphabet::Hexadecimal => digit.wrapping_sub(1),
            Alphabet::Letters => digit.saturating_add(9),
        };
        char::from_digit(value.into(), 36)
            .map_or_else(|| digit.to_string(), |c| c.to_ascii_uppercase().into())
    }

    /// The digit that a person means by a letter in either case, or by a number. In the
    /// hexadecimal alphabet, 13 is D.
    pub fn read(self, word: &str) -> Option<Digit> {
        let lowest = match self {
            Alphabet::Hexadecimal => 0,
            Alphabet::From(lowest) => lowest,
            _ => 1,
        };
        match word.parse::<Digit>() {
            Ok(number) => number.checked_sub(lowest)?.checked_add(1),
            Err(_) => (1..36).find(|&digit| self.spell(digit).eq_ignore_ascii_case(word)),
        }
    }

    /// The symbols for a set of digits, in rising order.
    pub(crate) fn spell_all(self, digits: DigitSet) -> impl Iterator<Item = String> {
        digits.iter().map(move |digit| self.spell(digit))
    }

    /// A cell's candidates as one word: `128` up to 9x9, and `1,2,12` in a larger grid.
    pub fn spell_candidates(self, digits: DigitSet, side: usize) -> String {
        let separator = if side > 9 { "," } else { "" };
        Vec::from_iter(self.spell_all(digits)).join(separator)
    }
}
