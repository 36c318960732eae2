//! BUG, the bivalue universal grave. If every open cell had two digits, and every digit two places
//! in each house, the other digit of each cell would make a second solution.

use super::DigitView;
use crate::grid::{Digit, DigitSet};
use crate::model::CellSet;
use crate::techniques::{CONTINUE, Flow, FoundSteps, Step, Technique};

impl DigitView<'_> {
    pub(in crate::techniques) fn bug(&self, found: &mut FoundSteps) -> Flow {
        self.bug_plus_one().map_or(CONTINUE, |step| found.add(step))
    }

    fn bug_plus_one(&self) -> Option<Step> {
        let board = self.board;
        let open = self.open();
        let odd = open - self.bivalues();
        let cell = odd
            .iter()
            .next()
            .filter(|&cell| odd.len() == 1 && board.candidates[cell].len() == 3)?;
        if !(open & board.clues.bound_cells()).is_empty() {
            return None;
        }
        let digit =
            board.candidates[cell].iter().find(|&digit| self.is_bug_without(cell, digit))?;
        let symbol = board.spell(digit);
        let reason = format!(
            "Without {symbol} in {}, every open cell would have two digits, and every digit two \
             places in each house. That gives two solutions or none, so it is {symbol}",
            board.cell(cell)
        );
        let eliminated = board.among([cell], !DigitSet::single(digit));
        Some(Step {
            cells: self.names(open),
            ..board.eliminating(Technique::Bug, reason, eliminated)
        })
    }

    /// With two places for each digit, the open cells of a house have just as many digits, and so
    /// use them all even if the house is not full. Any other group must have no open cell.
    fn is_bug_without(&self, cell: usize, spare: Digit) -> bool {
        let houses = self.peers.houses();
        let open = self.open();
        let mut groups = self.board.groups.iter().map(|group| CellSet::of(&group.cells));
        groups.all(|group| houses.contains(&group) || (group & open).is_empty())
            && self.digits().all(|digit| {
                let holders = self.holders(digit)
                    - if digit == spare { CellSet::single(cell) } else { CellSet::EMPTY };
                houses.iter().all(|&house| matches!((house & holders).len(), 0 | 2))
            })
    }
}
