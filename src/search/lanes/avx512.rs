//! `Lanes` in AVX-512 registers: 32 nodes at a time.
//!
//! The intrinsics are sound only on a processor with AVX-512BW. `Avx512` is private to this file
//! and is used only under `run`, which checks for it, so every method may rely on that check.
#![allow(unsafe_code)]

use super::{LaneTask, Lanes, bitwise, union_of_four};
use std::arch::x86_64::*;

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && super::avx2::is_available()
}

pub(super) fn run<T: LaneTask>(task: T) -> T::Output {
    assert!(is_available());
    Avx512::enable(
        #[inline(always)]
        || task.run::<Avx512>(),
    )
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// The number of set bits in each number below 32.
const BIT_COUNTS: [u16; 32] = {
    let mut counts = [0; 32];
    let mut number = 1;
    while number < 32 {
        counts[number] = number.count_ones() as u16;
        number += 1;
    }
    counts
};

/// Calls intrinsics that touch registers only.
macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: the processor has AVX-512BW (see the top of the file), and no memory is touched.
        unsafe { $intrinsics }
    };
}

bitwise!(Avx512, avx512, BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);

impl Lanes for Avx512 {
    const WIDTH: usize = 32;

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512bw,avx512vl,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `run` has detected these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Avx512(avx512!(_mm512_set1_epi16(value as i16)))
    }

    #[inline(always)]
    fn load(words: &[u16]) -> Self {
        // SAFETY: the processor has AVX-512, and slicing proves that 64 bytes may be read.
        Avx512(unsafe { _mm512_loadu_si512(words[..Self::WIDTH].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u16]) {
        // SAFETY: the processor has AVX-512, and slicing proves that 64 bytes may be written.
        unsafe { _mm512_storeu_si512(words[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Avx512(avx512!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Avx512(avx512!(_mm512_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn excess_over(self, other: Self) -> Self {
        Avx512(avx512!(_mm512_subs_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        Avx512(avx512!(_mm512_mullo_epi16(self.0, Self::splat(factor).0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Avx512(avx512!(_mm512_min_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn count_digits(self) -> Self {
        // Two look-ups of five bits each, since the first AVX-512 processors cannot count bits.
        let table = Self::load(&BIT_COUNTS).0;
        let low = Avx512(avx512!(_mm512_permutexvar_epi16(self.0, table)));
        low.plus(Avx512(avx512!(_mm512_permutexvar_epi16(_mm512_srli_epi16::<5>(self.0), table))))
    }

    #[inline(always)]
    fn where_equal(self, other: Self, value: Self) -> Self {
        Avx512(avx512!(_mm512_maskz_mov_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0), value.0)))
    }

    #[inline(always)]
    fn narrowed_to(self, wanted: Self) -> Self {
        let has_wanted = avx512!(_mm512_test_epi16_mask(self.0, wanted.0));
        Avx512(avx512!(_mm512_mask_mov_epi16(self.0, has_wanted, (self & wanted).0)))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        avx512!(_mm512_testn_epi16_mask(self.0, self.0))
    }

    #[inline(always)]
    fn union(self) -> u16 {
        union_of_four(avx512!(_mm512_reduce_or_epi64(self.0)) as u64)
    }

    #[inline(always)]
    fn gather<const WORDS: usize>(words: &[u16; WORDS], end: usize, indices: &[u16]) -> Self {
        let indices = Self::load(indices).0;
        let mut gathered = indices;
        // One instruction picks from 64 words. Each later pick overwrites the lanes that lie beyond.
        for (block, words) in words.as_chunks::<64>().0[..end.div_ceil(64)].iter().enumerate() {
            let low = Self::load(words).0;
            let high = Self::load(&words[Self::WIDTH..]).0;
            gathered = avx512!({
                let beyond = _mm512_cmpge_epu16_mask(indices, Self::splat(64 * block as u16).0);
                _mm512_mask_mov_epi16(
                    gathered,
                    beyond,
                    _mm512_permutex2var_epi16(low, indices, high),
                )
            });
        }
        Avx512(gathered)
    }

    #[inline(always)]
    fn transpose(row: impl Fn(usize) -> Self, mut column: impl FnMut(usize, Self)) {
        // Three perfect shuffles transpose the 8x8 squares in each quarter of eight registers.
        let mut squares = [[Self::splat(0).0; 8]; 4];
        for (group, square) in squares.iter_mut().enumerate() {
            for (index, vector) in square.iter_mut().enumerate() {
                *vector = row(8 * group + index).0;
            }
            for _ in 0..3 {
                let before = *square;
                for i in 0..4 {
                    square[2 * i] = avx512!(_mm512_unpacklo_epi16(before[i], before[i + 4]));
                    square[2 * i + 1] = avx512!(_mm512_unpackhi_epi16(before[i], before[i + 4]));
                }
            }
        }
        // Two more, on whole quarters, transpose the 4x4 arrangement of those squares.
        for (i, &first) in squares[0].iter().enumerate() {
            let mut quarters = [first, squares[1][i], squares[2][i], squares[3][i]];
            for _ in 0..2 {
                let before = quarters;
                for j in 0..2 {
                    quarters[j] =
                        avx512!(_mm512_shuffle_i32x4::<0x88>(before[2 * j], before[2 * j + 1]));
                    quarters[j + 2] =
                        avx512!(_mm512_shuffle_i32x4::<0xdd>(before[2 * j], before[2 * j + 1]));
                }
            }
            for (j, vector) in quarters.into_iter().enumerate() {
                column(8 * j + i, Avx512(vector));
            }
        }
    }
}
