//! The grid itself: its borders, its marks and its digits, in units of a cell.

use super::Picture;
use super::area::outline;
use super::brush::{DIGIT_WIDTH, length_in_digits};
use super::clues::Clue;
use super::layout::Layers;
use super::scene::{Outline, Point, Scene, Stroke, Type, centre, point};
use crate::puzzle::{Cell, Digit, DigitSet};
use crate::rules::{Colour, Rules};

const THIN_BORDER: Stroke =
    Stroke { colour: Colour(0x707070), width: 0.018, dashes: None, is_round: false };
const HEAVY_BORDER: f32 = 0.06;
/// Solved digits are also lighter in weight than givens, which tells them apart in grey print.
pub(super) const SOLVED: Colour = Colour(0x1d6ae5);
const PENCIL: Colour = Colour(0x444444);

pub(super) struct DrawnGrid {
    pub scene: Scene,
    /// Where the grid's corner is, from the corner of all that is drawn.
    pub origin: Point,
    pub size: Point,
    pub frames_outside: bool,
}

impl DrawnGrid {
    pub fn of(picture: &Picture, clues: &[Clue]) -> DrawnGrid {
        let (rules, side) = (picture.puzzle.rules(), picture.puzzle.shape().side());
        let Layers { tints, lines, symbols, cages, badges, margins, labelled, frames_outside } =
            Layers::of(clues, rules.shape());
        let writer = Writer { picture, has_labels: !labelled.is_empty() };
        let layers = [
            picture.moment.map_or_else(Scene::default, |moment| moment.tints(rules)),
            tints,
            lines,
            symbols,
            thin_borders(side),
            cages,
            heavy_borders(rules),
            badges,
            picture.moment.map_or_else(Scene::default, |moment| moment.highlights(&writer)),
            writer.digits(),
        ];
        let scene = Scene(layers.into_iter().flat_map(|layer| layer.0).collect());
        let [left, top, right, bottom] = margins.map(|margin| margin.max(HEAVY_BORDER / 2.0));
        let size = point(left + side as f32 + right, top + side as f32 + bottom);
        DrawnGrid { scene, origin: point(left, top), size, frames_outside }
    }
}

fn thin_borders(side: usize) -> Scene {
    let (mut scene, end) = (Scene::default(), side as f32);
    let both = |at| [vec![point(at, 0.0), point(at, end)], vec![point(0.0, at), point(end, at)]];
    scene.stroke(Outline::Open((1..side).flat_map(|at| both(at as f32)).collect()), THIN_BORDER);
    scene
}

fn heavy_borders(rules: &Rules) -> Scene {
    let (mut scene, shape) = (Scene::default(), rules.shape());
    let stroke = Stroke::sharp(Colour::BLACK, HEAVY_BORDER);
    for region in rules.houses().blocks() {
        let cells = Vec::from_iter(region.iter().map(|&index| shape.cell(index)));
        scene.stroke(outline(&cells, 0.0), stroke);
    }
    let side = shape.side() as f32;
    scene.stroke(Outline::rectangle(Point::default(), point(side, side)), stroke);
    scene
}

/// Writes digits and candidates into cells.
pub(super) struct Writer<'a> {
    picture: &'a Picture<'a>,
    /// Whether to keep clear of the tops of cells, where cages have their sums.
    has_labels: bool,
}

impl Writer<'_> {
    fn digits(&self) -> Scene {
        let (puzzle, mut scene) = (self.picture.puzzle, Scene::default());
        let shape = puzzle.shape();
        let style = Type::centred((0.72 / self.digit_width()).min(0.62));
        let lowered = point(0.0, if self.has_labels { 0.04 } else { 0.0 });
        let filled = self.picture.moment.map(|moment| moment.grid).or(self.picture.filled);
        for (index, cell) in shape.cells().enumerate() {
            let at = centre(cell) + lowered;
            if let Some(digit) = puzzle.givens().get(cell) {
                scene.text(at, self.spell(digit), style.bold());
            } else if let Some(digit) = filled.and_then(|grid| grid.get(cell)) {
                scene.text(at, self.spell(digit), style.coloured(SOLVED));
            } else if let Some(moment) = self.picture.moment {
                self.candidates(
                    &mut scene,
                    cell,
                    moment.candidates.get(index).copied().unwrap_or_default(),
                );
            } else if let Some(&notes) = self.picture.notes.get(index).filter(|it| !it.is_empty()) {
                self.candidates(&mut scene, cell, notes);
            } else if let Some(marks) = puzzle.pencilmarks()
                && marks[index] != DigitSet::up_to(shape.side())
            {
                self.candidates(&mut scene, cell, marks[index]);
            }
        }
        scene
    }

    fn spell(&self, digit: Digit) -> String {
        self.picture.alphabet.spell(digit)
    }

    /// The width of the widest digit, as a share of the type size.
    fn digit_width(&self) -> f32 {
        DIGIT_WIDTH * length_in_digits(&self.spell(self.picture.puzzle.shape().side() as Digit))
    }

    fn candidates(&self, scene: &mut Scene, cell: Cell, digits: DigitSet) {
        if digits.is_empty() {
            scene.text(centre(cell), "×", Type::centred(0.4).coloured(PENCIL));
        }
        for digit in digits.iter() {
            let (at, size) = self.spot(cell, digit);
            scene.text(at, self.spell(digit), Type::centred(size).coloured(PENCIL));
        }
    }

    /// Where a candidate stands, and its type size. Each digit has the same spot in every cell.
    pub fn spot(&self, cell: Cell, digit: Digit) -> (Point, f32) {
        let side = self.picture.puzzle.shape().side();
        let columns = (side - 1).isqrt() + 1;
        let (corner, room) = match self.has_labels {
            true => (point(-0.37, -0.23), point(0.74, 0.63)),
            false => (point(-0.44, -0.44), point(0.88, 0.88)),
        };
        let pitch = point(room.x / columns as f32, room.y / side.div_ceil(columns) as f32);
        let index = usize::from(digit).saturating_sub(1);
        let (column, row) = ((index % columns) as f32 + 0.5, (index / columns) as f32 + 0.5);
        let size = (0.88 * pitch.y).min(0.85 * pitch.x / self.digit_width()).min(0.3);
        (centre(cell) + corner + point(column * pitch.x, row * pitch.y), size)
    }
}
