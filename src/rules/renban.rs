//! Renban lines: consecutive digits in any order.

use super::kit::*;
use crate::grid::Digit;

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
        let length = self.cells.len() as u32;
        let run = |top: u32| (top + 1 - length..=top).map(|digit| digit as Digit).collect();
        to.one_of_sets(self.cells, (length..=to.shape().digit_count() as u32).map(run).collect());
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
