//! The rules that variants add to Sudoku, one file each.
//!
//! A rule's file implements [`kit::Definition`]: its name, what makes it valid, the constraints
//! that it comes down to, its plain check, and a random example. The list below ties it in.

mod arrow;
mod between;
mod cage;
mod chess;
mod clone;
mod diagonals;
mod disjoint;
mod dots;
mod extremes;
mod little_killer;
mod palindrome;
mod parity;
mod quadruple;
mod renban;
mod sandwich;
mod skyscraper;
mod thermometer;
mod whispers;
mod windoku;
mod x_sum;
mod xv;

mod kit;
mod puzzle;
#[cfg(test)]
mod tests;

pub(crate) use kit::{Colour, Figure, Frame, Mark, Pen, Texture};
pub use puzzle::{Puzzle, Rules, Violation};

use crate::puzzle::{Cell, Digit};

// The names and fields are stored in JSON output and in exported CNFs: add, never rename.
kit::rules! {
    /// The diagonal from the bottom left has no repeats.
    RisingDiagonal in diagonals,
    /// The diagonal from the top left has no repeats.
    FallingDiagonal in diagonals,
    /// Cells a knight's move apart differ.
    AntiKnight in chess,
    /// Cells a king's move apart differ.
    AntiKing in chess,
    /// The k-th cells of the regions all differ.
    Disjoint in disjoint,
    /// The windows, blocks set one cell apart from each other and the edge, have no repeats.
    Windoku in windoku,
    /// Neighbours with no dot between them do not differ by 1.
    NonConsecutive in dots,
    /// Neighbours with no dot between them are in none of the ratios in use (2 by default).
    NegativeRatio in dots,
    /// Neighbours with no [`Rule::Xv`] between them sum to neither 5 nor 10.
    NegativeXv in xv,
    /// The cells differ, and make the sum if there is one.
    Cage { cells: Vec<Cell>, sum: Option<u32> } in cage,
    /// The cells differ.
    ExtraRegion { cells: Vec<Cell> } in cage,
    /// The digits strictly rise.
    Thermometer { cells: Vec<Cell> } in thermometer,
    /// The shaft sums to the bulb, read as a decimal number.
    Arrow { bulb: Vec<Cell>, shaft: Vec<Cell> } in arrow,
    /// The two digits differ by the value.
    Difference { cells: [Cell; 2], value: u32 } in dots,
    /// One digit is the other times the value.
    Ratio { cells: [Cell; 2], value: u32 } in dots,
    /// The two digits make the sum. A sum of 0 only exempts them from [`Rule::NegativeXv`].
    Xv { cells: [Cell; 2], sum: u32 } in xv,
    /// The digit is odd.
    Odd { cell: Cell } in parity,
    /// The digit is even.
    Even { cell: Cell } in parity,
    /// The digit is below each neighbour that is not itself a minimum.
    Minimum { cell: Cell } in extremes,
    /// The digit is above each neighbour that is not itself a maximum.
    Maximum { cell: Cell } in extremes,
    /// The digits read the same backwards.
    Palindrome { cells: Vec<Cell> } in palindrome,
    /// The digits are distinct and consecutive, in any order.
    Renban { cells: Vec<Cell> } in renban,
    /// Each digit differs from the next by at least the gap.
    Whispers { cells: Vec<Cell>, gap: u32 } in whispers,
    /// The inner digits lie strictly between the two ends.
    Between { cells: Vec<Cell> } in between,
    /// The cells equal their copies, pair by pair.
    Clone { cells: Vec<Cell>, copies: Vec<Cell> } in clone,
    /// Each digit is in the cells at least as often as it is listed.
    Quadruple { cells: Vec<Cell>, digits: Vec<Digit> } in quadruple,
    /// The cells make the sum, with repeats allowed.
    LittleKiller { cells: Vec<Cell>, sum: u32 } in little_killer,
    /// In this row or column, the digits between 1 and the top digit make the sum.
    Sandwich { cells: Vec<Cell>, sum: u32 } in sandwich,
    /// Along this row or column, so many digits are higher than all before them.
    Skyscraper { cells: Vec<Cell>, count: u32 } in skyscraper,
    /// Along this row or column, as many digits as the first one says make the sum.
    XSum { cells: Vec<Cell>, sum: u32 } in x_sum,
}
