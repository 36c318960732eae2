//! What presolve has done to a puzzle before it is encoded, in words and on the grid.

use super::PageError;
use super::reply::SvgParts;
use crate::deadline::Deadline;
use crate::draw::Picture;
use crate::encode::Encoding;
use crate::grid::DigitSet;
use crate::prose::count;
use crate::puzzle::Puzzle;
use crate::solve::{Presolve, Reduction};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Presolved {
    words: String,
    /// With the digits that it has settled.
    picture: SvgParts,
}

/// There is nothing to say if presolve is off.
pub(super) fn presolved(
    puzzle: &Puzzle,
    reduction: Reduction,
    deadline: &Deadline,
) -> Result<Option<Presolved>, PageError> {
    if reduction == Reduction::Off {
        return Ok(None);
    }
    let model = puzzle.model(deadline)?;
    let before = model.domains();
    let presolve = Presolve::from(reduction);
    let open = presolve.run(model.houses, before.clone(), deadline)?;
    let numbering = presolve.formula(model, Encoding::textbook(), open.as_ref())?.numbering;
    if numbering.is_contradictory() {
        return Ok(Some(refuted(puzzle, reduction)));
    }

    let mut grid = puzzle.givens().clone();
    let mut blanks = 0;
    let mut filled = 0;
    let mut ruled_out = 0;
    for cell in puzzle.layout().cells().filter(|&cell| puzzle.givens().get(cell).is_none()) {
        let index = puzzle.shape().index(cell);
        let after: DigitSet = numbering.of_cell(index).map(|(digit, _)| digit).collect();
        blanks += 1;
        ruled_out += before[index].len() - after.len();
        if let Some(digit) = after.only().filter(|_| reduction == Reduction::On) {
            filled += 1;
            grid.digits_mut()[index] = digit;
        }
    }
    let ruled_out = count(ruled_out, "candidate");
    let words = if reduction == Reduction::Givens {
        format!("Presolve has dropped the givens, and {ruled_out} that they rule out.")
    } else if filled == blanks {
        "Presolve has settled every cell.".into()
    } else {
        let blanks = count(blanks, "empty cell");
        format!("Presolve has settled {filled} of {blanks}, and ruled out {ruled_out}.")
    };
    let picture = SvgParts::of(Picture::new(puzzle).filled(&grid));
    Ok(Some(Presolved { words, picture }))
}

fn refuted(puzzle: &Puzzle, reduction: Reduction) -> Presolved {
    let cause = match reduction {
        Reduction::Givens => "the givens leave a cell no digit",
        _ => "singles and locked candidates lead to a contradiction",
    };
    Presolved {
        words: format!(
            "Presolve has refuted the puzzle: {cause}. The formula is just a variable and its negation."
        ),
        picture: SvgParts::of(Picture::new(puzzle)),
    }
}
