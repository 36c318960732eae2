//! Puts marks on the board, and moves those aside that would hide each other.

use super::area::{Offset, as_point, heading_across, outline, pieces, place, touch};
use super::brush;
use super::brush::{DIGIT_WIDTH, HAIRLINE, SYMBOL, length_in_digits};
use super::clues::{DrawnClue, has_shade};
use super::scene::{Anchor, Outline, Point, Scene, Stroke, TextStyle, centre, extent, point};
use crate::grid::{Cell, Shape};
use crate::rules::{Colour, Figure, Mark, Pen, Texture};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// How far lines that share a step are moved. No shift is along a row, a column or a diagonal.
const LANES: [Point; 4] =
    [point(-0.13, -0.06), point(0.13, 0.06), point(-0.06, 0.2), point(0.06, -0.2)];
/// More outlines than this, one inside another, would leave no room for the digit.
const MAX_NESTING: usize = 4;
const LABEL_SIZE: f32 = 0.25;
/// A longer label is set smaller, so that it stays in its cell.
const MAX_LABEL_WIDTH: f32 = 0.86;

/// The marks of a puzzle, in layers from the bottom up.
#[derive(Default)]
pub(super) struct Layers {
    pub tints: Scene,
    pub lines: Scene,
    pub symbols: Scene,
    pub cages: Scene,
    /// These go over the borders of the grid.
    pub badges: Scene,
    /// How many cells the clues reach to the left, top, right and bottom of the grid.
    pub margins: [f32; 4],
    /// The cells with text along their tops.
    pub labelled: HashMap<Cell, f32>,
    /// Whether the clues in the margin have their frames.
    pub frames_outside: bool,
}

/// Counts how many marks have been put in each cell.
#[derive(Default)]
struct Occupancy {
    depths: HashMap<Cell, usize>,
}

impl Occupancy {
    /// The depth at which a new mark clears all that are in these cells.
    fn join(&mut self, places: &[Cell]) -> usize {
        let depth =
            places.iter().filter_map(|place| self.depths.get(place).copied()).max().unwrap_or(0);
        self.depths.extend(places.iter().map(|&place| (place, depth + 1)));
        depth
    }
}

fn marks<'a>(clues: &'a [DrawnClue]) -> impl Iterator<Item = &'a Mark> {
    clues.iter().flat_map(|clue| &clue.marks)
}

impl Layers {
    pub fn of(clues: &[DrawnClue], shape: Shape) -> Layers {
        let mut layers = Layers::default();
        layers.add_areas(clues, shape);
        layers.add_lines(clues, shape);
        layers.add_symbols(clues);
        layers.add_badges(clues);
        layers.add_outside(clues, shape);
        layers
    }

    /// Where one rule has several pieces, each gets the rule's letter, to show that they are one.
    fn add_areas(&mut self, clues: &[DrawnClue], shape: Shape) {
        let has_one_tint = clues.iter().filter(|clue| has_shade(&clue.marks)).count() == 1;
        let mut tinted = Occupancy::default();
        let mut outlined = Occupancy::default();
        let mut tagged = Occupancy::default();
        let mut letters = 0;
        for clue in clues {
            let mut corners = Vec::new();
            let mut is_caged = false;
            let mut inset = |cells| 0.08 + 0.06 * (outlined.join(cells) % MAX_NESTING) as f32;
            for mark in &clue.marks {
                if let Mark::Label { cell, text } = mark {
                    self.label(*cell, text);
                }
                let (Mark::Cage { cells, .. } | Mark::Shade { cells }) = mark else { continue };
                let pieces = pieces(cells, shape);
                corners.extend(pieces.iter().filter_map(|piece| piece.last().copied()));
                if let Mark::Cage { label, .. } = mark {
                    is_caged = true;
                    self.cages.stroke(outline(cells, inset(cells)), brush::CAGE);
                    if let Some(first) = pieces.first() {
                        self.label(first[0], label);
                    }
                } else if tinted.join(cells) == 0 {
                    self.tints.fill(outline(cells, 0.05), clue.tint);
                } else {
                    let edge = Stroke::round(brush::darker(clue.tint), HAIRLINE);
                    self.cages.stroke(outline(cells, inset(cells)), edge);
                }
            }
            if corners.len() > 1 && (is_caged || !has_one_tint) && !clue.rule.cells().is_empty() {
                let style = TextStyle { anchor: Anchor::End, ..TextStyle::centred(0.2) };
                for cell in corners {
                    let at = centre(cell) + point(0.36 - 0.16 * tagged.join(&[cell]) as f32, 0.27);
                    self.badges.text(at, letter(letters), style.coloured(Colour(0x555555)));
                }
                letters += 1;
            }
        }
    }

    /// Writes along the top of a cell, after any label that is there.
    fn label(&mut self, cell: Cell, text: &str) {
        if text.is_empty() {
            return;
        }
        let used = self.labelled.entry(cell).or_default();
        let ems = DIGIT_WIDTH * length_in_digits(text);
        let size = LABEL_SIZE.min(MAX_LABEL_WIDTH / ems);
        let width = size * ems + 0.04;
        let corner = centre(cell) + point(*used - 0.46, -0.46);
        *used += width + 0.06;
        self.badges.fill(Outline::rectangle(corner, corner + point(width, size)), Colour::WHITE);
        self.badges.text(corner + point(width, size) * 0.5, text, TextStyle::centred(size));
    }

    fn add_lines(&mut self, clues: &[DrawnClue], shape: Shape) {
        let is_thin = |Pen(_, texture)| {
            matches!(texture, Texture::Thin | Texture::Arrow | Texture::Faint | Texture::Double)
        };
        let steps = |cells: &[Cell]| {
            Vec::from_iter(cells.windows(2).map(|two| (two[0].min(two[1]), two[0].max(two[1]))))
        };
        // Lines in one pen may share steps, as the branches of a thermometer do.
        let mut pens_on: HashMap<(Cell, Cell), Vec<Pen>> = HashMap::new();
        let mut lines = Vec::new();
        for mark in marks(clues) {
            match mark {
                Mark::Line { cells, pen, label } => lines.push((cells, *pen, label)),
                Mark::Diagonal { rises } => {
                    let Point { x, y } = extent(shape);
                    let ends = if *rises {
                        [point(0.0, y), point(x, 0.0)]
                    } else {
                        [point(0.0, 0.0), point(x, y)]
                    };
                    self.cages.line(&ends, brush::DIAGONAL);
                }
                _ => {}
            }
        }
        for &(cells, pen, _) in lines.iter().filter(|&&(_, pen, _)| !is_thin(pen)) {
            for step in steps(cells) {
                let pens = pens_on.entry(step).or_default();
                pens.extend((!pens.contains(&pen)).then_some(pen));
            }
        }
        lines.sort_by_key(|&(_, pen, _)| is_thin(pen));
        for (cells, pen, label) in lines {
            let shared = steps(cells).into_iter().filter_map(|step| pens_on.get(&step));
            let shared = shared.filter(|pens| pens.len() > 1);
            let lane = shared.filter_map(|pens| pens.iter().position(|&it| it == pen)).max();
            let shift = lane.map_or(Point::default(), |lane| LANES[lane % LANES.len()]);
            self.add_line(cells, pen, shift, if lane.is_some() { 0.6 } else { 1.0 });
            let at = (centre(cells[0]) + centre(cells[1.min(cells.len() - 1)])) * 0.5 + shift;
            self.badges.line_label(at, pen, label, 0.17);
        }
    }

    /// A jump between cells that do not touch is dotted, since it passes cells that are not meant.
    fn add_line(&mut self, cells: &[Cell], pen: Pen, shift: Point, weight: f32) {
        let Pen(colour, texture) = pen;
        let mut last_end = None;
        for run in cells.chunk_by(|&a, &b| touch(a, b)) {
            let mut points: Vec<Point> = run.iter().map(|&cell| centre(cell) + shift).collect();
            if let Some(from) = last_end.replace(points[points.len() - 1]) {
                self.lines
                    .line(&[from, points[0]], Stroke::round(colour, HAIRLINE).dashed(0.01, 0.1));
            }
            match points[..] {
                [only] => self.lines.fill(Outline::Circle(only, 0.14), colour),
                [.., from, to] if texture == Texture::Arrow => {
                    // The tip reaches past the middle, clear of a digit there.
                    points.push(to + (to - from).unit() * 0.12);
                    self.lines.pen_line(&points, pen, weight);
                }
                _ => self.lines.pen_line(&points, pen, weight),
            }
        }
    }

    fn add_symbols(&mut self, clues: &[DrawnClue]) {
        let mut seen = HashSet::new();
        let mut crowd = Occupancy::default();
        let mut radius =
            |cells: &[Cell]| SYMBOL * 0.8f32.powi(crowd.join(cells).min(MAX_NESTING) as i32);
        // The branches of one thermometer share a bulb, but an odd mark there must still show.
        let named =
            clues.iter().flat_map(|clue| clue.marks.iter().map(|it| (clue.rule.name(), it)));
        for (_, mark) in named.filter(|&named| seen.insert(named)) {
            match *mark {
                Mark::Symbol { cell, figure: figure @ (Figure::Peak | Figure::Pit) } => {
                    self.tints.figure(centre(cell), figure, SYMBOL);
                }
                Mark::Symbol { cell, figure } => {
                    let radius = radius(&[cell]);
                    if let Figure::Solid(frame, _) = figure
                        && radius < SYMBOL
                    {
                        let halo = Figure::Solid(frame, Colour::WHITE);
                        self.symbols.figure(centre(cell), halo, radius + 0.03);
                    }
                    self.symbols.figure(centre(cell), figure, radius);
                }
                Mark::Pointers { cell, ref toward, tip } => {
                    for &other in toward {
                        self.symbols.pointer(centre(cell), centre(other) - centre(cell), tip);
                    }
                }
                Mark::Pill { ref cells } => {
                    self.symbols.pill(cells.iter().copied().map(centre), radius(cells))
                }
                _ => {}
            }
        }
    }

    /// Badges on one edge stand side by side along it.
    fn add_badges(&mut self, clues: &[DrawnClue]) {
        let mut spots: BTreeMap<BTreeSet<Cell>, Vec<(Figure, &str)>> = BTreeMap::new();
        let sorted = |cells: &[Cell]| BTreeSet::from_iter(cells.iter().copied());
        let mut signs = Vec::new();
        for mark in marks(clues) {
            if let Mark::Sign { cells } = mark {
                let [from, to] = cells.map(centre);
                signs.push(((from + to) * 0.5, to - from, sorted(cells)));
            }
            let Mark::Badge { cells, figure, text } = mark else { continue };
            spots.entry(sorted(cells)).or_default().push((*figure, text));
        }
        for (at, heading, cells) in signs {
            let aside = if spots.contains_key(&cells) { 0.3 } else { 0.0 };
            self.badges.sign(at + heading.turned() * aside, heading);
        }
        for (cells, badges) in spots {
            let cells = Vec::from_iter(cells);
            let first = centre(cells[0]);
            let last = centre(cells[cells.len() - 1]);
            let (along, radius) = match cells.len() {
                2 => ((last - first).turned(), 0.135),
                _ => (point(1.0, 0.0), 0.27),
            };
            for (index, &(figure, text)) in badges.iter().enumerate() {
                let steps = index as f32 - (badges.len() - 1) as f32 / 2.0;
                let at = (first + last) * 0.5 + along * (2.2 * radius * steps);
                self.badges.badge(at, figure, text, radius);
            }
        }
    }

    /// A clue whose place is taken stands further out on its own line.
    fn add_outside(&mut self, clues: &[DrawnClue], shape: Shape) {
        let mut outside = Vec::new();
        for mark in marks(clues) {
            if let Mark::Outside { cells, figure, text } = mark
                && let Some(heading) = heading_across(cells, shape)
            {
                outside.push((cells[0], heading, *figure, text));
            }
        }
        let is_slanted = |(down, right): Offset| down != 0 && right != 0;
        let straight = outside.iter().filter(|&&(_, heading, ..)| !is_slanted(heading));
        self.frames_outside =
            straight.map(|&(_, _, figure, _)| figure).collect::<HashSet<_>>().len() > 1;
        outside.sort_by_key(|&(_, heading, ..)| !is_slanted(heading));
        let (last_row, last_column) = place(shape.cell(shape.cell_count() - 1));
        let mut taken = HashSet::new();
        for (first, heading @ (down, right), figure, text) in outside {
            let (mut row, mut column) = place(first);
            loop {
                row -= down;
                column -= right;
                if taken.insert((row, column)) {
                    break;
                }
            }
            let reaches = [-column, -row, column - last_column, row - last_row];
            for (margin, reach) in self.margins.iter_mut().zip(reaches) {
                *margin = margin.max(reach as f32 - 0.1);
            }
            let at = as_point((row, column)) + point(0.5, 0.5);
            let figure = if self.frames_outside { figure } else { Figure::Bare };
            let slant = is_slanted(heading).then(|| as_point(heading));
            self.badges.outside_clue(at, figure, text, slant);
        }
    }
}

/// `a` to `z`, then `a2` and on.
fn letter(number: usize) -> String {
    let letter = char::from(b'a' + (number % 26) as u8);
    if number < 26 { letter.into() } else { format!("{letter}{}", number / 26 + 1) }
}
