//! A setter's drawings, colours and fog, as f-puzzles has them.

use super::Site;
use super::entry::{
    Addition, Cause, ClueJson, ClueMembers, Effect, TriggerEffect, name, names, under,
};
use crate::grid::Cell;
use crate::prose::count;
use crate::puzzle::{Drawing, Fog, GridPoint, Puzzle};
use std::collections::HashMap;

const NO_COLOUR: &str = "#00000000";
/// The length of each stroke of an arrowhead, in cells.
const BARB: f64 = 0.25;

#[derive(Default)]
pub(super) struct Drawn {
    pub members: ClueMembers,
    pub colours: HashMap<Cell, String>,
    /// The drawings that the site has no place for.
    pub loss: Option<String>,
}

pub(super) fn draw(puzzle: &Puzzle, site: Site) -> Drawn {
    let canvas = Canvas { site, side: puzzle.shape().side() as f64 };
    let mut drawn = Drawn::default();
    let mut lost = 0;
    for drawing in &puzzle.artwork().drawings {
        match canvas.additions(drawing, &mut drawn.colours) {
            Some(additions) => drawn.members.extend(additions),
            None => lost += 1,
        }
    }
    drawn.members.extend(puzzle.artwork().fog.iter().flat_map(fog));
    let place = match site {
        Site::FPuzzles => "off its points of the grid",
        Site::SudokuPad => "far above or to the left of the grid",
    };
    drawn.loss = (lost > 0).then(|| format!("{} {place}", count(lost, "drawing")));
    drawn
}

fn fog(fog: &Fog) -> Vec<Addition> {
    let lights = fog.clear.iter().map(|&cell| Addition::Word("foglight", name(cell)));
    let switch = fog.clear.is_empty().then(|| Addition::Word("negative", "foglight".into()));
    let joined = |cells: &[Cell]| String::from_iter(cells.iter().map(Cell::to_string));
    let triggers = fog.triggers.iter().map(|trigger| {
        Addition::Trigger(TriggerEffect {
            trigger: Cause { kind: "cellvalue", cell: joined(&trigger.cells) },
            effect: Effect { kind: "foglight", cells: joined(&trigger.clears) },
        })
    });
    lights.chain(switch).chain(triggers).collect()
}

fn turn(angle: f64) -> Option<f64> {
    (angle != 0.0).then_some(angle)
}

struct Canvas {
    site: Site,
    side: f64,
}

impl Canvas {
    /// A cell has one colour of its own, and any further one is laid over it.
    fn additions(
        &self,
        drawing: &Drawing,
        colours: &mut HashMap<Cell, String>,
    ) -> Option<Vec<Addition>> {
        let (key, entry) = match drawing {
            Drawing::Shading { cells, colour } => {
                let mut overlays = Vec::new();
                for &cell in cells {
                    if colours.entry(cell).or_insert_with(|| colour.clone()) != colour {
                        overlays.push(overlay(cell, colour));
                    }
                }
                return Some(overlays);
            }
            Drawing::Line { points, colour, width, arrowhead } => {
                let mut lines = vec![self.path(points)?];
                if let Some(barbs) = barbs(points).filter(|_| *arrowhead) {
                    lines.push(self.path(&barbs)?);
                }
                let outline = Some(colour.clone());
                (
                    "line",
                    ClueJson { lines, outline, width: Some(2.0 * width), ..ClueJson::default() },
                )
            }
            Drawing::Circle(figure) | Drawing::Rectangle(figure) => {
                let paint = |colour: &Option<String>| colour.clone().or(Some(NO_COLOUR.into()));
                let entry = ClueJson {
                    cells: self.around(figure.centre)?,
                    fill: paint(&figure.fill),
                    outline: paint(&figure.outline),
                    width: Some(figure.width),
                    height: Some(figure.height),
                    angle: turn(figure.angle),
                    ..ClueJson::default()
                };
                (if matches!(drawing, Drawing::Circle(_)) { "circle" } else { "rectangle" }, entry)
            }
            Drawing::Text { centre, text, colour, size, angle } => {
                let cells = self.around(*centre)?;
                let ink = Some(colour.clone());
                let entry = ClueJson {
                    cells,
                    ink,
                    size: Some(2.0 * size),
                    angle: turn(*angle),
                    ..ClueJson::default()
                };
                ("text", entry.valued(text))
            }
            Drawing::Cage { cells, label, colour } => {
                // SudokuPad obeys a label such as `solution: 123`, and does not show it.
                let value = (!label.is_empty()).then(|| label.replace(": ", ":\u{a0}"));
                let colour = Some(colour.clone());
                let outline = colour.clone();
                ("cage", ClueJson { value, outline, ink: colour, ..ClueJson::area(cells) })
            }
        };
        Some(vec![under(key, entry)])
    }

    fn path(&self, points: &[GridPoint]) -> Option<Vec<String>> {
        points.iter().map(|&point| self.name(point.map(cell_number))).collect()
    }

    /// The cells that have this point as their midpoint.
    fn around(&self, point: GridPoint) -> Option<Vec<String>> {
        let [rows, columns] = point.map(cell_number).map(|number| {
            let is_on_a_border = number.fract() == 0.5;
            if is_on_a_border { vec![number.floor(), number.ceil()] } else { vec![number] }
        });
        let cells = rows.iter().flat_map(|&row| columns.iter().map(move |&column| [row, column]));
        cells.map(|cell| self.name(cell)).collect()
    }

    /// f-puzzles has the cells and a margin. SudokuPad takes fractions too, but no minus sign.
    fn name(&self, numbers @ [row, column]: [f64; 2]) -> Option<String> {
        let is_cell = |number: f64| number.fract() == 0.0 && number <= self.side + 1.0;
        let fits = |number: f64| number >= 0.0 && (self.site == Site::SudokuPad || is_cell(number));
        numbers.into_iter().all(fits).then(|| format!("R{}C{}", row.abs(), column.abs()))
    }
}

/// The row or column, counted from 1, whose middle is there. It is rounded to stay short.
fn cell_number(coordinate: f64) -> f64 {
    ((coordinate + 0.5) * 1e4).round() / 1e4
}

fn overlay(cell: Cell, colour: &str) -> Addition {
    let entry = ClueJson {
        cells: names(&[cell]),
        fill: Some(colour.into()),
        outline: Some(NO_COLOUR.into()),
        width: Some(1.0),
        height: Some(1.0),
        ..ClueJson::default()
    };
    under("rectangle", entry)
}

/// An arrowhead at the end of a line, as a line of its own.
fn barbs(points: &[GridPoint]) -> Option<[GridPoint; 3]> {
    let tip = *points.last()?;
    let from = points.iter().rev().find(|&&point| point != tip)?;
    let backward = (from[0] - tip[0]).atan2(from[1] - tip[1]);
    let end = |turn: f64| {
        let (down, across) = (backward + turn).sin_cos();
        [tip[0] + BARB * down, tip[1] + BARB * across]
    };
    Some([end(std::f64::consts::FRAC_PI_4), tip, end(-std::f64::consts::FRAC_PI_4)])
}
