//! Whether a puzzle may be answered, though some of it was not read.
//!
//! Every search comes through here. A task that goes on to search puzzles of its own making
//! settles the doubt once, and makes them from [`Puzzle::ignoring_unread`].

use super::{Event, SearchResult, SearchState, Solver};
use crate::Error;
use crate::grid::Grid;
use crate::prose::printable;
use crate::puzzle::{Puzzle, Unread};
use crate::solve::Uniqueness;

/// Why a puzzle in doubt has no answer. It prints what was not read, and why that matters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("did not read {unread}, and {cause}")]
pub struct Doubt {
    unread: String,
    cause: DoubtCause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
enum DoubtCause {
    #[error("the typed rules leave no solution")]
    NoSolution,
    #[error("the typed rules leave several solutions")]
    SeveralSolutions,
    #[error("the one solution of the typed rules is not the stored solution")]
    AnotherSolution,
    #[error("the board keeps the typed rules, but is not the stored solution")]
    AnotherBoard,
    #[error("the board keeps the typed rules, but does not say which digits were given")]
    NoGivens,
}

fn in_doubt(unread: &Unread, cause: DoubtCause) -> Error {
    Error::InDoubt(Doubt { unread: printable(unread), cause })
}

impl Solver {
    /// Checks that what was not read of a puzzle may be left aside: the typed rules leave exactly
    /// one solution, and it is the stored one if there is any. Every question checks this for
    /// itself. It costs nothing if all was read, or with [`Puzzle::ignoring_unread`].
    ///
    /// # Errors
    /// [`Error::InDoubt`] if not, and [`Error::GaveUp`] at the time limit.
    pub fn settle_doubt(&self, puzzle: &Puzzle) -> Result<(), Error> {
        if puzzle.doubt().is_some() {
            self.until(&self.deadline()).solve(puzzle)?.into_solution()?;
        }
        Ok(())
    }

    /// What an answer about the typed rules alone takes no account of. That is all that was not
    /// read, unless it is a rules text beside typed rules, and a short search shows that those
    /// leave just the stored solution. The text is then taken to describe them.
    pub fn left_aside<'a>(&self, puzzle: &'a Puzzle) -> Option<&'a Unread> {
        puzzle.unread().filter(|unread| !unread.rests_on_solution || !self.soon_settles(puzzle))
    }

    /// For a caller that cannot wait, and has something safe to say either way.
    pub(crate) fn soon_settles(&self, puzzle: &Puzzle) -> bool {
        /// About a fifth of a second.
        const WORK: u64 = 2 << 20;
        self.clone().work(WORK).settle_doubt(puzzle).is_ok()
    }

    /// Checks that a grid which keeps the typed rules is the solution of the whole puzzle.
    pub(crate) fn vouch_for(&self, puzzle: &Puzzle, grid: &Grid) -> Result<(), Error> {
        let Some(unread) = puzzle.doubt() else { return Ok(()) };
        if !agrees_with_source(grid, unread) {
            return Err(in_doubt(unread, DoubtCause::AnotherBoard));
        } else if unread.solution.as_ref().is_some_and(Grid::is_full) {
            return Ok(());
        } else if !puzzle.givens().is_full() {
            return self.settle_doubt(puzzle);
        }
        // Any full board is the only solution of itself, so the rules must single it out alone.
        match self.settle_doubt(&puzzle.with_givens(Grid::empty(puzzle.shape()))) {
            Err(Error::InDoubt(_)) => Err(in_doubt(unread, DoubtCause::NoGivens)),
            settled => settled,
        }
    }

    /// The search that settles the doubt finds all the solutions, so it meets any goal.
    pub(super) fn run_in_doubt(
        &self,
        mut state: SearchState,
        unread: &Unread,
    ) -> Result<SearchResult, Error> {
        let typed = state.puzzle.clone().ignoring_unread();
        let search = SearchState::new(&typed, Uniqueness::GOAL, state.deadline.clone());
        let mut solutions = Vec::new();
        let mut hold_back_solutions = |event| match event {
            Event::Solution(grid) => solutions.push(grid),
            other => state.tell(other),
        };
        let result = self.run(search.watched_by(&mut hold_back_solutions))?;
        let cause = match Uniqueness::of(SearchResult { solutions, ..result }) {
            Uniqueness::Unique(only) if agrees_with_source(&only, unread) => {
                if !state.is_done() {
                    state.add(|| only);
                }
                return state.conclude(Ok(()));
            }
            Uniqueness::Unique(_) => DoubtCause::AnotherSolution,
            Uniqueness::Multiple(..) => DoubtCause::SeveralSolutions,
            Uniqueness::Unsolvable => DoubtCause::NoSolution,
            Uniqueness::Unknown => return state.conclude(Err(Error::timed_out())),
        };
        Err(in_doubt(unread, cause))
    }
}

/// A source may store no solution, or leave some of its cells out.
fn agrees_with_source(grid: &Grid, unread: &Unread) -> bool {
    let mut stored = unread.solution.iter().flat_map(Grid::filled);
    stored.all(|(cell, digit)| grid.shape().contains(cell) && grid.get(cell) == Some(digit))
}
