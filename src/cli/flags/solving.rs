//! The flags that choose a solver, a formula and limits.

use crate::cli::system::{files, terminal};
use anyhow::{Context, bail};
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;
use sudoku_sat::dimacs::Export;
use sudoku_sat::{Backend, Encoding, Reduction, Solver, Stats};

/// Does a job with the solver, and then prints its statistics if they are wanted.
pub fn with_stats<T>(is_wanted: bool, solver: &Solver, job: impl FnOnce(&Solver) -> T) -> T {
    let stats = Stats::new();
    let reporting = is_wanted.then(|| solver.clone().reporting_to(&stats));
    let result = job(reporting.as_ref().unwrap_or(solver));
    if is_wanted {
        terminal::print_aside(&stats.to_string());
    }
    result
}

/// The solver, with its time limit cut by what a puzzle has used of it.
pub fn with_time_left(solver: &Solver, spent: Duration) -> Solver {
    match solver.time_limit() {
        Some(limit) => solver.clone().timeout(limit.saturating_sub(spent)),
        None => solver.clone(),
    }
}

/// For when no `--seed` is given. It is short enough to type.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

/// As many as `--jobs` says, or one for each core.
pub fn threads(jobs: Option<NonZeroUsize>) -> usize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

pub fn seconds(text: &str) -> anyhow::Result<Duration> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.context("expected a number of seconds above 0, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A built-in encoding by name, or else a file.
pub fn encoding(name: &str) -> anyhow::Result<Encoding> {
    let path = Path::new(name);
    if let Some(encoding) = Encoding::named(name) {
        return Ok(encoding.clone());
    } else if !path.exists() {
        let names = crate::prose::choice(Encoding::built_in().map(Encoding::name));
        bail!("encoding {name} is neither a file nor one of {names}");
    }
    files::protect(path);
    let read = || -> anyhow::Result<Encoding> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Encoding::read(&stem, std::fs::File::open(path)?)?)
    };
    read().with_context(|| format!("encoding file {name}"))
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum PresolveFlag {
    /// Whatever suits the command
    Auto,
    /// Propagate singles and locked candidates
    On,
    /// Only drop what the givens settle directly
    Givens,
    /// Keep the whole formula
    Off,
}

impl PresolveFlag {
    pub fn reduction(self) -> Option<Reduction> {
        match self {
            PresolveFlag::Auto => None,
            PresolveFlag::On => Some(Reduction::On),
            PresolveFlag::Givens => Some(Reduction::Givens),
            PresolveFlag::Off => Some(Reduction::Off),
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Solving")]
pub struct FormulaArgs {
    /// A name from `sudoku-sat encodings`, a TOML file, or auto
    #[arg(long, value_name = "NAME", default_value = "auto")]
    encoding: String,
    /// Settle what can be settled first, and encode only what stays open
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    presolve: PresolveFlag,
}

impl FormulaArgs {
    fn encoding(&self) -> anyhow::Result<Option<Encoding>> {
        (self.encoding != "auto").then(|| encoding(&self.encoding)).transpose()
    }

    /// An exported formula is the textbook one unless something else is asked for.
    pub fn export(&self) -> anyhow::Result<Export> {
        let export = Export::new().reduction(self.presolve.reduction().unwrap_or(Reduction::Off));
        Ok(match self.encoding()? {
            Some(encoding) => export.encoding(encoding),
            None => export,
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Solving")]
pub struct LimitArgs {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl LimitArgs {
    pub fn solver(&self) -> Solver {
        self.timeout.map_or(Solver::new(), |timeout| Solver::new().timeout(timeout))
    }

    pub fn threads(&self) -> usize {
        threads(self.jobs)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Solving")]
pub struct SolverArgs {
    /// auto, varisat, bitboard, logic, batsat, or the command of a SAT solver, such as cadical. The
    /// teaching solver is vsids, dlis, jeroslow-wang, mom or first, with dpll- in front for no learning
    #[arg(long, value_name = "NAME", default_value = "auto")]
    solver: Backend,
    #[command(flatten)]
    pub formula: FormulaArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl SolverArgs {
    pub fn solver(&self) -> anyhow::Result<Solver> {
        let encoding = self.formula.encoding()?;
        if encoding.is_some() && !self.solver.reads_clauses() {
            bail!("--solver {} takes no --encoding; use a SAT solver such as varisat", self.solver);
        }
        if let Backend::External(external) = &self.solver {
            external.find()?;
            // It must not outlive the run.
            terminal::clean_up_on_signal(|| {});
        }
        let mut solver = self.limits.solver().backend(self.solver.clone()).threads(self.threads());
        if let Some(reduction) = self.formula.presolve.reduction() {
            solver = solver.reduction(reduction);
        }
        if let Some(encoding) = encoding {
            solver = solver.encoding(encoding);
        }
        Ok(solver)
    }

    pub fn can_be_traced(&self) -> bool {
        matches!(self.solver, Backend::Auto | Backend::Teaching(_))
    }

    pub fn timeout(&self) -> Option<Duration> {
        self.limits.timeout
    }

    pub fn reads_clauses(&self) -> bool {
        self.solver.reads_clauses()
    }

    pub fn threads(&self) -> usize {
        self.limits.threads()
    }
}
