//! The one thing to tell a player who keeps pencilmarks of their own, or none.
//!
//! The steps are found from the player's marks, up to the next digit, and those that the digit does
//! not need are left out. The advice is the first of the rest that changes what the player has
//! written. So whoever acts on it is never told it again.

#[cfg(test)]
mod tests;

use super::hint::{focus_of, no_step, places_a_digit};
use super::{Explanation, Focus, Game, Hint};
use crate::Error;
use crate::grid::{Cell, Digit, DigitSet, Grid};
use crate::techniques::{Board, Grade, Step};
use std::ops::ControlFlow;

/// Steps of this grade are slow to find, so the search does not look past one.
const SLOW: Grade = Grade::Master;

pub(crate) enum Advice {
    Deduction(Box<Deduction>),
    /// The player's marks in these cells lack the digit of the only solution.
    LostDigits(Vec<Cell>),
    /// For a board that is full, or that has no solution or several.
    Plain(Hint),
}

pub(crate) struct Deduction {
    /// The steps that lead to the conclusion, in cells where the player has no marks.
    pub premises: Vec<StepOnGrid>,
    pub conclusion: StepOnGrid,
    /// Where the reasoning starts.
    pub start: Vec<Focus>,
    /// The player's marks that the conclusion rules out, with those that see a digit that it places.
    pub removed: Vec<(Cell, Digit)>,
}

/// A step, and the position before it.
pub(crate) struct StepOnGrid {
    pub step: Step,
    pub grid: Grid,
    pub candidates: Vec<DigitSet>,
}

impl Explanation<'_> {
    pub(crate) fn next_on_grid(&mut self) -> Option<Result<StepOnGrid, Error>> {
        let grid = self.grid().clone();
        let candidates = self.candidates().to_vec();
        Some(self.next()?.map(|step| StepOnGrid { step, grid, candidates }))
    }
}

impl Game {
    pub(crate) fn advice(&self) -> Result<Advice, Error> {
        let explanation = match self.explanation()? {
            ControlFlow::Continue(explanation) => explanation,
            ControlFlow::Break(hint) => return Ok(Advice::Plain(hint)),
        };
        let has_lost = |&(cell, digit): &(Cell, Digit)| {
            let marks = self.marks_in(cell);
            !marks.is_empty() && !marks.contains(digit)
        };
        let lost = explanation.solution().filled().filter(has_lost);
        let lost = Vec::from_iter(lost.map(|(cell, _)| cell));
        if lost.is_empty() {
            Ok(Advice::Deduction(Box::new(self.deduce(explanation)?)))
        } else {
            Ok(Advice::LostDigits(lost))
        }
    }

    /// The small digits that the player sees in a cell: their own, or else the puzzle's.
    fn marks_in(&self, cell: Cell) -> DigitSet {
        let shape = self.puzzle().shape();
        if !shape.contains(cell) || self.board().get(cell).is_some() {
            return DigitSet::EMPTY;
        }
        let index = shape.index(cell);
        let notes = self.notes().get(index).filter(|notes| !notes.is_empty());
        let printed = self.puzzle().pencilmarks().map(|marks| &marks[index]);
        let printed = printed.filter(|marks| marks.len() < shape.digit_count());
        notes.or(printed).copied().unwrap_or_default()
    }

    fn deduce(&self, mut explanation: Explanation) -> Result<Deduction, Error> {
        let is_marked = |&(cell, digit): &(Cell, Digit)| self.marks_in(cell).contains(digit);
        let removes_a_mark = |step: &Step| step.eliminated.iter().any(is_marked);
        let at_first = explanation.candidates().to_vec();
        let mut steps = Vec::new();
        loop {
            let next = explanation.next_on_grid().ok_or_else(no_step)??;
            let is_last = places_a_digit(&next.step)
                || next.step.technique.grade() >= SLOW && removes_a_mark(&next.step);
            steps.push(next);
            if is_last {
                break;
            }
        }
        let board = explanation.board();
        let mut steps = needed_by_the_last(steps, board);
        if let Some(first) = steps.iter().position(|it| removes_a_mark(&it.step)) {
            steps.truncate(first + 1);
            steps = needed_by_the_last(steps, board);
        }
        replay(&mut steps, at_first);
        let start = focus_of(&steps[0].step, self.puzzle());
        let conclusion = steps.pop().expect("the last step is kept");

        let shape = self.puzzle().shape();
        let mut removed = conclusion.step.eliminated.clone();
        for &(cell, digit) in conclusion.step.placed.iter().filter(|it| shape.contains(it.0)) {
            let sees = |&other: &Cell| board.sees(shape.index(cell), shape.index(other));
            let peers = shape.cells().filter(|&other| other != cell).filter(sees);
            removed.extend(peers.map(|peer| (peer, digit)));
        }
        removed.retain(is_marked);
        Ok(Deduction { premises: steps, conclusion, start, removed })
    }
}

/// The last step, after those that it relies on, directly or not.
fn needed_by_the_last(steps: Vec<StepOnGrid>, board: &Board) -> Vec<StepOnGrid> {
    let mut needed: Vec<StepOnGrid> = Vec::new();
    for earlier in steps.into_iter().rev() {
        let is_needed = |later: &StepOnGrid| relies_on(&later.step, &earlier.step, board);
        if needed.is_empty() || needed.iter().any(is_needed) {
            needed.push(earlier);
        }
    }
    needed.reverse();
    needed
}

fn relies_on(later: &Step, earlier: &Step, board: &Board) -> bool {
    let is_relied_on = |&(cell, digit): &(Cell, Digit)| {
        let is_a_place = |house| later.places.contains(&(board.houses.name(house), digit));
        later.cells.contains(&cell)
            || cell.layer().is_none()
                && board.houses.of(board.houses.shape().index(cell)).any(is_a_place)
    };
    // A step does not list the filled cells that it relies on.
    !earlier.placed.is_empty() || earlier.eliminated.iter().any(is_relied_on)
}

/// Gives each step the candidates that these steps alone leave it.
fn replay(steps: &mut [StepOnGrid], mut candidates: Vec<DigitSet>) {
    for it in steps {
        it.candidates.clone_from(&candidates);
        for &(cell, digit) in it.step.eliminated.iter().filter(|(cell, _)| cell.layer().is_none()) {
            candidates[it.grid.shape().index(cell)].remove(digit);
        }
    }
}
