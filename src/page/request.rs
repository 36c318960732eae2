//! What every job is given.

use super::limits::MAX_SIDE;
use super::{Page, PageError};
use crate::deadline::Cancel;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use serde::Deserialize;
use serde_json::value::RawValue;

pub(super) struct Request<'a> {
    pub page: &'a Page,
    pub body: &'a [u8],
    pub cancel: &'a Cancel,
}

#[derive(Deserialize)]
struct PuzzleRequest<'a> {
    #[serde(borrow)]
    puzzle: &'a RawValue,
}

#[derive(Deserialize)]
struct IndexRequest {
    index: usize,
}

impl<'a> Request<'a> {
    /// Those members of the request that the type names.
    pub fn members<T: Deserialize<'a>>(&self) -> Result<T, PageError> {
        serde_json::from_slice(self.body).map_err(PageError::under("the request is not understood"))
    }

    /// Which of a series of hints or steps is wanted, counted from 0.
    pub fn index(&self) -> Result<usize, PageError> {
        Ok(self.members::<IndexRequest>()?.index)
    }

    /// The puzzle, for questions about its typed rules alone.
    pub fn puzzle(&self) -> Result<Puzzle, PageError> {
        Ok(self.whole_puzzle()?.ignoring_unread())
    }

    /// The puzzle, with nothing that a form may leave out.
    pub fn whole_puzzle(&self) -> Result<Puzzle, PageError> {
        let json = self.members::<PuzzleRequest>()?.puzzle.get();
        // The script made this JSON, so its lines and columns would mean nothing to the user.
        let puzzle = json.parse::<Puzzle>().map_err(|error| PageError(error.cause))?;
        check_size(&puzzle)?;
        Ok(puzzle)
    }

    pub fn solver(&self) -> Solver {
        Solver::new().timeout(self.page.time_for_a_job).cancelled_by(self.cancel)
    }
}

pub(super) fn check_size(puzzle: &Puzzle) -> Result<(), PageError> {
    let shape = puzzle.shape();
    if shape.rows().max(shape.columns()) > MAX_SIDE {
        let limit = format!("the page takes grids of up to {MAX_SIDE}x{MAX_SIDE}, not {shape}");
        return Err(PageError(limit));
    }
    Ok(())
}
