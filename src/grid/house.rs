//! The names of houses.

use super::{Alphabet, Cell, Digit};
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
    /// Where grids overlap, the top left cell of a line's grid, or the first cell of a block.
    pub corner: Option<Cell>,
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
    pub(crate) fn new(kind: HouseKind, number: usize) -> House {
        House { kind, number, corner: None }
    }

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
        let House { kind, number, corner } = self;
        match corner {
            None => write!(f, "{kind} {}", number + 1),
            Some(corner) if *kind == HouseKind::Block => write!(f, "the block at {corner}"),
            Some(corner) => write!(f, "{kind} {} of the grid at {corner}", number + 1),
        }
    }
}
