//! `Lanes` in the NEON registers of 64-bit Arm: 8 nodes at a time.
//!
//! The intrinsics are sound only on a processor with NEON. `Neon` is private to this file and is
//! used only under `run`, which checks for it, so every method may rely on that check.
#![allow(unsafe_code)]

use super::{LaneTask, Lanes, bitwise, union_of_four};
use std::arch::aarch64::*;

pub(super) fn is_available() -> bool {
    std::arch::is_aarch64_feature_detected!("neon")
}

pub(super) fn run<T: LaneTask>(task: T) -> T::Output {
    assert!(is_available());
    Neon::enable(
        #[inline(always)]
        || task.run::<Neon>(),
    )
}

#[derive(Clone, Copy)]
struct Neon(uint16x8_t);

/// Calls intrinsics that touch registers only.
macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: the processor has NEON (see the top of the file), and no memory is touched.
        unsafe { $intrinsics }
    };
}

bitwise!(Neon, neon, BitAnd bitand vandq_u16, BitOr bitor vorrq_u16, BitXor bitxor veorq_u16);

impl Lanes for Neon {
    const WIDTH: usize = 8;

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        #[inline(never)]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `run` has detected these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Neon(neon!(vdupq_n_u16(value)))
    }

    #[inline(always)]
    fn load(words: &[u16]) -> Self {
        // SAFETY: the processor has NEON, and slicing proves that 16 bytes may be read.
        Neon(unsafe { vld1q_u16(words[..Self::WIDTH].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u16]) {
        // SAFETY: the processor has NEON, and slicing proves that 16 bytes may be written.
        unsafe { vst1q_u16(words[..Self::WIDTH].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Neon(neon!(vbicq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Neon(neon!(vaddq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn excess_over(self, other: Self) -> Self {
        Neon(neon!(vqsubq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        Neon(neon!(vmulq_n_u16(self.0, factor)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Neon(neon!(vminq_u16(self.0, other.0)))
    }

    #[inline(always)]
    fn count_digits(self) -> Self {
        Neon(neon!(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(self.0)))))
    }

    #[inline(always)]
    fn where_equal(self, other: Self, value: Self) -> Self {
        Neon(neon!(vceqq_u16(self.0, other.0))) & value
    }

    #[inline(always)]
    fn narrowed_to(self, wanted: Self) -> Self {
        self.without(Neon(neon!(vtstq_u16(self.0, wanted.0))).without(wanted))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        let bits = self.where_equal(Self::splat(0), Self::load(&[1, 2, 4, 8, 16, 32, 64, 128]));
        neon!(vaddvq_u16(bits.0)).into()
    }

    #[inline(always)]
    fn union(self) -> u16 {
        let halves = neon!(vorr_u16(vget_low_u16(self.0), vget_high_u16(self.0)));
        union_of_four(neon!(vget_lane_u64::<0>(vreinterpret_u64_u16(halves))))
    }

    #[inline(always)]
    fn transpose(row: impl Fn(usize) -> Self, mut column: impl FnMut(usize, Self)) {
        // Three perfect shuffles transpose an 8x8 square.
        let mut square: [Neon; 8] = std::array::from_fn(row);
        for _ in 0..3 {
            let before = square;
            for i in 0..4 {
                square[2 * i] = Neon(neon!(vzip1q_u16(before[i].0, before[i + 4].0)));
                square[2 * i + 1] = Neon(neon!(vzip2q_u16(before[i].0, before[i + 4].0)));
            }
        }
        for (index, vector) in square.into_iter().enumerate() {
            column(index, vector);
        }
    }
}
