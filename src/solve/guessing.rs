//! The route through the human techniques, with guesses.

use super::Pursuit;
use crate::Error;
use crate::logic::{GuessingSolver, Halt};

pub(super) fn solve(pursuit: &mut Pursuit) -> Result<(), Error> {
    let puzzle = pursuit.puzzle;
    let mut solver = GuessingSolver::new(puzzle.problem(), pursuit.deadline.clone());
    while !pursuit.is_done() {
        let grid = match solver.next_solution() {
            Ok(grid) => grid,
            Err(Halt::Contradiction) => break,
            Err(Halt::TimedOut) => return Err(Error::timed_out()),
        };
        puzzle.check(&grid).map_err(|violation| Error::WrongModel(violation.to_string()))?;
        pursuit.add(|| grid);
    }
    Ok(())
}
