//! Pointing and claiming in variants, where cells outside a house can see all of a digit's places
//! in it along a diagonal, within a cage, or by a knight's move.

use super::DigitView;
use crate::grid::HouseKind;
use crate::prose::{choice, list};
use crate::techniques::{CONTINUE, Flow, FoundSteps, Step, Technique};

impl DigitView<'_> {
    pub(in crate::techniques) fn lines_of_sight(
        &self,
        technique: Technique,
        found: &mut FoundSteps,
    ) -> Flow {
        let board = self.board;
        let is_block = |house: usize| board.houses.name(house).kind == HouseKind::Block;
        let wants_blocks = technique == Technique::Pointing;
        for house in board.scan_order().filter(|&house| is_block(house) == wants_blocks) {
            for digit in self.digits() {
                let places = self.places(house, digit);
                let targets = self.rivals(places, digit);
                if places.len() < 2 || targets.is_empty() {
                    continue;
                }
                let clues = board.rules_joining(places, targets);
                let rules = list(clues.iter().filter_map(|&rule| board.clues.rule_names.get(rule)));
                let means =
                    if rules.is_empty() { rules } else { format!(", with the help of {rules}") };
                let reason = format!(
                    "In {}, {} can only go in {}, so it is in no cell that sees them all{means}",
                    board.house_name(house),
                    board.spell(digit),
                    choice(self.names(places))
                );
                let step = board.eliminating(technique, reason, self.candidates(targets, digit));
                found.add(Step {
                    clues,
                    places: vec![(board.houses.name(house), digit)],
                    ..step
                })?;
            }
        }
        CONTINUE
    }
}
