//! Sandwiches: the sum of the digits between 1 and the top digit of a row or column.

use super::kit::*;

/// Above this, there are too many places for the crusts, and too many fillings for each.
const MAX_CELLS_FOR_CASES: usize = 9;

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

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let shape = rules.shape();
        (shape.digit_count() < 2 || !is_whole_line(self.cells, shape))
            .then_some("must cover one whole row or column, in order")
    }

    fn lower(&self, to: &mut Lowering) {
        if self.cells.len() <= MAX_CELLS_FOR_CASES {
            self.lower_by_cases(to)
        } else {
            self.lower_by_totals(to)
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let top = grid.shape().digits().highest();
        grid.test(self.cells, |digits| {
            let parts: Vec<_> = digits.split(|&digit| digit == 1 || digit == top).collect();
            parts.len() == 3 && total(parts[1]) == *self.sum
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.outside(self.cells, Figure::Hollow(Frame::Circle, Colour::DARK_GREY), self.sum);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Sandwich { cells: random.whole_line(), sum: random.number(0..=2 * random.top() - 2) }
    }
}

impl Sandwich<'_> {
    /// A case for each two places of the crusts. It knows that no digit comes twice.
    fn lower_by_cases(&self, to: &mut Lowering) {
        let top = to.top();
        let line = self.cells;
        let sum = *self.sum;
        let others = top * (top + 1) / 2 - 1 - top;
        // The least and the most that so many digits of a filling can make.
        let fits = |length: u32| {
            (length * (length + 3) / 2..=length * (2 * top - 1 - length) / 2).contains(&sum)
        };
        let places =
            pairs_of_places(line.len()).filter(|&(first, last)| fits((last - first - 1) as u32));
        to.either(places, |(first, last), to| {
            let inside = &line[first + 1..last];
            let outside = [&line[..first], &line[last + 1..]].concat();
            for crust in [line[first], line[last]] {
                to.allow(crust, |digit| digit == 1 || digit == top);
            }
            for &cell in inside.iter().chain(&outside) {
                to.allow(cell, |digit| digit != 1 && digit != top);
            }
            for (cells, sum) in [(inside, sum), (&outside, others - sum)] {
                if !cells.is_empty() {
                    to.distinct_sum(cells, sum);
                }
            }
        });
    }

    /// An automaton whose state, between the two crusts, is the running total.
    fn lower_by_totals(&self, to: &mut Lowering) {
        const BEFORE: i64 = -1;
        const AFTER: i64 = -2;
        let top = i64::from(to.top());
        let sum = i64::from(*self.sum);
        let step = move |state, digit| match (state, digit == 1 || digit == top) {
            (BEFORE | AFTER, false) => Some(state),
            (BEFORE, true) => Some(0),
            (AFTER, true) => None,
            (total, true) => (total == sum).then_some(AFTER),
            (total, false) => Some(total + digit).filter(|&total| total <= sum),
        };
        to.automaton(self.cells, BEFORE, step, |state| state == AFTER);
    }
}
