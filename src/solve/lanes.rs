//! The route through the vector lanes, for one classic puzzle or for many at a time.

use super::route::{Recipe, Route};
use super::stats::{Phase, Totals};
use super::{Backend, Count, Findings, Goal, Outcome, Presolve, Pursuit, Solver};
use crate::bitboard::classic::{self, Ending, Jobs, Kernel, Masks, Oracle, Plan, Quota};
use crate::deadline::{Deadline, TimeLimit};
use crate::puzzle::{Bits, Classic, Grid, Shape, completes};
use crate::{Error, Puzzle};
use std::time::Instant;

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
        Findings { count: self.count, found: self.found, solutions }.into_outcome()
    }
}

/// How the kernel's search of a puzzle ended. `None` if one of its grids failed the checker.
type Verdict = Option<Ending>;

/// What a search starts with, before the kernel has had its say.
const UNSEARCHED: Verdict = Some(Ending::Stalled);

pub(super) fn solve(solver: &Solver, pursuit: &mut Pursuit) -> Result<(), Error> {
    let (goal, time) = (pursuit.goal, pursuit.deadline.remaining());
    let mut jobs =
        PuzzleJobs { pursuits: std::slice::from_mut(pursuit), verdicts: vec![UNSEARCHED] };
    solver.run_kernel(&mut jobs, LaneWork::Search, goal, &time);
    let verdict = jobs.verdicts[0];
    record(verdict, pursuit)
}

fn record(verdict: Verdict, pursuit: &mut Pursuit) -> Result<(), Error> {
    match verdict {
        Some(Ending::Counted(count)) => pursuit.found = count,
        Some(Ending::OutOfTime(found)) => {
            pursuit.found = found;
            return Err(Error::timed_out());
        }
        Some(Ending::Stalled) => return Err(Error::timed_out()),
        None => return Err(Error::WrongModel("a grid from bitboard fails the check".into())),
    }
    Ok(())
}

/// The kernel's oracle: whether varisat finds a solution among these candidates.
fn ask_varisat(masks: &Masks, nodes: u64, deadline: &Deadline) -> Option<bool> {
    let marks = masks.iter().map(|&mask| u64::from(mask).widen()).collect();
    let puzzle = Puzzle::from_classic(&[0; 81]).with_pencilmarks(marks).ok()?;
    let solver = Solver::new().backend(Backend::Varisat).until(deadline);
    match solver.work(nodes / NODES_FOR_A_UNIT_OF_WORK).solve(&puzzle).ok()? {
        Outcome::Solved(_) => Some(true),
        Outcome::Unsolvable => Some(false),
        Outcome::Unknown => None,
    }
}

/// Whole puzzles, which may have pencilmarks and may want more than their first solution.
struct PuzzleJobs<'a, 'b> {
    pursuits: &'a mut [Pursuit<'b>],
    verdicts: Vec<Verdict>,
}

impl Jobs for PuzzleJobs<'_, '_> {
    fn len(&self) -> usize {
        self.pursuits.len()
    }

    fn start(&self, job: usize, masks: &mut Masks) {
        for (mask, digits) in masks.iter_mut().zip(self.pursuits[job].puzzle.candidates()) {
            *mask = u64::narrow(digits) as u16;
        }
    }

    fn solution(&mut self, job: usize, grid: &Classic) {
        let puzzle = self.pursuits[job].puzzle;
        let givens = puzzle.givens().to_classic();
        let mut marks = puzzle.pencilmarks().unwrap_or_default().iter().zip(grid);
        if !completes(&givens, grid) || marks.any(|(marks, &digit)| !marks.contains(digit.into())) {
            self.verdicts[job] = None;
        } else if self.verdicts[job].is_some() {
            self.pursuits[job].add(|| Grid::from_classic(grid));
        }
    }

    fn end(&mut self, job: usize, ending: Ending) {
        self.verdicts[job] = self.verdicts[job].and(Some(ending));
    }
}

/// Plain arrays, which need no allocation for each puzzle.
struct ArrayJobs<'a> {
    puzzles: &'a [&'a Classic],
    answers: Vec<Result<ClassicAnswer, Error>>,
    verdicts: Vec<Verdict>,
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
        if !completes(self.puzzles[job], grid) {
            self.verdicts[job] = None;
        } else if let Ok(ClassicAnswer { solution: first @ None, .. }) = &mut self.answers[job] {
            *first = Some(*grid);
        }
    }

    #[inline(always)]
    fn end(&mut self, job: usize, ending: Ending) {
        self.verdicts[job] = self.verdicts[job].and(Some(ending));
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
            Route::Lanes => LaneWork::Search,
            Route::Clauses(Recipe {
                backend: Backend::Varisat | Backend::Batsat,
                presolve: Presolve::Plain | Presolve::WithPairs,
                ..
            }) => LaneWork::Presolve,
            _ => return None,
        };
        Some((route, work))
    }

    fn run_kernel(&self, jobs: &mut impl Jobs, work: LaneWork, goal: Goal, time: &TimeLimit) {
        let grids = goal.keep.max(ALWAYS_CHECKED).min(goal.limit);
        let quota = Quota { solutions: goal.limit, grids };
        let oracle = (work == LaneWork::Search).then_some(&ask_varisat as &Oracle);
        Kernel::best().search(jobs, &Plan { quota, oracle, time, threads: &self.threads });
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
        let unknown = |_| Ok(ClassicAnswer { count: Count::Unknown, found: 0, solution: None });
        let answers = puzzles.iter().map(unknown).collect();
        let mut jobs = ArrayJobs { puzzles, answers, verdicts: vec![UNSEARCHED; puzzles.len()] };
        if let Some((route, work)) = self.lane_work(goal) {
            let start = Instant::now();
            self.run_kernel(&mut jobs, work, goal, &self.time);
            self.report(&route, totals(work, &jobs.verdicts, start));
        }
        for ((answer, verdict), givens) in jobs.answers.iter_mut().zip(jobs.verdicts).zip(puzzles) {
            match (verdict, answer) {
                (Some(Ending::Counted(found @ 1..)), Ok(answer)) => {
                    (answer.count, answer.found) = (Count::of(found, limit), found);
                }
                (Some(Ending::Counted(_)), answer) => {
                    let none = ClassicAnswer { count: Count::Exactly(0), found: 0, solution: None };
                    *answer = as_puzzle(givens).map(|_| none);
                }
                (Some(Ending::OutOfTime(found)), Ok(answer)) => answer.found = found,
                (Some(Ending::OutOfTime(_)), Err(_)) => {}
                (Some(Ending::Stalled) | None, answer) => {
                    *answer = self.search_as_puzzle(givens, goal)
                }
            }
        }
        jobs.answers
    }

    fn search_as_puzzle(&self, givens: &Classic, goal: Goal) -> Result<ClassicAnswer, Error> {
        let Findings { count, found, solutions } = self.search(&as_puzzle(givens)?, goal)?;
        Ok(ClassicAnswer { count, found, solution: solutions.first().map(Grid::to_classic) })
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
        let mut jobs =
            PuzzleJobs { verdicts: vec![UNSEARCHED; pursuits.len()], pursuits: &mut pursuits };
        self.run_kernel(&mut jobs, LaneWork::Search, goal, &self.time);
        let verdicts = jobs.verdicts;
        self.report(&route, totals(LaneWork::Search, &verdicts, start));
        let mut searched = pursuits.into_iter().zip(verdicts);
        let finish = |puzzle: &Puzzle| match puzzle.is_classic().then(|| searched.next()).flatten()
        {
            Some((mut pursuit, verdict)) => {
                let ending = record(verdict, &mut pursuit);
                pursuit.conclude(ending)
            }
            None => self.search(puzzle, goal),
        };
        puzzles.iter().map(finish).collect()
    }
}

/// Refuses an array with a number above 9 in it, which the kernel takes to have no solution.
fn as_puzzle(givens: &Classic) -> Result<Puzzle, Error> {
    let grid = Grid::from_digits(Shape::CLASSIC, givens.map(Into::into).to_vec());
    grid.map(Puzzle::new).map_err(|error| Error::Unsupported(error.to_string()))
}

/// The statistics of a batch. A puzzle that presolve leaves open counts when it is searched alone.
fn totals(work: LaneWork, verdicts: &[Verdict], start: Instant) -> Totals {
    let puzzles = verdicts.iter().flatten().filter(|&&ending| ending != Ending::Stalled).count();
    let (phase, settled) = match work {
        LaneWork::Search => (Phase::Solve, 0),
        LaneWork::Presolve => (Phase::Presolve, puzzles),
    };
    let mut totals = Totals { puzzles, settled, ..Totals::default() };
    totals.times[phase as usize] = start.elapsed();
    totals
}
