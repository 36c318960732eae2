//! Cells marked odd or even.

use super::kit::*;

pub(super) struct Odd<'a> {
    pub cell: &'a Cell,
}

impl Definition for Odd<'_> {
    fn name(&self) -> &'static str {
        "odd mark"
    }

    fn place(&self) -> Place {
        Place::At(vec![*self.cell])
    }

    fn lower(&self, to: &mut Lowering) {
        to.allow(*self.cell, |digit| digit % 2 == 1);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(&[*self.cell], |digits| !digits[0].is_multiple_of(2))
    }

    fn marks(&self, to: &mut Sketch) {
        to.symbol(*self.cell, Figure::Solid(Frame::Circle, Colour::GREY));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Odd { cell: random.cell() }
    }
}

pub(super) struct Even<'a> {
    pub cell: &'a Cell,
}

impl Definition for Even<'_> {
    fn name(&self) -> &'static str {
        "even mark"
    }

    fn place(&self) -> Place {
        Place::At(vec![*self.cell])
    }

    fn lower(&self, to: &mut Lowering) {
        to.allow(*self.cell, |digit| digit % 2 == 0);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(&[*self.cell], |digits| digits[0].is_multiple_of(2))
    }

    fn marks(&self, to: &mut Sketch) {
        to.symbol(*self.cell, Figure::Solid(Frame::Square, Colour::GREY));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Even { cell: random.cell() }
    }
}
