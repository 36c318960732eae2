//! Disjoint groups: cells in the same place of their regions differ.

use super::kit::*;

pub(super) struct Disjoint;

impl Definition for Disjoint {
    fn name(&self) -> &'static str {
        "disjoint-groups rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn lower(&self, to: &mut Lowering) {
        let (shape, regions) = (to.shape(), to.rules.houses().blocks());
        for place in 0..shape.side() {
            to.distinct(&Vec::from_iter(regions.iter().map(|cells| shape.cell(cells[place]))));
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.repeats_within(|cell| {
            let region = &grid.rules.houses().blocks()[grid.rules.region_of(cell)?];
            region.iter().position(|&index| index == grid.shape().index(cell))
        })
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::Disjoint
    }
}
