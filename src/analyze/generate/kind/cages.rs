//! Killer cages, grown by joining neighbours. A symmetry joins their images too, so the cages
//! have it as well as the givens.

use super::{Layout, Setter, edges};
use crate::puzzle::{DigitSet, Grid};
use crate::{Rule, Symmetry};
use fastrand::Rng;

const MAX_CELLS: usize = 5;
/// The most cells that one join may make is drawn from these, which gives about three to a cage.
const CAPS: [usize; 6] = [2, 3, 3, 4, 4, MAX_CELLS];
/// The chance, in hundredths, of joining two cages that both have several cells.
const USUAL_BOLDNESS: u8 = 10;
const HARDER_BOLDNESS: u8 = 70;
/// Layouts from which the first is picked, for having fewest cages of one cell.
const FIRST_TRIES: usize = 8;

fn loners(layout: &Layout) -> usize {
    layout.iter().filter(|cage| cage.len() == 1).count()
}

pub(super) struct Cages<'a> {
    pub solution: &'a Grid,
    pub symmetry: Symmetry,
}

impl Setter for Cages<'_> {
    fn first(&self, rng: &mut Rng) -> Layout {
        let cells = self.solution.digits().len();
        let grow = |_| self.grown((0..cells).collect(), &vec![true; cells], USUAL_BOLDNESS, rng);
        (0..FIRST_TRIES).map(grow).min_by_key(loners).expect("there are some tries")
    }

    fn redrawn(&self, layout: &Layout, near: usize, rng: &mut Rng) -> Option<Layout> {
        Some(self.regrown(layout, near, USUAL_BOLDNESS, rng))
    }

    fn weakened(&self, layout: &Layout, rng: &mut Rng) -> Layout {
        self.regrown(layout, rng.usize(..self.solution.digits().len()), HARDER_BOLDNESS, rng)
    }

    fn rules(&self, layout: &Layout) -> Vec<Rule> {
        let cage = |cells: &Vec<usize>| Rule::Cage {
            cells: cells.iter().map(|&cell| self.solution.shape().cell(cell)).collect(),
            sum: Some(cells.iter().map(|&cell| u32::from(self.solution.digits()[cell])).sum()),
        };
        layout.iter().map(cage).collect()
    }
}

impl Cages<'_> {
    /// Breaks up the cages of a cell and its neighbours, and grows them again.
    fn regrown(&self, layout: &Layout, near: usize, boldness: u8, rng: &mut Rng) -> Layout {
        let shape = self.solution.shape();
        let around = edges(shape.side()).filter(|edge| edge.contains(&near)).flatten();
        let around = Vec::from_iter(around.flat_map(|cell| self.symmetry.images(shape, cell)));
        let mut owners = Vec::from_iter(0..shape.cell_count());
        let mut is_loose = vec![true; owners.len()];
        for cage in layout.iter().filter(|cage| !cage.iter().any(|cell| around.contains(cell))) {
            for &cell in cage {
                (owners[cell], is_loose[cell]) = (cage[0], false);
            }
        }
        // Cages of one cell tell the most, so the search would otherwise breed them.
        let regrown = self.grown(owners, &is_loose, boldness, rng);
        if loners(&regrown) > loners(layout) { layout.clone() } else { regrown }
    }

    /// `owners` has a number for the cage of each cell.
    fn grown(
        &self,
        mut owners: Vec<usize>,
        is_loose: &[bool],
        boldness: u8,
        rng: &mut Rng,
    ) -> Layout {
        let mut edges = Vec::from_iter(edges(self.solution.shape().side()));
        edges.retain(|edge| edge.iter().any(|&cell| is_loose[cell]));
        rng.shuffle(&mut edges);
        let has_loner = |owners: &[usize], edge: [usize; 2]| {
            edge.iter().any(|&cell| owners.iter().filter(|&&it| it == owners[cell]).count() == 1)
        };
        for &edge in edges.iter().filter(|edge| edge.iter().all(|&cell| is_loose[cell])) {
            if has_loner(&owners, edge) || rng.u8(..100) < boldness {
                self.join(&mut owners, edge, CAPS[rng.usize(..CAPS.len())]);
            }
        }
        // A cage of one cell is a given in disguise.
        for edge in edges {
            if has_loner(&owners, edge) {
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

    /// Joins the cages across an edge and its images, unless one would be too large or repeat a digit.
    fn join(&self, owners: &mut Vec<usize>, [a, b]: [usize; 2], max_cells: usize) {
        let images = |cell| self.symmetry.images(self.solution.shape(), cell);
        let mut joined = owners.clone();
        for (a, b) in images(a).zip(images(b)) {
            let (kept, dropped) = (joined[a], joined[b]);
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
