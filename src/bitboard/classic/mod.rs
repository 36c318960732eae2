//! A DPLL solver for the classic 9x9 formula that holds its 729 variables as bits, and works on a
//! different puzzle in each vector lane. `docs/kernel.md` explains how.
//!
//! Every instruction set runs the same generic code, so all of them take the same steps and find
//! the same solutions in the same order.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod board;
mod branch;
mod lanes;
mod portable;
mod search;

pub(crate) use search::{Jobs, Limits, Masks};

use crate::puzzle::{Bits, Candidates, Classic};
use std::sync::LazyLock;

/// The environment variable that caps the instruction set, for measuring and testing.
const KERNEL_VARIABLE: &str = "SUDOKU_SAT_KERNEL";

/// An instruction set that the search can run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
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
            Kernel::Portable => "portable",
        }
    }

    pub(crate) fn run(self, jobs: &mut impl Jobs, limits: Limits) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => avx512::run(jobs, limits),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => avx2::run(jobs, limits),
            Kernel::Portable => search::search::<portable::Portable>(jobs, limits),
        }
    }
}

/// Inlined, so that it is compiled with the vector instructions of the kernel that calls it.
#[inline(always)]
pub(crate) fn masks_of_givens(givens: &Classic, masks: &mut Masks) {
    for (mask, &digit) in masks.iter_mut().zip(givens) {
        *mask = if digit == 0 { board::ALL_DIGITS } else { 1 << ((digit - 1) & 15) };
    }
}

pub(crate) fn masks_of_candidates(candidates: &Candidates) -> Masks {
    std::array::from_fn(|cell| u64::narrow(candidates[cell]) as u16)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::completes;

    struct Recorder<'a> {
        puzzles: &'a [Classic],
        solutions: Vec<Vec<Classic>>,
        abandoned: Vec<bool>,
    }

    impl Jobs for Recorder<'_> {
        fn len(&self) -> usize {
            self.puzzles.len()
        }

        fn start(&self, job: usize, masks: &mut Masks) {
            masks_of_givens(&self.puzzles[job], masks);
        }

        fn solution(&mut self, job: usize, grid: &Classic) {
            assert!(completes(&self.puzzles[job], grid));
            self.solutions[job].push(*grid);
        }

        fn abandon(&mut self, job: usize, _: bool) {
            self.abandoned[job] = true;
        }
    }

    fn run(kernel: Kernel, puzzles: &[Classic]) -> (Vec<Vec<Classic>>, Vec<bool>) {
        let (solutions, abandoned) = (vec![vec![]; puzzles.len()], vec![false; puzzles.len()]);
        let mut recorder = Recorder { puzzles, solutions, abandoned };
        kernel.run(
            &mut recorder,
            Limits { solutions: 5, branches: true, patience: 40, time: &Default::default() },
        );
        (recorder.solutions, recorder.abandoned)
    }

    /// Puzzles with no, one and many solutions: part of a grid, sometimes with a stray digit.
    fn random_puzzles() -> Vec<Classic> {
        let mut rng = fastrand::Rng::with_seed(7);
        let pattern: Classic =
            std::array::from_fn(|i| ((i / 9 * 3 + i / 27 + i % 9) % 9 + 1) as u8);
        let make = |_| {
            let share = rng.u8(15..60);
            let mut puzzle = pattern.map(|digit| if rng.u8(..100) < share { digit } else { 0 });
            puzzle[rng.usize(..81)] = rng.u8(..30).saturating_sub(20);
            puzzle
        };
        (0..1500).map(make).collect()
    }

    #[test]
    fn every_kernel_takes_the_same_steps_as_the_portable_one() {
        let puzzles = random_puzzles();
        let expected = run(Kernel::Portable, &puzzles);
        for count in [0, 1, 5] {
            assert!(expected.0.iter().any(|solutions| solutions.len() == count));
        }
        assert!(expected.1.contains(&true));
        for kernel in Kernel::available() {
            assert!(run(kernel, &puzzles) == expected, "{kernel:?} differs");
        }
    }

    #[test]
    fn a_puzzle_is_searched_the_same_alone_as_in_company() {
        let puzzles = &random_puzzles()[..200];
        let together = run(Kernel::best(), puzzles).0;
        for (puzzle, solutions) in puzzles.iter().zip(together) {
            assert_eq!(run(Kernel::best(), &[*puzzle]).0[0], solutions);
        }
    }
}
