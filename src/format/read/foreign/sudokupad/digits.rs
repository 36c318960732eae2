//! SudokuPad takes any symbol in any cell, so a link never says which digits a puzzle has. They are
//! worked out from its givens, its stored solution and its rules text.

use crate::format::read::foreign::extras::Extras;
use crate::format::read::foreign::ordinary;
use crate::grid::{PuzzleError, Shape};
use std::collections::HashSet;

/// A larger number is a clue or a mark, unless a house has as many cells.
pub(super) fn highest_likely(shape: Shape) -> u32 {
    shape.side().max(9) as u32
}

/// The shape with its digits. Where those are a guess, the puzzle is in doubt.
pub(super) fn read(
    shape: Shape,
    has_lines: bool,
    givens: impl Iterator<Item = u32>,
    extras: &mut Extras,
) -> Result<Shape, PuzzleError> {
    let longest_house =
        if has_lines { shape.side().max(shape.house_size()) } else { shape.house_size() } as u32;
    let mut seen = Vec::from_iter(givens);
    if has_only_digits(&extras.solution, shape, has_lines) {
        seen.extend(extras.solution.iter().flatten());
    }
    let text = &extras.about.rules_text;
    let is_stated = |candidate: &Shape| {
        candidate.digit_count() as u32 >= longest_house
            && seen.iter().all(|value| candidate.values().contains(value))
            && ordinary::gives_only_the_digits(text, *candidate)
    };
    let ranges = (1..=highest_likely(shape)).flat_map(|highest| [0..=highest, 1..=highest]);
    if let Some(stated) = ranges.filter_map(|range| shape.with_values(range).ok()).find(is_stated) {
        return Ok(stated);
    }
    let lowest = seen.iter().copied().fold(1, u32::min);
    let highest = seen.iter().copied().fold(lowest + longest_house - 1, u32::max);
    let guessed = shape.with_values(lowest..=highest)?;
    let fill_a_house = guessed.digit_count() as u32 == longest_house;
    let are_all_seen = seen.contains(&lowest) && seen.contains(&highest);
    if !fill_a_house || !(are_all_seen || lowest == 1 && has_lines) {
        extras
            .unread
            .push(format!("the range of digits, which is taken to be {}", guessed.digits()));
    }
    Ok(guessed)
}

/// A solution may also have letters for shadings, or a 0 for each cell that it leaves out.
fn has_only_digits(solution: &[Option<u32>], shape: Shape, has_lines: bool) -> bool {
    let has_no_repeats =
        |row: &[Option<u32>]| HashSet::<&u32>::from_iter(row.iter().flatten()).len() == row.len();
    solution.iter().flatten().all(|&value| value <= highest_likely(shape))
        && (!has_lines || solution.chunks(shape.columns()).all(has_no_repeats))
}
