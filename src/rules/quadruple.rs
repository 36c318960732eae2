//! Quadruples: digits that must appear around a corner.

use super::kit::*;
use crate::puzzle::Digit;

pub(super) struct Quadruple<'a> {
    pub cells: &'a [Cell],
    pub digits: &'a [Digit],
}

impl Definition for Quadruple<'_> {
    fn name(&self) -> &'static str {
        "quadruple"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, shape: Shape) -> Option<&'static str> {
        fault_in_area(self.cells).or(fault_in_digits(self.digits, shape))
    }

    fn lower(&self, to: &mut Lowering) {
        to.contain(self.cells, self.digits, Surplus::Allowed);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |found| {
            self.digits.iter().all(|&digit| times(found, digit) >= times(self.digits, digit))
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.badge(self.cells, Figure::Hollow(Frame::Circle, Colour::BLACK), spaced(self.digits));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let digits =
            (0..random.number(1..=4)).map(|_| random.number(1..=random.top()) as Digit).collect();
        Rule::Quadruple { cells: random.cells(4..=4), digits }
    }
}
