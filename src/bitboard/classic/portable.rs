//! `Lanes` on plain arrays, for every processor. The compiler vectorises what it can.

use super::lanes::Lanes;
use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

const WIDTH: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Portable([u16; WIDTH]);

impl Portable {
    #[inline(always)]
    fn map(mut self, op: impl Fn(u16) -> u16) -> Portable {
        self.0.iter_mut().for_each(|lane| *lane = op(*lane));
        self
    }

    #[inline(always)]
    fn zip(mut self, other: Portable, op: impl Fn(u16, u16) -> u16) -> Portable {
        self.0.iter_mut().zip(other.0).for_each(|(lane, other)| *lane = op(*lane, other));
        self
    }
}

/// All ones if the condition holds. Masks vectorise where branches would not.
#[inline(always)]
fn mask(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Portable {
            type Output = Portable;

            #[inline(always)]
            fn $method(self, other: Portable) -> Portable {
                self.zip(other, u16::$method)
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Lanes for Portable {
    const WIDTH: usize = WIDTH;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Portable([value; WIDTH])
    }

    #[inline(always)]
    fn load(words: &[u16]) -> Self {
        Portable(from_fn(|lane| words[lane]))
    }

    #[inline(always)]
    fn store(self, words: &mut [u16]) {
        words[..WIDTH].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_add)
    }

    #[inline(always)]
    fn times(self, factor: u16) -> Self {
        self.map(|lane| lane.wrapping_mul(factor))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u16::min)
    }

    #[inline(always)]
    fn count_digits(self) -> Self {
        self.map(|lane| lane.count_ones() as u16)
    }

    #[inline(always)]
    fn where_equal(self, other: Self, value: Self) -> Self {
        self.zip(other, |a, b| mask(a == b)) & value
    }

    #[inline(always)]
    fn singles(self) -> Self {
        self.map(|lane| lane & mask(lane & lane.wrapping_sub(1) == 0))
    }

    #[inline(always)]
    fn narrowed_to(self, wanted: Self) -> Self {
        self.zip(wanted, |lane, wanted| lane & (wanted | mask(lane & wanted == 0)))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        (0..WIDTH).map(|lane| u32::from(self.0[lane] == 0) << lane).sum()
    }

    #[inline(always)]
    fn transpose(row: impl Fn(usize) -> Self, mut column: impl FnMut(usize, Self)) {
        let rows: [Portable; WIDTH] = from_fn(row);
        for index in 0..WIDTH {
            column(index, Portable(from_fn(|lane| rows[lane].0[index])));
        }
    }
}
