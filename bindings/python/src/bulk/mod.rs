//! Many puzzles at once, in the vector lanes and on threads.

mod array;
mod items;

pub use array::solve_array;
pub use items::solve_items;

use sudoku_sat::{Classic, Count, Error, Grid, Outcome, Solver};

/// Threads end at about the same time if each gets this many chunks.
const CHUNKS_FOR_A_THREAD: usize = 4;
/// Fewer classic puzzles than this leave vector lanes idle.
const SMALLEST_CLASSIC_CHUNK: usize = 64;

/// What became of one puzzle. Its number is its place in the Python half's `STATUSES`.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Solved,
    Unsolvable,
    Invalid,
    Unknown,
}

impl Status {
    fn of_error(error: &Error) -> Status {
        match error {
            Error::Unsupported(_) | Error::FormulaTooLarge => Status::Invalid,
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

fn solution_of(answer: Result<Outcome, Error>) -> Result<Grid, Status> {
    match answer.map_err(|error| Status::of_error(&error))? {
        Outcome::Solved(grid) => Ok(grid),
        Outcome::Unsolvable => Err(Status::Unsolvable),
        Outcome::Unknown => Err(Status::Unknown),
    }
}

/// How many puzzles a thread takes at a time.
fn chunk_length(puzzles: usize, are_classic: bool, threads: usize) -> usize {
    if !are_classic {
        return 1;
    }
    let fair_share = puzzles / threads.saturating_mul(CHUNKS_FOR_A_THREAD).max(1);
    fair_share.max(SMALLEST_CLASSIC_CHUNK).min(Solver::new().batch_size())
}
