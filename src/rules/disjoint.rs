//! Disjoint groups: cells in the same place of their regions differ, within each grid.

use super::kit::*;
use std::collections::BTreeMap;

pub(super) struct Disjoint;

impl Definition for Disjoint {
    fn name(&self) -> &'static str {
        "disjoint-groups rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        fault_in_regions(rules)
    }

    fn lower(&self, to: &mut Lowering) {
        let layout = to.layout();
        let grid = layout.grid_shape();
        if grid.block().is_some() {
            // These have no holes, so each cell keeps its place.
            let blocks = Layout::new(grid).blocks();
            for place in 0..grid.house_size() {
                to.distinct_in_each_grid(&Vec::from_iter(blocks.iter().map(|cells| cells[place])));
            }
            return;
        }
        for &corner in layout.corners() {
            let regions = Vec::from_iter(regions_in_grid(corner, to.rules));
            for place in 0..grid.house_size() {
                to.distinct(&Vec::from_iter(regions.iter().map(|cells| cells[place])));
            }
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        if let Some((rows, columns)) = grid.shape().block() {
            return grid.repeats_within(|cell| Some((cell.row % rows, cell.column % columns)));
        }
        let mut groups: BTreeMap<(Cell, usize), Vec<Cell>> = BTreeMap::new();
        for &corner in grid.layout().corners() {
            for region in regions_in_grid(corner, grid.rules) {
                for (place, &cell) in region.iter().enumerate() {
                    groups.entry((corner, place)).or_default().push(cell);
                }
            }
        }
        for cells in groups.values_mut() {
            cells.sort_unstable();
        }
        groups.values().flat_map(|cells| grid.repeats_among(cells)).collect()
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::Disjoint
    }
}

/// The regions that lie wholly in the grid with this corner.
fn regions_in_grid(corner: Cell, rules: &Rules) -> impl Iterator<Item = &Vec<Cell>> {
    let is_inside = move |&cell: &Cell| rules.layout().grids_at(cell).any(|it| it == corner);
    rules.region_cells().iter().filter(move |cells| cells.iter().all(is_inside))
}
