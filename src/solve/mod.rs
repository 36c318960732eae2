//! Chooses the route for a puzzle, follows it, and runs batches in order on threads.
//!
//! Every question comes down to `Solver::run`. `route` makes the choice, and `clauses` is the
//! route through CNF. `kernel`, `portfolio` and `decimation` drive the solvers of `search`.

mod answer;
mod backend;
mod blocks;
mod clauses;
mod core;
mod decimation;
mod deletion;
mod doubt;
mod estimate;
mod guessing;
mod kernel;
mod kernel_jobs;
mod minimize;
mod ordered;
mod portfolio;
mod reduction;
mod redundant;
mod route;
mod score;
mod second;
mod sources;
mod state;
mod stats;
mod trace;
mod transcript;
mod unique;
mod verify;

pub use self::core::Reason;
pub(crate) use answer::SearchResult;
pub use answer::{Count, Outcome, Tally};
pub use backend::Backend;
pub(crate) use clauses::decode_and_check;
pub use doubt::Doubt;
pub use estimate::Estimate;
pub use kernel::ClassicAnswer;
pub(crate) use minimize::Dig;
pub use ordered::map_in_order;
pub(crate) use reduction::Presolve;
pub use reduction::Reduction;
pub use redundant::Redundant;
pub(crate) use sources::Group;
pub use state::Event;
pub(crate) use state::Goal;
pub use stats::Stats;
pub use trace::{TraceStep, TraceTotals, Traced};
pub use transcript::Transcript;
pub use unique::Uniqueness;

use crate::Error;
use crate::deadline::{Cancel, Deadline, Duration, TimeLimit};
use crate::encode::Encoding;
use crate::grid::Grid;
use crate::puzzle::{Puzzle, Syntax};
use crate::search::kernel::Threads;
use route::Route;
use state::SearchState;

/// The questions that can be asked of a puzzle, and the choices of how to answer them. The
/// program that does the searching is one of those choices, the [`Backend`].
///
/// What is not chosen is whatever measures fastest.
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
    reduction: Option<Reduction>,
    syntax: Option<Syntax>,
    time: TimeLimit,
    /// A limit on the search that, unlike time, is the same on every run.
    work: Option<u64>,
    stats: Option<Stats>,
    threads: Threads,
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
        self.reduction(presolve.into())
    }

    /// The same choice, with one more step between off and on.
    pub fn reduction(self, reduction: Reduction) -> Solver {
        Solver { reduction: Some(reduction), ..self }
    }

    /// Says how the puzzles were written. A small plain Sudoku written as a term or a drawn grid
    /// then takes the textbook route: the whole `extended` formula, solved by varisat.
    pub fn written_as(self, syntax: Syntax) -> Solver {
        Solver { syntax: Some(syntax), ..self }
    }

    /// Bounds the time spent on each puzzle.
    pub fn timeout(mut self, timeout: Duration) -> Solver {
        self.time.timeout = Some(timeout);
        self
    }

    /// Lets a long search start threads, until this
    /// many are searching with this solver and its clones. The answer stays the same. By default
    /// it starts none.
    pub fn threads(self, threads: usize) -> Solver {
        Solver { threads: Threads::up_to(threads), ..self }
    }

    /// Lets another thread stop whatever this solver is doing.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Solver {
        self.time.cancel = Some(cancel.clone());
        self
    }

    /// Adds the route and the times of each search to these statistics.
    pub fn reporting_to(self, stats: &Stats) -> Solver {
        Solver { stats: Some(stats.clone()), ..self }
    }

    /// The bound on the time spent on each puzzle, if there is one.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time.timeout
    }

    /// Finds a solution. Which one, if there are several, depends on the choices and the release.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        self.search(puzzle, Goal::FIRST).map(SearchResult::into_outcome)
    }

    /// Solves many puzzles. Classic 9x9 puzzles share the vector lanes, so this is many times
    /// faster than solving them one by one.
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Outcome, Error>> {
        let results = self.search_all(puzzles, Goal::FIRST).into_iter();
        results.map(|result| result.map(SearchResult::into_outcome)).collect()
    }

    /// Counts the solutions, up to a limit.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<Count, Error> {
        Ok(self.search(puzzle, Goal::counting(limit))?.count)
    }

    /// The same, with the first solution, and with how many it had found if it had to stop.
    pub fn tally(&self, puzzle: &Puzzle, limit: u64) -> Result<Tally, Error> {
        let SearchResult { count, found, solutions } =
            self.search(puzzle, Goal { limit, keep: 1 })?;
        Ok(Tally { count, found, first: solutions.into_iter().next() })
    }

    /// Lists the solutions, up to a limit. The count tells whether the list is complete.
    pub fn solutions(&self, puzzle: &Puzzle, limit: u64) -> Result<(Vec<Grid>, Count), Error> {
        let SearchResult { count, solutions, .. } = self.search(puzzle, Goal::listing(limit))?;
        Ok((solutions, count))
    }

    /// Looks for up to `limit` solutions, and hands each to the watcher as it is found.
    pub fn watch(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        mut watcher: impl FnMut(Event),
    ) -> Result<Count, Error> {
        let state = SearchState::new(puzzle, Goal::listing(limit), self.deadline());
        Ok(self.run(state.watched_by(&mut watcher))?.count)
    }

    pub(crate) fn search(&self, puzzle: &Puzzle, goal: Goal) -> Result<SearchResult, Error> {
        self.run(SearchState::new(puzzle, goal, self.deadline()))
    }

    fn run(&self, mut state: SearchState) -> Result<SearchResult, Error> {
        let puzzle = state.puzzle;
        if let Some(unread) = puzzle.doubt() {
            return self.run_in_doubt(state, unread);
        }
        let route = self.route(puzzle, state.goal)?;
        if state.is_done() || !puzzle.conflicts(puzzle.givens()).is_empty() {
            return state.conclude(Ok(()));
        }
        let ending = self.follow(&route, &mut state);
        self.report(&route, state.totals());
        state.conclude(ending)
    }

    fn follow(&self, route: &Route, state: &mut SearchState) -> Result<(), Error> {
        let model = || route.model(state.puzzle, &state.deadline);
        match route {
            Route::Clauses(config) => clauses::solve(config, model()?, state),
            Route::Kernel => kernel::solve(self, state),
            Route::Propagators => portfolio::solve_alone(model()?, self.work, state),
            Route::Portfolio(config) => portfolio::solve(config, model()?, state),
            Route::Learning(config) => portfolio::solve_by_learning(config, model()?, state),
            Route::Logic => guessing::solve(model()?, state),
        }
    }

    pub(crate) fn work(self, work: u64) -> Solver {
        Solver { work: Some(work), ..self }
    }

    pub(crate) fn chosen_backend(&self) -> &Backend {
        &self.backend
    }

    pub(crate) fn reads_clauses(&self) -> bool {
        self.backend.reads_clauses()
    }

    pub(crate) fn has_work_limit(&self) -> bool {
        self.work.is_some()
    }

    pub(crate) fn deadline(&self) -> Deadline {
        self.time.start()
    }

    /// This solver, for one step of a longer task that must end by the deadline. The statistics
    /// count puzzles, and so leave such steps out.
    pub(crate) fn until(&self, deadline: &Deadline) -> Solver {
        Solver { time: deadline.remaining(), stats: None, ..self.clone() }
    }
}
