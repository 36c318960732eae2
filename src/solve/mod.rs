//! Picks the route for a puzzle, and runs batches in order on threads.

mod attempts;
mod backend;
mod bulk;
mod clauses;
mod ordered;
mod stats;

pub use backend::Backend;
pub(crate) use bulk::Tally;
pub(crate) use clauses::{decode, formula_for};
pub(crate) use ordered::map_in_order;
pub(crate) use stats::Stats;

use crate::deadline::Deadline;
use crate::logic::{Halt, Search};
use crate::{Encoding, Error, Grid, Puzzle};
use std::fmt;
use std::time::{Duration, Instant};

/// The answer to "what is the solution?".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A solution, checked against the givens and the rules.
    Solved(Grid),
    /// There is none.
    Unsolvable,
    /// The solver stopped at a limit.
    Unknown,
}

impl Outcome {
    /// The solution, for a task that needs one.
    pub(crate) fn into_solution(self) -> Result<Grid, Error> {
        match self {
            Outcome::Solved(grid) => Ok(grid),
            Outcome::Unsolvable => Err(Error::NoSolution),
            Outcome::Unknown => Err(Error::timed_out()),
        }
    }
}

/// The answer to "how many solutions?". It prints as `3`, `1000+` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// There are this many and no more.
    Exactly(u64),
    /// The search stopped on finding as many as it was asked for.
    AtLeast(u64),
    /// The solver stopped at a limit of time or effort.
    Unknown,
}

impl Count {
    fn of(found: u64, limit: u64) -> Count {
        if found < limit { Count::Exactly(found) } else { Count::AtLeast(found) }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Count::Exactly(count) => write!(f, "{count}"),
            Count::AtLeast(count) => write!(f, "{count}+"),
            Count::Unknown => f.write_str("unknown"),
        }
    }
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

    /// Asks for one solution after another.
    fn pursue(self, mut next: impl FnMut() -> Result<Outcome, Error>) -> Result<Found, Error> {
        let (mut count, mut solutions) = (0, Vec::new());
        while count < self.limit {
            match next()? {
                Outcome::Solved(grid) => solutions.extend((count < self.keep).then_some(grid)),
                Outcome::Unsolvable => break,
                Outcome::Unknown => return Ok(Found { count: Count::Unknown, solutions }),
            }
            count += 1;
        }
        Ok(Found { count: Count::of(count, self.limit), solutions })
    }
}

/// What a search found.
pub(crate) struct Found {
    pub count: Count,
    pub solutions: Vec<Grid>,
}

impl Found {
    const NOTHING: Found = Found { count: Count::Exactly(0), solutions: Vec::new() };
    const UNKNOWN: Found = Found { count: Count::Unknown, solutions: Vec::new() };

    pub fn into_outcome(self) -> Outcome {
        match (self.solutions.into_iter().next(), self.count) {
            (Some(grid), _) => Outcome::Solved(grid),
            (None, Count::Exactly(0)) => Outcome::Unsolvable,
            (None, _) => Outcome::Unknown,
        }
    }
}

/// The choices of how to solve. What is not chosen is whatever measures fastest.
///
/// ```
/// use sudoku_sat::{Backend, Count, Encoding, Solver};
///
/// let solver = Solver::new()
///     .backend(Backend::Varisat)
///     .encoding(Encoding::named("minimal").unwrap().clone())
///     .presolve(false);
/// assert_eq!(solver.count(&"................".parse()?, 1000)?, Count::Exactly(288));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    backend: Backend,
    encoding: Option<Encoding>,
    presolve: Option<bool>,
    timeout: Option<Duration>,
    /// A limit on varisat's search that, unlike time, is the same on every run.
    work: Option<u64>,
}

impl Solver {
    /// A solver with no choice made and no time limit.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Uses this solver.
    pub fn backend(self, backend: Backend) -> Solver {
        Solver { backend, ..self }
    }

    /// Uses this encoding, and so a SAT solver.
    pub fn encoding(self, encoding: Encoding) -> Solver {
        Solver { encoding: Some(encoding), ..self }
    }

    /// Whether to encode only what singles and locked candidates leave open.
    pub fn presolve(self, presolve: bool) -> Solver {
        Solver { presolve: Some(presolve), ..self }
    }

    /// Bounds the time spent on each puzzle.
    pub fn timeout(self, timeout: Duration) -> Solver {
        Solver { timeout: Some(timeout), ..self }
    }

    /// Uses the textbook encoding, unless another is chosen or the solver takes none.
    pub(crate) fn textbook_by_default(self) -> Solver {
        let is_open = self.encoding.is_none() && self.backend.reads_clauses();
        if is_open { self.encoding(Encoding::textbook().clone()) } else { self }
    }

    pub(crate) fn work(self, work: u64) -> Solver {
        Solver { work: Some(work), ..self }
    }

    pub(crate) fn has_work_limit(&self) -> bool {
        self.work.is_some()
    }

    pub(crate) fn deadline(&self) -> Deadline {
        Deadline::after(self.timeout)
    }

    /// This solver, for one step of a longer task that must end by the deadline.
    pub(crate) fn until(&self, deadline: Deadline) -> Solver {
        Solver { timeout: deadline.remaining(), ..self.clone() }
    }

    /// Finds a solution. Which one, if there are several, depends on the choices and the release.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        self.search(puzzle, Goal::FIRST, &mut Stats::default()).map(Found::into_outcome)
    }

    /// Solves many puzzles. Classic 9x9 puzzles share the vector lanes, so this is many times
    /// faster than solving them one by one.
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Outcome, Error>> {
        let found = self.search_all(puzzles, Goal::FIRST, &mut Stats::default());
        found.into_iter().map(|found| found.map(Found::into_outcome)).collect()
    }

    /// Counts the solutions, up to a limit.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<Count, Error> {
        Ok(self.search(puzzle, Goal::counting(limit), &mut Stats::default())?.count)
    }

    /// Lists the solutions, up to a limit. The count tells whether the list is complete.
    pub fn solutions(&self, puzzle: &Puzzle, limit: u64) -> Result<(Vec<Grid>, Count), Error> {
        let found = self.search(puzzle, Goal::listing(limit), &mut Stats::default())?;
        Ok((found.solutions, found.count))
    }

    pub(crate) fn search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        stats: &mut Stats,
    ) -> Result<Found, Error> {
        self.search_all(std::slice::from_ref(puzzle), goal, stats).remove(0)
    }

    pub(crate) fn search_all(
        &self,
        puzzles: &[Puzzle],
        goal: Goal,
        stats: &mut Stats,
    ) -> Vec<Result<Found, Error>> {
        let in_lanes = self.search_in_lanes(puzzles, goal, stats);
        let finish = |(puzzle, found): (_, Option<Found>)| {
            found.map_or_else(|| self.search_alone(puzzle, goal, stats), Ok)
        };
        puzzles.iter().zip(in_lanes).map(finish).collect()
    }

    fn search_alone(&self, puzzle: &Puzzle, goal: Goal, stats: &mut Stats) -> Result<Found, Error> {
        let variant = puzzle.rules().variants().first();
        let refuse = |why: String| {
            Err(Error::Unsupported(format!("the {} solver {why}; use varisat", self.backend)))
        };
        match (&self.backend, variant) {
            (Backend::Bitboard | Backend::Logic, _) if self.encoding.is_some() => {
                refuse("takes no encoding".into())
            }
            (Backend::Bitboard | Backend::Logic, Some(rule)) => {
                refuse(format!("cannot honour {rule}"))
            }
            (Backend::Bitboard, _) if !puzzle.is_classic() => {
                refuse("takes only 9x9 puzzles with 3x3 blocks".into())
            }
            _ if !puzzle.conflicts(puzzle.givens()).is_empty() => Ok(Found::NOTHING),
            (Backend::Logic, _) => self.search_by_logic(puzzle, goal, stats),
            _ => self.search_by_clauses(puzzle, goal, stats),
        }
    }

    fn search_by_logic(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        stats: &mut Stats,
    ) -> Result<Found, Error> {
        let start = Instant::now();
        let mut search = Search::new(puzzle, self.deadline());
        let found = goal.pursue(|| match search.next_solution() {
            Ok(grid) => match puzzle.check(&grid) {
                Ok(()) => Ok(Outcome::Solved(grid)),
                Err(violation) => Err(Error::WrongModel(violation.to_string())),
            },
            Err(Halt::Contradiction) => Ok(Outcome::Unsolvable),
            Err(Halt::TimedOut) => Ok(Outcome::Unknown),
        });
        stats.add_search("logic", 1, start.elapsed());
        found
    }
}
