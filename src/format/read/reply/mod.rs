//! The grid in someone's answer, which may have words, drafts and the puzzle itself around it.
//!
//! The size is known, so one rule serves every layout. `marked` narrows the reply to the part that
//! it marks as its answer. `rows` drops the markup, and finds the runs of cells between the words.
//! Rows that follow one another make a `block`, and the last block that tries to be a grid is the
//! answer, whether or not it succeeds.

mod block;
mod laid_out;
mod marked;
mod rows;
mod tokens;

use super::Reader;
use super::grid::latex;
use super::input::lookalike::plain;
use super::line::bulk;
use crate::format::{ParseError, ReadOptions, Record};
use crate::grid::{Grid, Shape};
use block::RowGroup;

/// Finds the answer to a puzzle of this shape in text of any form.
///
/// It is the last grid in the last `<answer>` tags or `\boxed{}`, or else in the whole text. A last
/// grid that is damaged is an error, and an earlier draft never takes its place. A grid with many
/// blanks, such as the puzzle, counts only if there is no other.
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
    let text = plain(text);
    let mut unfinished = None;
    let mut fault = None;
    for part in marked::parts(&text) {
        let shown = without_tags(&latex::without_commands(part));
        let blocks = block::all(rows::all(&shown, shape.side()), shape);
        if let Some(last) = blocks.iter().rfind(|block| block.is_attempt()) {
            return last.grid().or_else(|cause| short_grid(part, shape).ok_or(cause));
        }
        // What is left is the puzzle itself, a grid of another size, or a form such as a link.
        let sparse = blocks.iter().rev().map(RowGroup::grid).find_map(Result::ok);
        match last_as_puzzle(part, shape) {
            Ok(grid) if grid.is_full() && grid.shape().side() == shape.side() => return Ok(grid),
            Ok(grid) => unfinished = unfinished.or(sparse).or(Some(grid)),
            Err(error) => {
                unfinished = unfinished.or(sparse);
                fault = fault.or(Some(error.cause));
            }
        }
    }
    unfinished.ok_or_else(|| {
        let cause = fault.map_or(String::new(), |cause| format!(": {cause}"));
        ParseError::whole(format!("the reply holds no grid{cause}"))
    })
}

/// The text less its HTML tags. A row of a table becomes a line.
fn without_tags(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut shown = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_tag = |(tag, _): &(&str, &str)| {
            tag.trim_start_matches('/').starts_with(char::is_alphabetic) && !tag.contains('\n')
        };
        let (tag, after) = piece.split_once('>').filter(is_tag).unwrap_or(("", piece));
        let ends_line = tag == "/tr" || tag.starts_with("br");
        shown.extend([if ends_line { "\n" } else { " " }, after]);
    }
    shown
}

fn as_puzzles(text: &str) -> impl Iterator<Item = Result<Grid, ParseError>> {
    let options = ReadOptions { takes_any_side: true, ..ReadOptions::default() };
    let grid = |record: Record| record.solution.unwrap_or_else(|| record.puzzle.givens().clone());
    Reader::with_options(text.as_bytes(), options).map(move |found| found.map(grid))
}

/// The last grid of this side that the reader of puzzles finds, or else its last of any.
fn last_as_puzzle(text: &str, shape: Shape) -> Result<Grid, ParseError> {
    let merit = |found: &Result<Grid, ParseError>| {
        found.as_ref().ok().map(|grid| grid.shape().side() == shape.side())
    };
    as_puzzles(text).max_by_key(merit).unwrap_or_else(|| Err(ParseError::whole("no puzzle found")))
}

/// A block seems short if its blanks are empty fields or dashes, or if it is a smaller grid. The
/// reader of puzzles knows both. A full grid of this side from it could be a draft, and will not do.
fn short_grid(text: &str, shape: Shape) -> Option<Grid> {
    let last = as_puzzles(text).last()?.ok()?;
    (!last.is_full() || last.shape().side() != shape.side()).then_some(last)
}
