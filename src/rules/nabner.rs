//! Nabner lines: no two digits are equal or consecutive.

use super::kit::*;

pub(super) struct Nabner<'a> {
    pub cells: &'a [Cell],
}

impl Definition for Nabner<'_> {
    fn name(&self) -> &'static str {
        "nabner line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        fault_in_set(self.cells, rules.layout())
    }

    fn lower(&self, to: &mut Lowering) {
        to.distinct_with(self.cells, |rising| rising.windows(2).all(|pair| pair[0] + 1 < pair[1]));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test_all_pairs(self.cells, |a, b| a.abs_diff(b) > 1)
    }

    fn marks(&self, to: &mut Sketch) {
        to.line(self.cells, Pen(Colour::YELLOW, Texture::Cored));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Nabner { cells: random.cells(1..=3) }
    }
}
