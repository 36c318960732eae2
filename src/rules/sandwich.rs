//! Sandwiches: the sum of the digits between 1 and the top digit of a row or column.

use super::kit::*;

pub(super) struct Sandwich<'a> {
    pub cells: &'a [Cell],
    pub sum: &'a u32,
}

impl Definition for Sandwich<'_> {
    fn name(&self) -> &'static str {
        "sandwich"
    }

    fn place(&self) -> Place {
        Place::InLine(self.cells.to_vec())
    }

    fn fault(&self, shape: Shape) -> Option<&'static str> {
        (shape.side() < 2 || !is_whole_line(self.cells, shape))
            .then_some("must cover one whole row or column, in order")
    }

    fn lower(&self, to: &mut Lowering) {
        // Between the two crusts, the state is the running total.
        const BEFORE: i64 = -1;
        const AFTER: i64 = -2;
        let (top, sum) = (i64::from(to.top()), i64::from(*self.sum));
        let step = move |state, digit| match (state, digit == 1 || digit == top) {
            (BEFORE | AFTER, false) => Some(state),
            (BEFORE, true) => Some(0),
            (AFTER, true) => None,
            (total, true) => (total == sum).then_some(AFTER),
            (total, false) => Some(total + digit).filter(|&total| total <= sum),
        };
        to.automaton(self.cells, BEFORE, step, |state| state == AFTER);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let top = grid.shape().side() as u32;
        grid.test(self.cells, |digits| {
            let parts: Vec<_> = digits.split(|&digit| digit == 1 || digit == top).collect();
            parts.len() == 3 && total(parts[1]) == *self.sum
        })
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Sandwich { cells: random.whole_line(), sum: random.number(0..=2 * random.top() - 2) }
    }
}
