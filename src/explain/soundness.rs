//! Holds every technique against brute force, on puzzles with any number of solutions.

use super::explanation::board_of;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::puzzle::Puzzle;
use crate::techniques::{ChainFinder, Grade, Technique};

/// Later rounds find little that is new, and the tests of the rules call this thousands of times.
const ROUNDS: usize = 2;

/// Asserts that every step on offer holds in each of the puzzle's solutions.
pub(crate) fn assert_steps_hold(puzzle: &Puzzle, solutions: &[&Grid]) {
    let Some(first) = solutions.first() else { return };
    let mut board = board_of(puzzle, &Deadline::NEVER).unwrap();
    for _ in 0..ROUNDS {
        let mut steps = Vec::from_iter(Technique::all().flat_map(|one| board.all_steps(one)));
        let sums = board.derived_sums();
        let mut finder = ChainFinder::new(&board, &sums, first, &Deadline::NEVER);
        steps.extend(finder.plain().map(Result::unwrap));
        for step in &steps {
            for grid in solutions {
                let holds = |&(cell, digit): &_| grid.get(cell) == Some(digit);
                let is_sound = step.placed.iter().all(holds) && !step.eliminated.iter().any(holds);
                assert!(is_sound, "{step:?} in {}", puzzle.to_json());
            }
        }
        for step in steps.iter().filter(|step| step.technique.grade() == Grade::Easy) {
            board.apply(step);
        }
    }
}
