//! The bivalue universal grave. If every open cell had two digits, and every digit two places in
//! each house, the other digit of each cell would make a second solution.

use super::{Survey, one};
use crate::logic::{Findings, Flow, GO_ON, Step, Technique};
use crate::puzzle::{CellSet, Digit, DigitSet};

impl Survey<'_> {
    pub(in crate::logic) fn bug(&self, found: &mut Findings) -> Flow {
        self.escape_from_grave().map_or(GO_ON, |step| found.add(step))
    }

    fn escape_from_grave(&self) -> Option<Step> {
        let (board, open) = (self.board, self.open());
        let odd = open - self.bivalues();
        let cell = odd
            .iter()
            .next()
            .filter(|&cell| odd.len() == 1 && board.candidates[cell].len() == 3)?;
        if !(open & board.clues.bound_cells()).is_empty() {
            return None;
        }
        let digit =
            board.candidates[cell].iter().find(|&digit| self.is_grave_without(cell, digit))?;
        let reason = format!(
            "Without {digit} in {}, every open cell would have two digits, and every digit two \
             places in each house. That gives two solutions or none, so it is {digit}",
            board.cell(cell)
        );
        let eliminated = board.among([cell], !DigitSet::single(digit));
        Some(Step {
            cells: self.names(open),
            ..Step::eliminating(Technique::Bug, reason, eliminated)
        })
    }

    /// A group need not hold every digit, so the swap keeps only one that has no open cell.
    fn is_grave_without(&self, cell: usize, spare: Digit) -> bool {
        let (houses, open) = (self.peers.houses(), self.open());
        let mut groups = self.board.groups.iter().map(|group| CellSet::of(&group.cells));
        groups.all(|group| houses.contains(&group) || (group & open).is_empty())
            && self.digits().all(|digit| {
                let holders =
                    self.holders(digit) - if digit == spare { one(cell) } else { CellSet::EMPTY };
                houses.iter().all(|&house| matches!((house & holders).len(), 0 | 2))
            })
    }
}
