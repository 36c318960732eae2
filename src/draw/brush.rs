//! What each pen and figure looks like, in units of a cell.

use super::scene::{Outline, Point, Scene, Stroke, TextStyle, point};
use crate::rules::{Colour, Figure, Frame, Pen, Texture, Tip};

const BAND: f32 = 0.24;
pub(super) const HAIRLINE: f32 = 0.04;
/// The radius of a figure that fills a cell.
pub(super) const SYMBOL: f32 = 0.39;
/// The width of a digit, as a share of its type size.
pub(super) const DIGIT_WIDTH: f32 = 0.64;

pub(super) const CAGE: Stroke =
    Stroke { colour: Colour::BLACK, width: 0.02, dashes: Some([0.08, 0.06]), is_round: false };
pub(super) const DIAGONAL: Stroke =
    Stroke { colour: Colour(0x34a0e0), width: 0.03, dashes: None, is_round: true };

const POINTER: Colour = Colour(0x178a84);

/// Pale enough for any line to show on them.
const TINTS: [u32; 6] = [0xe6e6e6, 0xd3e8fa, 0xfdeabf, 0xd5f0d3, 0xfadadf, 0xe4dcf7];

pub(super) fn tint(number: usize) -> Colour {
    Colour(TINTS[number % TINTS.len()])
}

pub(super) fn darker(Colour(colour): Colour) -> Colour {
    Colour(u32::from_be_bytes(colour.to_be_bytes().map(|part| part / 3 * 2)))
}

impl Scene {
    /// A line in a pen. `weight` is 1, or less where lines must share the room.
    pub fn pen_line(&mut self, points: &[Point], Pen(colour, texture): Pen, weight: f32) {
        let band = BAND * weight;
        let white = |share: f32| Stroke::round(Colour::WHITE, band * share);
        let solid = Stroke::round(colour, band);
        let hair = Stroke::round(colour, 1.25 * HAIRLINE);
        // Each pattern repeats a whole number of times in a step along a row.
        let strokes: &[Stroke] = match texture {
            Texture::Plain => &[solid],
            Texture::Thin | Texture::Arrow => &[hair],
            Texture::Faint => &[hair.dashed(0.1, 0.15)],
            Texture::Double => &[Stroke::round(colour, 0.14), Stroke::round(Colour::WHITE, 0.06)],
            Texture::Striped => &[solid, white(0.25)],
            Texture::Dotted => &[solid, white(0.42).dashed(0.001, 0.249)],
            Texture::Dashed => &[solid, white(0.28).dashed(0.25, 0.25)],
            Texture::Barred => {
                &[solid, Stroke::sharp(Colour::WHITE, 0.7 * band).dashed(0.04, 0.085)]
            }
            Texture::Edged => {
                &[Stroke::round(darker(colour), band), Stroke::round(colour, 0.7 * band)]
            }
            Texture::Cored => &[solid, Stroke::round(darker(colour), 0.18 * band)],
            Texture::Broken => &[Stroke::sharp(colour, band).dashed(0.26, 0.0733)],
            Texture::Beaded => &[hair, solid.dashed(0.001, 0.332)],
        };
        for &stroke in strokes {
            self.line(points, stroke);
        }
        if let (Texture::Arrow, &[.., from, to]) = (texture, points) {
            self.chevron(to, to - from, 0.15, hair);
        }
    }

    /// The number on a line, if it has one.
    pub fn line_label(&mut self, at: Point, Pen(colour, _): Pen, label: &str, radius: f32) {
        if !label.is_empty() {
            self.badge(at, Figure::Hollow(Frame::Square, darker(colour)), label, radius);
        }
    }

    /// A chevron on the edge at `at`.
    pub fn sign(&mut self, at: Point, heading: Point) {
        let tip = at + heading * 0.06;
        self.chevron(tip, heading, 0.12, Stroke::round(Colour::WHITE, 0.14));
        self.chevron(tip, heading, 0.12, Stroke::round(Colour::BLACK, HAIRLINE));
    }

    pub fn figure(&mut self, at: Point, figure: Figure, radius: f32) {
        let edge_width = HAIRLINE * (radius / SYMBOL).max(0.55);
        match figure {
            Figure::Bare => {}
            Figure::Solid(frame, colour) => self.fill(framing(frame, at, radius), colour),
            Figure::Hollow(frame, colour) => {
                let edge = Stroke::round(colour, edge_width);
                self.shape(framing(frame, at, radius), Some(Colour::WHITE), Some(edge));
            }
            Figure::Peak | Figure::Pit => {
                self.fill(framing(Frame::Square, at, radius * 1.3), Colour(0xdddddd));
                let (reach, way) = if figure == Figure::Peak { (1.1, 1.0) } else { (0.88, -1.0) };
                let stroke = Stroke::round(Colour(0x444444), 0.6 * edge_width);
                for out in [point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0), point(0.0, -1.0)] {
                    self.chevron(at + out * (radius * reach), out * way, radius * 0.22, stroke);
                }
            }
        }
    }

    /// A tip at the rim of the cell whose middle is `at`, toward the cell that is a step away.
    pub fn pointer(&mut self, at: Point, step: Point, tip: Tip) {
        let heading = step.unit();
        if tip == Tip::Dot {
            return self.fill(Outline::Circle(at + heading * SYMBOL, 0.065), POINTER);
        }
        let end = at + step * 0.46;
        let base = end - heading * 0.15;
        let wing = heading.turned() * 0.13;
        let fill = if tip == Tip::Arrow { Colour::TEAL } else { Colour::WHITE };
        let triangle = Outline::Closed(vec![vec![end, base + wing, base - wing]]);
        self.shape(triangle, Some(fill), Some(Stroke::round(POINTER, 0.025)));
    }

    /// A ring, drawn out along these points.
    pub fn pill(&mut self, points: impl IntoIterator<Item = Point>, radius: f32) {
        let points = Vec::from_iter(points);
        if let [only] = points[..] {
            return self.figure(only, Figure::Hollow(Frame::Circle, Colour::DARK_GREY), radius);
        }
        self.line(&points, Stroke::round(Colour::DARK_GREY, 2.0 * radius + HAIRLINE));
        self.line(&points, Stroke::round(Colour::WHITE, 2.0 * radius - HAIRLINE));
    }

    /// A number in the margin, with a small arrow if it looks along a diagonal.
    pub fn outside_clue(&mut self, at: Point, figure: Figure, text: &str, slant: Option<Point>) {
        self.figure(at, figure, 0.34);
        let room = if figure == Figure::Bare { 0.7 } else { 0.46 };
        let size = (room / (DIGIT_WIDTH * length_in_digits(text))).min(0.42);
        self.text(at, text, TextStyle::centred(size));
        if let Some(slant) = slant {
            let tip = at + slant * 0.43;
            let stroke = Stroke::round(Colour::BLACK, 0.025);
            self.line(&[at + slant * 0.24, tip], stroke);
            self.chevron(tip, slant, 0.075, stroke);
        }
    }

    /// A small figure with text in it. More than two words go on two lines.
    pub fn badge(&mut self, at: Point, figure: Figure, text: &str, radius: f32) {
        if figure == Figure::Bare {
            self.fill(Outline::Circle(at, radius), Colour::WHITE);
        }
        self.figure(at, figure, radius);
        let words: Vec<&str> = text.split(' ').collect();
        let in_line = if words.len() > 2 { words.len().div_ceil(2) } else { words.len() };
        let lines: Vec<String> = words.chunks(in_line).map(|line| line.join(" ")).collect();
        let longest = lines.iter().map(|line| length_in_digits(line)).fold(1.0, f32::max);
        let style = match figure {
            Figure::Bare => TextStyle::centred(radius * 2.1).bold(),
            Figure::Solid(_, Colour::BLACK) => {
                TextStyle::centred(radius * 1.5).coloured(Colour::WHITE)
            }
            _ if lines.len() > 1 => TextStyle::centred(radius * 0.8),
            _ => TextStyle::centred((radius * 1.5).min(0.26)),
        };
        let size = style.size.min(radius * 1.6 / (longest * DIGIT_WIDTH));
        for (row, line) in lines.iter().enumerate() {
            let down = (row as f32 - (lines.len() - 1) as f32 / 2.0) * size * 0.95;
            self.text(at + point(0.0, down), line, TextStyle { size, ..style });
        }
    }
}

pub(super) fn length_in_digits(text: &str) -> f32 {
    text.chars()
        .map(|c| match c {
            ' ' | ',' | 'l' => 0.5,
            '(' | ')' | '[' | ']' | 'r' => 0.65,
            '=' | '≠' | '≡' | '#' | '+' | 'w' => 1.3,
            _ => 1.0,
        })
        .sum()
}

/// The three frames look about equally large at one radius.
fn framing(frame: Frame, at: Point, radius: f32) -> Outline {
    match frame {
        Frame::Circle => Outline::Circle(at, radius),
        Frame::Square => {
            let half = point(radius, radius) * 0.92;
            Outline::rectangle(at - half, at + half)
        }
        Frame::Diamond => {
            let reach = point(radius * 1.15, 0.0);
            let across = reach.turned();
            Outline::Closed(vec![vec![at + reach, at + across, at - reach, at - across]])
        }
    }
}
