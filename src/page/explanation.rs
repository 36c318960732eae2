//! The explanation, from the givens to the solution, each step with its picture.

use super::reply::SvgParts;
use super::{PageError, Request};
use crate::Error;
use crate::draw::Picture;
use crate::explain::StepOnGrid;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use serde::Serialize;

pub(super) struct ExplainedSteps {
    steps: Vec<StepOnGrid>,
    end: Grid,
    /// Why the steps stop short, if they do.
    failure: Option<String>,
}

fn explain(puzzle: &Puzzle, solver: &Solver) -> Result<ExplainedSteps, Error> {
    let mut explanation = solver.explain(puzzle)?;
    let mut steps = Vec::new();
    let mut failure = None;
    loop {
        match explanation.next_on_grid() {
            Some(Ok(step)) => steps.push(step),
            Some(Err(error)) if steps.is_empty() => return Err(error),
            Some(Err(error)) => failure = Some(error.to_string()),
            None => return Ok(ExplainedSteps { steps, end: explanation.grid().clone(), failure }),
        }
    }
}

#[derive(Serialize)]
pub(super) struct StepReply {
    index: usize,
    steps: usize,
    title: String,
    text: String,
    picture: SvgParts,
}

/// After the last step comes the grid that they lead to.
pub(super) fn step(request: &Request) -> Result<StepReply, PageError> {
    let puzzle = request.puzzle()?;
    let index = request.index()?;
    let explained = request.page.explanations.get_or_make(puzzle.to_json(), request, || {
        explain(&puzzle, &request.solver()).map_err(PageError::under("there is no explanation"))
    })?;
    let ExplainedSteps { steps, end, failure } = &*explained;
    let reply = |title: &str, text: &str, picture| StepReply {
        index: index.min(steps.len()),
        steps: steps.len(),
        title: title.into(),
        text: text.into(),
        picture: SvgParts::of(picture),
    };
    if let Some(StepOnGrid { step, grid, candidates }) = steps.get(index) {
        let title = format!("{} ({})", step.technique, step.technique.grade());
        return Ok(reply(&title, &step.text, Picture::new(&puzzle).step(step, grid, candidates)));
    }
    let picture = Picture::new(&puzzle).filled(end);
    let hardest = steps.iter().map(|it| it.step.technique.grade()).max();
    Ok(match (failure, hardest) {
        (Some(failure), _) => reply("not finished", failure, picture),
        (None, Some(grade)) => reply("solved", &format!("The hardest step was {grade}."), picture),
        (None, None) => reply("solved", "Every cell is given.", picture),
    })
}
