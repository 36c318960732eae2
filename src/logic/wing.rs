//! The XY-wing: a pivot that is x or y, and two cells that it sees, one x or z and one y or z.

use super::{Board, Step, Technique};
use crate::puzzle::DigitSet;

impl Board<'_> {
    pub(super) fn xy_wing(&self) -> Option<Step> {
        let is_pair = |&cell: &usize| self.candidates[cell].len() == 2;
        (0..self.candidates.len()).filter(is_pair).find_map(|pivot| {
            let wings: Vec<usize> = self.peers(pivot).into_iter().filter(is_pair).collect();
            let mut pairs = wings.iter().flat_map(|&a| wings.iter().map(move |&b| (a, b)));
            pairs.find_map(|(a, b)| self.wing_of(pivot, a, b))
        })
    }

    fn wing_of(&self, pivot: usize, a: usize, b: usize) -> Option<Step> {
        let [in_pivot, in_a, in_b] = [pivot, a, b].map(|cell| self.candidates[cell]);
        let (x, y) = ((in_pivot & in_a).only()?, (in_pivot & in_b).only()?);
        let z = (in_a & in_b & !in_pivot).only().filter(|_| x < y)?;
        let seeing_both =
            self.peers(a).into_iter().filter(|&cell| self.houses.share_plain_house(cell, b));
        let eliminated =
            Some(self.among(seeing_both, DigitSet::single(z))).filter(|found| !found.is_empty())?;
        let [pivot, a, b] = [pivot, a, b].map(|cell| self.cell(cell));
        let reason = format!(
            "{pivot} is {x} or {y}. If it is {x}, {a} is {z}, and if it is {y}, {b} is {z}. \
             Either way, a cell that sees both {a} and {b} is not {z}"
        );
        Some(Step {
            cells: vec![pivot, a, b],
            ..Step::eliminating(Technique::XyWing, reason, eliminated)
        })
    }

    fn peers(&self, cell: usize) -> Vec<usize> {
        let members = self.houses.of(cell).flat_map(|house| &self.houses.all()[house]);
        let mut peers: Vec<usize> = members.copied().filter(|&other| other != cell).collect();
        peers.sort_unstable();
        peers.dedup();
        peers
    }
}
