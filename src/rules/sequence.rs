//! Sequence lines: the digits rise or fall in even steps.

use super::kit::*;

pub(super) struct Sequence<'a> {
    pub cells: &'a [Cell],
}

impl Definition for Sequence<'_> {
    fn name(&self) -> &'static str {
        "sequence line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn lower(&self, to: &mut Lowering) {
        for three in self.cells.windows(3) {
            to.weighted_sum(three.iter().copied().zip([1, -2, 1]), 0);
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            let steps: Vec<i64> =
                digits.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0])).collect();
            steps.iter().all(|&step| step == steps[0])
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.line(self.cells, Pen(Colour::BROWN, Texture::Double));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Sequence { cells: random.line(2..=4) }
    }
}
