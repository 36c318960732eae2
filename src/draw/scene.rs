//! A flat list of paths, circles and text, which SVG and PDF both write. y runs downward.

use crate::grid::{Cell, Shape};
use crate::rules::Colour;
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(super) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

/// On a board, a cell is one unit wide and the grid starts at the origin.
pub(super) fn centre(cell: Cell) -> Point {
    point(cell.column as f32 + 0.5, cell.row as f32 + 0.5)
}

/// The corner of the grid that is opposite the origin.
pub(super) fn extent(shape: Shape) -> Point {
    point(shape.columns() as f32, shape.rows() as f32)
}

impl Point {
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn unit(self) -> Point {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Point {
        point(-self.y, self.x)
    }

    pub fn turned_by(self, degrees: f32) -> Point {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        self * cosine + self.turned() * sine
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;

    fn mul(self, factor: f32) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stroke {
    pub colour: Colour,
    pub width: f32,
    /// The length of a dash, and of the gap after it.
    pub dashes: Option<[f32; 2]>,
    pub is_round: bool,
}

impl Stroke {
    pub fn round(colour: Colour, width: f32) -> Stroke {
        Stroke { colour, width, dashes: None, is_round: true }
    }

    pub fn sharp(colour: Colour, width: f32) -> Stroke {
        Stroke { is_round: false, ..Stroke::round(colour, width) }
    }

    /// The same at twice the scale, for a small likeness.
    pub fn bolder(self) -> Stroke {
        let dashes = self.dashes.map(|lengths| lengths.map(|length| 2.0 * length));
        Stroke { width: 2.0 * self.width, dashes, ..self }
    }

    pub fn dashed(self, dash: f32, gap: f32) -> Stroke {
        Stroke { dashes: Some([dash, gap]), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TextStyle {
    pub size: f32,
    pub colour: Colour,
    pub is_bold: bool,
    pub anchor: Anchor,
    /// In degrees, clockwise.
    pub angle: f32,
}

impl TextStyle {
    pub fn centred(size: f32) -> TextStyle {
        TextStyle {
            size,
            colour: Colour::BLACK,
            is_bold: false,
            anchor: Anchor::Middle,
            angle: 0.0,
        }
    }

    pub fn flush_left(size: f32) -> TextStyle {
        TextStyle { anchor: Anchor::Start, ..TextStyle::centred(size) }
    }

    pub fn bold(self) -> TextStyle {
        TextStyle { is_bold: true, ..self }
    }

    pub fn coloured(self, colour: Colour) -> TextStyle {
        TextStyle { colour, ..self }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Outline {
    /// Several runs of straight lines.
    Open(Vec<Vec<Point>>),
    /// Several polygons. One that runs the other way round is a hole.
    Closed(Vec<Vec<Point>>),
    Circle(Point, f32),
}

impl Outline {
    pub fn rectangle(from: Point, to: Point) -> Outline {
        Outline::Closed(vec![vec![from, point(to.x, from.y), to, point(from.x, to.y)]])
    }
}

#[derive(Clone, Debug)]
pub(super) enum SceneItem {
    Shape { outline: Outline, fill: Option<Colour>, stroke: Option<Stroke> },
    Text { baseline: Point, text: String, style: TextStyle },
}

/// Later items cover earlier ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Scene {
    pub items: Vec<SceneItem>,
}

impl Scene {
    pub fn shape(&mut self, outline: Outline, fill: Option<Colour>, stroke: Option<Stroke>) {
        self.items.push(SceneItem::Shape { outline, fill, stroke });
    }

    pub fn fill(&mut self, outline: Outline, colour: Colour) {
        self.shape(outline, Some(colour), None);
    }

    pub fn stroke(&mut self, outline: Outline, stroke: Stroke) {
        self.shape(outline, None, Some(stroke));
    }

    pub fn line(&mut self, points: &[Point], stroke: Stroke) {
        self.stroke(Outline::Open(vec![points.to_vec()]), stroke);
    }

    /// A chevron whose point is at `tip`, and whose arms each reach back by `depth`.
    pub fn chevron(&mut self, tip: Point, heading: Point, depth: f32, stroke: Stroke) {
        let back = heading.unit() * -depth;
        self.line(&[tip + back + back.turned(), tip, tip + back - back.turned()], stroke);
    }

    /// Writes text so that its digits and capitals are level with `at`.
    pub fn text(&mut self, at: Point, text: impl ToString, style: TextStyle) {
        const HALF_CAP_HEIGHT: f32 = 0.36;
        let baseline = at + point(0.0, HALF_CAP_HEIGHT * style.size).turned_by(style.angle);
        let text = text.to_string();
        if !text.is_empty() {
            self.items.push(SceneItem::Text { baseline, text, style });
        }
    }

    /// Adds another scene, enlarged by `scale`, with its origin at `origin`.
    pub fn place(&mut self, mut other: Scene, origin: Point, scale: f32) {
        let moved = |at: &mut Point| *at = origin + *at * scale;
        for item in &mut other.items {
            match item {
                SceneItem::Text { baseline, style, .. } => {
                    moved(baseline);
                    style.size *= scale;
                }
                SceneItem::Shape { outline, stroke, .. } => {
                    match outline {
                        Outline::Open(runs) | Outline::Closed(runs) => {
                            runs.iter_mut().flatten().for_each(moved);
                        }
                        Outline::Circle(middle, radius) => {
                            moved(middle);
                            *radius *= scale;
                        }
                    }
                    if let Some(stroke) = stroke {
                        stroke.width *= scale;
                        stroke.dashes = stroke.dashes.map(|lengths| lengths.map(|it| it * scale));
                    }
                }
            }
        }
        self.items.append(&mut other.items);
    }
}
