//! The layers that are drawn beside the grid, as small grids of numbers under their names.

use super::board::SOLVED;
use super::brush::DIGIT_WIDTH;
use super::key::generous_width;
use super::layer_views::{LayerView, Look};
use super::scene::{Outline, Point, Scene, Stroke, TextStyle, extent, point};
use super::step;
use crate::grid::{Cell, Grid, Layout};
use crate::prose::choice;
use crate::rules::Colour;

/// Lengths are in cells of a 9x9. Beside another grid, they grow or shrink with it.
const REFERENCE_SIDE: f32 = 9.0;
const BOX: f32 = 0.44;
/// A larger layer gets smaller boxes.
const MAX_PANEL_SIDE: f32 = 12.0;
const CAPTION: f32 = 0.38;
const CAPTION_SIZE: f32 = 0.24;
const GAP: f32 = 0.3;
/// A caption lists no more values than this, unless they make a range.
const MAX_VALUES_LISTED: usize = 12;
const EDGE: Colour = Colour(0x707070);

/// One panel or several, with the top left corner at the origin.
#[derive(Default)]
pub(super) struct Panels {
    pub scene: Scene,
    pub size: Point,
}

/// What to write in the boxes, and which to light up.
pub(super) struct Contents<'a> {
    pub layout: &'a Layout,
    pub filled: Option<&'a Grid>,
    pub highlighted: &'a [Cell],
}

impl Panels {
    /// Fills columns, as tall as the grid unless there is so much that they would make a long strip.
    pub fn of(views: &[LayerView], contents: &Contents) -> Panels {
        let views = views.iter().filter(|view| view.look == Look::Panel);
        let panels = Vec::from_iter(views.map(|view| Panels::one(view, contents)));
        let shape = contents.layout.shape();
        let scale = (shape.side() as f32 / REFERENCE_SIDE).clamp(0.7, 1.6);
        let area: f32 = panels.iter().map(|it| (it.size.x + GAP) * (it.size.y + GAP)).sum();
        let height = (extent(shape).y / scale).max(area.sqrt());

        let mut all = Panels::default();
        let mut corner = point(GAP, 0.0);
        for Panels { scene, size } in panels {
            if corner.y > 0.0 && corner.y + size.y > height {
                corner = point(all.size.x / scale + GAP, 0.0);
            }
            all.scene.place(scene, corner * scale, scale);
            let end = (corner + size + point(0.02, 0.02)) * scale;
            all.size = point(all.size.x.max(end.x), all.size.y.max(end.y));
            corner.y += size.y + GAP;
        }
        all
    }

    /// A list runs in rows as wide as the grid, and each of its boxes has its number.
    fn one(view: &LayerView, Contents { layout, filled, highlighted }: &Contents) -> Panels {
        let layer = &view.layer;
        let count = layer.cell_count();
        let row_of_a_list = layout.shape().columns().max(count.isqrt()).min(count);
        let columns = layer.size().map_or(row_of_a_list, |(_, columns)| columns);
        let rows = count.div_ceil(columns);
        let side = BOX.min(MAX_PANEL_SIDE / rows.max(columns) as f32);
        let widest = layer.values().end().to_string().len() as f32;
        let style = TextStyle::centred(side * (0.75 / (DIGIT_WIDTH * widest)).min(0.58));
        let number_style = TextStyle::flush_left(0.26 * side).coloured(EDGE);

        let mut scene = Scene::default();
        for (index, cell) in layer.cells().enumerate().filter(|&(_, cell)| !layout.is_hole(cell)) {
            let place = point((index % columns) as f32, (index / columns) as f32);
            let corner = point(0.0, CAPTION) + place * side;
            let frame = Outline::rectangle(corner, corner + point(side, side));
            let tint = highlighted.contains(&cell).then_some(step::CELL);
            scene.shape(frame, tint, Some(Stroke::sharp(EDGE, side / 28.0)));
            let mut middle = corner + point(side, side) * 0.5;
            if layer.size().is_none() && count > 1 {
                scene.text(corner + point(0.06, 0.16) * side, index + 1, number_style);
                middle.y += 0.1 * side;
            }
            if let Some(value) = view.value(cell, *filled) {
                let is_given = view.givens.contains_key(&cell);
                scene.text(
                    middle,
                    value,
                    if is_given { style.bold() } else { style.coloured(SOLVED) },
                );
            }
        }
        let caption = caption(view);
        let caption_style = TextStyle::flush_left(CAPTION_SIZE);
        let width = generous_width(&caption, caption_style).max(columns as f32 * side);
        scene.text(point(0.0, 0.45 * CAPTION), caption, caption_style);
        Panels { scene, size: point(width, CAPTION + rows as f32 * side) }
    }
}

/// `totals (3 to 45)`, or `colour (1, 2 or 5)`.
fn caption(LayerView { layer, values, .. }: &LayerView) -> String {
    let lowest = values.first().copied().unwrap_or_default();
    let highest = values.last().copied().unwrap_or_default();
    let is_range = values.len() > 2 && (highest - lowest) as usize + 1 == values.len();
    let name = layer.name();
    if is_range {
        format!("{name} ({lowest} to {highest})")
    } else if values.len() > MAX_VALUES_LISTED {
        format!("{name} (some of {lowest} to {highest})")
    } else {
        format!("{name} ({})", choice(values))
    }
}
