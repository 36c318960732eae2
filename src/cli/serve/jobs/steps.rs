//! Hints in stages, and the explanation, each step with its picture.

use super::play::Game;
use super::{Answer, Job, Reply, drawing};
use crate::cli::nudges::whereabouts;
use anyhow::{Context, bail};
use serde::Deserialize;
use serde_json::{Value, json};
use sudoku_sat::draw::Picture;
use sudoku_sat::{DigitSet, Error, Grid, Puzzle, Step};

/// Where to look, which technique, and the step.
const STAGES: usize = 3;

/// A step, and the position before it.
struct Moment {
    step: Step,
    grid: Grid,
    candidates: Vec<DigitSet>,
}

impl Moment {
    fn picture(&self, puzzle: &Puzzle) -> Value {
        drawing(Picture::new(puzzle).step(&self.step, &self.grid, &self.candidates))
    }
}

pub struct Walk {
    moments: Vec<Moment>,
    end: Grid,
    /// Why the steps stop short, if they do.
    failure: Option<String>,
}

impl Walk {
    fn until(job: &Job, puzzle: &Puzzle, is_last: fn(&Step) -> bool) -> Result<Walk, Error> {
        let mut explanation = job.solver().explain(puzzle)?;
        let (mut moments, mut failure) = (Vec::<Moment>::new(), None);
        while !moments.last().is_some_and(|moment| is_last(&moment.step)) {
            let (grid, candidates) =
                (explanation.grid().clone(), explanation.candidates().to_vec());
            match explanation.next() {
                Some(Ok(step)) => moments.push(Moment { step, grid, candidates }),
                Some(Err(error)) if moments.is_empty() => return Err(error),
                Some(Err(error)) => failure = Some(error.to_string()),
                None => break,
            }
        }
        Ok(Walk { moments, end: explanation.grid().clone(), failure })
    }
}

#[derive(Deserialize)]
struct Request {
    /// The stage of the hint, or the step of the explanation, counted from 0.
    index: usize,
}

/// The stages of each step, from the player's position up to its next placement.
pub fn hint(job: &Job) -> Answer {
    let (game, Request { index }) = (Game::of(job)?, job.asks()?);
    let wrong = game.wrong_entries(job).context("there is no hint to give")?;
    if !wrong.is_empty() {
        let text = "A digit is wrong, so no step can be trusted. Mend what is marked first.";
        return Reply::json(json!({ "text": text, "wrong": wrong, "placed": [], "is_last": true }));
    }
    let position = game.position();
    let walk = job.workshop.hints.get_or_make(position.to_json(), &job.cancel, || {
        Ok(Walk::until(job, &position, |step| !step.placed.is_empty())?)
    })?;
    let Some(last) = (STAGES * walk.moments.len()).checked_sub(1) else {
        bail!("the puzzle is solved");
    };
    let index = index.min(last);
    let moment = &walk.moments[index / STAGES];
    let step = &moment.step;
    let place = whereabouts(step, &position, |cell| cell.to_string(), |house| house.to_string());
    let (text, picture, placed) = match index % STAGES {
        0 => (format!("Look at {place}."), None, &[][..]),
        1 => (format!("Look at {place}. The technique: {}.", step.technique), None, &[][..]),
        _ => (step.text.clone(), Some(moment.picture(&game.puzzle)), &step.placed[..]),
    };
    Reply::json(json!({
        "text": text,
        "picture": picture,
        "wrong": [],
        "placed": placed,
        "is_last": index == last,
    }))
}

/// One step from the givens to the solution. After the last comes the grid that they lead to.
pub fn explain(job: &Job) -> Answer {
    let (puzzle, Request { index }) = (job.puzzle()?, job.asks()?);
    let walk = job.workshop.explanations.get_or_make(puzzle.to_json(), &job.cancel, || {
        Walk::until(job, &puzzle, |_| false).context("there is no explanation")
    })?;
    let index = index.min(walk.moments.len());
    let (title, text, picture) = match walk.moments.get(index) {
        Some(moment @ Moment { step, .. }) => {
            let title = format!("{} ({})", step.technique, step.technique.grade());
            (title, step.text.clone(), moment.picture(&puzzle))
        }
        None => {
            let grade = walk.moments.iter().map(|moment| moment.step.technique.grade()).max();
            let (title, text) = match (&walk.failure, grade) {
                (Some(failure), _) => ("not finished", failure.clone()),
                (None, Some(grade)) => ("solved", format!("The hardest step was {grade}.")),
                (None, None) => ("solved", "Every cell is given.".into()),
            };
            (title.into(), text, drawing(Picture::new(&puzzle).filled(&walk.end)))
        }
    };
    let steps = walk.moments.len();
    Reply::json(
        json!({ "index": index, "steps": steps, "title": title, "text": text, "picture": picture }),
    )
}
