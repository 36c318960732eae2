//! The names of houses.

use super::{Alphabet, Digit};
use std::fmt;

/// The kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A block, or an irregular region.
    Block,
    /// One that a variant rule adds, such as a diagonal.
    Extra,
}

/// A group of cells that holds every digit once. It prints counted from 1, as `row 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct House {
    /// Row, column or block.
    pub kind: HouseKind,
    /// Which one of its kind, counted from 0.
    pub number: usize,
}

impl fmt::Display for HouseKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Block => "block",
            HouseKind::Extra => "extra house",
        })
    }
}

impl House {
    /// `row 3 has a 7`, or `row 3 has an 8`.
    pub(crate) fn has(self, digit: Digit, alphabet: Alphabet) -> String {
        let symbol = alphabet.spell(digit);
        let starts_with_vowel_sound =
            symbol.starts_with(|c| "8AEFHILMNORSX".contains(c)) || symbol == "11" || symbol == "18";
        format!("{self} has {} {symbol}", if starts_with_vowel_sound { "an" } else { "a" })
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.number + 1)
    }
}
