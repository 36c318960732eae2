//! Renban lines: consecutive digits in any order.

use super::kit::*;

pub(super) struct Renban<'a> {
    pub cells: &'a [Cell],
}

impl Definition for Renban<'_> {
    fn name(&self) -> &'static str {
        "renban line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        fault_in_area(self.cells)
    }

    fn lower(&self, to: &mut Lowering) {
        let values = Vec::from_iter(to.range_of(self.cells).values());
        to.one_of_sets(self.cells, values.windows(self.cells.len()).map(Vec::from));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            let mut sorted = digits.to_vec();
            sorted.sort_unstable();
            sorted.windows(2).all(|pair| pair[0] + 1 == pair[1])
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.line(self.cells, Pen(Colour::PURPLE, Texture::Striped));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Renban { cells: random.cells(1..=5) }
    }
}
