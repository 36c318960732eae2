//! Windoku: more blocks, set one cell apart from each other and from the edges.

use super::kit::*;

pub(super) struct Windoku;

impl Definition for Windoku {
    fn name(&self) -> &'static str {
        "windoku rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let shape = rules.shape();
        shape.block().is_none_or(|(rows, columns)| rows != columns).then_some("needs square blocks")
    }

    fn lower(&self, to: &mut Lowering) {
        for window in windows(to.layout().grid_shape()) {
            to.distinct_in_each_grid(&window);
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let shape = grid.layout().grid_shape();
        let pitch = shape.block().map_or(1, |(rows, _)| rows + 1);
        // A window has a gap before it and a gap after it, both within the grid.
        let window_at = |place: usize, length: usize| {
            (!place.is_multiple_of(pitch) && place.next_multiple_of(pitch) < length)
                .then_some(place / pitch)
        };
        grid.repeats_within(|cell| {
            window_at(cell.row, shape.rows()).zip(window_at(cell.column, shape.columns()))
        })
    }

    fn marks(&self, to: &mut Sketch) {
        for window in windows(to.shape) {
            to.shade(&window);
        }
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::Windoku
    }
}

fn windows(shape: Shape) -> Vec<Vec<Cell>> {
    let size = shape.house_size().isqrt();
    let mut windows = Vec::new();
    for row in (1..shape.rows() - size).step_by(size + 1) {
        for column in (1..shape.columns() - size).step_by(size + 1) {
            let cell = |place| Cell::new(row + place / size, column + place % size);
            windows.push((0..shape.house_size()).map(cell).collect());
        }
    }
    windows
}
