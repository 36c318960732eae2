//! The named patterns beyond tuples, fish and wings. They work on sets of cells as bits, and so
//! in grids of up to 16x16.

mod aic;
mod almost_locked;
mod bug;
mod colouring;
mod finned;
mod graph;
mod rectangle;
mod remote_pair;
mod sight;
mod sue_de_coq;
mod turbot;
mod w_wing;

pub(super) use graph::LinkKinds;

use super::Board;
use super::links::{Basis, StrongLink};
use crate::grid::{Cell, Digit, DigitSet};
use crate::model::{CellSet, Peers};
use std::ops::RangeInclusive;

/// A board seen digit by digit: for each, the set of cells that can hold it.
pub(super) struct DigitView<'a> {
    pub board: &'a Board<'a>,
    pub peers: &'a Peers,
    holders: [CellSet; CellSet::MAX_SIDE],
}

impl<'a> DigitView<'a> {
    /// There is none of a grid that is too large.
    pub fn of(board: &'a Board<'a>) -> Option<DigitView<'a>> {
        let peers = board.peers()?;
        let mut holders = [CellSet::EMPTY; CellSet::MAX_SIDE];
        for (cell, digits) in board.grid_candidates().iter().enumerate() {
            for digit in digits.iter() {
                holders[usize::from(digit) - 1].insert(cell);
            }
        }
        Some(DigitView { board, peers, holders })
    }

    fn digit_count(&self) -> usize {
        self.board.digits.count
    }

    pub fn digits(&self) -> RangeInclusive<Digit> {
        self.board.digits.iter()
    }

    /// The cells that have the digit as a candidate.
    pub fn holders(&self, digit: Digit) -> CellSet {
        self.holders[usize::from(digit) - 1]
    }

    /// The cells that are not filled.
    pub fn open(&self) -> CellSet {
        self.holders.iter().fold(CellSet::EMPTY, |open, &cells| open | cells)
    }

    pub fn house(&self, house: usize) -> CellSet {
        self.peers.houses()[house]
    }

    /// The cells of a house of which one must hold the digit. There are none if it is placed there,
    /// or if the house need not hold it.
    pub fn places(&self, house: usize, digit: Digit) -> CellSet {
        if self.board.houses.is_full(house) {
            self.house(house) & self.holders(digit)
        } else {
            CellSet::EMPTY
        }
    }

    /// The cells that lose the digit if it is in one of these.
    pub fn rivals(&self, cells: CellSet, digit: Digit) -> CellSet {
        self.holders(digit) & self.peers.common(cells)
    }

    /// The houses in which the digit has just two places, with those places.
    fn conjugates(&self, digit: Digit) -> impl Iterator<Item = (usize, [usize; 2])> {
        (0..self.peers.houses().len()).filter_map(move |house| {
            let mut places = self.places(house, digit).iter();
            let pair = [places.next()?, places.next()?];
            places.next().is_none().then_some((house, pair))
        })
    }

    /// The cells that have just two candidates.
    fn bivalues(&self) -> CellSet {
        self.open().iter().filter(|&cell| self.board.candidates[cell].len() == 2).collect()
    }

    fn union(&self, cells: CellSet) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |digits, cell| digits | self.board.candidates[cell])
    }

    /// The digit's candidates in these cells.
    pub fn candidates(&self, cells: CellSet, digit: Digit) -> Vec<(Cell, Digit)> {
        self.board.among(cells.iter(), DigitSet::single(digit))
    }

    /// What is ruled out if each of the digits is somewhere in these cells.
    fn locked_out(&self, cells: CellSet, digits: DigitSet) -> Vec<(Cell, Digit)> {
        let rivals = |digit| self.rivals(cells & self.holders(digit), digit);
        digits.iter().flat_map(|digit| self.candidates(rivals(digit), digit)).collect()
    }

    pub fn names(&self, cells: CellSet) -> Vec<Cell> {
        cells.iter().map(|cell| self.board.cell(cell)).collect()
    }

    /// The strong link between the two parts of a digit's places in a house.
    fn across(&self, house: usize, digit: Digit, parts: [CellSet; 2]) -> StrongLink {
        let [from, to] = parts.map(|part| self.board.claim(part.iter(), digit));
        StrongLink { from, to, basis: Basis::House(house) }
    }
}

/// Visits each choice among the sets that are not empty, as a bit for each, with its union. The
/// limits are on the sets chosen and on the size of the union.
fn each_union(sets: &[u64], limits: [usize; 2], mut visit: impl FnMut(u64, u64)) {
    /// Each choice takes its further sets from before those that it has.
    fn extend(
        sets: &[u64],
        [most_sets, most_bits]: [usize; 2],
        [chosen_so_far, union_so_far]: [u64; 2],
        visit: &mut impl FnMut(u64, u64),
    ) {
        for (index, &set) in sets.iter().enumerate() {
            let chosen = chosen_so_far | 1 << index;
            let union = union_so_far | set;
            if set != 0 && union.count_ones() as usize <= most_bits {
                visit(chosen, union);
                if most_sets > 1 {
                    extend(&sets[..index], [most_sets - 1, most_bits], [chosen, union], visit);
                }
            }
        }
    }
    extend(sets, limits, [0, 0], &mut visit);
}
