//! What a player who asks for help is told.

use super::{Explanation, Mistake};
use crate::Error;
use crate::grid::{Alphabet, Cell, Digit, DigitSet, House, HouseKind};
use crate::prose::list;
use crate::puzzle::Puzzle;
use crate::techniques::{Step, Technique};
use std::fmt;

/// More cells or houses than this are no help to be pointed at.
const MAX_FOCUS: usize = 4;

/// One piece of help, from [`Game::hints`](super::Game::hints).
///
/// A board with one solution gets three for each step up to its next digit: `Look`,
/// `Technique` and `Step`. Any other board gets a single one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Hint {
    /// Where to look.
    Look { at: Vec<Focus> },
    /// The technique to use there.
    Technique { at: Vec<Focus>, technique: Technique },
    /// The step itself, and the candidates before it, in reading order.
    Step { step: Box<Step>, candidates: Vec<DigitSet> },
    /// The board has several solutions, and one of them has this digit in this empty cell.
    Choice { cell: Cell, digit: Digit },
    /// The board has no solution.
    Mistake(Mistake),
    /// There is no cell left to fill.
    Solved,
}

/// Something to look at. It prints with cells and houses counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Focus {
    /// A row, a column or a block.
    House(House),
    /// A cell.
    Cell(Cell),
    /// A variant rule, by the name of its kind and one of its cells.
    Clue { name: &'static str, cell: Option<Cell> },
}

impl Hint {
    /// The hint in sentences, with cells counted from 1 and digits in this alphabet.
    pub fn describe(&self, alphabet: Alphabet) -> String {
        match self {
            Hint::Look { at } => format!("Look at {}.", list(at)),
            Hint::Technique { at, technique } => {
                format!("Look at {}. The technique: {technique}.", list(at))
            }
            Hint::Step { step, .. } => step.text.clone(),
            Hint::Choice { cell, digit } => {
                format!(
                    "{cell} can be {}: the board has several solutions.",
                    alphabet.spell(*digit)
                )
            }
            Hint::Mistake(mistake) => mistake.to_string(),
            Hint::Solved => "There is no cell left to fill.".into(),
        }
    }
}

impl fmt::Display for Focus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Focus::House(house) => house.fmt(f),
            Focus::Cell(cell) => cell.fmt(f),
            Focus::Clue { name, cell: Some(cell) } => write!(f, "the {name} at {cell}"),
            Focus::Clue { name, cell: None } => write!(f, "the {name}"),
        }
    }
}

/// The three hints of each step, up to the first that places a digit in the grid.
pub(super) fn up_to_a_placement(
    mut explanation: Explanation,
    puzzle: &Puzzle,
) -> Result<Vec<Hint>, Error> {
    let mut hints = Vec::new();
    loop {
        let candidates = explanation.candidates().to_vec();
        let step = explanation.next().ok_or_else(no_step)??;
        let is_placement = places_a_digit(&step);
        let at = focus_of(&step, puzzle);
        hints.push(Hint::Look { at: at.clone() });
        hints.push(Hint::Technique { at, technique: step.technique });
        hints.push(Hint::Step { step: Box::new(step), candidates });
        if is_placement {
            return Ok(hints);
        }
    }
}

pub(super) fn no_step() -> Error {
    Error::GaveUp("no step was found".into())
}

/// In the grid, and not in a layer.
pub(super) fn places_a_digit(step: &Step) -> bool {
    step.placed.iter().any(|(cell, _)| cell.layer().is_none())
}

pub(super) fn focus_of(step: &Step, puzzle: &Puzzle) -> Vec<Focus> {
    let mut focus = Vec::new();
    if let [clue] = step.clues[..] {
        let rule = &puzzle.rules().variants()[clue];
        let cell = rule.cells().first().or(step.cells.first()).copied();
        focus.push(Focus::Clue { name: rule.name(), cell });
    }
    // The number of an extra house means nothing to a player.
    for &(house, _) in step.places.iter().filter(|(house, _)| house.kind != HouseKind::Extra) {
        if !focus.contains(&Focus::House(house)) {
            focus.push(Focus::House(house));
        }
    }
    if step.clues.len() != 1 {
        focus.extend(step.cells.iter().copied().map(Focus::Cell));
    }
    if focus.is_empty() {
        let changed = step.placed.first().or(step.eliminated.first());
        focus.extend(changed.map(|&(cell, _)| Focus::Cell(cell)));
    }
    focus.truncate(MAX_FOCUS);
    focus
}
