//! Clones: two areas with the same digits.

use super::kit::*;

pub(super) struct Clone<'a> {
    pub cells: &'a [Cell],
    pub copies: &'a [Cell],
}

impl Definition for Clone<'_> {
    fn name(&self) -> &'static str {
        "clone"
    }

    fn place(&self) -> Place {
        Place::At([self.cells, self.copies].concat())
    }

    fn fault(&self, _: Shape) -> Option<&'static str> {
        (self.cells.len() != self.copies.len()).then_some("has two parts of different sizes")
    }

    fn lower(&self, to: &mut Lowering) {
        to.relate(self.cells.iter().zip(self.copies).map(|(&a, &b)| [a, b]), |a, b| a == b);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test_pairs(self.cells.iter().copied().zip(self.copies.iter().copied()), |a, b| a == b)
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Clone { cells: random.cells(2..=2), copies: random.cells(2..=2) }
    }
}
