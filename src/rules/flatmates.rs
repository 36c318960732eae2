//! Dutch flatmates: the middle digit has a 1 above it, or the top digit below it.

use super::kit::*;

pub(super) struct DutchFlatmates;

impl Definition for DutchFlatmates {
    fn name(&self) -> &'static str {
        "Dutch flatmates rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let digits = rules.shape().digits();
        if digits.lowest != 1 {
            Some("needs digits that start at 1")
        } else {
            (digits.count < 3).then_some("needs a larger grid")
        }
    }

    fn lower(&self, to: &mut Lowering) {
        const OTHER: i64 = 0;
        const UNDER_ONE: i64 = 1;
        const NEEDS_TOP: i64 = 2;
        let shape = to.shape();
        let top = shape.digit_count() as i64;
        let step = move |state, digit| match digit {
            _ if state == NEEDS_TOP => (digit == top).then_some(OTHER),
            1 => Some(UNDER_ONE),
            _ if digit == (top + 1) / 2 && state != UNDER_ONE => Some(NEEDS_TOP),
            _ => Some(OTHER),
        };
        let machine = machine(OTHER, step, |state| state != NEEDS_TOP);
        for column in 0..shape.columns() {
            let cells = Vec::from_iter((0..shape.rows()).map(|row| Cell::new(row, column)));
            let layout = to.layout();
            for run in cells.split(|&cell| layout.is_hole(cell)).filter(|run| !run.is_empty()) {
                to.accepted_by(run, &machine);
            }
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let top = grid.shape().digit_count() as Digit;
        let may_be = |cell, step, digit| {
            grid.layout()
                .step(cell, step)
                .is_some_and(|other| grid.grid.get(other).is_none_or(|found| found == digit))
        };
        let middles = grid.grid.filled().filter(|&(_, digit)| digit == top.div_ceil(2));
        middles
            .filter(|&(cell, _)| !may_be(cell, (-1, 0), 1) && !may_be(cell, (1, 0), top))
            .map(|(cell, _)| vec![cell])
            .collect()
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::DutchFlatmates
    }
}
