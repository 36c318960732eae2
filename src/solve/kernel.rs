//! The route through the vector kernel, for one classic puzzle or for many at a time.

use super::kernel_jobs::{CheckedEnd, Classics, KernelJobs};
use super::portfolio::compile_cached;
use super::route::{Configuration, Route};
use super::stats::{Phase, RouteTotals};
use super::{Backend, Count, Goal, Outcome, Presolve, SearchResult, SearchState, Solver};
use crate::Error;
use crate::deadline::{Deadline, Stopwatch, TimeLimit};
use crate::grid::{Bits, Classic, Grid, Shape};
use crate::puzzle::Puzzle;
use crate::search::kernel::{JobEnd, Kernel, Masks, Oracle, Plan, Quota};
use crate::search::propagation::{DepthFirstSearch, SearchEvent};

/// As the oracle, varisat gets a unit of work for so many nodes that the kernel has searched in
/// vain. That comes to about a tenth of the kernel's time.
const NODES_FOR_A_UNIT_OF_WORK: u64 = 8;
/// So many solutions go through the checker even if they are only counted, since they make the
/// verdicts "unique" and "multiple".
const ALWAYS_CHECKED: u64 = 2;

/// Enough puzzles that the lanes seldom run dry.
const BATCH_FOR_SEARCH: usize = 4096;
/// Enough to fill the lanes for presolve, though each puzzle may then need a SAT solver.
const BATCH_FOR_PRESOLVE: usize = 64;

/// What [`Solver::search_classics`] finds for one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClassicAnswer {
    /// How many solutions there are.
    pub count: Count,
    /// How many were found, also where the count is unknown.
    pub found: u64,
    /// The first of them, checked against the givens and the rules.
    pub solution: Option<Classic>,
}

impl ClassicAnswer {
    /// The same as [`Solver::solve`] would put it.
    pub fn outcome(&self) -> Outcome {
        let solutions = Vec::from_iter(self.solution.as_ref().map(Grid::from_classic));
        SearchResult { count: self.count, found: self.found, solutions }.into_outcome()
    }
}

pub(super) fn solve(solver: &Solver, state: &mut SearchState) -> Result<(), Error> {
    let goal = state.goal;
    let time = state.deadline.remaining();
    let classics = Classics::Puzzles(std::slice::from_mut(state));
    let ends = solver.run_kernel(classics, LaneWork::Search, goal, &time);
    record(ends[0], state)
}

fn record(end: CheckedEnd, state: &mut SearchState) -> Result<(), Error> {
    match end {
        Some(JobEnd::Counted(count)) => state.found = count,
        Some(JobEnd::OutOfTime(found)) => {
            state.found = found;
            return Err(Error::timed_out());
        }
        Some(JobEnd::Stalled) => return Err(Error::timed_out()),
        None => return Err(Error::WrongModel("a grid from bitboard fails the check".into())),
    }
    Ok(())
}

/// The kernel's oracle: whether varisat finds a solution among these candidates.
fn ask_varisat(masks: &Masks, nodes: u64, deadline: &Deadline) -> Option<bool> {
    let solver = Solver::new().backend(Backend::Varisat).work(nodes / NODES_FOR_A_UNIT_OF_WORK);
    match solver.until(deadline).solve(&puzzle_of(masks)?).ok()? {
        Outcome::Solved(_) => Some(true),
        Outcome::Unsolvable => Some(false),
        Outcome::Unknown => None,
    }
}

/// The oracle of whoever wants no SAT solver. The propagators learn where conflicts lie, and so
/// soon refute what the kernel meets again and again.
fn ask_propagators(masks: &Masks, nodes: u64, deadline: &Deadline) -> Option<bool> {
    let puzzle = puzzle_of(masks)?;
    let compiled = compile_cached(&puzzle, &puzzle.model(deadline).ok()?, deadline).ok()?;
    match DepthFirstSearch::new(&compiled, &puzzle.candidates(), deadline).advance(nodes) {
        SearchEvent::Solution(_) => Some(true),
        SearchEvent::Exhausted => Some(false),
        SearchEvent::Paused | SearchEvent::TimedOut => None,
    }
}

fn puzzle_of(masks: &Masks) -> Option<Puzzle> {
    let marks = masks.iter().map(|&mask| mask.widen()).collect();
    Puzzle::from_classic(&[0; 81]).with_pencilmarks(marks).ok()
}

/// What the lanes do for many classic puzzles.
#[derive(Clone, Copy, PartialEq)]
enum LaneWork {
    Search,
    /// It settles most of the puzzles on their way to a SAT solver, which then need no formula.
    Presolve,
}

impl Solver {
    /// The route of classic puzzles, if the lanes have a part in it.
    fn lane_work(&self, goal: Goal) -> Option<(Route<'_>, LaneWork)> {
        let route = self.route(&Puzzle::from_classic(&[0; 81]), goal).ok()?;
        let work = match route {
            _ if goal.limit == 0 => return None,
            Route::Kernel => LaneWork::Search,
            Route::Clauses(Configuration {
                backend: Backend::Varisat | Backend::Batsat,
                presolve: Presolve::Plain | Presolve::WithPairs,
                ..
            }) => LaneWork::Presolve,
            _ => return None,
        };
        Some((route, work))
    }

    fn run_kernel(
        &self,
        classics: Classics,
        work: LaneWork,
        goal: Goal,
        time: &TimeLimit,
    ) -> Vec<CheckedEnd> {
        let grids = goal.keep.max(ALWAYS_CHECKED).min(goal.limit);
        let quota = Quota { solutions: goal.limit, grids };
        let oracle: &Oracle =
            if self.backend == Backend::Bitboard { &ask_propagators } else { &ask_varisat };
        let oracle = (work == LaneWork::Search).then_some(oracle);
        let mut jobs = KernelJobs::new(classics);
        Kernel::best().search(&mut jobs, &Plan { quota, oracle, time, threads: &self.threads });
        jobs.ends
    }

    /// How many classic puzzles are best searched in one call. It is 1 if they gain nothing by it.
    pub fn batch_size(&self) -> usize {
        match self.lane_work(Goal::FIRST) {
            Some((_, LaneWork::Search)) => BATCH_FOR_SEARCH,
            Some((_, LaneWork::Presolve)) => BATCH_FOR_PRESOLVE,
            None => 1,
        }
    }

    /// Looks for up to `limit` solutions of each classic puzzle. This is the fastest way to solve
    /// in bulk, since it allocates nothing for a puzzle.
    pub fn search_classics(
        &self,
        puzzles: &[&Classic],
        limit: u64,
    ) -> Vec<Result<ClassicAnswer, Error>> {
        let goal = Goal { limit, keep: 1 };
        let Some((route, work)) = self.lane_work(goal) else {
            return puzzles.iter().map(|givens| self.search_as_puzzle(givens, goal)).collect();
        };
        let unknown = |_| Ok(ClassicAnswer { count: Count::Unknown, found: 0, solution: None });
        let mut answers: Vec<_> = puzzles.iter().map(unknown).collect();
        let stopwatch = Stopwatch::start();
        let classics = Classics::Arrays { givens: puzzles, answers: &mut answers };
        let ends = self.run_kernel(classics, work, goal, &self.time);
        self.report(&route, totals(work, &ends, stopwatch));
        for ((answer, end), givens) in answers.iter_mut().zip(ends).zip(puzzles) {
            match (end, answer) {
                (Some(JobEnd::Counted(found @ 1..)), Ok(answer)) => {
                    answer.count = Count::of(found, limit);
                    answer.found = found;
                }
                (Some(JobEnd::Counted(_)), answer) => {
                    let none = ClassicAnswer { count: Count::Exactly(0), found: 0, solution: None };
                    *answer = as_puzzle(givens).map(|_| none);
                }
                (Some(JobEnd::OutOfTime(found)), Ok(answer)) => answer.found = found,
                (_, answer) => *answer = self.search_as_puzzle(givens, goal),
            }
        }
        answers
    }

    fn search_as_puzzle(&self, givens: &Classic, goal: Goal) -> Result<ClassicAnswer, Error> {
        let SearchResult { count, found, solutions } = self.search(&as_puzzle(givens)?, goal)?;
        Ok(ClassicAnswer { count, found, solution: solutions.first().map(Grid::to_classic) })
    }

    /// Searches many puzzles, with the classic ones in the lanes together.
    pub(crate) fn search_all(
        &self,
        puzzles: &[Puzzle],
        goal: Goal,
    ) -> Vec<Result<SearchResult, Error>> {
        let Some((route, LaneWork::Search)) = self.lane_work(goal) else {
            return puzzles.iter().map(|puzzle| self.search(puzzle, goal)).collect();
        };
        let shares_lanes = |puzzle: &Puzzle| puzzle.is_classic() && puzzle.doubt().is_none();
        let stopwatch = Stopwatch::start();
        let classics = puzzles.iter().filter(|puzzle| shares_lanes(puzzle));
        let mut states: Vec<_> =
            classics.map(|puzzle| SearchState::new(puzzle, goal, Deadline::NEVER)).collect();
        let ends =
            self.run_kernel(Classics::Puzzles(&mut states), LaneWork::Search, goal, &self.time);
        self.report(&route, totals(LaneWork::Search, &ends, stopwatch));
        let mut searched = states.into_iter().zip(ends);
        let mut results = Vec::with_capacity(puzzles.len());
        for puzzle in puzzles {
            if shares_lanes(puzzle)
                && let Some((mut state, end)) = searched.next()
            {
                let ending = record(end, &mut state);
                results.push(state.conclude(ending));
            } else {
                results.push(self.search(puzzle, goal));
            }
        }
        results
    }
}

/// Refuses an array with a number above 9 in it, which the kernel takes to have no solution.
fn as_puzzle(givens: &Classic) -> Result<Puzzle, Error> {
    let grid = Grid::from_digits(Shape::CLASSIC, givens.map(Into::into).to_vec());
    grid.map(Puzzle::new).map_err(|error| Error::Unsupported(error.to_string()))
}

/// The statistics of a batch. A puzzle that presolve leaves open counts when it is searched alone.
fn totals(work: LaneWork, ends: &[CheckedEnd], stopwatch: Stopwatch) -> RouteTotals {
    let puzzles = ends.iter().flatten().filter(|&&end| end != JobEnd::Stalled).count();
    let (phase, settled) = match work {
        LaneWork::Search => (Phase::Solve, 0),
        LaneWork::Presolve => (Phase::Presolve, puzzles),
    };
    let mut totals = RouteTotals { puzzles, settled, ..RouteTotals::default() };
    totals.times[phase as usize] = stopwatch.elapsed();
    totals
}
