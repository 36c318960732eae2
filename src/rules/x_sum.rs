//! X-sums: the first digit of a line says how many of its digits, itself included, make the clue.

use super::kit::*;

pub(super) struct XSum<'a> {
    pub cells: &'a [Cell],
    pub sum: &'a u32,
}

impl Definition for XSum<'_> {
    fn name(&self) -> &'static str {
        "X-sum"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        fault_in_view(self.cells, rules.layout())
    }

    fn lower(&self, to: &mut Lowering) {
        let highest = to.shape().digits().highest();
        to.either(1..=highest.min(self.cells.len() as u32), |count, to| {
            let counted = &self.cells[..count as usize];
            to.allow(self.cells[0], |digit| digit == count);
            if to.layout().has_lines() {
                to.distinct_sum(counted, *self.sum);
            } else {
                to.sum(counted, *self.sum);
            }
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            digits[0] > 0 && digits.get(..digits[0] as usize).map(total) == Some(*self.sum)
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.outside(self.cells, Figure::Hollow(Frame::Diamond, Colour::DARK_GREY), self.sum);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let count = random.number(1..=random.top() - 1);
        Rule::XSum { cells: random.view(), sum: random.total(count as usize) }
    }
}
