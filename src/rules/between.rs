//! Between lines: the inner digits lie strictly between the two ends.

use super::kit::*;

pub(super) struct Between<'a> {
    pub cells: &'a [Cell],
}

impl Definition for Between<'_> {
    fn name(&self) -> &'static str {
        "between line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        (self.cells.len() < 2).then_some("needs two ends")
    }

    fn lower(&self, to: &mut Lowering) {
        let &[first, ref inner @ .., last] = self.cells else { return };
        to.either([(first, last), (last, first)], |(low, high), to| {
            to.relate(inner.iter().flat_map(|&cell| [[low, cell], [cell, high]]), |a, b| a < b);
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            let a = digits[0];
            let b = digits[digits.len() - 1];
            digits[1..digits.len() - 1].iter().all(|&inner| a.min(b) < inner && inner < a.max(b))
        })
    }

    fn marks(&self, to: &mut Sketch) {
        let ring = Figure::Hollow(Frame::Circle, Colour::DARK_GREY);
        to.capped_line(self.cells, Pen(Colour::DARK_GREY, Texture::Thin), ring);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Between { cells: random.line(2..=4) }
    }
}
