//! Killer cages, grown by joining neighbours. A symmetry joins their images too, so the cages
//! have it as well as the givens.

use super::{ClueDrawer, ClueLayout, edges};
use crate::generate::Symmetry;
use crate::grid::{DigitSet, Grid};
use crate::rules::Rule;
use fastrand::Rng;

const MAX_CELLS: usize = 5;
/// The most cells that one join may make is drawn from these, which gives about three to a cage.
const CAPS: [usize; 6] = [2, 3, 3, 4, 4, MAX_CELLS];
/// The chance, in hundredths, of joining two cages that both have several cells.
const USUAL_MERGE_CHANCE: u8 = 10;
const HARDER_MERGE_CHANCE: u8 = 70;
/// Layouts from which the first is picked, for having fewest cages of one cell.
const FIRST_TRIES: usize = 8;

fn single_cells(layout: &ClueLayout) -> usize {
    layout.iter().filter(|cage| cage.len() == 1).count()
}

pub(super) struct CageDrawer<'a> {
    pub solution: &'a Grid,
    pub symmetry: Symmetry,
}

impl ClueDrawer for CageDrawer<'_> {
    fn first(&self, rng: &mut Rng) -> ClueLayout {
        let cells = self.solution.digits().len();
        let grow =
            |_| self.grown((0..cells).collect(), &vec![true; cells], USUAL_MERGE_CHANCE, rng);
        (0..FIRST_TRIES).map(grow).min_by_key(single_cells).expect("there are some tries")
    }

    fn redrawn(&self, layout: &ClueLayout, near: usize, rng: &mut Rng) -> Option<ClueLayout> {
        Some(self.regrown(layout, near, USUAL_MERGE_CHANCE, rng))
    }

    fn weakened(&self, layout: &ClueLayout, rng: &mut Rng) -> ClueLayout {
        self.regrown(layout, rng.usize(..self.solution.digits().len()), HARDER_MERGE_CHANCE, rng)
    }

    fn rules(&self, layout: &ClueLayout) -> Vec<Rule> {
        let cage = |cells: &Vec<usize>| Rule::Cage {
            cells: cells.iter().map(|&cell| self.solution.shape().cell(cell)).collect(),
            sum: Some(cells.iter().map(|&cell| u32::from(self.solution.digits()[cell])).sum()),
        };
        layout.iter().map(cage).collect()
    }
}

impl CageDrawer<'_> {
    /// Breaks up the cages of a cell and its neighbours, and grows them again.
    fn regrown(
        &self,
        layout: &ClueLayout,
        near: usize,
        merge_chance: u8,
        rng: &mut Rng,
    ) -> ClueLayout {
        let shape = self.solution.shape();
        let around = edges(shape).filter(|edge| edge.contains(&near)).flatten();
        let around = Vec::from_iter(around.flat_map(|cell| self.symmetry.images(shape, cell)));
        let mut owners = Vec::from_iter(0..shape.cell_count());
        let mut is_loose = vec![true; owners.len()];
        for cage in layout.iter().filter(|cage| !cage.iter().any(|cell| around.contains(cell))) {
            for &cell in cage {
                owners[cell] = cage[0];
                is_loose[cell] = false;
            }
        }
        // Cages of one cell tell the most, so the search would otherwise breed them.
        let regrown = self.grown(owners, &is_loose, merge_chance, rng);
        if single_cells(&regrown) > single_cells(layout) { layout.clone() } else { regrown }
    }

    /// `owners` has a number for the cage of each cell.
    fn grown(
        &self,
        mut owners: Vec<usize>,
        is_loose: &[bool],
        merge_chance: u8,
        rng: &mut Rng,
    ) -> ClueLayout {
        let mut edges = Vec::from_iter(edges(self.solution.shape()));
        edges.retain(|edge| edge.iter().any(|&cell| is_loose[cell]));
        rng.shuffle(&mut edges);
        let has_single_cell = |owners: &[usize], edge: [usize; 2]| {
            edge.iter().any(|&cell| owners.iter().filter(|&&it| it == owners[cell]).count() == 1)
        };
        for &edge in edges.iter().filter(|edge| edge.iter().all(|&cell| is_loose[cell])) {
            if has_single_cell(&owners, edge) || rng.u8(..100) < merge_chance {
                self.join(&mut owners, edge, CAPS[rng.usize(..CAPS.len())]);
            }
        }
        // A cage of one cell is a given in disguise.
        for edge in edges {
            if has_single_cell(&owners, edge) {
                self.join(&mut owners, edge, MAX_CELLS);
            }
        }
        let mut cages = vec![Vec::new(); owners.len()];
        for (cell, &owner) in owners.iter().enumerate() {
            cages[owner].push(cell);
        }
        cages.retain(|cage| !cage.is_empty());
        cages.sort_unstable();
        cages
    }

    /// Joins the cages across an edge and its images, unless one would be too large or repeat a
    /// digit.
    fn join(&self, owners: &mut Vec<usize>, [a, b]: [usize; 2], max_cells: usize) {
        let images = |cell| self.symmetry.images(self.solution.shape(), cell);
        let mut joined = owners.clone();
        for (a, b) in images(a).zip(images(b)) {
            let kept = joined[a];
            let dropped = joined[b];
            for owner in joined.iter_mut().filter(|owner| **owner == dropped) {
                *owner = kept;
            }
        }
        let is_sound = |cell: usize| {
            let members =
                joined.iter().zip(self.solution.digits()).filter(|(it, _)| **it == joined[cell]);
            let digits: DigitSet = members.clone().map(|(_, &digit)| digit).collect();
            digits.len() <= max_cells && digits.len() == members.count()
        };
        if images(a).all(is_sound) {
            *owners = joined;
        }
    }
}
