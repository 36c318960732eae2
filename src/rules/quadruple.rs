//! Quadruples: digits that must appear around a corner.

use super::contents::ContainsAtLeast;
use super::kit::*;

pub(super) struct Quadruple<'a> {
    pub cells: &'a [Cell],
    pub digits: &'a [Digit],
}

impl Quadruple<'_> {
    fn as_cage(&self) -> ContainsAtLeast<'_> {
        ContainsAtLeast { cells: self.cells, digits: self.digits }
    }
}

impl Definition for Quadruple<'_> {
    fn name(&self) -> &'static str {
        "quadruple"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        self.as_cage().fault(rules)
    }

    fn listed_digits(&self, _: &Layout) -> Vec<Digit> {
        self.digits.to_vec()
    }

    fn lower(&self, to: &mut Lowering) {
        self.as_cage().lower(to);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        self.as_cage().check(grid)
    }

    fn marks(&self, to: &mut Sketch) {
        to.badge(self.cells, Figure::Hollow(Frame::Circle, Colour::BLACK), spaced(self.digits));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let digits = (0..random.number(1..=4)).map(|_| random.digit()).collect();
        Rule::Quadruple { cells: random.cells(4..=4), digits }
    }
}
