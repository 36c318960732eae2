//! The choice of an instruction set, which is made at run time.

use super::*;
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
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

impl Kernel {
    /// The kernels that this processor can run, fastest first.
    pub fn available() -> Vec<Kernel> {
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

    pub fn run<T: LaneTask>(self, task: T) -> T::Output {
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
