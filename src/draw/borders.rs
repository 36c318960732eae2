//! The lines of the grid, and its holes, in units of a cell.

use super::area::outline;
use super::scene::{Outline, Scene, Stroke, centre, extent, point};
use crate::grid::{Cell, Layout};
use crate::rules::{Colour, Rules};

const THIN: Stroke =
    Stroke { colour: Colour(0x707070), width: 0.018, dashes: None, is_round: false };
const HEAVY: f32 = 0.06;
/// That of each grid where several overlap, which would else be lost among the blocks.
const OVERLAPPING: f32 = 0.13;
const HOLE: Colour = Colour(0x4d4d4d);

/// The lines between cells. Each runs as far as there is a cell on both its sides.
pub(super) fn thin(layout: &Layout) -> Scene {
    let shape = layout.shape();
    let mut lines = Vec::new();
    let mut rule = |cells: Vec<Cell>, back| {
        let is_ruled = |&cell: &Cell| layout.contains(cell) && layout.step(cell, back).is_some();
        for run in cells.split(|cell| !is_ruled(cell)).filter(|run| !run.is_empty()) {
            let reach = if back == (0, -1) { point(-0.5, 0.5) } else { point(0.5, -0.5) };
            lines.push(vec![centre(run[0]) - point(0.5, 0.5), centre(run[run.len() - 1]) + reach]);
        }
    };
    for at in 1..shape.side() {
        rule((0..shape.rows()).map(|row| Cell::new(row, at)).collect(), (0, -1));
        rule((0..shape.columns()).map(|column| Cell::new(at, column)).collect(), (-1, 0));
    }
    let mut scene = Scene::default();
    scene.stroke(Outline::Open(lines), THIN);
    scene
}

/// The borders of regions and grids. A hole in a grid is dark, and the room between grids is blank.
pub(super) fn heavy(rules: &Rules) -> Scene {
    let mut scene = Scene::default();
    let layout = rules.layout();
    let stroke = Stroke::sharp(Colour::BLACK, HEAVY);
    let holes = holes_in_grids(layout);
    if !holes.is_empty() {
        scene.shape(outline(&holes, 0.0), Some(HOLE), Some(stroke));
    }
    for cells in rules.region_cells() {
        scene.stroke(outline(cells, 0.0), stroke);
    }
    for &corner in layout.corners() {
        let start = centre(corner) - point(0.5, 0.5);
        let frame = Outline::rectangle(start, start + extent(layout.grid_shape()));
        scene.stroke(frame, Stroke { width: outermost(layout), ..stroke });
    }
    scene
}

/// The width of the border around a grid.
pub(super) fn outermost(layout: &Layout) -> f32 {
    if layout.corners().len() > 1 { OVERLAPPING } else { HEAVY }
}

pub(super) fn holes_in_grids(layout: &Layout) -> Vec<Cell> {
    let is_in_a_grid =
        |&cell: &Cell| layout.is_hole(cell) && layout.grids_at(cell).next().is_some();
    layout.shape().cells().filter(is_in_a_grid).collect()
}
