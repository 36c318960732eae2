//! A game under way: its board, its pencilmarks, its check and its hints.

use super::reply::{SvgParts, digit_lists};
use super::{PageError, Request};
use crate::draw::Picture;
use crate::explain::{Game, Hint};
use crate::grid::{Cell, Digit, DigitSet, Grid};
use serde::{Deserialize, Serialize};

const MAX_CLASHES_NAMED: usize = 10;

/// The lists are in reading order.
#[derive(Deserialize)]
struct GameRequest {
    entries: Vec<Digit>,
    #[serde(default)]
    notes: Vec<Vec<Digit>>,
}

/// The game, and the player's own pencilmarks.
fn game(request: &Request) -> Result<(Game, Vec<DigitSet>), PageError> {
    let puzzle = request.puzzle()?;
    let GameRequest { entries, notes } = request.members()?;
    let entries = Grid::from_digits(puzzle.shape(), entries)?;
    if !notes.iter().flatten().all(|&digit| entries.has_digit(digit)) {
        return Err(PageError("a pencilmark is out of range".into()));
    }
    let notes = notes.into_iter().map(DigitSet::from_iter).collect();
    Ok((Game::new(puzzle, &entries, request.solver()), notes))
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
    let (game, notes) = game(request)?;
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
        picture: SvgParts::of(Picture::new(game.puzzle()).filled(&board).notes(&notes)),
        clashes: (!clashes.is_empty()).then(|| clashes.join("; ")),
        cells,
        empty: game.puzzle().layout().cells().count() - game.board().filled().count(),
        is_solved,
    })
}

pub(super) fn marks(request: &Request) -> Result<Vec<Vec<Digit>>, PageError> {
    let (game, _) = game(request)?;
    Ok(digit_lists(&game.pencilmarks()?))
}

#[derive(Serialize)]
pub(super) struct CheckReply {
    text: String,
    cells: Vec<Cell>,
}

pub(super) fn check(request: &Request) -> Result<CheckReply, PageError> {
    let (game, _) = game(request)?;
    Ok(match game.mistake().map_err(PageError::under("the board cannot be checked"))? {
        Some(mistake) => CheckReply { text: mistake.to_string(), cells: mistake.cells() },
        None => CheckReply { text: "Every digit so far is right.".into(), cells: Vec::new() },
    })
}

#[derive(Default, Serialize)]
pub(super) struct HintReply {
    text: String,
    picture: Option<SvgParts>,
    wrong: Vec<Cell>,
    /// What the player may have entered for them.
    placed: Vec<(Cell, Digit)>,
    is_last: bool,
}

pub(super) fn hint(request: &Request) -> Result<HintReply, PageError> {
    let (game, _) = game(request)?;
    let index = request.index()?;
    let key = format!("{:?} {}", game.board().digits(), game.puzzle().to_json());
    let hints = request.page.hints.get_or_make(key, request, || {
        game.hints().map_err(PageError::under("there is no hint to give"))
    })?;
    let last = hints.len() - 1;
    let hint = &hints[index.min(last)];
    let text = hint.describe(game.puzzle().alphabet());
    let mut reply = HintReply { text, is_last: index >= last, ..HintReply::default() };
    match hint {
        Hint::Step { step, candidates } => {
            let picture = Picture::new(game.puzzle()).step(step, game.board(), candidates);
            reply.picture = Some(SvgParts::of(picture));
            reply.placed = step.placed.clone();
            reply.placed.retain(|&(cell, _)| game.puzzle().shape().contains(cell));
        }
        Hint::Choice { cell, digit } => reply.placed.push((*cell, *digit)),
        Hint::Mistake(mistake) => reply.wrong = mistake.cells(),
        Hint::Look { .. } | Hint::Technique { .. } | Hint::Solved => {}
    }
    Ok(reply)
}
