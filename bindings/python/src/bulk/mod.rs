//! Many puzzles at once, in the vector lanes and on threads.

mod array_solving;
mod batch;
mod item;
mod list_solving;
mod questions;
mod shuffling;
mod verify;

pub use array_solving::solve_array;
pub use list_solving::solve_items;
pub use questions::{count_many, rate_many};
pub use shuffling::shuffle;
pub use verify::{score_many, verify_many};

use sudoku_sat::{Classic, Count, Error, Grid, Outcome, Solver};

/// What became of one row. Its number is its place in the Python half's `STATUSES`.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Solved,
    Unsolvable,
    Invalid,
    Unknown,
    Unsolved,
    Multiple,
}

impl Status {
    fn of_error(error: &Error) -> Status {
        match error {
            Error::Unsupported(_) | Error::FormulaTooLarge => Status::Invalid,
            Error::NoSolution => Status::Unsolvable,
            Error::SeveralSolutions => Status::Multiple,
            _ => Status::Unknown,
        }
    }
}

fn solve_classics(
    solver: &Solver,
    puzzles: &[&Classic],
) -> impl Iterator<Item = Result<Classic, Status>> + use<> {
    solver.search_classics(puzzles, 1).into_iter().map(|answer| {
        let answer = answer.map_err(|error| Status::of_error(&error))?;
        answer.solution.ok_or(match answer.count {
            Count::Exactly(0) => Status::Unsolvable,
            _ => Status::Unknown,
        })
    })
}

fn solution_of(outcome: Outcome) -> Result<Grid, Status> {
    match outcome {
        Outcome::Solved(grid) => Ok(grid),
        Outcome::Unsolvable => Err(Status::Unsolvable),
        Outcome::Unknown => Err(Status::Unknown),
    }
}
