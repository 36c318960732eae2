//! Sums, taken as a few groups of different digits, each of which holds one set of a family.

use super::family::{Family, Sets};
use super::state::{CellId, Cells, Census};
use crate::puzzle::Peers;
use std::rc::Rc;

/// Cells that all differ, and have the same weight in a sum.
pub(super) struct Group {
    pub cells: Vec<CellId>,
    pub weight: i32,
    /// Every set of as many digits as there are cells.
    pub family: Rc<Family>,
}

pub(super) struct Sum {
    pub groups: Vec<Group>,
    pub total: i32,
}

/// What one run of the propagator knows of a group whose sum is still open.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenGroup {
    sets: Sets,
    census: Census,
    least: i32,
    most: i32,
    index: usize,
}

impl Sum {
    /// `open` is room for a note on each group.
    #[inline]
    pub fn propagate(&self, grid: &mut Cells, open: &mut [OpenGroup], peers: &Peers) -> bool {
        // How far the total is above the least that the groups can make, and below the most.
        let (mut above, mut below) = (self.total, -self.total);
        let (mut count, mut widest) = (0, 0);
        for (index, group) in self.groups.iter().enumerate() {
            let (sets, census) = group.family.fitting(grid, &group.cells);
            if sets == 0 {
                return false;
            }
            let (least, most) = group.family.sum_range(sets);
            let (a, b) = (least * group.weight, most * group.weight);
            (above, below) = (above - a.min(b), below + a.max(b));
            widest = widest.max((a - b).abs());
            open[count] = OpenGroup { sets, census, least, most, index };
            count += usize::from(least < most);
        }
        if above < 0 || below < 0 {
            return false;
        }
        match &open[..count] {
            [first, second] => self.match_sums(grid, [first, second], above, peers),
            _ if widest <= above.min(below) => true,
            open => open.iter().all(|group| self.bound(grid, group, (above, below), peers)),
        }
    }

    /// A group can rise from its least, or fall from its most, only as far as the others can
    /// make up for.
    #[inline]
    fn bound(
        &self,
        grid: &mut Cells,
        open: &OpenGroup,
        (above, below): (i32, i32),
        peers: &Peers,
    ) -> bool {
        let Group { cells, weight, family } = &self.groups[open.index];
        let (rise, fall) = match *weight {
            1 => (above, below),
            -1 => (below, above),
            2.. => (above / weight, below / weight),
            _ => (below / -weight, above / -weight),
        };
        let sets = open.sets & family.with_sum_in(open.most - fall, open.least + rise);
        sets == open.sets || sets != 0 && family.restrict(grid, cells, (sets, open.census), peers)
    }

    /// With two groups left, each sum of one needs exactly one sum of the other.
    #[inline]
    fn match_sums(
        &self,
        grid: &mut Cells,
        open: [&OpenGroup; 2],
        above: i32,
        peers: &Peers,
    ) -> bool {
        let [a, b] = open.map(|open| &self.groups[open.index]);
        let lowest = |group: &Group, open: &OpenGroup| {
            (open.least * group.weight).min(open.most * group.weight)
        };
        let total = above + lowest(a, open[0]) + lowest(b, open[1]);
        let mut kept = [0; 2];
        for sum in open[0].least..=open[0].most {
            let rest = total - sum * a.weight;
            let partner = if b.weight.abs() == 1 { rest * b.weight } else { rest / b.weight };
            let of_a = open[0].sets & a.family.with_sum_in(sum, sum);
            let of_b = open[1].sets & b.family.with_sum_in(partner, partner);
            let is_match = (of_a != 0) & (of_b != 0) & (partner * b.weight == rest);
            let mask = Sets::from(is_match).wrapping_neg();
            kept = [kept[0] | of_a & mask, kept[1] | of_b & mask];
        }
        let mut restrict = |group: &Group, open: &OpenGroup, sets: Sets| {
            sets == open.sets
                || group.family.restrict(grid, &group.cells, (sets, open.census), peers)
        };
        kept[0] != 0 && restrict(a, open[0], kept[0]) && restrict(b, open[1], kept[1])
    }
}
