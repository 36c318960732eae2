//! The grid in someone's answer, which may have words and the puzzle itself around it.

use super::{ParseError, Reader, bulk};
use crate::format::ReadOptions;
use crate::puzzle::{Digit, Grid, Shape};

/// Finds the answer to a puzzle of this shape in text of any form: the last full grid of that side,
/// or else the last grid.
///
/// ```
/// let reply = "For 1.....2..3.....4, I get 1243342143122134.";
/// let grid = sudoku_sat::format::read_reply(reply, sudoku_sat::Shape::for_side(4)?)?;
/// assert!(grid.is_full());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_reply(text: &str, shape: Shape) -> Result<Grid, ParseError> {
    let text = text.trim();
    if text.is_empty() {
        return Err(ParseError::whole("the reply is empty"));
    } else if let Some(digits) = text.as_bytes().try_into().ok().and_then(bulk::digits) {
        return Ok(Grid::from_classic(&digits));
    }
    let options = ReadOptions { takes_any_side: true, ..ReadOptions::default() };
    let (mut grids, mut fault) = (runs_of_digits(text, shape), None);
    for found in Reader::with_options(text.as_bytes(), options) {
        match found {
            Ok(record) => {
                let grid = record.solution.unwrap_or_else(|| record.puzzle.givens().clone());
                grids.push((record.line, grid));
            }
            Err(error) => fault = fault.or(Some(error)),
        }
    }
    let merit =
        |(line, grid): &(u64, Grid)| (grid.shape().side() == shape.side(), grid.is_full(), *line);
    grids.into_iter().max_by_key(merit).map(|(_, grid)| grid).ok_or_else(|| {
        let cause = fault.map_or(String::new(), |fault| format!(": {}", fault.cause));
        ParseError::whole(format!("the reply holds no grid{cause}"))
    })
}

/// The full grids that are written as one number, with their lines. A reader of puzzles passes over
/// one that stands beside a puzzle, and takes a full stop after it for one more cell.
fn runs_of_digits(text: &str, shape: Shape) -> Vec<(u64, Grid)> {
    let grid = |run: &str| {
        let digits = Vec::from_iter(run.bytes().map(|byte| Digit::from(byte - b'0')));
        Grid::from_digits(shape, digits).ok().filter(Grid::is_full)
    };
    let lines = text.lines().zip(1..);
    let runs = lines.flat_map(|(line, number)| {
        line.split(|c: char| !c.is_ascii_digit()).map(move |run| (number, run))
    });
    let whole = runs.filter(|(_, run)| run.len() == shape.cell_count());
    whole.filter_map(|(line, run)| Some((line, grid(run)?))).collect()
}
