//! The route through the vector lanes, for one classic puzzle or for many at a time.

use super::route::{Recipe, Route};
use super::stats::{Phase, Totals};
use super::{Backend, Count, Findings, Goal, Outcome, Presolve, Pursuit, Solver, clauses};
use crate::bitboard::classic::{self, Jobs, Kernel, Limits, Masks};
use crate::deadline::{Deadline, TimeLimit};
use crate::puzzle::{Classic, Grid, Shape, completes};
use crate::{Error, Puzzle};
use std::time::Instant;

/// The hardest proper puzzles known need a fraction of this many rounds. Some sparse grids with
/// no solution need millions, because DPLL learns nothing from a conflict: they go to varisat.
const PATIENCE: u32 = 6000;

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
    /// The first of them, checked against the givens and the rules.
    pub solution: Option<Classic>,
}

impl ClassicAnswer {
    /// The same as [`Solver::solve`] would put it.
    pub fn outcome(&self) -> Outcome {
        let solutions = Vec::from_iter(self.solution.as_ref().map(Grid::from_classic));
        Findings { count: self.count, solutions }.into_outcome()
    }
}

/// Why the kernel left a puzzle unfinished.
#[derive(Clone, Copy, PartialEq)]
enum Setback {
    OutOfTime,
    /// It ran out of patience, or a grid failed the checker. A SAT solver must take over.
    Defeated,
}

impl Setback {
    fn of(is_out_of_time: bool) -> Option<Setback> {
        Some(if is_out_of_time { Setback::OutOfTime } else { Setback::Defeated })
    }
}

pub(super) fn solve(fallback: &Recipe, pursuit: &mut Pursuit) -> Result<(), Error> {
    let time = pursuit.deadline.remaining();
    match pursue_together(std::slice::from_mut(pursuit), &time)[0] {
        None => Ok(()),
        Some(Setback::OutOfTime) => Err(Error::timed_out()),
        Some(Setback::Defeated) => {
            pursuit.known = replay(pursuit.puzzle, pursuit.found.min(pursuit.goal.keep));
            pursuit.found = pursuit.known.len() as u64;
            pursuit.end_phase(Phase::Solve);
            clauses::solve(fallback, pursuit.puzzle.candidates(), pursuit)
        }
    }
}

/// The kernel's first solutions over again. That is rarely needed, so they are not stored.
fn replay(puzzle: &Puzzle, count: u64) -> Vec<Grid> {
    let mut again = Pursuit::new(puzzle, Goal::listing(count), Deadline::NEVER);
    pursue_together(std::slice::from_mut(&mut again), &TimeLimit::default());
    again.conclude(Ok(())).map_or(Vec::new(), |findings| findings.solutions)
}

/// Runs pursuits that have the same goal, one to a lane.
fn pursue_together(pursuits: &mut [Pursuit], time: &TimeLimit) -> Vec<Option<Setback>> {
    let solutions = pursuits.first().map_or(0, |pursuit| pursuit.goal.limit);
    let mut jobs = PuzzleJobs { setbacks: vec![None; pursuits.len()], pursuits };
    if solutions > 0 {
        Kernel::best()
            .run(&mut jobs, Limits { solutions, branches: true, patience: PATIENCE, time });
    }
    jobs.setbacks
}

/// Whole puzzles, which may have pencilmarks and may want more than their first solution.
struct PuzzleJobs<'a, 'b> {
    pursuits: &'a mut [Pursuit<'b>],
    setbacks: Vec<Option<Setback>>,
}

impl Jobs for PuzzleJobs<'_, '_> {
    fn len(&self) -> usize {
        self.pursuits.len()
    }

    fn start(&self, job: usize, masks: &mut Masks) {
        *masks = classic::masks_of_candidates(&self.pursuits[job].puzzle.candidates());
    }

    fn solution(&mut self, job: usize, grid: &Classic) {
        let puzzle = self.pursuits[job].puzzle;
        let givens = puzzle.givens().to_classic();
        let mut marks = puzzle.pencilmarks().unwrap_or_default().iter().zip(grid);
        if !completes(&givens, grid) || marks.any(|(marks, &digit)| !marks.contains(digit.into())) {
            self.setbacks[job] = Some(Setback::Defeated);
        } else if self.setbacks[job].is_none() {
            self.pursuits[job].add(|| Grid::from_classic(grid));
        }
    }

    fn abandon(&mut self, job: usize, is_out_of_time: bool) {
        self.setbacks[job] = Setback::of(is_out_of_time);
    }
}

/// Plain arrays, which need no allocation for each puzzle.
struct ArrayJobs<'a> {
    puzzles: &'a [&'a Classic],
    limit: u64,
    answers: Vec<ClassicAnswer>,
    setbacks: Vec<Option<Setback>>,
}

impl Jobs for ArrayJobs<'_> {
    fn len(&self) -> usize {
        self.puzzles.len()
    }

    #[inline(always)]
    fn start(&self, job: usize, masks: &mut Masks) {
        classic::masks_of_givens(self.puzzles[job], masks);
    }

    #[inline(always)]
    fn solution(&mut self, job: usize, grid: &Classic) {
        let answer = &mut self.answers[job];
        if !completes(self.puzzles[job], grid) {
            self.setbacks[job] = Some(Setback::Defeated);
        } else if let Count::Exactly(found) = answer.count {
            answer.count = Count::of(found + 1, self.limit);
            answer.solution.get_or_insert(*grid);
        }
    }

    fn abandon(&mut self, job: usize, is_out_of_time: bool) {
        self.setbacks[job] = Setback::of(is_out_of_time);
    }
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
            Route::Lanes { .. } => LaneWork::Search,
            Route::Clauses(Recipe {
                backend: Backend::Varisat | Backend::Batsat,
                presolve,
                ..
            }) if presolve != Presolve::Off => LaneWork::Presolve,
            _ => return None,
        };
        Some((route, work))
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
        let mut jobs = ArrayJobs {
            puzzles,
            limit,
            answers: vec![
                ClassicAnswer { count: Count::Exactly(0), solution: None };
                puzzles.len()
            ],
            setbacks: vec![Some(Setback::Defeated); puzzles.len()],
        };
        if let Some((route, work)) = self.lane_work(goal) {
            let (start, branches, time) = (Instant::now(), work == LaneWork::Search, &self.time);
            jobs.setbacks.fill(None);
            Kernel::best()
                .run(&mut jobs, Limits { solutions: limit, branches, patience: PATIENCE, time });
            self.report(&route, totals(work, &jobs.setbacks, start));
        }
        let finish = |((&givens, answer), setback): ((&&Classic, ClassicAnswer), _)| match setback {
            None if answer.solution.is_some() => Ok(answer),
            None => as_puzzle(givens).map(|_| answer),
            Some(Setback::OutOfTime) => Ok(ClassicAnswer { count: Count::Unknown, ..answer }),
            Some(Setback::Defeated) => {
                let Findings { count, solutions } = self.search(&as_puzzle(givens)?, goal)?;
                Ok(ClassicAnswer { count, solution: solutions.first().map(Grid::to_classic) })
            }
        };
        puzzles.iter().zip(jobs.answers).zip(jobs.setbacks).map(finish).collect()
    }

    /// Searches many puzzles, with the classic ones in the lanes together.
    pub(crate) fn search_all(
        &self,
        puzzles: &[Puzzle],
        goal: Goal,
    ) -> Vec<Result<Findings, Error>> {
        let Some((route, LaneWork::Search)) = self.lane_work(goal) else {
            return puzzles.iter().map(|puzzle| self.search(puzzle, goal)).collect();
        };
        let (start, classics) =
            (Instant::now(), puzzles.iter().filter(|puzzle| puzzle.is_classic()));
        let mut pursuits: Vec<_> =
            classics.map(|puzzle| Pursuit::new(puzzle, goal, Deadline::NEVER)).collect();
        let setbacks = pursue_together(&mut pursuits, &self.time);
        self.report(&route, totals(LaneWork::Search, &setbacks, start));
        let mut searched = pursuits.into_iter().zip(setbacks);
        let finish = |puzzle: &Puzzle| match puzzle.is_classic().then(|| searched.next()).flatten()
        {
            Some((pursuit, None)) => pursuit.conclude(Ok(())),
            Some((pursuit, Some(Setback::OutOfTime))) => pursuit.conclude(Err(Error::timed_out())),
            _ => self.search(puzzle, goal),
        };
        puzzles.iter().map(finish).collect()
    }
}

/// Refuses an array with a number above 9 in it, which the kernel takes to have no solution.
fn as_puzzle(givens: &Classic) -> Result<Puzzle, Error> {
    let grid = Grid::from_digits(Shape::CLASSIC, givens.map(Into::into).to_vec());
    grid.map(Puzzle::new).map_err(|error| Error::Unsupported(error.to_string()))
}

/// The statistics of a batch. A puzzle that defeats the lanes counts when it is searched alone.
fn totals(work: LaneWork, setbacks: &[Option<Setback>], start: Instant) -> Totals {
    let puzzles = setbacks.iter().filter(|&&setback| setback != Some(Setback::Defeated)).count();
    let (phase, settled) = match work {
        LaneWork::Search => (Phase::Solve, 0),
        LaneWork::Presolve => (Phase::Presolve, puzzles),
    };
    let mut totals = Totals { puzzles, settled, ..Totals::default() };
    totals.times[phase as usize] = start.elapsed();
    totals
}
