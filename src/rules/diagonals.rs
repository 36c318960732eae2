//! The two diagonals, as in Sudoku X.

use super::kit::*;

pub(super) struct RisingDiagonal;

impl Definition for RisingDiagonal {
    fn name(&self) -> &'static str {
        "rising diagonal"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        fault_in_shape(rules)
    }

    fn lower(&self, to: &mut Lowering) {
        let side = to.layout().grid_shape().side();
        to.distinct_in_each_grid(&Vec::from_iter((0..side).map(|i| Cell::new(side - 1 - i, i))));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let last = grid.layout().grid_shape().side() - 1;
        grid.repeats_within(|cell| (cell.row + cell.column == last).then_some(0))
    }

    fn marks(&self, to: &mut Sketch) {
        to.diagonal(true);
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::RisingDiagonal
    }
}

pub(super) struct FallingDiagonal;

impl Definition for FallingDiagonal {
    fn name(&self) -> &'static str {
        "falling diagonal"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        fault_in_shape(rules)
    }

    fn lower(&self, to: &mut Lowering) {
        let side = to.layout().grid_shape().side();
        to.distinct_in_each_grid(&Vec::from_iter((0..side).map(|i| Cell::new(i, i))));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.repeats_within(|cell| (cell.row == cell.column).then_some(0))
    }

    fn marks(&self, to: &mut Sketch) {
        to.diagonal(false);
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::FallingDiagonal
    }
}

fn fault_in_shape(rules: &Rules) -> Option<&'static str> {
    let grid = rules.layout().grid_shape();
    (grid.rows() != grid.columns()).then_some("needs a square grid")
}
