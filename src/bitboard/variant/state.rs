//! The candidates of every cell, and the small tools that propagators share.

use crate::puzzle::{CellSet, Peers};
use std::ops::{BitOr, Index, IndexMut};

/// Digit d is bit d - 1.
pub(super) type Digits = u16;
/// A cell's number. It is a byte, so that it indexes [`Cells`] with no check of bounds.
pub(super) type CellId = u8;

/// Cells are compared and masked this many at a time, which compilers turn into vector code.
pub(super) const CHUNK: usize = 32;
pub(super) type Chunk = [Digits; CHUNK];

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Cells(pub [Digits; 256]);

impl Index<CellId> for Cells {
    type Output = Digits;

    #[inline]
    fn index(&self, cell: CellId) -> &Digits {
        &self.0[usize::from(cell)]
    }
}

impl IndexMut<CellId> for Cells {
    #[inline]
    fn index_mut(&mut self, cell: CellId) -> &mut Digits {
        &mut self.0[usize::from(cell)]
    }
}

impl Cells {
    #[inline]
    pub fn chunks(&self) -> &[Chunk] {
        self.0.as_chunks().0
    }

    #[inline]
    pub fn chunks_mut(&mut self) -> &mut [Chunk] {
        self.0.as_chunks_mut().0
    }

    #[inline]
    pub fn union(&self, cells: &[CellId]) -> Digits {
        cells.iter().fold(0, |union, &cell| union | self[cell])
    }

    /// Acts on the knowledge that each of the digits is in one of the cells: it leaves every
    /// other cell that differs from all of its places. It is false if a digit has no place.
    #[inline]
    pub fn point(&mut self, cells: &[CellId], digits: Digits, peers: &Peers) -> bool {
        if digits & !self.union(cells) != 0 {
            return false;
        }
        for digit in each_digit(digits) {
            let mut seeing = CellSet::ALL;
            for &cell in cells {
                let peers = peers.of(cell.into());
                seeing = seeing
                    & std::hint::select_unpredictable(self[cell] & digit != 0, peers, CellSet::ALL);
            }
            for cell in seeing.iter() {
                self[cell as CellId] &= !digit;
            }
        }
        true
    }
}

pub(super) fn ids(cells: impl IntoIterator<Item = usize>) -> Vec<CellId> {
    cells.into_iter().map(|cell| cell as CellId).collect()
}

#[inline]
pub(super) fn has_several(digits: Digits) -> bool {
    digits & digits.wrapping_sub(1) != 0
}

/// The digit if there is just one, and otherwise none.
#[inline]
pub(super) fn if_single(digits: Digits) -> Digits {
    std::hint::select_unpredictable(has_several(digits), 0, digits)
}

/// Each digit as a set of its own.
#[inline]
pub(super) fn each_digit(mut digits: Digits) -> impl Iterator<Item = Digits> {
    std::iter::from_fn(move || {
        let lowest = digits & digits.wrapping_neg();
        digits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The digits that some cells have between them.
#[derive(Clone, Copy, Default)]
pub(super) struct Census {
    pub once: Digits,
    pub twice: Digits,
    /// Those that are all that some cell has.
    pub placed: Digits,
}

impl Census {
    #[inline]
    pub fn add(&mut self, digits: Digits) {
        self.twice |= self.once & digits;
        self.once |= digits;
        self.placed |= if_single(digits);
    }

    /// Places each of the digits, all of which the cells must hold, that has one place left.
    /// It is false if one cell is the last place of two.
    #[inline]
    pub fn place_hidden(&self, grid: &mut Cells, cells: &[CellId], digits: Digits) -> bool {
        let hidden = digits & !self.twice & !self.placed;
        let mut is_clash = false;
        if hidden != 0 {
            for &cell in cells {
                let own = grid[cell] & hidden;
                is_clash |= has_several(own);
                grid[cell] = std::hint::select_unpredictable(own != 0, own, grid[cell]);
            }
        }
        !is_clash
    }
}

/// For any set of digits, the union of a value for each digit. It takes the set a byte at a time,
/// which keeps the tables small.
pub(super) struct UnionTable<T>([[T; 256]; 2]);

impl<T: Copy + Default + BitOr<Output = T>> UnionTable<T> {
    pub fn new(of_digit: &[T]) -> Self {
        let mut tables = [[T::default(); 256]; 2];
        for (table, values) in tables.iter_mut().zip(of_digit.chunks(8)) {
            for set in 1usize..1 << values.len() {
                table[set] = table[set & (set - 1)] | values[set.trailing_zeros() as usize];
            }
        }
        UnionTable(tables)
    }

    #[inline]
    pub fn of(&self, digits: Digits) -> T {
        let [low, high] = digits.to_le_bytes();
        self.0[0][usize::from(low)] | self.0[1][usize::from(high)]
    }
}
