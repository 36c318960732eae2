//! The grid itself: its borders, its marks, its digits and its layers, in units of a cell.

use super::artwork::Painting;
use super::brush::{DIGIT_WIDTH, length_in_digits};
use super::key::Paragraph;
use super::layout::Layers;
use super::overlay::Overlay;
use super::panels::{Contents, Panels};
use super::scene::{Point, Scene, TextStyle, centre, extent, point};
use super::{Picture, borders, clues, key, layer_views};
use crate::grid::{Cell, Digit, DigitSet};
use crate::rules::Colour;

/// Solved digits are also lighter in weight than givens, which tells them apart in grey print.
pub(super) const SOLVED: Colour = Colour(0x1d6ae5);
const PENCIL: Colour = Colour(0x444444);

pub(super) struct DrawnGrid {
    pub scene: Scene,
    /// Where the grid's corner is, from the corner of all that is drawn.
    pub origin: Point,
    pub size: Point,
    /// The rules in words, and what each mark means.
    pub key: Vec<Paragraph>,
}

impl DrawnGrid {
    pub fn of(picture: &Picture) -> DrawnGrid {
        let rules = picture.puzzle.rules();
        let layout = rules.layout();
        let step_view = picture.step_view;
        let filled = picture.digits_so_far();
        let views = layer_views::of(rules, filled);
        let clues = clues::of(rules, &views);
        let Layers { tints, lines, symbols, cages, badges, margins, labelled, frames_outside } =
            Layers::of(&clues, rules.shape());
        let writer = DigitWriter { picture, has_labels: !labelled.is_empty() };
        let painting = Painting::of(picture.puzzle.artwork(), rules.shape());
        let overlay = Overlay::of(&views, layout, filled);
        let layers = [
            step_view.map_or_else(Scene::default, |step_view| step_view.tints(rules)),
            tints,
            painting.under,
            lines,
            symbols,
            overlay.washes,
            borders::thin(layout),
            cages,
            overlay.borders,
            borders::heavy(rules),
            painting.over,
            badges,
            overlay.stones,
            step_view.map_or_else(Scene::default, |step_view| step_view.highlights(&writer)),
            writer.digits(),
        ];
        let mut scene = Scene { items: layers.into_iter().flat_map(|layer| layer.items).collect() };
        let border = borders::outermost(layout) / 2.0;
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|edge| margins[edge].max(painting.margins[edge]).max(border));
        let end = extent(rules.shape()) + point(right, bottom);

        let highlighted = step_view.map(|step_view| step_view.subjects()).unwrap_or_default();
        let panels = Panels::of(&views, &Contents { layout, filled, highlighted: &highlighted });
        scene.place(panels.scene, point(end.x, 0.0), 1.0);
        let origin = point(left, top);
        let size = origin + point(end.x + panels.size.x, end.y.max(panels.size.y));
        let mut key = key::of(picture.puzzle, &clues, frames_outside);
        key.extend(overlay.key);
        DrawnGrid { scene, origin, size, key }
    }
}

/// Writes digits and candidates into cells.
pub(super) struct DigitWriter<'a> {
    picture: &'a Picture<'a>,
    /// Whether to keep clear of the tops of cells, where cages have their sums.
    has_labels: bool,
}

impl DigitWriter<'_> {
    fn digits(&self) -> Scene {
        let puzzle = self.picture.puzzle;
        let mut scene = Scene::default();
        let shape = puzzle.shape();
        let style = TextStyle::centred((0.72 / self.digit_width()).min(0.62));
        let lowered = point(0.0, if self.has_labels { 0.04 } else { 0.0 });
        let filled = self.picture.digits_so_far();
        for cell in puzzle.layout().cells() {
            let index = shape.index(cell);
            let at = centre(cell) + lowered;
            if let Some(digit) = puzzle.givens().get(cell) {
                scene.text(at, self.spell(digit), style.bold());
            } else if let Some(digit) = filled.and_then(|grid| grid.get(cell)) {
                scene.text(at, self.spell(digit), style.coloured(SOLVED));
            } else if let Some(step_view) = self.picture.step_view {
                let digits = step_view.candidates.get(index).copied().unwrap_or_default();
                self.candidates(&mut scene, cell, digits);
            } else if let Some(&notes) = self.picture.notes.get(index).filter(|it| !it.is_empty()) {
                self.candidates(&mut scene, cell, notes);
            } else if let Some(marks) = puzzle.pencilmarks()
                && marks[index] != DigitSet::up_to(shape.digit_count())
            {
                self.candidates(&mut scene, cell, marks[index]);
            }
        }
        scene
    }

    fn spell(&self, digit: Digit) -> String {
        self.picture.puzzle.alphabet().spell(digit)
    }

    /// The width of the widest digit, as a share of the type size.
    fn digit_width(&self) -> f32 {
        DIGIT_WIDTH
            * length_in_digits(&self.spell(self.picture.puzzle.shape().digit_count() as Digit))
    }

    fn candidates(&self, scene: &mut Scene, cell: Cell, digits: DigitSet) {
        if digits.is_empty() {
            scene.text(centre(cell), "×", TextStyle::centred(0.4).coloured(PENCIL));
        }
        for digit in digits.iter() {
            let (at, size) = self.spot(cell, digit);
            scene.text(at, self.spell(digit), TextStyle::centred(size).coloured(PENCIL));
        }
    }

    /// Where a candidate stands, and its type size. Each digit has the same spot in every cell.
    pub fn spot(&self, cell: Cell, digit: Digit) -> (Point, f32) {
        let digits = self.picture.puzzle.shape().digit_count();
        let columns = (digits - 1).isqrt() + 1;
        let (corner, room) = if self.has_labels {
            (point(-0.37, -0.23), point(0.74, 0.63))
        } else {
            (point(-0.44, -0.44), point(0.88, 0.88))
        };
        let pitch = point(room.x / columns as f32, room.y / digits.div_ceil(columns) as f32);
        let index = usize::from(digit).saturating_sub(1);
        let column = (index % columns) as f32 + 0.5;
        let row = (index / columns) as f32 + 0.5;
        let size = (0.88 * pitch.y).min(0.85 * pitch.x / self.digit_width()).min(0.3);
        (centre(cell) + corner + point(column * pitch.x, row * pitch.y), size)
    }
}
