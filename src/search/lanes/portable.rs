//! `Lanes` for every processor, in safe code: 8 nodes at a time.
//!
//! `wide` uses the vectors that the target is sure to have, such as SSE2, or else plain arrays.

use super::{LaneTask, Lanes};
use std::array::from_fn;
use wide::u16x8;

pub(super) fn run<T: LaneTask>(task: T) -> T::Output {
    task.run::<u16x8>()
}

impl Lanes for u16x8 {
    const WIDTH: usize = 8;

    #[inline(never)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        u16x8::splat(value)
    }

    #[inline(always)]
    fn load(words: &[u16]) -> Self {
        u16x8::from(from_fn(|lane| words[lane]))
    }

    #[inline(always)]
    fn store(self, words: &mut [u16]) {
        words[..Self::WIDTH].copy_from_slice(self.as_array());
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn excess_over(self, other: Self) -> Self {
        self.saturating_sub(other)
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        self * u16x8::splat(factor)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        u16x8::min(self, other)
    }

    #[inline(always)]
    fn count_digits(self) -> Self {
        // Count the bits in twos, then in fours. The product adds those up in the top four bits.
        let twos: u16x8 = self - (self >> 1 & u16x8::splat(0x55));
        let fours: u16x8 = (twos & u16x8::splat(0x133)) + (twos >> 2 & u16x8::splat(0x33));
        (fours * u16x8::splat(0x1110)) >> 12
    }

    #[inline(always)]
    fn where_equal(self, other: Self, value: Self) -> Self {
        self.simd_eq(other) & value
    }

    #[inline(always)]
    fn narrowed_to(self, wanted: Self) -> Self {
        self & (wanted | (self & wanted).simd_eq(u16x8::ZERO))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.simd_eq(u16x8::ZERO).to_bitmask()
    }

    #[inline(always)]
    fn union(self) -> u16 {
        self.as_array().iter().fold(0, |union, lane| union | lane)
    }

    #[inline(always)]
    fn transpose(row: impl Fn(usize) -> Self, mut column: impl FnMut(usize, Self)) {
        for (index, vector) in u16x8::transpose(from_fn(row)).into_iter().enumerate() {
            column(index, vector);
        }
    }
}
