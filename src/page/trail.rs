//! What the assignments of a search leave on the grid.

use super::reply::SvgParts;
use crate::draw::Picture;
use crate::grid::{Cell, DigitSet};
use crate::puzzle::Puzzle;
use crate::solve::{TraceStep, Traced, Transcript};
use serde::Serialize;

/// With more digits than this, candidates in their usual places are too small to read.
const MAX_DIGITS_IN_PLACE: usize = 9;

/// The steps whose assignments have not been taken back.
pub(super) fn trail(steps: &[Traced]) -> Vec<&Traced> {
    let mut trail: Vec<&Traced> = Vec::new();
    for step in steps {
        trail.truncate(trail.partition_point(|kept| kept.level <= step.level));
        if step.literal.is_some() {
            trail.push(step);
        }
    }
    trail
}

/// The cell and the level of each decision on the trail that is about one cell.
pub(super) fn decisions(trail: &[&Traced], transcript: &Transcript) -> Vec<(Cell, usize)> {
    let decisions = trail.iter().filter(|step| step.event == TraceStep::Decide);
    decisions.filter_map(|step| Some((transcript.cell_of(step.literal?)?, step.level))).collect()
}

#[derive(Serialize)]
pub(super) struct Position {
    /// A cell has a large digit if that is its last.
    picture: SvgParts,
    /// Whether the picture leaves the candidates to the script.
    is_crowded: bool,
    /// The cells that have not just one digit.
    unsettled: Vec<UnsettledCell>,
}

#[derive(Serialize)]
struct UnsettledCell {
    cell: Cell,
    /// Whether it has no digit left. Its digits are then those that are true at once, if any.
    is_broken: bool,
    digits: Vec<String>,
}

impl Position {
    pub fn after(trail: &[&Traced], puzzle: &Puzzle, transcript: &Transcript) -> Position {
        let layout = puzzle.layout();
        let shape = puzzle.shape();
        let at_start = transcript.candidates();
        let mut left = at_start.to_vec();
        left.extend(layout.variables().skip(left.len()).map(|it| layout.digits_of(it).all()));
        let mut trues = vec![DigitSet::EMPTY; left.len()];
        for literal in trail.iter().filter_map(|step| step.literal) {
            let Some((cell, digits)) = transcript.claim(literal) else { continue };
            let Some(index) = layout.index(cell) else { continue };
            left[index] &= digits;
            if literal > 0 && digits.len() == 1 {
                trues[index] |= digits;
            }
        }

        let mut unsettled = Vec::new();
        for cell in layout.cells() {
            let index = shape.index(cell);
            // When presolve has refuted the puzzle, no cell has a digit to begin with.
            if left[index].len() == 1 || at_start[index].is_empty() {
                continue;
            }
            let is_broken = left[index].is_empty();
            let digits = if trues[index].len() > 1 { trues[index] } else { left[index] };
            let digits = digits.iter().map(|digit| puzzle.alphabet().spell(digit)).collect();
            unsettled.push(UnsettledCell { cell, is_broken, digits });
        }

        let grid = puzzle.grid_of(left.iter().map(|digits| digits.only().unwrap_or(0)).collect());
        let is_crowded = shape.digit_count() > MAX_DIGITS_IN_PLACE;
        // The puzzle's own pencilmarks would be drawn wherever there are no notes.
        let unmarked = puzzle.without_pencilmarks();
        let notes = if is_crowded { &[] } else { &left[..] };
        let picture = SvgParts::of(Picture::new(&unmarked).filled(&grid).notes(notes));
        Position { picture, is_crowded, unsettled }
    }
}
