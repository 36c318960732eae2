//! A hint, in up to three stages: where to look, which technique, and the step on the grid.

use super::play::game;
use super::reply::SvgParts;
use super::{PageError, Request};
use crate::draw::Picture;
use crate::explain::{Advice, Deduction, Game, Hint, StepOnGrid};
use crate::grid::{Cell, Digit};
use crate::prose::{count, list};
use crate::puzzle::Puzzle;
use serde::{Deserialize, Serialize};

const MAX_CELLS_NAMED: usize = 10;

#[derive(Deserialize)]
struct HintRequest {
    /// The stage, from 0.
    index: usize,
    /// The premise to draw in the last stage, in place of the conclusion.
    premise: Option<usize>,
}

#[derive(Default, Serialize)]
pub(super) struct HintReply {
    text: String,
    picture: Option<SvgParts>,
    /// The steps that lead to this one, in words.
    premises: Vec<String>,
    wrong: Vec<Cell>,
    /// What applying the hint does: the digits to enter, and the pencilmarks to remove and to add.
    placed: Vec<(Cell, Digit)>,
    removed: Vec<(Cell, Digit)>,
    restored: Vec<(Cell, Digit)>,
    is_last: bool,
}

pub(super) fn hint(request: &Request) -> Result<HintReply, PageError> {
    let game = game(request)?;
    let puzzle = game.puzzle();
    let key = format!("{:?} {:?} {}", game.board().digits(), game.notes(), puzzle.to_json());
    let advice = request.page.hints.get_or_make(key, request, || {
        game.advice().map_err(PageError::under("there is no hint to give"))
    })?;
    match &*advice {
        Advice::Deduction(deduction) => Ok(stage(deduction, &request.members()?, puzzle)),
        Advice::LostDigits(cells) => lost_digits(cells, &game),
        Advice::Plain(hint) => Ok(plain(hint, puzzle)),
    }
}

fn stage(deduction: &Deduction, wanted: &HintRequest, puzzle: &Puzzle) -> HintReply {
    let Deduction { premises, conclusion, start, removed } = deduction;
    if wanted.index < 2 {
        let mut text = Hint::Look { at: start.clone() }.describe(puzzle.alphabet());
        if !premises.is_empty() {
            text += &format!(" From there, it takes {}.", count(premises.len() + 1, "step"));
        }
        if wanted.index == 1 {
            text += &techniques(premises.iter().chain([conclusion]));
        }
        return HintReply { text, ..HintReply::default() };
    }
    let StepOnGrid { step, grid, candidates } =
        wanted.premise.and_then(|index| premises.get(index)).unwrap_or(conclusion);
    let mut placed = conclusion.step.placed.clone();
    placed.retain(|&(cell, _)| puzzle.shape().contains(cell));
    HintReply {
        text: conclusion.step.text.clone(),
        picture: Some(SvgParts::of(Picture::new(puzzle).step(step, grid, candidates))),
        premises: premises.iter().map(|it| it.step.text.clone()).collect(),
        placed,
        removed: removed.clone(),
        is_last: true,
        ..HintReply::default()
    }
}

fn techniques<'a>(steps: impl Iterator<Item = &'a StepOnGrid>) -> String {
    let mut names = Vec::new();
    for name in steps.map(|it| it.step.technique.to_string()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    format!(" The technique{}: {}.", if names.len() == 1 { "" } else { "s" }, list(names))
}

/// It restores every mark that the cells could have, so as not to give their digits away.
fn lost_digits(cells: &[Cell], game: &Game) -> Result<HintReply, PageError> {
    let marks = game.all_pencilmarks()?;
    let marks_in = |&cell: &Cell| {
        marks[game.puzzle().shape().index(cell)].iter().map(move |digit| (cell, digit))
    };
    let named =
        if cells.len() > MAX_CELLS_NAMED { count(cells.len(), "cell") } else { list(cells) };
    Ok(HintReply {
        text: format!("Your pencilmarks in {named} have lost the right digit."),
        wrong: cells.to_vec(),
        restored: cells.iter().flat_map(marks_in).collect(),
        is_last: true,
        ..HintReply::default()
    })
}

fn plain(hint: &Hint, puzzle: &Puzzle) -> HintReply {
    let text = hint.describe(puzzle.alphabet());
    let mut reply = HintReply { text, is_last: true, ..HintReply::default() };
    match hint {
        Hint::Choice { cell, digit } => reply.placed.push((*cell, *digit)),
        Hint::Mistake(mistake) => reply.wrong = mistake.cells(),
        _ => {}
    }
    reply
}
