//! A setter's own drawings and colours, in units of a cell.

use super::area::outline;
use super::brush;
use super::brush::HAIRLINE;
use super::key::generous_width;
use super::scene::{Outline, Point, Scene, Stroke, TextStyle, centre, extent, point};
use crate::grid::Shape;
use crate::puzzle::{Artwork, Drawing};
use crate::rules::Colour;
use std::f32::consts::FRAC_PI_2;

/// The straight pieces in a quarter of a circle.
const CORNER_STEPS: usize = 12;
const LEADING: f32 = 1.1;

/// The drawings, on either side of the typed clues and the borders of the grid.
pub(super) struct Painting {
    pub under: Scene,
    pub over: Scene,
    /// How many cells the drawings reach to the left, top, right and bottom of the grid.
    pub margins: [f32; 4],
    side: f32,
    /// The corner of the grid that is opposite the origin.
    end: Point,
}

impl Painting {
    pub fn of(artwork: &Artwork, shape: Shape) -> Painting {
        let mut painting = Painting {
            under: Scene::default(),
            over: Scene::default(),
            margins: [0.0; 4],
            side: shape.side() as f32,
            end: extent(shape),
        };
        for drawing in &artwork.drawings {
            painting.add(drawing);
        }
        painting
    }

    fn add(&mut self, drawing: &Drawing) {
        match drawing {
            // SudokuPad too shows a cell's colour at half strength, so that any digit is legible.
            Drawing::Shading { cells, colour } => {
                self.under.fill(outline(cells, 0.0), paint(colour).at_most_half_opaque());
            }
            Drawing::Line { points, colour, width, arrowhead } => {
                let stroke = Stroke::round(paint(colour), self.length(*width));
                let points = Vec::from_iter(points.iter().map(|&at| self.point(at)));
                self.make_room(&points, stroke.width / 2.0 + if *arrowhead { 0.2 } else { 0.0 });
                self.under.line(&points, stroke);
                if *arrowhead && let [.., from, to] = points[..] {
                    self.under.chevron(to, to - from, 0.18, stroke);
                }
            }
            Drawing::Circle(figure) | Drawing::Rectangle(figure) => {
                let at = self.point(figure.centre);
                let half = point(self.length(figure.width), self.length(figure.height)) * 0.5;
                let is_round = matches!(drawing, Drawing::Circle(_));
                let radius = if is_round { half.x.min(half.y) } else { 0.0 };
                let corners = rounded_box(at, half, radius, figure.angle as f32);
                self.make_room(&corners, HAIRLINE);
                let shape = if is_round && half.x == half.y {
                    Outline::Circle(at, radius)
                } else {
                    Outline::Closed(vec![corners])
                };
                let fill = figure.fill.as_deref().map(paint);
                let edge = figure.outline.as_deref().map(|it| Stroke::round(paint(it), 0.025));
                // A small figure on an edge or a corner is a dot, which hides the border there.
                let is_on_a_border = at.x.fract() == 0.0 || at.y.fract() == 0.0;
                let is_dot = is_on_a_border && half.x.max(half.y) < 0.45;
                let layer = if is_dot { &mut self.over } else { &mut self.under };
                if fill.is_some() || edge.is_some() {
                    layer.shape(shape, fill, edge);
                }
            }
            Drawing::Text { centre, text, colour, size, angle } => {
                let style = TextStyle::centred(self.length(*size)).coloured(paint(colour));
                self.write(self.point(*centre), text, TextStyle { angle: *angle as f32, ..style });
            }
            Drawing::Cage { cells, label, colour } => {
                let colour = paint(colour);
                self.over.stroke(outline(cells, 0.08), Stroke { colour, ..brush::CAGE });
                if let Some(&first) = cells.iter().min() {
                    let style = TextStyle::flush_left(0.22).coloured(colour);
                    self.over.text(centre(first) + point(-0.38, -0.28), label, style);
                }
            }
        }
    }

    fn write(&mut self, middle: Point, text: &str, style: TextStyle) {
        let pitch = LEADING * style.size;
        let first = (1.0 - text.lines().count() as f32) / 2.0;
        for (number, line) in text.lines().enumerate() {
            let at = middle + point(0.0, pitch * (first + number as f32)).turned_by(style.angle);
            let half = point(generous_width(line, style), pitch) * 0.5;
            self.make_room(&rounded_box(at, half, 0.0, style.angle), 0.0);
            self.over.text(at, line, style);
        }
    }

    /// A drawing further from the grid than the grid is wide would shrink it to nothing.
    fn point(&self, [row, column]: crate::puzzle::GridPoint) -> Point {
        let near = |coordinate: f64| (coordinate as f32).clamp(-self.side, 2.0 * self.side);
        point(near(column), near(row))
    }

    fn length(&self, length: f64) -> f32 {
        (length as f32).clamp(0.0, 3.0 * self.side)
    }

    fn make_room(&mut self, points: &[Point], padding: f32) {
        for at in points {
            let reaches = [-at.x, -at.y, at.x - self.end.x, at.y - self.end.y];
            for (margin, reach) in self.margins.iter_mut().zip(reaches) {
                *margin = margin.max(reach + padding).min(self.side);
            }
        }
    }
}

fn paint(colour: &str) -> Colour {
    Colour::from_hex(colour).unwrap_or(Colour::DARK_GREY)
}

/// The border of a rectangle with rounded corners, turned clockwise about its middle.
fn rounded_box(middle: Point, half: Point, radius: f32, degrees: f32) -> Vec<Point> {
    let steps = if radius > 0.0 { CORNER_STEPS } else { 0 };
    let mut border = Vec::new();
    for (quarter, [x, y]) in [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]].iter().enumerate()
    {
        let pivot = point(x * (half.x - radius), y * (half.y - radius));
        for step in 0..=steps {
            let angle = FRAC_PI_2 * (quarter as f32 + step as f32 / CORNER_STEPS as f32);
            let at = pivot + point(angle.cos(), angle.sin()) * radius;
            border.push(middle + at.turned_by(degrees));
        }
    }
    border
}
