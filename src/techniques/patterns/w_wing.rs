//! The W-wing: two cells that are each x or z, and a house whose two places for x see one each.

use super::DigitView;
use crate::grid::{Digit, DigitSet};
use crate::model::CellSet;
use crate::techniques::{CONTINUE, Flow, FoundSteps, Step, Technique};

impl DigitView<'_> {
    pub(in crate::techniques) fn w_wings(&self, found: &mut FoundSteps) -> Flow {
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
        CONTINUE
    }

    fn w_wing(
        &self,
        x: Digit,
        house: usize,
        places: [usize; 2],
        wings: [usize; 2],
    ) -> Option<Step> {
        let board = self.board;
        let [a, b] = wings;
        let z = (board.candidates[a] & board.candidates[b] & !DigitSet::single(x)).only()?;
        let targets = self.rivals(CellSet::of(&wings), z);
        if a == b || targets.is_empty() {
            return None;
        }
        let [link, common] = [x, z].map(|digit| board.spell(digit));
        let reason = format!(
            "{} and {} are each {link} or {common}. If both were {link}, {} would have no place for it, \
             so one is {common}, and a cell that sees both is not",
            board.cell(a),
            board.cell(b),
            board.house_name(house)
        );
        let step = board.eliminating(Technique::WWing, reason, self.candidates(targets, z));
        let bridge = self.across(house, x, places.map(CellSet::single));
        Some(board.chained(step, vec![board.within(a, z, x), bridge, board.within(b, x, z)]))
    }
}
