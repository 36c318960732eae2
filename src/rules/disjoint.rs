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
        let shape = to.shape();
        let regions = to.rules.houses().blocks();
        for place in 0..shape.house_size() {
            to.distinct(&Vec::from_iter(regions.iter().map(|cells| shape.cell(cells[place]))));
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let mut sizes = vec![0; grid.shape().cell_count()];
        let mut next_place = |region: usize| {
            sizes[region] += 1;
            sizes[region] - 1
        };
        let places =
            Vec::from_iter(grid.rules.regions().iter().map(|region| region.map(&mut next_place)));
        grid.repeats_within(|cell| places[grid.shape().index(cell)])
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::Disjoint
    }
}
