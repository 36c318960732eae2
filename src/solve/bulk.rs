//! The route through `bitboard`, for many classic puzzles at a time.

use super::stats::Totals;
use super::{Backend, Count, Found, Goal, Solver, Stats};
use crate::Error;
use crate::bitboard::{self, Jobs, Kernel, Limits, Masks};
use crate::puzzle::{Classic, Grid, Puzzle, Shape, completes};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The hardest proper puzzles known need a fraction of this many rounds. Some sparse grids with
/// no solution need millions, because DPLL learns nothing from a conflict: they go to varisat.
const PATIENCE: u32 = 6000;

/// What the kernel found for one puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    /// `None` if the kernel stopped short or a grid failed the checker, so that SAT must take over.
    count: Option<Count>,
    first: Classic,
}

impl Tally {
    pub fn count(&self) -> Option<Count> {
        self.count
    }

    /// The first solution, if the search ran its course and there is one.
    pub fn first(&self) -> Option<&Classic> {
        matches!(self.count?, Count::Exactly(1..) | Count::AtLeast(_)).then_some(&self.first)
    }
}

/// Counts one more solution.
fn count_one(count: &mut Option<Count>, limit: u64) {
    if let Some(Count::Exactly(found)) = *count {
        *count = Some(Count::of(found + 1, limit));
    }
}

fn cut_short(count: &mut Option<Count>, is_out_of_time: bool) {
    *count = is_out_of_time.then_some(Count::Unknown);
}

struct Arrays<'a> {
    puzzles: &'a [&'a Classic],
    limit: u64,
    tallies: Vec<Tally>,
}

impl Jobs for Arrays<'_> {
    fn len(&self) -> usize {
        self.puzzles.len()
    }

    #[inline(always)]
    fn start(&self, job: usize, masks: &mut Masks) {
        bitboard::masks_of_givens(self.puzzles[job], masks);
    }

    #[inline(always)]
    fn solution(&mut self, job: usize, grid: &Classic) {
        let tally = &mut self.tallies[job];
        if !completes(self.puzzles[job], grid) {
            tally.count = None;
        } else if tally.count == Some(Count::Exactly(0)) {
            tally.first = *grid;
        }
        count_one(&mut tally.count, self.limit);
    }

    fn abandon(&mut self, job: usize, is_out_of_time: bool) {
        cut_short(&mut self.tallies[job].count, is_out_of_time);
    }
}

/// Whole puzzles, which may have pencilmarks and may want more than their first solution.
struct Puzzles<'a> {
    puzzles: Vec<&'a Puzzle>,
    goal: Goal,
    /// The count, as in a `Tally`, and the solutions kept.
    found: Vec<(Option<Count>, Vec<Grid>)>,
}

impl Jobs for Puzzles<'_> {
    fn len(&self) -> usize {
        self.puzzles.len()
    }

    fn start(&self, job: usize, masks: &mut Masks) {
        *masks = bitboard::masks_of_puzzle(self.puzzles[job]);
    }

    fn solution(&mut self, job: usize, grid: &Classic) {
        let puzzle = self.puzzles[job];
        let givens = std::array::from_fn(|cell| puzzle.givens().digits()[cell] as u8);
        let mut marks = puzzle.pencilmarks().unwrap_or_default().iter().zip(grid);
        let (count, kept) = &mut self.found[job];
        if !completes(&givens, grid) || marks.any(|(marks, &digit)| !marks.contains(digit.into())) {
            *count = None;
        } else if (kept.len() as u64) < self.goal.keep {
            kept.push(Grid::from_classic(grid));
        }
        count_one(count, self.goal.limit);
    }

    fn abandon(&mut self, job: usize, is_out_of_time: bool) {
        cut_short(&mut self.found[job].0, is_out_of_time);
    }
}

impl Solver {
    /// Whether classic puzzles go to `bitboard`.
    pub(crate) fn uses_lanes(&self) -> bool {
        matches!(self.backend, Backend::Auto | Backend::Bitboard) && self.encoding.is_none()
    }

    /// Whether classic puzzles on their way to a built-in SAT solver are presolved in the vector
    /// lanes first. That settles most of them, which then need no formula.
    pub(crate) fn presolves_in_lanes(&self) -> bool {
        let is_built_in =
            matches!(self.backend, Backend::Auto | Backend::Varisat | Backend::Batsat);
        is_built_in && self.presolves() && !self.uses_lanes()
    }

    /// Searches puzzles held as plain arrays, with no allocation for each.
    pub(crate) fn tally(&self, puzzles: &[&Classic], limit: u64, stats: &mut Stats) -> Vec<Tally> {
        let tallies = vec![Tally { count: Some(Count::Exactly(0)), first: [0; 81] }; puzzles.len()];
        let mut jobs = Arrays { puzzles, limit, tallies };
        let time = self.run_kernel(&mut jobs, limit);
        if self.uses_lanes() {
            stats.add_search(lanes_route(), puzzles.len(), time);
        } else if stats.is_wanted {
            let puzzles = jobs.tallies.iter().filter(|tally| tally.count.is_some()).count();
            let totals = Totals { puzzles, presolving: time, ..Totals::default() };
            stats.add(&self.clauses_route(Shape::CLASSIC), totals);
        }
        jobs.tallies
    }

    /// Searches a puzzle, making what use it can of a tally that was taken with the goal's limit.
    pub(crate) fn resume(
        &self,
        puzzle: &Puzzle,
        tally: Option<&Tally>,
        goal: Goal,
        stats: &mut Stats,
    ) -> Result<Found, Error> {
        let Some(tally) = tally else { return self.search(puzzle, goal, stats) };
        match tally.count {
            None => self.search_alone(puzzle, goal, stats),
            Some(Count::Exactly(2..) | Count::AtLeast(2..)) if goal.keep > 1 => {
                self.search(puzzle, goal, stats)
            }
            Some(count) => Ok(Found {
                count,
                solutions: Vec::from_iter(tally.first().map(Grid::from_classic)),
            }),
        }
    }

    /// An entry for each puzzle, which is `None` unless `bitboard` has settled it.
    pub(super) fn search_in_lanes(
        &self,
        puzzles: &[Puzzle],
        goal: Goal,
        stats: &mut Stats,
    ) -> Vec<Option<Found>> {
        let fits = |puzzle: &Puzzle| self.uses_lanes() && puzzle.is_classic() && goal.limit > 0;
        let classics: Vec<&Puzzle> = puzzles.iter().filter(|puzzle| fits(puzzle)).collect();
        let found = vec![(Some(Count::Exactly(0)), Vec::new()); classics.len()];
        let mut jobs = Puzzles { puzzles: classics, goal, found };
        let time = self.run_kernel(&mut jobs, goal.limit);
        stats.add_search(lanes_route(), jobs.len(), time);
        let mut found = jobs.found.into_iter();
        let result = |puzzle: &Puzzle| {
            let (count, solutions) = fits(puzzle).then(|| found.next())??;
            Some(Found { count: count?, solutions })
        };
        puzzles.iter().map(result).collect()
    }

    fn run_kernel(&self, jobs: &mut impl Jobs, solutions: u64) -> Duration {
        let (start, branches, timeout) = (Instant::now(), self.uses_lanes(), self.timeout);
        if jobs.len() > 0 {
            Kernel::best().run(jobs, Limits { solutions, branches, patience: PATIENCE, timeout });
        }
        start.elapsed()
    }
}

fn lanes_route() -> &'static str {
    static NAME: LazyLock<String> =
        LazyLock::new(|| format!("bitboard ({})", Kernel::best().name()));
    &NAME
}
