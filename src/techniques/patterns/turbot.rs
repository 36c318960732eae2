//! Two strong links on one digit, with an end of each in sight of the other. The skyscraper, the
//! two-string kite and the empty rectangle are shapes of this turbot fish.

use super::DigitView;
use crate::grid::{BitSet, Digit, HouseKind};
use crate::model::CellSet;
use crate::prose::{choice, list};
use crate::techniques::{CONTINUE, Flow, FoundSteps, Step, Technique, step::capitalised};

/// A digit's places in a house, in two parts: one to meet the other link, and one that is free.
#[derive(Clone, Copy)]
struct TurbotArm {
    house: usize,
    joint: CellSet,
    tip: CellSet,
}

impl DigitView<'_> {
    pub(in crate::techniques) fn turbots(
        &self,
        technique: Technique,
        found: &mut FoundSteps,
    ) -> Flow {
        if technique == Technique::EmptyRectangle && !self.board.is_one_whole_grid() {
            return CONTINUE;
        }
        for digit in self.digits() {
            let arms = self.arms(digit);
            let firsts = match technique {
                Technique::EmptyRectangle => &self.crosses(digit),
                _ => &arms,
            };
            for &first in firsts {
                let meeting = self.rivals(first.joint, digit);
                for &second in arms.iter().filter(|arm| (arm.joint - meeting).is_empty()) {
                    if let Some(step) = self.turbot(technique, digit, [first, second]) {
                        found.add(step)?;
                    }
                }
            }
        }
        CONTINUE
    }

    fn arms(&self, digit: Digit) -> Vec<TurbotArm> {
        let both_ways = |(house, [a, b]): (usize, [usize; 2])| {
            [(a, b), (b, a)].map(|(joint, tip)| TurbotArm {
                house,
                joint: CellSet::single(joint),
                tip: CellSet::single(tip),
            })
        };
        self.conjugates(digit).flat_map(both_ways).collect()
    }

    /// The blocks that have the digit only along one row and one column.
    fn crosses(&self, digit: Digit) -> Vec<TurbotArm> {
        let houses = self.board.houses;
        let mut arms = Vec::new();
        for house in houses.lines().len()..houses.plain().len() {
            let places = self.places(house, digit);
            let lines: BitSet<1> =
                places.iter().flat_map(|cell| self.board.lines_of(cell)).collect();
            for line in lines.iter() {
                let joint = places & self.house(line);
                let tip = places - joint;
                let Some(cell) = tip.iter().next() else { continue };
                let [row, column] = self.board.lines_of(cell);
                let crossing = if houses.name(line).kind == HouseKind::Row { column } else { row };
                if (tip - self.house(crossing)).is_empty() {
                    arms.push(TurbotArm { house, joint, tip });
                }
            }
        }
        arms
    }

    fn turbot(
        &self,
        technique: Technique,
        digit: Digit,
        arms @ [a, b]: [TurbotArm; 2],
    ) -> Option<Step> {
        if !((a.joint | a.tip) & (b.joint | b.tip)).is_empty() {
            return None;
        }
        let targets = self.rivals(a.tip | b.tip, digit) - a.joint - b.joint;
        if targets.is_empty() || !self.has_shape(technique, arms) {
            return None;
        }
        let symbol = self.board.spell(digit);
        let names = |cells| choice(self.names(cells));
        let [first, second] = arms.map(|arm| {
            let house = self.board.house_name(arm.house);
            format!("{house} has its {symbol} in {}", names(arm.joint | arm.tip))
        });
        let reason = format!(
            "{}, and {second}. At most one of {} is {symbol}, so {} is, and a cell that sees {} is not",
            capitalised(&first),
            list(self.names(a.joint | b.joint)),
            names(a.tip | b.tip),
            if a.tip.len() == 1 { "both" } else { "them all" }
        );
        let step = self.board.eliminating(technique, reason, self.candidates(targets, digit));
        let chain = vec![
            self.across(a.house, digit, [a.tip, a.joint]),
            self.across(b.house, digit, [b.joint, b.tip]),
        ];
        Some(self.board.chained(step, chain))
    }

    fn has_shape(&self, technique: Technique, [a, b]: [TurbotArm; 2]) -> bool {
        use HouseKind::{Block, Column, Row};
        let kind = |house: usize| self.board.houses.name(house).kind;
        let share = |wanted: HouseKind, cells: CellSet| {
            let mut houses = cells.iter().take(1).flat_map(|cell| self.board.houses.of(cell));
            houses.any(|house| kind(house) == wanted && (cells - self.house(house)).is_empty())
        };
        let joints = a.joint | b.joint;
        let tips = a.tip | b.tip;
        match (technique, kind(a.house), kind(b.house)) {
            // With its tips in line too, it would be an X-wing.
            (Technique::Skyscraper, Row, Row) => share(Column, joints) && !share(Column, tips),
            (Technique::Skyscraper, Column, Column) => share(Row, joints) && !share(Row, tips),
            (Technique::TwoStringKite, Row, Column) => share(Block, joints),
            (Technique::EmptyRectangle, _, Row) => share(Column, joints),
            (Technique::EmptyRectangle, _, Column) => share(Row, joints),
            _ => technique == Technique::TurbotFish,
        }
    }
}
