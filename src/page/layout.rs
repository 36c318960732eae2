//! What the script must know of a grid to point at its cells and to type its digits.

use crate::grid::{Cell, Layer, Layout};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct GridFacts {
    rows: usize,
    columns: usize,
    holes: Vec<Cell>,
    /// The face values of the digits.
    lowest: u32,
    highest: u32,
    region_size: usize,
    usual_block: Option<(usize, usize)>,
    /// The names of the layers that lie over the grid.
    overlays: Vec<String>,
}

impl GridFacts {
    pub fn of(layout: &Layout) -> GridFacts {
        let shape = layout.shape();
        let (lowest, highest) = shape.values().into_inner();
        let overlays = layout.layers().iter().filter(|layer| layer.lies_over(shape));
        GridFacts {
            rows: shape.rows(),
            columns: shape.columns(),
            holes: shape.cells().filter(|&cell| layout.is_hole(cell)).collect(),
            lowest,
            highest,
            region_size: shape.house_size(),
            usual_block: layout.grid_shape().tilings().first().and_then(|tiled| tiled.block()),
            overlays: overlays.map(Layer::name).collect(),
        }
    }
}
