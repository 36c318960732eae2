//! Cells that hold one of some sets of digits: cages with a sum, and renban lines.

use super::family::{Family, Sets};
use super::state::{CellId, Cells, Digits};
use crate::puzzle::Peers;
use std::rc::Rc;

pub(super) struct Cage {
    pub cells: Vec<CellId>,
    pub family: Rc<Family>,
    pub sets: Sets,
    /// The cells that differ from all of the cage.
    pub onlookers: Vec<CellId>,
    /// The other cells of each house that holds the whole cage.
    pub house_rests: Vec<Vec<CellId>>,
}

impl Cage {
    #[inline]
    pub fn propagate(&self, grid: &mut Cells, all: Digits, peers: &Peers) -> bool {
        let (mut sets, census) = self.family.fitting(grid, &self.cells);
        sets &= self.sets;
        if census.once == census.placed {
            return sets != 0;
        }
        for &cell in &self.onlookers {
            sets &= self.family.lacking(grid[cell]);
        }
        for rest in &self.house_rests {
            sets &= !self.family.lacking(all & !grid.union(rest));
        }
        sets != 0 && self.family.restrict(grid, &self.cells, (sets, census), peers)
    }
}
