//! Whispers lines: each digit is far from the next.

use super::kit::*;

pub(super) struct Whispers<'a> {
    pub cells: &'a [Cell],
    pub gap: &'a u32,
}

impl Definition for Whispers<'_> {
    fn name(&self) -> &'static str {
        "whispers line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn lower(&self, to: &mut Lowering) {
        let gap = *self.gap;
        to.relate_along(self.cells, move |a, b| a.abs_diff(b) >= gap);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test_steps(self.cells, |a, b| a.max(b) - a.min(b) >= *self.gap)
    }

    fn marks(&self, to: &mut Sketch) {
        let gap = unless_usual(*self.gap, to.shape.digit_count().div_ceil(2) as u32);
        to.labelled_line(self.cells, Pen(Colour::GREEN, Texture::Plain), gap);
    }

    fn usual_number(&self, shape: Shape) -> Option<u32> {
        Some(shape.digit_count().div_ceil(2) as u32)
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Whispers { cells: random.line(2..=4), gap: random.number(0..=random.top() / 2 + 1) }
    }
}
