//! Little killers: the sum of a diagonal, in which digits may repeat.

use super::kit::*;

pub(super) struct LittleKiller<'a> {
    pub cells: &'a [Cell],
    pub sum: &'a u32,
}

impl Definition for LittleKiller<'_> {
    fn name(&self) -> &'static str {
        "little killer"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn lower(&self, to: &mut Lowering) {
        to.sum(self.cells, *self.sum);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| total(digits) == *self.sum)
    }

    fn marks(&self, to: &mut Sketch) {
        to.outside(self.cells, Figure::Bare, self.sum);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let cells = random.line(1..=5);
        Rule::LittleKiller { sum: random.total(cells.len()), cells }
    }
}
