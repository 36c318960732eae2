//! Digits in order: the sign between two cells, and the slow thermometer.

use super::kit::*;

pub(super) struct GreaterThan<'a> {
    pub cells: &'a [Cell; 2],
}

impl Definition for GreaterThan<'_> {
    fn name(&self) -> &'static str {
        "greater-than sign"
    }

    fn place(&self) -> Place {
        Place::Between(*self.cells)
    }

    fn lower(&self, to: &mut Lowering) {
        to.relate([*self.cells], |a, b| a > b);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| digits[1] < digits[0])
    }

    fn marks(&self, to: &mut Sketch) {
        to.sign(*self.cells);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::GreaterThan { cells: random.neighbours() }
    }
}

pub(super) struct SlowThermometer<'a> {
    pub cells: &'a [Cell],
}

impl Definition for SlowThermometer<'_> {
    fn name(&self) -> &'static str {
        "slow thermometer"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn lower(&self, to: &mut Lowering) {
        to.relate_along(self.cells, |a, b| a <= b);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test_steps(self.cells, |a, b| a.max(b) == b)
    }

    fn marks(&self, to: &mut Sketch) {
        to.line(self.cells, Pen(Colour::GREY, Texture::Broken));
        to.symbol(self.cells[0], Figure::Solid(Frame::Circle, Colour::GREY));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::SlowThermometer { cells: random.line(1..=4) }
    }
}
