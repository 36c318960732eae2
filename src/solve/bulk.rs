//! The route through `bitboard`, for many classic puzzles at a time.

use super::{Backend, Count, Found, Goal, Solver, Stats};
use crate::bitboard::{self, Jobs, Kernel, Limits, Masks};
use crate::puzzle::{Classic, Grid, Puzzle, completes};
use std::time::Instant;

/// The hardest proper puzzles known need a fraction of this many rounds. Some sparse grids with
/// no solution need millions, because DPLL learns nothing from a conflict: they go to varisat.
const PATIENCE: u32 = 6000;

/// What the kernel found for one puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    solutions: u64,
    /// The first solution, if there is one.
    pub first: Classic,
    /// Whether the search was cut short, or a grid failed the checker.
    is_spoilt: bool,
}

impl Tally {
    /// `None` if the puzzle must take the general route after all.
    pub fn count(&self, limit: u64) -> Option<Count> {
        (!self.is_spoilt).then(|| Count::of(self.solutions, limit))
    }
}

struct Arrays<'a> {
    puzzles: &'a [&'a Classic],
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
        tally.is_spoilt |= !completes(self.puzzles[job], grid);
        if tally.solutions == 0 {
            tally.first = *grid;
        }
        tally.solutions += 1;
    }

    fn abandon(&mut self, job: usize) {
        self.tallies[job].is_spoilt = true;
    }
}

/// Whole puzzles, which may have pencilmarks and may want more than their first solution.
struct Puzzles<'a> {
    puzzles: Vec<&'a Puzzle>,
    keep: u64,
    /// The number of solutions, and those kept. `None` once spoilt.
    found: Vec<Option<(u64, Vec<Grid>)>>,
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
        if !completes(&givens, grid) || marks.any(|(marks, &digit)| !marks.contains(digit.into())) {
            self.abandon(job);
        } else if let Some((count, kept)) = &mut self.found[job] {
            kept.extend((*count < self.keep).then(|| Grid::from_classic(grid)));
            *count += 1;
        }
    }

    fn abandon(&mut self, job: usize) {
        self.found[job] = None;
    }
}

impl Solver {
    /// Whether classic puzzles go to `bitboard`.
    pub(crate) fn uses_lanes(&self) -> bool {
        matches!(self.backend, Backend::Auto | Backend::Bitboard) && self.encoding.is_none()
    }

    /// Searches puzzles held as plain arrays, with no allocation for each.
    pub(crate) fn tally(&self, puzzles: &[&Classic], limit: u64, stats: &mut Stats) -> Vec<Tally> {
        let tallies = vec![Tally { solutions: 0, first: [0; 81], is_spoilt: false }; puzzles.len()];
        let mut jobs = Arrays { puzzles, tallies };
        self.run_kernel(&mut jobs, limit, stats);
        jobs.tallies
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
        let mut jobs = Puzzles {
            found: vec![Some((0, Vec::new())); classics.len()],
            puzzles: classics,
            keep: goal.keep,
        };
        self.run_kernel(&mut jobs, goal.limit, stats);
        let mut found = jobs.found.into_iter();
        let result = |puzzle: &Puzzle| {
            let (count, solutions) = fits(puzzle).then(|| found.next())???;
            Some(Found { count: Count::of(count, goal.limit), solutions })
        };
        puzzles.iter().map(result).collect()
    }

    fn run_kernel(&self, jobs: &mut impl Jobs, solutions: u64, stats: &mut Stats) {
        if jobs.len() > 0 {
            let (kernel, start) = (Kernel::best(), Instant::now());
            kernel.run(jobs, Limits { solutions, patience: PATIENCE, timeout: self.timeout });
            stats.add_search(&format!("bitboard ({})", kernel.name()), jobs.len(), start.elapsed());
        }
    }
}
