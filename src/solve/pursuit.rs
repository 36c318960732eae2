//! One search for the solutions of one puzzle, whichever route it takes.

use super::stats::{Phase, Totals};
use super::{Count, Findings};
use crate::deadline::Deadline;
use crate::{Error, Grid, Puzzle};
use std::time::Instant;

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
pub(super) struct Pursuit<'a> {
    pub puzzle: &'a Puzzle,
    pub goal: Goal,
    pub deadline: Deadline,
    pub found: u64,
    /// Solutions that are counted already, and that a search from the start would find again.
    pub known: Vec<Grid>,
    pub totals: Totals,
    /// Where the solutions go if there is no watcher.
    kept: Vec<Grid>,
    watcher: Option<&'a mut dyn FnMut(Event)>,
    lap_start: Instant,
}

impl<'a> Pursuit<'a> {
    pub fn new(puzzle: &'a Puzzle, goal: Goal, deadline: Deadline) -> Self {
        Pursuit {
            puzzle,
            goal,
            deadline,
            found: 0,
            known: Vec::new(),
            totals: Totals { puzzles: 1, ..Totals::default() },
            kept: Vec::new(),
            watcher: None,
            lap_start: Instant::now(),
        }
    }

    pub fn watched_by(self, watcher: &'a mut dyn FnMut(Event)) -> Self {
        Pursuit { watcher: Some(watcher), ..self }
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

    /// The same, and sees to it that no later search counts it again.
    pub fn add_and_remember(&mut self, solution: Grid) {
        self.add(|| solution.clone());
        self.known.push(solution);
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
        let now = Instant::now();
        self.totals.times[phase as usize] += now - std::mem::replace(&mut self.lap_start, now);
    }

    /// What the search has taken. Time that no phase has claimed is solving.
    pub fn totals(&mut self) -> Totals {
        self.end_phase(Phase::Solve);
        self.totals
    }

    pub fn conclude(self, ending: Result<(), Error>) -> Result<Findings, Error> {
        let count = match ending {
            Ok(()) => Count::of(self.found, self.goal.limit),
            Err(Error::GaveUp(_)) => Count::Unknown,
            Err(error) => return Err(error),
        };
        Ok(Findings { count, found: self.found, solutions: self.kept })
    }
}
