//! How far someone has got with a puzzle: the member `page` of the work that the page saves.

use super::{ParseError, Record};
use crate::explain::Game;
use crate::grid::{Digit, Grid, Shape};
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const KEY: &str = "page";

/// The lists are in reading order, or empty. A digit is its place among the grid's, from 1.
///
/// Users keep these files: add members, never change one. Any others are the script's own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    entries: Vec<Digit>,
    notes: Vec<Vec<Digit>>,
    /// Regions that are not finished.
    painting: Option<Vec<Option<u16>>>,
}

/// Gives the puzzle of an object its progress, if the object has ours, and returns the key used.
pub(super) fn attach(
    members: &Map<String, Value>,
    found: &mut [Result<Record, ParseError>],
) -> Option<&'static str> {
    let page = members.get(KEY).filter(|it| it["entries"].is_array() && it["notes"].is_array())?;
    let [Ok(record)] = found else { return None };
    match Progress::read(page, record.puzzle.shape()) {
        Ok(progress) => record.progress = Some(Box::new(progress)),
        Err(cause) => found[0] = Err(ParseError::on(record.line, format!("in \"{KEY}\", {cause}"))),
    }
    Some(KEY)
}

impl Progress {
    fn read(page: &Value, shape: Shape) -> Result<Progress, String> {
        let progress = Progress::deserialize(page).map_err(|error| error.to_string())?;
        progress.check(shape)?;
        Ok(progress)
    }

    pub fn check(&self, shape: Shape) -> Result<(), String> {
        let cells = shape.cell_count();
        let painted = self.painting.as_ref().map_or(0, Vec::len);
        let lengths =
            [("entries", self.entries.len()), ("notes", self.notes.len()), ("painting", painted)];
        if let Some((name, length)) = lengths.iter().find(|it| ![0, cells].contains(&it.1)) {
            return Err(format!("\"{name}\" is {length} long, but the grid has {cells} cells"));
        }
        let highest = shape.digit_count();
        let is_digit = |digit: &Digit| (1..=highest).contains(&usize::from(*digit));
        if let Some(index) = self.entries.iter().position(|it| *it != 0 && !is_digit(it)) {
            return Err(format!("the entry in {} is out of range", shape.cell(index)));
        }
        match self.notes.iter().position(|notes| !notes.iter().all(is_digit)) {
            Some(index) => Err(format!("a pencilmark in {} is out of range", shape.cell(index))),
            None => Ok(()),
        }
    }

    /// The game that it makes of the puzzle which it was checked against.
    pub fn game(&self, puzzle: Puzzle, solver: Solver) -> Game {
        let shape = puzzle.shape();
        let entries = Grid::from_digits(shape, self.entries.clone());
        let notes = self.notes.iter().map(|notes| notes.iter().copied().collect());
        Game::new(puzzle, &entries.unwrap_or_else(|_| Grid::empty(shape)), solver)
            .with_notes(notes.collect())
    }
}
