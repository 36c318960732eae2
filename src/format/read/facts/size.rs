//! The side of a puzzle that is given as facts, from what the program states or from the givens.

use super::statements::{Atom, Statement};
use crate::format::ParseError;
use crate::grid::{MAX_SIDE, Shape};

const NAMES_OF_A_SIDE: [&str; 9] =
    ["size", "side", "n", "dim", "dimension", "order", "grid_size", "gridsize", "board_size"];
const NAMES_OF_A_BLOCKS_SIDE: [&str; 6] =
    ["subgrid_size", "subgridsize", "block_size", "blocksize", "box_size", "boxsize"];
const USUAL_SIDE: usize = 9;

/// `size(9).` or `#const n = 9.`
pub struct StatedSize {
    pub name: &'static str,
    pub value: usize,
    pub line: u64,
}

impl StatedSize {
    pub fn in_text(text: &str, line: u64) -> Option<StatedSize> {
        let (name, value) = match text.strip_prefix("#const") {
            Some(definition) => definition.split_once('=')?,
            None => Atom::whole(text).map(|atom| (atom.name, atom.arguments))?,
        };
        let mut names = NAMES_OF_A_SIDE.into_iter().chain(NAMES_OF_A_BLOCKS_SIDE);
        let name = names.find(|&known| known == name.trim())?;
        Some(StatedSize { name, value: value.trim().parse().ok()?, line })
    }

    /// Courses also write `size(3)` for a 9x9, and `size(4)` for a 16x16.
    fn side(&self, largest: usize) -> usize {
        let is_outgrown = largest > self.value.saturating_sub(1).saturating_pow(2);
        let is_of_a_block = NAMES_OF_A_BLOCKS_SIDE.contains(&self.name) || self.value < 4;
        if is_of_a_block || is_outgrown { self.value.saturating_pow(2) } else { self.value }
    }
}

/// The 9 of `digit(1..9).`
pub fn end_of_interval(statement: &Statement) -> Option<usize> {
    let (first, last) = Atom::whole(&statement.text)?.arguments.split_once("..")?;
    last.trim().parse().ok().filter(|&last| first.trim() == "1" && last <= MAX_SIDE)
}

/// The side that all the statements agree on, if there are any.
pub fn stated(sizes: &[StatedSize], largest: usize) -> Result<Option<usize>, ParseError> {
    let Some(first) = sizes.first() else { return Ok(None) };
    let side = first.side(largest);
    match sizes.iter().find(|other| other.side(largest) != side) {
        Some(other) => Err(ParseError::on(
            other.line,
            format!(
                "{} makes the side {}, but {} on line {} makes it {side}",
                other.name,
                other.side(largest),
                first.name,
                first.line
            ),
        )),
        None => Ok(Some(side)),
    }
}

/// The shortest interval that could be the digits. One as long as the cells is not.
pub fn of_intervals(ends: impl Iterator<Item = usize>, largest: usize) -> Option<usize> {
    ends.filter(|&end| (largest..largest.pow(2)).contains(&end) && Shape::for_side(end).is_ok())
        .min()
}

/// From the highest row, column and digit. One stray number does not make a grid larger than 9x9.
pub fn likeliest(mut highest: [usize; 3]) -> usize {
    highest.sort_unstable();
    let [least, middle, most] = highest;
    let reach = if least > USUAL_SIDE { middle } else { most.min(USUAL_SIDE) };
    if middle == most && Shape::for_side(reach).is_ok() {
        return reach;
    }
    (2..=MAX_SIDE.isqrt()).map(|root| root * root).find(|&side| side >= reach).unwrap_or(MAX_SIDE)
}
