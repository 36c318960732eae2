//! The alphabets that large grids are written in.

use crate::puzzle::Digit;

/// The symbols in which a puzzle's digits are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Alphabet {
    #[default]
    Numbers,
    /// 1 to 9, then A for 10.
    DigitsThenLetters,
    /// 0 for 1, up to F for 16.
    Hexadecimal,
    /// A for 1.
    Letters,
}

impl Alphabet {
    pub(crate) fn spell(self, digit: Digit) -> String {
        let value = match self {
            Alphabet::Numbers => return digit.to_string(),
            Alphabet::DigitsThenLetters => digit,
            Alphabet::Hexadecimal => digit - 1,
            Alphabet::Letters => digit + 9,
        };
        char::from_digit(value.into(), 36)
            .map_or_else(|| digit.to_string(), |c| c.to_ascii_uppercase().into())
    }
}
