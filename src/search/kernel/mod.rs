//! A DPLL solver for the classic 9x9 formula that holds its 729 variables as bits, and works on a
//! different node in each vector lane. `docs/kernel.md` explains how.
//!
//! Propagation and the choice of a guess depend on the node alone. So a puzzle has one search
//! tree, and its solutions come in one order, whatever the instruction set, the other puzzles in
//! the lanes, or the number of threads.

mod alone;
mod batch;
mod board;
mod cell_choice;
mod frontier;
mod guess;
mod node;
mod team;
#[cfg(test)]
mod tests;
mod threads;
mod tuning;

pub(crate) use super::lanes::Kernel;
pub(crate) use frontier::Quota;
pub(crate) use node::Masks;
pub(crate) use threads::Threads;

use super::lanes;
use crate::deadline::{Deadline, TimeLimit};
use crate::grid::Classic;
use batch::LaneBatch;

/// The source of puzzles, and the receiver of what is found.
pub(crate) trait Jobs {
    fn len(&self) -> usize;
    fn start(&self, job: usize, masks: &mut Masks);
    /// Each solution that the quota wants as a grid, in order.
    fn solution(&mut self, job: usize, grid: &Classic);
    fn end(&mut self, job: usize, ending: JobEnd);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobEnd {
    /// There are this many solutions, or the quota is this many and has been met.
    Counted(u64),
    /// It would take a guess, and the plan has none.
    Stalled,
    /// With the solutions found by then.
    OutOfTime(u64),
}

/// Tells whether some candidates have a solution, unless that would take more than a fraction of
/// the time of so many nodes.
pub(crate) type Oracle<'a> = dyn Fn(&Masks, u64, &Deadline) -> Option<bool> + Sync + 'a;

/// How to search each puzzle.
pub(crate) struct Plan<'a> {
    pub quota: Quota,
    /// Guesses can lead astray, so with no oracle there is only propagation.
    pub oracle: Option<&'a Oracle<'a>>,
    pub time: &'a TimeLimit,
    pub threads: &'a Threads,
}

impl Plan<'_> {
    #[inline(always)]
    fn ending(&self, left: Quota) -> JobEnd {
        JobEnd::Counted(self.quota.solutions - left.solutions)
    }

    fn cut_short(&self, left: Quota) -> JobEnd {
        JobEnd::OutOfTime(self.quota.solutions - left.solutions)
    }
}

impl Kernel {
    /// Gives each puzzle a lane, and then all the lanes to each one that is slow or left over.
    pub(crate) fn search(self, jobs: &mut impl Jobs, plan: &Plan) {
        let seat = plan.threads.seat();
        let unfinished = self.run(LaneBatch { jobs, plan });
        drop(seat);
        if let Some(oracle) = plan.oracle {
            for rest in unfinished {
                alone::finish(self, oracle, plan, rest, jobs);
            }
        }
    }
}

/// Inlined, so that it is compiled with the vector instructions of the kernel that calls it.
#[inline(always)]
pub(crate) fn masks_of_givens(givens: &Classic, masks: &mut Masks) {
    for (mask, &digit) in masks.iter_mut().zip(givens) {
        *mask = if digit == 0 { node::ALL_DIGITS } else { 1 << ((digit - 1) & 15) };
    }
}
