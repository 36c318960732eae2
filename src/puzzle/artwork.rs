//! What a setter drew on a puzzle, apart from the marks of its typed rules.

use crate::grid::{Cell, PuzzleError, Shape};
use crate::prose::excerpt;
use serde::{Deserialize, Serialize};

/// The most drawings in a puzzle.
const MAX_DRAWINGS: usize = 10_000;
/// The most points, cells and characters in all its drawings and fog.
const MAX_DETAILS: usize = 200_000;
/// How many cells a drawing may lie outside the grid, or be larger than it.
const MAX_MARGIN: f64 = 50.0;

/// Drawings, colours and fog. They travel with the puzzle, and have no bearing on its solutions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Artwork {
    /// From the bottom up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drawings: Vec<Drawing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fog: Option<Fog>,
}

pub(super) const BLANK: Artwork = Artwork { drawings: Vec::new(), fog: None };

/// A place as `[row, column]`, in cells from the top left corner. The centre of r1c1 is `[0.5, 0.5]`.
pub(crate) type GridPoint = [f64; 2];

/// One drawing. Lengths are in cells, and colours are `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Drawing {
    /// Coloured cells.
    Shading {
        cells: Vec<Cell>,
        colour: String,
    },
    Line {
        points: Vec<GridPoint>,
        colour: String,
        width: f64,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        arrowhead: bool,
    },
    Circle(Patch),
    Rectangle(Patch),
    Text {
        centre: GridPoint,
        text: String,
        colour: String,
        size: f64,
        /// In degrees, clockwise.
        #[serde(default, skip_serializing_if = "is_upright")]
        angle: f64,
    },
    Cage {
        cells: Vec<Cell>,
        #[serde(default)]
        label: String,
        colour: String,
    },
}

/// The place and the paint of a circle or a rectangle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Patch {
    pub centre: GridPoint,
    pub width: f64,
    pub height: f64,
    /// In degrees, clockwise.
    #[serde(default)]
    pub angle: f64,
    pub fill: Option<String>,
    pub outline: Option<String>,
}

/// Fog hides the clues from a player until right digits near them are placed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fog {
    /// The cells that are clear from the start.
    pub clear: Vec<Cell>,
    /// Where digits clear other cells than those around them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<Trigger>,
}

/// Right digits in all of `cells` lift the fog from `clears`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Trigger {
    pub cells: Vec<Cell>,
    pub clears: Vec<Cell>,
}

fn is_upright(angle: &f64) -> bool {
    *angle == 0.0
}

impl Artwork {
    /// Checks that it is within the limits, and can be drawn on a grid of this shape.
    pub fn validate(&self, shape: Shape) -> Result<(), PuzzleError> {
        let fog_cells = || self.fog.iter().flat_map(Fog::cells);
        let details: usize = self.drawings.iter().map(Drawing::details).sum();
        if self.drawings.len() > MAX_DRAWINGS || details + fog_cells().count() > MAX_DETAILS {
            return Err(PuzzleError(format!(
                "the puzzle is over the limit of {MAX_DRAWINGS} drawings, with {MAX_DETAILS} \
                 points, cells and characters in all; remove some"
            )));
        }
        for (number, drawing) in (1..).zip(&self.drawings) {
            drawing
                .validate(shape)
                .map_err(|cause| PuzzleError(format!("drawing {number} {cause}")))?;
        }
        match fog_cells().find(|&&cell| !shape.contains(cell)) {
            Some(cell) => Err(PuzzleError(format!("the fog has {cell}, outside the {shape} grid"))),
            None => Ok(()),
        }
    }
}

impl Fog {
    fn cells(&self) -> impl Iterator<Item = &Cell> {
        let triggered = self.triggers.iter().flat_map(|trigger| [&trigger.cells, &trigger.clears]);
        self.clear.iter().chain(triggered.flatten())
    }
}

impl Drawing {
    fn details(&self) -> usize {
        match self {
            Drawing::Shading { cells, .. } => cells.len(),
            Drawing::Line { points, .. } => points.len(),
            Drawing::Circle(_) | Drawing::Rectangle(_) => 1,
            Drawing::Text { text, .. } => text.chars().count(),
            Drawing::Cage { cells, label, .. } => cells.len() + label.chars().count(),
        }
    }

    /// The error goes on from the drawing's name, as in `has no cells`.
    pub fn validate(&self, shape: Shape) -> Result<(), String> {
        match self {
            Drawing::Shading { cells, colour } => {
                check_cells(cells, shape)?;
                check_colour(colour)
            }
            Drawing::Line { points, .. } if points.len() < 2 => Err("needs two points".into()),
            Drawing::Line { points, colour, width, .. } => {
                points.iter().try_for_each(|&point| check_point(point, shape))?;
                check_length(*width, shape)?;
                check_colour(colour)
            }
            Drawing::Circle(figure) | Drawing::Rectangle(figure) => {
                check_point(figure.centre, shape)?;
                check_length(figure.width, shape)?;
                check_length(figure.height, shape)?;
                check_angle(figure.angle)?;
                figure.fill.iter().chain(&figure.outline).try_for_each(|paint| check_colour(paint))
            }
            Drawing::Text { centre, text, colour, size, angle } => {
                check_point(*centre, shape)?;
                check_length(*size, shape)?;
                check_angle(*angle)?;
                check_text(text)?;
                check_colour(colour)
            }
            Drawing::Cage { cells, label, colour } => {
                check_cells(cells, shape)?;
                check_text(label)?;
                check_colour(colour)
            }
        }
    }
}

fn check_cells(cells: &[Cell], shape: Shape) -> Result<(), String> {
    match cells.iter().find(|&&cell| !shape.contains(cell)) {
        Some(cell) => Err(format!("has {cell}, outside the {shape} grid")),
        None if cells.is_empty() => Err("has no cells".into()),
        None => Ok(()),
    }
}

fn check_point(point: GridPoint, shape: Shape) -> Result<(), String> {
    let reach = -MAX_MARGIN..=shape.rows().max(shape.columns()) as f64 + MAX_MARGIN;
    if point.iter().all(|coordinate| reach.contains(coordinate)) {
        Ok(())
    } else {
        Err(format!("has the point {point:?}, over {MAX_MARGIN} cells outside the grid"))
    }
}

fn check_length(length: f64, shape: Shape) -> Result<(), String> {
    let most = shape.rows().max(shape.columns()) as f64 + MAX_MARGIN;
    if (0.0..=most).contains(&length) {
        Ok(())
    } else {
        Err(format!("has the size {length:?}, expected 0 to {most} cells"))
    }
}

fn check_angle(angle: f64) -> Result<(), String> {
    if angle.abs() <= 360.0 {
        Ok(())
    } else {
        Err(format!("has the angle {angle:?}, expected -360 to 360 degrees"))
    }
}

fn check_colour(colour: &str) -> Result<(), String> {
    let digits = colour.strip_prefix('#').unwrap_or_default();
    if matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        Ok(())
    } else {
        Err(format!("has the colour {}, expected #rrggbb or #rrggbbaa", excerpt(colour)))
    }
}

fn check_text(text: &str) -> Result<(), String> {
    if text.contains(|c: char| c.is_control() && c != '\n') {
        Err(format!("has a control character in {}", excerpt(text)))
    } else {
        Ok(())
    }
}
