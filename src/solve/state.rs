//! One search for the solutions of one puzzle, whichever route it takes.

use super::stats::{Phase, RouteTotals};
use super::{Count, SearchResult};
use crate::Error;
use crate::deadline::{Deadline, Stopwatch};
use crate::grid::{Digit, Grid};
use crate::puzzle::Puzzle;

/// What [`Solver::watch`](super::Solver::watch) tells of a search as it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A formula has been loaded into a SAT solver. Some searches need none, and some several.
    Encoded,
    /// One more solution, checked against the givens and the rules.
    Solution(Grid),
}

/// How many solutions to look for, and how many of those to keep.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub limit: u64,
    pub keep: u64,
}

impl Goal {
    pub const FIRST: Goal = Goal::listing(1);

    pub const fn listing(limit: u64) -> Goal {
        Goal { limit, keep: limit }
    }

    pub const fn counting(limit: u64) -> Goal {
        Goal { limit, keep: 0 }
    }
}

/// A route adds solutions to it until it is done. The route then ends with `Ok`, as it does when
/// there are no more, or with [`Error::GaveUp`] at a limit.
pub(super) struct SearchState<'a> {
    pub puzzle: &'a Puzzle,
    pub goal: Goal,
    pub deadline: Deadline,
    pub found: u64,
    /// Solutions that are counted already, and that a search from the start would find again.
    /// Each is the digits of the counted variables.
    pub known: Vec<Vec<Digit>>,
    pub totals: RouteTotals,
    /// Why a solver program gave up, if one did so before the deadline.
    pub reason_unknown: Option<String>,
    /// Where the solutions go if there is no watcher.
    kept: Vec<Grid>,
    watcher: Option<&'a mut dyn FnMut(Event)>,
    stopwatch: Stopwatch,
}

impl<'a> SearchState<'a> {
    pub fn new(puzzle: &'a Puzzle, goal: Goal, deadline: Deadline) -> Self {
        SearchState {
            puzzle,
            goal,
            deadline,
            found: 0,
            known: Vec::new(),
            totals: RouteTotals { puzzles: 1, ..RouteTotals::default() },
            reason_unknown: None,
            kept: Vec::new(),
            watcher: None,
            stopwatch: Stopwatch::start(),
        }
    }

    pub fn watched_by(self, watcher: &'a mut dyn FnMut(Event)) -> Self {
        SearchState { watcher: Some(watcher), ..self }
    }

    pub fn is_done(&self) -> bool {
        self.found >= self.goal.limit
    }

    /// Counts a new solution that has passed the check. The grid is made only if it is wanted.
    pub fn add(&mut self, solution: impl FnOnce() -> Grid) {
        if self.found < self.goal.keep {
            self.tell(Event::Solution(solution()));
        }
        self.found += 1;
    }

    /// Counts a new solution, once the plain checker has passed it.
    pub fn check_and_add(&mut self, grid: Grid) -> Result<(), Error> {
        self.puzzle.check(&grid).map_err(|violation| Error::WrongModel(violation.to_string()))?;
        self.add(|| grid);
        Ok(())
    }

    pub fn tell(&mut self, event: Event) {
        match (&mut self.watcher, event) {
            (Some(watcher), event) => watcher(event),
            (None, Event::Solution(grid)) => self.kept.push(grid),
            (None, _) => {}
        }
    }

    /// Puts the time since the last phase ended down to this one.
    pub fn end_phase(&mut self, phase: Phase) {
        self.totals.times[phase as usize] += self.stopwatch.lap();
    }

    /// What the search has taken. Time that no phase has claimed is solving.
    pub fn totals(&mut self) -> RouteTotals {
        self.end_phase(Phase::Solve);
        self.totals
    }

    pub fn conclude(self, ending: Result<(), Error>) -> Result<SearchResult, Error> {
        if let Some(why) = self.reason_unknown {
            return Err(Error::GaveUp(why));
        }
        let count = match ending {
            Ok(()) => Count::of(self.found, self.goal.limit),
            Err(Error::GaveUp(_)) => Count::Unknown,
            Err(error) => return Err(error),
        };
        Ok(SearchResult { count, found: self.found, solutions: self.kept })
    }
}
