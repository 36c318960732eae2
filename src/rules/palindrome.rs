//! Palindromes: lines that read the same backwards.

use super::kit::*;

pub(super) struct Palindrome<'a> {
    pub cells: &'a [Cell],
}

impl Definition for Palindrome<'_> {
    fn name(&self) -> &'static str {
        "palindrome"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn lower(&self, to: &mut Lowering) {
        let cells = self.cells;
        let last = self.cells.len() - 1;
        to.relate((0..cells.len() / 2).map(|i| [cells[i], cells[last - i]]), |a, b| a == b);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let mirrored = self.cells.iter().copied().zip(self.cells.iter().copied().rev());
        grid.test_pairs(mirrored.take(self.cells.len() / 2), |a, b| a == b)
    }

    fn marks(&self, to: &mut Sketch) {
        to.line(self.cells, Pen(Colour::GREY, Texture::Dotted));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Palindrome { cells: random.line(1..=5) }
    }
}
