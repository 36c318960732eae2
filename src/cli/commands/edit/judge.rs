//! Counts solutions on a thread of its own, so that typing never waits for the solver.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use sudoku_sat::{Error, Puzzle, Solver, Uniqueness};

/// How long one question about the grid may take.
pub const PATIENCE: Duration = Duration::from_secs(5);

pub type LiveVerdict = Result<Uniqueness, Error>;

pub fn judge(puzzle: &Puzzle) -> LiveVerdict {
    let solver = Solver::new().timeout(PATIENCE);
    // A full grid is the only solution of itself, which says nothing of what was not read.
    if puzzle.givens().is_full() {
        solver.verify(puzzle, puzzle.givens())?;
    }
    solver.uniqueness(puzzle)
}

/// Of the puzzles that are waiting, only the latest is judged.
pub fn start() -> (Sender<Puzzle>, Receiver<(Puzzle, LiveVerdict)>) {
    let (questions, inbox) = channel::<Puzzle>();
    let (outbox, answers) = channel();
    std::thread::spawn(move || {
        while let Ok(first) = inbox.recv() {
            let latest = inbox.try_iter().last().unwrap_or(first);
            let verdict = judge(&latest);
            let _ = outbox.send((latest, verdict));
        }
    });
    (questions, answers)
}
