//! A game under way: its board, its pencilmarks and its check.

use super::reply::{SvgParts, digit_lists};
use super::{PageError, Request};
use crate::draw::Picture;
use crate::explain::Game;
use crate::format::progress::Progress;
use crate::grid::{Cell, Digit};
use serde::Serialize;

const MAX_CLASHES_NAMED: usize = 10;

pub(super) fn game(request: &Request) -> Result<Game, PageError> {
    let puzzle = request.puzzle()?;
    let progress: Progress = request.members()?;
    progress.check(puzzle.shape()).map_err(PageError)?;
    Ok(progress.game(puzzle, request.solver()))
}

pub(super) fn empty_cells(game: &Game) -> usize {
    game.puzzle().layout().cells().count() - game.board().filled().count()
}

#[derive(Serialize)]
pub(super) struct BoardReply {
    picture: SvgParts,
    clashes: Option<String>,
    /// The cells of the clashes.
    cells: Vec<Cell>,
    empty: usize,
    is_solved: bool,
}

pub(super) fn board(request: &Request) -> Result<BoardReply, PageError> {
    let game = game(request)?;
    let conflicts = game.conflicts();
    let mut clashes = Vec::new();
    let mut cells = Vec::new();
    for conflict in &conflicts {
        cells.extend(conflict.cells());
        if clashes.len() < MAX_CLASHES_NAMED {
            clashes.push(conflict.describe(game.puzzle().alphabet()));
        }
    }
    if conflicts.len() > clashes.len() {
        clashes.push(format!("and {} more", conflicts.len() - clashes.len()));
    }
    let is_solved = game.is_solved()?;
    // A player enters only digits, so the layers that go with them are shown at the end.
    let has_layers = !game.puzzle().layout().layers().is_empty();
    let board = if is_solved && has_layers { game.solution()? } else { game.board().clone() };
    Ok(BoardReply {
        picture: SvgParts::of(Picture::new(game.puzzle()).filled(&board).notes(game.notes())),
        clashes: (!clashes.is_empty()).then(|| clashes.join("; ")),
        cells,
        empty: empty_cells(&game),
        is_solved,
    })
}

pub(super) fn marks(request: &Request) -> Result<Vec<Vec<Digit>>, PageError> {
    Ok(digit_lists(&game(request)?.all_pencilmarks()?))
}

#[derive(Serialize)]
pub(super) struct CheckReply {
    text: String,
    cells: Vec<Cell>,
}

pub(super) fn check(request: &Request) -> Result<CheckReply, PageError> {
    let game = game(request)?;
    Ok(match game.mistake().map_err(PageError::under("the board cannot be checked"))? {
        Some(mistake) => CheckReply { text: mistake.to_string(), cells: mistake.cells() },
        None => CheckReply { text: "Every digit so far is right.".into(), cells: Vec::new() },
    })
}
