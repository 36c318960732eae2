//! One point of one puzzle's search, and the guesses that split it in two.

use crate::grid::Classic;

pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// The words in a node: 81 cells, padded to a multiple of every width of vector.
pub(super) const NODE_WORDS: usize = 96;

/// The candidates of a puzzle: for each cell, bit d - 1 is set if digit d is possible.
pub(crate) type Masks = [u16; 81];

/// Masks, padded and aligned for vectors.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct SearchNode(pub [u16; NODE_WORDS]);

/// A question with two answers. Each solution gives one of them, so none is lost or found twice.
#[derive(Clone, Copy)]
pub(super) enum Guess {
    /// Is the cell's digit the lowest that it has left?
    Cell(usize),
    /// Is this digit in the triad's cells, or in the rest of their block?
    Triad { digit: u16, inside: &'static [u8; 3], outside: &'static [u8; 6] },
}

impl SearchNode {
    pub const BLANK: SearchNode = SearchNode([ALL_DIGITS; NODE_WORDS]);

    #[inline(always)]
    pub fn masks(&mut self) -> &mut Masks {
        self.0.first_chunk_mut().expect("a node has a word for each cell")
    }

    /// Takes the answer yes, and gives the answer no to a copy of this node.
    #[inline(always)]
    pub fn split(&mut self, guess: Guess, copy: &mut SearchNode) {
        match guess {
            Guess::Cell(cell) => {
                debug_assert!(self.0[cell].count_ones() > 1);
                copy.0[cell] &= self.0[cell] - 1;
                self.0[cell] ^= copy.0[cell];
            }
            Guess::Triad { digit, inside, outside } => {
                debug_assert!(digit.is_power_of_two());
                for &cell in outside {
                    self.0[usize::from(cell)] &= !digit;
                }
                for &cell in inside {
                    copy.0[usize::from(cell)] &= !digit;
                }
            }
        }
    }

    /// The digits of a node with one bit in each cell.
    #[inline(always)]
    pub fn digits(&self) -> Classic {
        // Each bit of the digit's number is a test against a constant, which vectorises everywhere.
        let mut digits = [0; NODE_WORDS];
        for (digit, &mask) in digits.iter_mut().zip(&self.0) {
            let has = |digits: u16| u8::from(mask & digits != 0);
            *digit = has(0x155) | has(0x066) << 1 | has(0x078) << 2 | has(0x180) << 3;
        }
        *digits.first_chunk().expect("a node has a word for each cell")
    }
}
