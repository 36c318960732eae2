//! The W-wing: two cells that are each x or z, and a house whose two places for x see one each.

use super::{Survey, one};
use crate::logic::{Findings, Flow, GO_ON, Step, Technique};
use crate::puzzle::{CellSet, Digit, DigitSet};

impl Survey<'_> {
    pub(in crate::logic) fn w_wings(&self, found: &mut Findings) -> Flow {
        let bivalues = self.bivalues();
        for x in self.digits() {
            for (house, places) in self.conjugates(x) {
                let outside = (bivalues & self.holders(x)) - CellSet::of(&places);
                let [firsts, seconds] = places.map(|place| outside & self.peers.of(place));
                for a in firsts.iter() {
                    for b in seconds.iter() {
                        if let Some(step) = self.w_wing(x, house, places, [a, b]) {
                            found.add(step)?;
                        }
                    }
                }
            }
        }
        GO_ON
    }

    fn w_wing(
        &self,
        x: Digit,
        house: usize,
        places: [usize; 2],
        wings: [usize; 2],
    ) -> Option<Step> {
        let (board, [a, b]) = (self.board, wings);
        let z = (board.candidates[a] & board.candidates[b] & !DigitSet::single(x)).only()?;
        let targets = self.rivals(CellSet::of(&wings), z);
        if a == b || targets.is_empty() {
            return None;
        }
        let reason = format!(
            "{} and {} are each {x} or {z}. If both were {x}, {} would have no place for it, \
             so one is {z}, and a cell that sees both is not",
            board.cell(a),
            board.cell(b),
            board.house_name(house)
        );
        let step = Step::eliminating(Technique::WWing, reason, self.candidates(targets, z));
        let bridge = self.across(house, x, places.map(one));
        Some(board.chained(step, vec![board.within(a, z, x), bridge, board.within(b, x, z)]))
    }
}
