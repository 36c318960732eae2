//! Sandwiches: the sum of the digits between the lowest and the highest of a row or column.

use super::kit::*;
use super::lunchbox::Lunchbox;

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
        let layout = rules.layout();
        if self.cells.len() < 2 || fault_in_view(self.cells, layout).is_some() {
            Some("must cover one whole row or column, in order")
        } else if !layout.has_lines() {
            Some("needs a line with no repeats")
        } else if self.has_every_digit(rules.shape()) {
            None
        } else {
            fault_in_range(self.cells, layout)
        }
    }

    fn lower(&self, to: &mut Lowering) {
        if !self.has_every_digit(to.shape()) {
            Lunchbox { cells: self.cells, sum: self.sum }.lower(to)
        } else if self.cells.len() <= MAX_CELLS_FOR_CASES {
            self.lower_by_cases(to)
        } else {
            self.lower_by_totals(to)
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            let crusts = [digits.iter().min(), digits.iter().max()];
            let parts: Vec<_> = digits.split(|digit| crusts.contains(&Some(digit))).collect();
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
    /// Only then are the digits of the crusts known.
    fn has_every_digit(&self, shape: Shape) -> bool {
        self.cells.len() == shape.digit_count()
    }

    /// A case for each two places of the crusts. It knows that no digit comes twice.
    fn lower_by_cases(&self, to: &mut Lowering) {
        let (bottom, top) = to.shape().values().into_inner();
        let line = self.cells;
        let sum = *self.sum;
        let others = (bottom + 1..top).sum::<u32>();
        // The least and the most that so many digits of a filling can make.
        let fits = |length: u32| {
            let steps = length * (length + 1) / 2;
            (length * bottom + steps..=length * top - steps).contains(&sum)
        };
        let places =
            pairs_of_places(line.len()).filter(|&(first, last)| fits((last - first - 1) as u32));
        to.either(places, |(first, last), to| {
            let inside = &line[first + 1..last];
            let outside = [&line[..first], &line[last + 1..]].concat();
            for crust in [line[first], line[last]] {
                to.allow(crust, |digit| digit == bottom || digit == top);
            }
            for &cell in inside.iter().chain(&outside) {
                to.allow(cell, |digit| digit != bottom && digit != top);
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
        let digits = to.shape().digits();
        let crusts = [digits.lowest, digits.highest()].map(i64::from);
        let sum = i64::from(*self.sum);
        let step = move |state, digit| match (state, crusts.contains(&digit)) {
            (BEFORE | AFTER, false) => Some(state),
            (BEFORE, true) => Some(0),
            (AFTER, true) => None,
            (total, true) => (total == sum).then_some(AFTER),
            (total, false) => Some(total + digit).filter(|&total| total <= sum),
        };
        to.automaton(self.cells, BEFORE, step, |state| state == AFTER);
    }
}
