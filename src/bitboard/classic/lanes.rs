//! The vector operations that the kernel is written in.

use std::ops::{BitAnd, BitOr, BitXor};

/// The most lanes that any implementation has.
pub(super) const MAX_WIDTH: usize = 32;

/// The words in a node: 81 cells, padded to a multiple of every width.
pub(super) const NODE_WORDS: usize = 96;

/// One point of one puzzle's search: for each cell, a bit for each digit still possible.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Node(pub [u16; NODE_WORDS]);

/// A vector of 16-bit lanes. Each lane belongs to a different puzzle, and only `transpose`
/// moves anything between lanes.
pub(super) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const WIDTH: usize;

    fn splat(value: u16) -> Self;
    /// Loads the first `WIDTH` words.
    fn load(words: &[u16]) -> Self;
    /// Stores to the first `WIDTH` words.
    fn store(self, words: &mut [u16]);

    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// The wrapping sum.
    fn plus(self, other: Self) -> Self;
    /// The wrapping product.
    fn times(self, factor: u16) -> Self;
    /// The unsigned minimum.
    fn min(self, other: Self) -> Self;
    /// The number of set bits, for lanes below 512.
    fn count_digits(self) -> Self;

    /// `value` in the lanes where `self` and `other` are equal, and 0 in the rest.
    fn where_equal(self, other: Self, value: Self) -> Self;
    /// `self` in the lanes that have at most one bit set, and 0 in the rest.
    fn singles(self) -> Self;
    /// `self & wanted` in the lanes where that is not 0, and `self` in the rest.
    fn narrowed_to(self, wanted: Self) -> Self;
    /// A bit for each lane, set where the lane is 0.
    fn zero_lanes(self) -> u32;

    /// Reads `WIDTH` vectors as the rows of a square, and writes its columns.
    fn transpose(row: impl Fn(usize) -> Self, column: impl FnMut(usize, Self));
}
