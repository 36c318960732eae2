//! Pointing and claiming in variants, where cells outside a house can see all of a digit's places
//! in it along a diagonal, within a cage, or by a knight's move.

use super::Survey;
use crate::logic::{Findings, Flow, GO_ON, Step, Technique};
use crate::prose::{choice, list};
use crate::puzzle::HouseKind;

impl Survey<'_> {
    pub(in crate::logic) fn lines_of_sight(
        &self,
        technique: Technique,
        found: &mut Findings,
    ) -> Flow {
        let board = self.board;
        let is_block = |house: usize| board.houses.name(house).kind == HouseKind::Block;
        let wants_blocks = technique == Technique::Pointing;
        for house in board.scan_order().filter(|&house| is_block(house) == wants_blocks) {
            for digit in self.digits() {
                let places = self.house(house) & self.holders(digit);
                let targets = self.rivals(places, digit);
                if places.len() < 2 || targets.is_empty() {
                    continue;
                }
                let clues = board.rules_joining(places, targets);
                let means =
                    match list(clues.iter().filter_map(|&rule| board.clues.rule_names.get(rule))) {
                        rules if rules.is_empty() => rules,
                        rules => format!(", with the help of {rules}"),
                    };
                let reason = format!(
                    "In {}, {digit} can only go in {}, so it is in no cell that sees them all{means}",
                    board.house_name(house),
                    choice(self.names(places))
                );
                let step = Step::eliminating(technique, reason, self.candidates(targets, digit));
                found.add(Step {
                    clues,
                    places: vec![(board.houses.name(house), digit)],
                    ..step
                })?;
            }
        }
        GO_ON
    }
}
