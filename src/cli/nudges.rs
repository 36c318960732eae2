//! Hints in three stages, for `play` and `edit`: where to look, which technique, and the step.

use crate::prose::list;
use sudoku_sat::{Cell, DigitSet, Error, House, HouseKind, Puzzle, Solver, Step, pencilmarks};

/// More cells or houses than this are no help to be pointed at.
const MAX_NAMED: usize = 4;

pub enum Stage {
    Place,
    Technique,
    Step,
}

/// The steps from one position to its next placement, and how much of them has been told.
#[derive(Default)]
pub struct Nudges {
    steps: Vec<Step>,
    told: usize,
}

impl Nudges {
    /// The next stage, if a cell is still open. The placement's last stage repeats.
    pub fn next(
        &mut self,
        solver: &Solver,
        puzzle: &Puzzle,
    ) -> Result<Option<(Stage, &Step)>, Error> {
        if self.steps.is_empty() {
            self.steps = up_to_a_placement(solver, puzzle)?;
        }
        self.told = (self.told + 1).min(3 * self.steps.len());
        let Some(stage) = self.told.checked_sub(1) else { return Ok(None) };
        let step = &self.steps[stage / 3];
        Ok([Stage::Place, Stage::Technique, Stage::Step]
            .into_iter()
            .nth(stage % 3)
            .map(|stage| (stage, step)))
    }

    /// The puzzle's pencilmarks, less what the steps told so far have ruled out.
    pub fn marks(&self, puzzle: &Puzzle) -> Vec<DigitSet> {
        let mut marks = pencilmarks(puzzle);
        for &(cell, digit) in self.steps[..self.told / 3].iter().flat_map(|step| &step.eliminated) {
            marks[cell.row * puzzle.shape().side() + cell.column] &= !DigitSet::single(digit);
        }
        marks
    }
}

/// The steps up to the first that places a digit.
pub fn up_to_a_placement(solver: &Solver, puzzle: &Puzzle) -> Result<Vec<Step>, Error> {
    let mut steps: Vec<Step> = Vec::new();
    let mut explanation = solver.explain(puzzle)?;
    while steps.last().is_none_or(|step| step.placed.is_empty())
        && let Some(step) = explanation.next()
    {
        steps.push(step?);
    }
    Ok(steps)
}

/// Where to look for a step, in the caller's names for cells and houses.
pub fn whereabouts(
    step: &Step,
    puzzle: &Puzzle,
    cell_name: fn(Cell) -> String,
    house_name: fn(House) -> String,
) -> String {
    let mut houses = Vec::from_iter(step.places.iter().map(|&(house, _)| house));
    houses.dedup();
    let rule_name = |&rule: &usize| {
        let rule = &puzzle.rules().variants()[rule];
        let place = rule
            .cells()
            .first()
            .or(step.cells.first())
            .map(|&cell| format!(" at {}", cell_name(cell)));
        format!("the {}{}", rule.name(), place.unwrap_or_default())
    };
    let houses = houses.into_iter().filter(|house| house.kind != HouseKind::Extra).map(house_name);
    let names = match step.clues.len() {
        1 => Vec::from_iter(step.clues.iter().map(rule_name).chain(houses)),
        _ => Vec::from_iter(houses.chain(step.cells.iter().copied().map(cell_name))),
    };
    list(names.into_iter().take(MAX_NAMED))
}
