//! The route through the human techniques, with guesses.

use super::SearchState;
use crate::Error;
use crate::model::{Halt, Model};
use crate::techniques::GuessingSolver;

pub(super) fn solve(model: Model, state: &mut SearchState) -> Result<(), Error> {
    let mut solver = GuessingSolver::new(model, state.deadline.clone());
    while !state.is_done() {
        let grid = match solver.next_solution() {
            Ok(grid) => grid,
            Err(Halt::Contradiction) => break,
            Err(Halt::TimedOut) => return Err(Error::timed_out()),
        };
        state.check_and_add(grid)?;
    }
    Ok(())
}
