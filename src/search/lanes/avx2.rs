//! `Lanes` in AVX2 registers: 16 nodes at a time.
//!
//! The intrinsics are sound only on a processor with AVX2. `Avx2` is private to this file and
//! is used only under `run`, which checks for it, so every method may rely on that check.
#![allow(unsafe_code)]

use super::{LaneTask, Lanes, bitwise, union_of_four};
use std::arch::x86_64::*;

pub(super) fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn run<T: LaneTask>(task: T) -> T::Output {
    assert!(is_available());
    Avx2::enable(
        #[inline(always)]
        || task.run::<Avx2>(),
    )
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// Calls intrinsics that touch registers only.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: the processor has AVX2 (see the top of the file), and no memory is touched.
        unsafe { $intrinsics }
    };
}

bitwise!(Avx2, avx2, BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);

impl Avx2 {
    #[inline(always)]
    fn equals(self, other: Avx2) -> Avx2 {
        Avx2(avx2!(_mm256_cmpeq_epi16(self.0, other.0)))
    }
}

impl Lanes for Avx2 {
    const WIDTH: usize = 16;

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `run` has detected these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Avx2(avx2!(_mm256_set1_epi16(value as i16)))
    }

    #[inline(always)]
    fn load(words: &[u16]) -> Self {
        // SAFETY: the processor has AVX2, and slicing proves that 32 bytes may be read.
        Avx2(unsafe { _mm256_loadu_si256(words[..Self::WIDTH].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u16]) {
        // SAFETY: the processor has AVX2, and slicing proves that 32 bytes may be written.
        unsafe { _mm256_storeu_si256(words[..Self::WIDTH].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Avx2(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Avx2(avx2!(_mm256_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn excess_over(self, other: Self) -> Self {
        Avx2(avx2!(_mm256_subs_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        Avx2(avx2!(_mm256_mullo_epi16(self.0, Self::splat(factor).0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Avx2(avx2!(_mm256_min_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn count_digits(self) -> Self {
        // Look up each nibble, then add the two bytes of each lane.
        Avx2(avx2!({
            let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let low = _mm256_shuffle_epi8(table, (self & Self::splat(0x0f0f)).0);
            let high =
                _mm256_shuffle_epi8(table, _mm256_srli_epi16::<4>((self & Self::splat(0xf0)).0));
            _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1))
        }))
    }

    #[inline(always)]
    fn where_equal(self, other: Self, value: Self) -> Self {
        self.equals(other) & value
    }

    #[inline(always)]
    fn narrowed_to(self, wanted: Self) -> Self {
        // `sign` keeps the unwanted digits only in lanes that have a wanted one.
        let unwanted = Self::splat(u16::MAX) ^ wanted;
        self.without(Avx2(avx2!(_mm256_sign_epi16(unwanted.0, (self & wanted).0))))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        let zero = self.equals(Self::splat(0)).0;
        avx2!({
            let low = _mm256_castsi256_si128(zero);
            let high = _mm256_extracti128_si256::<1>(zero);
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u32
        })
    }

    #[inline(always)]
    fn union(self) -> u16 {
        avx2!({
            let eight =
                _mm_or_si128(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            union_of_four(_mm_cvtsi128_si64(_mm_or_si128(eight, _mm_srli_si128::<8>(eight))) as u64)
        })
    }

    #[inline(always)]
    fn transpose(row: impl Fn(usize) -> Self, mut column: impl FnMut(usize, Self)) {
        // Three perfect shuffles transpose the 8x8 squares in each half of eight registers.
        let mut squares = [[Self::splat(0).0; 8]; 2];
        for (group, square) in squares.iter_mut().enumerate() {
            for (index, vector) in square.iter_mut().enumerate() {
                *vector = row(8 * group + index).0;
            }
            for _ in 0..3 {
                let before = *square;
                for i in 0..4 {
                    square[2 * i] = avx2!(_mm256_unpacklo_epi16(before[i], before[i + 4]));
                    square[2 * i + 1] = avx2!(_mm256_unpackhi_epi16(before[i], before[i + 4]));
                }
            }
        }
        // Then the two squares off the diagonal change places.
        let [top, bottom] = squares;
        for i in 0..8 {
            column(i, Avx2(avx2!(_mm256_permute2x128_si256::<0x20>(top[i], bottom[i]))));
            column(i + 8, Avx2(avx2!(_mm256_permute2x128_si256::<0x31>(top[i], bottom[i]))));
        }
    }
}
