//! A DPLL solver for the classic 9x9 formula that holds its 729 variables as bits, and works on a
//! different node in each vector lane. `docs/kernel.md` explains how.
//!
//! Propagation and the choice of a guess depend on the node alone. So a puzzle has one search
//! tree, and its solutions come in one order, whatever the instruction set, the other puzzles in
//! the lanes, or the number of threads.

mod alone;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod board;
mod cell_choice;
mod frontier;
mod guess;
mod lanes;
#[cfg(target_arch = "aarch64")]
mod neon;
mod node;
mod portable;
mod team;
#[cfg(test)]
mod tests;
mod threads;
mod tuning;

pub(crate) use frontier::Quota;
pub(crate) use node::Masks;
pub(crate) use threads::Threads;

use crate::deadline::{Deadline, TimeLimit};
use crate::grid::Classic;
use batch::LaneBatch;
use lanes::LaneTask;
use std::sync::LazyLock;

/// The environment variable that caps the instruction set, for measuring and testing.
const KERNEL_VARIABLE: &str = "SUDOKU_SAT_KERNEL";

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

/// An instruction set that the search can run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

impl Kernel {
    /// The kernels that this processor can run, fastest first.
    fn available() -> Vec<Kernel> {
        let kernels = [
            #[cfg(target_arch = "x86_64")]
            (Kernel::Avx512, avx512::is_available()),
            #[cfg(target_arch = "x86_64")]
            (Kernel::Avx2, avx2::is_available()),
            #[cfg(target_arch = "aarch64")]
            (Kernel::Neon, neon::is_available()),
            (Kernel::Portable, true),
        ];
        kernels.into_iter().filter_map(|(kernel, available)| available.then_some(kernel)).collect()
    }

    pub(crate) fn best() -> Kernel {
        static BEST: LazyLock<Kernel> = LazyLock::new(|| {
            let wanted = std::env::var(KERNEL_VARIABLE).unwrap_or_default();
            let kernels = Kernel::available();
            *kernels.iter().find(|kernel| kernel.name() == wanted).unwrap_or(&kernels[0])
        });
        *BEST
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => "avx2",
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon => "neon",
            Kernel::Portable => "portable",
        }
    }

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

    fn run<T: LaneTask>(self, task: T) -> T::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => avx512::run(task),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => avx2::run(task),
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon => neon::run(task),
            Kernel::Portable => portable::run(task),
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
