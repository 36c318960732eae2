//! One step of an explanation, drawn over the position before it.

use super::area::{cell_under, outline};
use super::board::DigitWriter;
use super::key::Paragraph;
use super::scene::{Outline, Point, Scene, Stroke, point};
use crate::grid::{Cell, Digit, DigitSet, Grid, HouseKind};
use crate::rules::{Colour, Rules};
use crate::techniques::{Claim, Link, Step};

const HOUSE: Colour = Colour(0xeef4fb);
pub(super) const CELL: Colour = Colour(0xfff3bf);
const PATTERN: Colour = Colour(0x9be3a6);
const REMOVED: Colour = Colour(0xffc2c2);
const STRIKE: Colour = Colour(0xd11a1a);
const PLACED: Colour = Colour(0xa9cdff);
const LINK: Colour = Colour(0x7a2fc0);
/// A link bows by this share of its length, so that it clears the candidates in line with it.
const BOW: f32 = 0.14;
const MAX_BOW: f32 = 0.5;
const PIECES_OF_A_LINK: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct StepView<'a> {
    pub step: &'a Step,
    pub grid: &'a Grid,
    pub candidates: &'a [DigitSet],
}

type Candidate = (Cell, Digit);

/// What a candidate is to the step. Each has its own shape, for grey print.
#[derive(Clone, Copy)]
enum Role {
    Pattern,
    Removed,
    Placed,
}

impl StepView<'_> {
    /// The houses, clues and cells that the step reasons from.
    pub fn tints(&self, rules: &Rules) -> Scene {
        let mut scene = Scene::default();
        let step = self.step;
        let is_in_a_house = |cell: &Cell| {
            step.places.iter().any(|(house, _)| match house.kind {
                HouseKind::Row => cell.row == house.number,
                HouseKind::Column => cell.column == house.number,
                HouseKind::Block => rules.region_of(*cell) == Some(house.number),
                HouseKind::Extra => false,
            })
        };
        let clues = step.clues.iter().filter_map(|&index| rules.variants().get(index));
        let layout = rules.layout();
        let wider = layout.cells().filter(is_in_a_house).chain(clues.flat_map(|it| it.cells()));
        for (cells, colour) in [(Vec::from_iter(wider), HOUSE), (self.subjects(), CELL)] {
            let cells =
                Vec::from_iter(cells.into_iter().filter_map(|cell| cell_under(cell, layout)));
            if !cells.is_empty() {
                scene.fill(outline(&cells, 0.0), colour);
            }
        }
        scene
    }

    /// The cells to look at. A layer shows no candidates, so these include those that lose one.
    pub fn subjects(&self) -> Vec<Cell> {
        let in_layers = self.step.eliminated.iter().filter(|(cell, _)| !is_digit(cell));
        let all = self.step.pattern.iter().chain(&self.step.placed).chain(in_layers);
        all.map(|&(cell, _)| cell).collect()
    }

    fn roles(&self) -> [(Role, Vec<Candidate>, &'static str); 3] {
        let drawn =
            |all: &[Candidate]| all.iter().copied().filter(|(cell, _)| is_digit(cell)).collect();
        [
            (Role::Pattern, drawn(&self.step.pattern), "A candidate in the pattern."),
            (Role::Removed, drawn(&self.step.eliminated), "A candidate that is removed."),
            (Role::Placed, drawn(&self.step.placed), "The digit that is placed."),
        ]
    }

    fn links(&self) -> impl Iterator<Item = &Link> {
        let is_drawn = |link: &&Link| link.from.cells.iter().chain(&link.to.cells).all(is_digit);
        self.step.links.iter().filter(is_drawn)
    }

    /// These go under the candidates' own digits.
    pub fn highlights(&self, writer: &DigitWriter) -> Scene {
        let mut scene = Scene::default();
        for link in self.links() {
            let [(from, size), (to, _)] =
                [&link.from, &link.to].map(|it| claim(&mut scene, it, writer));
            arc(&mut scene, from, to, radius(size), link.is_strong);
        }
        for (role, candidates, _) in self.roles() {
            for (cell, digit) in candidates {
                let (at, size) = writer.spot(cell, digit);
                highlight(&mut scene, at, radius(size), role);
            }
        }
        scene
    }

    pub fn words(&self) -> Paragraph {
        Paragraph::plain(format!("{}: {}", self.step.technique, self.step.text))
    }

    /// What the marks that this step uses mean.
    pub fn key(&self) -> Vec<Paragraph> {
        let mut paragraphs = Vec::new();
        for (role, _, text) in self.roles().into_iter().filter(|(_, all, _)| !all.is_empty()) {
            let mut paragraph = Paragraph::plain(text);
            highlight(&mut paragraph.sample, Point::default(), 0.3, role);
            paragraphs.push(paragraph);
        }
        let kinds = [
            (true, "Strong link: at least one end is true."),
            (false, "Weak link: at most one end is true."),
        ];
        for (is_strong, text) in kinds {
            if self.links().any(|link| link.is_strong == is_strong) {
                let mut paragraph = Paragraph::plain(text);
                let ends = [point(-0.8, 0.0), point(0.8, 0.0)];
                paragraph.sample.line(&ends, pen(is_strong).bolder());
                paragraphs.push(paragraph);
            }
        }
        paragraphs
    }
}

/// Whether it is a cell of the grid, and not of a layer.
fn is_digit(cell: &Cell) -> bool {
    cell.layer().is_none()
}

fn radius(type_size: f32) -> f32 {
    0.58 * type_size
}

fn pen(is_strong: bool) -> Stroke {
    let solid = Stroke::round(LINK, 0.03);
    if is_strong { solid } else { solid.dashed(0.06, 0.08) }
}

fn highlight(scene: &mut Scene, at: Point, radius: f32, role: Role) {
    let disc = Outline::Circle(at, radius);
    let reach = point(radius, radius) * 0.9;
    match role {
        Role::Pattern => scene.fill(disc, PATTERN),
        Role::Removed => {
            scene.fill(disc, REMOVED);
            let ends = [at + reach.turned(), at - reach.turned()];
            scene.line(&ends, Stroke::round(STRIKE, radius / 5.0));
        }
        Role::Placed => {
            let edge = Stroke::sharp(super::board::SOLVED, radius / 6.0);
            scene.shape(Outline::rectangle(at - reach, at + reach), Some(PLACED), Some(edge));
        }
    }
}

/// Where links meet a claim, and the type size there. A claim of several cells is tied together.
fn claim(scene: &mut Scene, claim: &Claim, writer: &DigitWriter) -> (Point, f32) {
    let spots = Vec::from_iter(claim.cells.iter().map(|&cell| writer.spot(cell, claim.digit)));
    let (first, size) = spots.first().copied().unwrap_or_default();
    if spots.len() > 1 {
        let points = Vec::from_iter(spots.iter().map(|&(at, _)| at));
        scene.line(&points, Stroke::round(PATTERN, 0.8 * radius(size)));
    }
    (first, size)
}

/// An arrow between two candidates, which stops `clearance` short of each.
fn arc(scene: &mut Scene, from: Point, to: Point, clearance: f32, is_strong: bool) {
    let span = to - from;
    // Neighbours in one cell have no room between them, so their link swings wide.
    let bow = if span.length() < 4.0 * clearance {
        3.2 * clearance
    } else {
        (BOW * span.length()).min(MAX_BOW)
    };
    let control = from + span * 0.5 - span.turned().unit() * bow;
    let [from, to] = [from, to].map(|end| end + (control - end).unit() * clearance);
    let at = |piece: usize| {
        let t = piece as f32 / PIECES_OF_A_LINK as f32;
        from * ((1.0 - t) * (1.0 - t)) + control * (2.0 * t * (1.0 - t)) + to * (t * t)
    };
    scene.line(&Vec::from_iter((0..=PIECES_OF_A_LINK).map(at)), pen(is_strong));
    scene.chevron(to, to - control, 0.055, pen(true));
}
