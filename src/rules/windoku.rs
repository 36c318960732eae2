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
        for window in windows(to.shape()) {
            to.distinct(&window);
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.repeats_within(|cell| {
            let (block_rows, _) = grid.shape().block()?;
            let pitch = block_rows + 1;
            let is_inside = !cell.row.is_multiple_of(pitch) && !cell.column.is_multiple_of(pitch);
            is_inside.then_some(cell.row / pitch * pitch + cell.column / pitch)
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
    for row in (1..shape.rows()).step_by(size + 1) {
        for column in (1..shape.columns()).step_by(size + 1) {
            let cell = |place| Cell::new(row + place / size, column + place % size);
            windows.push((0..shape.house_size()).map(cell).collect());
        }
    }
    windows
}
