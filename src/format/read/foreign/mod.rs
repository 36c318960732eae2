//! Other programs' puzzles, as files and as links: a module for each program, and what they share.

pub mod fpuzzles;
pub mod iss;
pub mod link;
pub mod opensudoku;
pub mod sudokumaker;
mod sudokupad;

mod extras;
mod fog;
mod negative;
pub mod ordinary;
mod packed;
mod paint;
mod value;

use super::Found;
use crate::format::ParseError;
use crate::grid::Cell;
use crate::puzzle::{Puzzle, Syntax};
use crate::rules::Rule;
use extras::Extras;

/// What part of a puzzle says, or why it cannot be read. The caller knows the place.
type Reading<T = Vec<Rule>> = Result<T, String>;
/// The same where the cause may also be a `PuzzleError`.
type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// The record of the puzzle that `read` gives, with the extras that it gathers.
fn record(line: u64, syntax: Syntax, read: &dyn Fn(&mut Extras) -> Fallible<Puzzle>) -> Found {
    let mut extras = Extras::default();
    let puzzle = read(&mut extras).map_err(|cause| ParseError::on(line, cause))?;
    extras.attach_to(puzzle, line, syntax)
}

/// A sandwich is the same from either end, so its cells are kept in reading order.
fn sandwich(mut cells: Vec<Cell>, sum: u32) -> Rule {
    cells.sort_unstable();
    Rule::Sandwich { cells, sum }
}
