//! Classic puzzles as jobs for the kernel, whose grids are checked here as they come.

use super::{ClassicAnswer, SearchState};
use crate::Error;
use crate::grid::{Bits, Classic, Grid, completes};
use crate::search::kernel::{self, JobEnd, Jobs, Masks};

/// How the kernel's search of a puzzle ended. `None` if one of its grids failed the checker.
pub(super) type CheckedEnd = Option<JobEnd>;

/// The puzzles of a batch, and where their solutions go. The two forms are one type, since the
/// kernel is compiled for each type of job and each instruction set.
pub(super) enum Classics<'a, 'b> {
    /// Plain arrays, which need no allocation for each puzzle.
    Arrays { givens: &'a [&'a Classic], answers: &'a mut [Result<ClassicAnswer, Error>] },
    /// Whole puzzles, which may have pencilmarks and may want more than their first solution.
    Puzzles(&'a mut [SearchState<'b>]),
}

pub(super) struct KernelJobs<'a, 'b> {
    classics: Classics<'a, 'b>,
    pub ends: Vec<CheckedEnd>,
}

impl<'a, 'b> KernelJobs<'a, 'b> {
    pub fn new(classics: Classics<'a, 'b>) -> Self {
        let count = match &classics {
            Classics::Arrays { givens, .. } => givens.len(),
            Classics::Puzzles(states) => states.len(),
        };
        KernelJobs { classics, ends: vec![Some(JobEnd::Stalled); count] }
    }
}

/// The work on arrays is inlined, so that it is compiled with the kernel's vector instructions.
impl Jobs for KernelJobs<'_, '_> {
    fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline(always)]
    fn start(&self, job: usize, masks: &mut Masks) {
        match &self.classics {
            Classics::Arrays { givens, .. } => kernel::masks_of_givens(givens[job], masks),
            Classics::Puzzles(states) => masks_of_puzzle(&states[job], masks),
        }
    }

    #[inline(always)]
    fn solution(&mut self, job: usize, grid: &Classic) {
        match &mut self.classics {
            Classics::Arrays { givens, answers } => {
                if !completes(givens[job], grid) {
                    self.ends[job] = None;
                } else if let Ok(ClassicAnswer { solution: first @ None, .. }) = &mut answers[job] {
                    *first = Some(*grid);
                }
            }
            Classics::Puzzles(states) => check_and_add(&mut states[job], grid, &mut self.ends[job]),
        }
    }

    #[inline(always)]
    fn end(&mut self, job: usize, end: JobEnd) {
        self.ends[job] = self.ends[job].and(Some(end));
    }
}

#[inline(never)]
fn masks_of_puzzle(state: &SearchState, masks: &mut Masks) {
    for (mask, digits) in masks.iter_mut().zip(state.puzzle.candidates()) {
        *mask = u16::narrow(digits);
    }
}

#[inline(never)]
fn check_and_add(state: &mut SearchState, grid: &Classic, end: &mut CheckedEnd) {
    let givens = state.puzzle.givens().to_classic();
    let mut marks = state.puzzle.pencilmarks().unwrap_or_default().iter().zip(grid);
    if !completes(&givens, grid) || marks.any(|(marks, &digit)| !marks.contains(digit.into())) {
        *end = None;
    } else if end.is_some() {
        state.add(|| Grid::from_classic(grid));
    }
}
