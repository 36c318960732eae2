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

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        (self.cells.len() != self.copies.len()).then_some("has two parts of different sizes")
    }

    fn lower(&self, to: &mut Lowering) {
        to.relate(self.cells.iter().zip(self.copies).map(|(&a, &b)| [a, b]), |a, b| a == b);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test_pairs(self.cells.iter().copied().zip(self.copies.iter().copied()), |a, b| a == b)
    }

    fn marks(&self, to: &mut Sketch) {
        to.shade(self.cells);
        to.shade(self.copies);
        // Unless one area is the other moved along, a picture cannot show which cells pair up.
        let shift =
            |(a, b): (&Cell, &Cell)| (a.row.wrapping_sub(b.row), a.column.wrapping_sub(b.column));
        let shifts: Vec<_> = self.cells.iter().zip(self.copies).map(shift).collect();
        if shifts.iter().any(|&shift| shift != shifts[0]) {
            to.words();
        }
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Clone { cells: random.cells(2..=2), copies: random.cells(2..=2) }
    }
}
