//! Wings: a pivot, and two cells that it sees, one of them x or z and the other y or z. The pivot
//! of an XY-wing is x or y, and that of an XYZ-wing may be z too.

use super::{Board, CONTINUE, Flow, FoundSteps, Step, Technique};
use crate::grid::{Bits, Cell, Digit, DigitSet};

impl Board<'_> {
    /// The technique is the XY-wing or the XYZ-wing.
    pub(super) fn wings(&self, technique: Technique, found: &mut FoundSteps) -> Flow {
        let size = if technique == Technique::XyWing { 2 } else { 3 };
        for (pivot, &digits) in self.grid_candidates().iter().enumerate() {
            if digits.len() != size {
                continue;
            }
            let wings = self.seen_by(pivot).filter(|&cell| {
                self.candidates[cell].has_two() && (self.candidates[cell] | digits).len() == 3
            });
            for a in wings.clone() {
                for step in wings.clone().filter_map(|b| self.wing(pivot, a, b)) {
                    found.add(step)?;
                }
            }
        }
        CONTINUE
    }

    fn wing(&self, pivot: usize, a: usize, b: usize) -> Option<Step> {
        let [in_pivot, in_a, in_b] = [pivot, a, b].map(|cell| self.candidates[cell]);
        let z = (in_a & in_b).only()?;
        let x = (in_pivot & in_a & !in_b).only()?;
        let y = (in_pivot & in_b & !in_a).only()?;
        if x > y {
            return None;
        }
        let sees_all = |&cell: &usize| {
            self.candidates[cell].contains(z)
                && self.sees(cell, b)
                && (!in_pivot.contains(z) || self.sees(cell, pivot))
        };
        let eliminated = self.among(self.seen_by(a).filter(sees_all), DigitSet::single(z));
        (!eliminated.is_empty()).then(|| self.wing_step([pivot, a, b], [x, y, z], eliminated))
    }

    fn wing_step(
        &self,
        cells: [usize; 3],
        [x, y, z]: [Digit; 3],
        eliminated: Vec<(Cell, Digit)>,
    ) -> Step {
        let [pivot, a, b] = cells.map(|cell| self.cell(cell));
        let [first, second, shared] = [x, y, z].map(|digit| self.spell(digit));
        let cases =
            format!("If it is {first}, {a} is {shared}, and if it is {second}, {b} is {shared}");
        if self.candidates[cells[0]].contains(z) {
            let reason = format!(
                "{pivot} is {first}, {second} or {shared}. {cases}, so a cell that sees all three is not {shared}"
            );
            let step = self.eliminating(Technique::XyzWing, reason, eliminated);
            return Step { cells: vec![pivot, a, b], ..step };
        }
        let reason = format!(
            "{pivot} is {first} or {second}. {cases}. Either way, a cell that sees both {a} and {b} is not {shared}"
        );
        let chain = [(cells[1], z, x), (cells[0], x, y), (cells[2], y, z)];
        let chain = chain.map(|(cell, from, to)| self.within(cell, from, to));
        let step = self.eliminating(Technique::XyWing, reason, eliminated);
        Step { cells: vec![pivot, a, b], ..self.chained(step, chain.into()) }
    }
}
