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
        let shape = rules.shape();
        fault_in_view(self.cells, shape)
    }

    fn lower(&self, to: &mut Lowering) {
        to.either(1..=to.top(), |count, to| {
            to.allow(self.cells[0], |digit| digit == count);
            to.distinct_sum(&self.cells[..count as usize], *self.sum);
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            digits.iter().take(digits[0] as usize).sum::<u32>() == *self.sum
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
