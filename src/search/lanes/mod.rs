//! The vector operations that the kernel and the propagators are written in.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choice;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;

pub(crate) use choice::Kernel;

use std::ops::{BitAnd, BitOr, BitXor};

/// The most lanes that any implementation has.
pub(super) const MAX_WIDTH: usize = 32;

/// Work that can be compiled for each instruction set. `run` must be inlined for that.
pub(crate) trait LaneTask {
    type Output;

    fn run<V: Lanes>(self) -> Self::Output;
}

/// A vector of 16-bit lanes.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const WIDTH: usize;

    /// Does the work in a function of its own that has these instructions. The work must be
    /// inlined into it. Large steps go through this, so that their callers share one copy.
    fn enable<R>(work: impl FnOnce() -> R) -> R;

    fn splat(value: u16) -> Self;
    /// Loads the first `WIDTH` words.
    fn load(words: &[u16]) -> Self;
    /// Stores to the first `WIDTH` words.
    fn store(self, words: &mut [u16]);

    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// The wrapping sum.
    fn plus(self, other: Self) -> Self;
    /// The difference, or 0 where that would be negative.
    fn excess_over(self, other: Self) -> Self;
    /// The wrapping product.
    fn times(self, factor: u16) -> Self;
    /// The unsigned minimum.
    fn min(self, other: Self) -> Self;
    /// The number of set bits, for lanes below 512.
    fn count_digits(self) -> Self;

    /// `value` in the lanes where `self` and `other` are equal, and 0 in the rest.
    fn where_equal(self, other: Self, value: Self) -> Self;
    /// `self & wanted` in the lanes where that is not 0, and `self` in the rest. The top bit must
    /// not be wanted.
    fn narrowed_to(self, wanted: Self) -> Self;
    /// A bit for each lane, set where the lane is 0.
    fn zero_lanes(self) -> u32;

    /// The bits that are set in any lane.
    fn union(self) -> u16;

    /// Reads `WIDTH` vectors as the rows of a square, and writes its columns.
    fn transpose(row: impl Fn(usize) -> Self, column: impl FnMut(usize, Self));

    /// The words at the first `WIDTH` indices, which must be below `_end`.
    #[inline(always)]
    fn gather<const WORDS: usize>(words: &[u16; WORDS], _end: usize, indices: &[u16]) -> Self {
        let mut gathered = [0; MAX_WIDTH];
        for (word, &index) in gathered.iter_mut().zip(&indices[..Self::WIDTH]) {
            *word = words[usize::from(index) % WORDS];
        }
        Self::load(&gathered)
    }

    /// `self - 1`, which clears the lowest bit and sets those below it.
    #[inline(always)]
    fn less_one(self) -> Self {
        self.plus(Self::splat(u16::MAX))
    }

    /// `self` in the lanes that have at most one bit set, and 0 in the rest.
    #[inline(always)]
    fn singles(self) -> Self {
        // This is twice the lowest bit, less `self`. Any higher bit takes it down to 0.
        (self ^ self.less_one()).excess_over(self.less_one())
    }
}

/// Gives a vector type its bitwise operators, from intrinsics that the macro `$call` may call.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! bitwise {
    ($vector:ident, $call:ident, $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = $vector;

            #[inline(always)]
            fn $method(self, other: $vector) -> $vector {
                $vector($call!($intrinsic(self.0, other.0)))
            }
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use bitwise;

/// The bits that are set in any quarter of a word.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[inline(always)]
fn union_of_four(lanes: u64) -> u16 {
    let two = lanes | lanes >> 32;
    (two | two >> 16) as u16
}

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub(super) fn each(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % MAX_WIDTH)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// The bits of the first `count` lanes.
#[inline(always)]
pub(super) fn first_lanes(count: usize) -> u32 {
    ((1u64 << count) - 1) as u32
}
