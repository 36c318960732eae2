//! The layers that are drawn on the grid itself: a shading, loops, and regions that were found.

use super::area::{as_point, outline};
use super::board::SOLVED;
use super::key::Paragraph;
use super::layer_views::{LayerView, Look};
use super::scene::{Outline, Point, Scene, Stroke, centre, point};
use crate::grid::{Grid, Layout, ORTHOGONAL};
use crate::rules::Colour;

/// These let the clues under them show through.
const SHADE: Colour = Colour(0xa8_35507a);
const LOOPS: [Colour; 3] = [Colour(0x60_ff9a1f), Colour(0x70_1fb59a), Colour(0x80_d653c9)];
const LOOP_WIDTH: f32 = 0.26;
/// Wider than the border of a block, which may lie on top of it.
const FOUND_BORDER: f32 = 0.11;
/// Where a cell has its stone, clear of its digit and of a cage's sum.
const STONE_CORNER: Point = point(-0.33, 0.33);
const STONE_RADIUS: f32 = 0.1;

#[derive(Default)]
pub(super) struct Overlay {
    /// The shading and the loops, which go under the borders.
    pub washes: Scene,
    pub borders: Scene,
    pub stones: Scene,
    pub key: Vec<Paragraph>,
}

impl Overlay {
    pub fn of(views: &[LayerView], layout: &Layout, filled: Option<&Grid>) -> Overlay {
        let mut overlay = Overlay::default();
        let with_look = |look| views.iter().filter(move |view| view.look == look);
        for view in views {
            overlay.add_shading(view, layout, filled);
        }
        let loop_count = with_look(Look::Loop).count();
        for (number, view) in with_look(Look::Loop).enumerate() {
            overlay.add_loop(view, layout, filled, number, loop_count);
        }
        for view in with_look(Look::Regions) {
            overlay.add_regions(view, layout, filled);
        }
        overlay
    }

    /// A plain cell may be unshaded or unknown. So until all are known, those that are have a stone.
    fn add_shading(&mut self, view: &LayerView, layout: &Layout, filled: Option<&Grid>) {
        let Look::Shading { light, dark } = view.look else { return };
        let value = |cell| view.value_over(cell, filled);
        let shaded = Vec::from_iter(layout.cells().filter(|&cell| value(cell) == Some(dark)));
        if !shaded.is_empty() {
            self.washes.fill(outline(&shaded, 0.0), SHADE);
        }
        let is_whole = layout.cells().all(|cell| value(cell).is_some());
        for cell in layout.cells() {
            let is_given = view.value_over(cell, None).is_some();
            if let Some(value) = value(cell).filter(|_| is_given || !is_whole) {
                stone(&mut self.stones, centre(cell) + STONE_CORNER, STONE_RADIUS, value == dark);
            }
        }

        let name = view.layer.name();
        let mut tile = Paragraph::plain(format!(
            "In the layer {name}, a shaded cell has {dark} and any other has {light}."
        ));
        tile.sample.fill(Outline::rectangle(point(-0.8, -0.36), point(0.8, 0.36)), SHADE);
        self.key.push(tile);
        if !self.stones.items.is_empty() {
            let mut stones = Paragraph::plain("A black stone is shaded, and a white one is not.");
            stone(&mut stones.sample, point(-0.3, 0.0), 2.0 * STONE_RADIUS, true);
            stone(&mut stones.sample, point(0.3, 0.0), 2.0 * STONE_RADIUS, false);
            self.key.push(stones);
        }
    }

    /// Several loops run side by side.
    fn add_loop(
        &mut self,
        view: &LayerView,
        layout: &Layout,
        filled: Option<&Grid>,
        number: usize,
        loop_count: usize,
    ) {
        let lanes = loop_count.min(LOOPS.len()) as f32;
        let lane = number % LOOPS.len();
        let stroke = Stroke::round(LOOPS[lane], LOOP_WIDTH / lanes.sqrt());
        let shift = point(1.0, 1.0) * (stroke.width * (lane as f32 - (lanes - 1.0) / 2.0));
        let mut arms = Vec::new();
        for cell in layout.cells() {
            let exits = view.value_over(cell, filled).unwrap_or(0);
            let middle = centre(cell) + shift;
            let taken = (0..).zip(ORTHOGONAL).filter(|(bit, _)| exits >> bit & 1 == 1);
            arms.extend(taken.map(|(_, step)| vec![middle, middle + as_point(step) * 0.5]));
        }
        if arms.is_empty() {
            return;
        }
        self.washes.stroke(Outline::Open(arms), stroke);
        if loop_count > 1 {
            let mut line =
                Paragraph::plain(format!("The loop of the layer {}.", view.layer.name()));
            line.sample.line(&[point(-0.7, 0.0), point(0.7, 0.0)], stroke);
            self.key.push(line);
        }
    }

    fn add_regions(&mut self, view: &LayerView, layout: &Layout, filled: Option<&Grid>) {
        let mut edges = Vec::new();
        for cell in layout.cells() {
            for step in [(0, 1), (1, 0)] {
                let there = layout.step(cell, step).and_then(|next| view.value_over(next, filled));
                if view.value_over(cell, filled).zip(there).is_some_and(|(a, b)| a != b) {
                    let half = as_point(step) * 0.5;
                    let middle = centre(cell) + half;
                    edges.push(vec![middle + half.turned(), middle - half.turned()]);
                }
            }
        }
        if !edges.is_empty() {
            self.borders.stroke(Outline::Open(edges), Stroke::round(SOLVED, FOUND_BORDER));
        }
    }
}

fn stone(scene: &mut Scene, at: Point, radius: f32, is_dark: bool) {
    let fill = if is_dark { Colour::BLACK } else { Colour::WHITE };
    let edge = Stroke::round(Colour::BLACK, radius / 5.0);
    scene.shape(Outline::Circle(at, radius), Some(fill), Some(edge));
}
