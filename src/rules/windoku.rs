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

    fn fault(&self, shape: Shape) -> Option<&'static str> {
        shape.block().is_none_or(|(rows, columns)| rows != columns).then_some("needs square blocks")
    }

    fn lower(&self, to: &mut Lowering) {
        for window in windows(to.shape()) {
            to.distinct(&window);
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.repeats_within(|cell| {
            let pitch = grid.shape().block()?.0 + 1;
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
    let (side, size) = (shape.side(), shape.side().isqrt());
    let starts = || (1..side).step_by(size + 1);
    let window =
        |row, column| (0..side).map(|i| Cell::new(row + i / size, column + i % size)).collect();
    starts().flat_map(|row| starts().map(move |column| window(row, column))).collect()
}
