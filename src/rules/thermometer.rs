//! Thermometers: digits rise from the bulb.

use super::kit::*;

pub(super) struct Thermometer<'a> {
    pub cells: &'a [Cell],
}

impl Definition for Thermometer<'_> {
    fn name(&self) -> &'static str {
        "thermometer"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn lower(&self, to: &mut Lowering) {
        to.relate_along(self.cells, |a, b| a < b);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test_steps(self.cells, |a, b| a < b)
    }

    fn marks(&self, to: &mut Sketch) {
        to.line(self.cells, Pen(Colour::GREY, Texture::Plain));
        to.symbol(self.cells[0], Figure::Solid(Frame::Circle, Colour::GREY));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Thermometer { cells: random.line(1..=4) }
    }
}
