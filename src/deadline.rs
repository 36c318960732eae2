//! The library's one clock, and when work should stop: after a time, or when another thread says so.
//!
//! Bare WebAssembly has no clock until its host sets one. Until then a stopwatch reads zero, and a
//! time limit never passes.
//!
//! All that a rule becomes passes through one function at each stage, which looks at the deadline
//! and counts the size: `Lowering::push`, `LayeredGraph::new`, `ConstraintCompiler::compile`
//! and `Builder::size`. So no rule needs a check of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(crate) use std::time::Duration;

#[cfg(all(target_family = "wasm", target_os = "unknown", feature = "page"))]
pub use clock::set_clock;
use clock::{Instant, now};

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod clock {
    pub use std::time::Instant;

    pub fn now() -> Option<Instant> {
        Some(Instant::now())
    }
}

/// Here `std::time::Instant::now` would panic.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod clock {
    use std::sync::OnceLock;
    use std::time::Duration;

    /// The time since the host's origin.
    pub type Instant = Duration;

    static CLOCK: OnceLock<fn() -> Duration> = OnceLock::new();

    /// Gives bare WebAssembly a clock: the time since any fixed moment. Only the first call counts.
    #[cfg(feature = "page")]
    pub fn set_clock(clock: fn() -> Duration) {
        CLOCK.get_or_init(|| clock);
    }

    pub fn now() -> Option<Instant> {
        CLOCK.get().map(|clock| clock())
    }
}

/// Zero, if the end comes first.
fn between(start: Instant, end: Instant) -> Duration {
    end.max(start) - start
}

/// Measures the time since it was started.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch(now())
    }

    pub fn elapsed(self) -> Duration {
        self.0.and_then(|start| Some(between(start, now()?))).unwrap_or_default()
    }

    /// The time so far, after which it starts again.
    pub fn lap(&mut self) -> Duration {
        let last = std::mem::replace(self, Stopwatch::start());
        self.0.zip(last.0).map(|(end, start)| between(start, end)).unwrap_or_default()
    }
}

/// A switch that stops running jobs from another thread. Its clones are the same switch.
///
/// A job that is cancelled ends as it does at a time limit.
///
/// ```
/// use sudoku_sat::{Cancel, Count, Solver};
///
/// let cancel = Cancel::new();
/// let empty_grid = ".".repeat(81).parse()?;
/// let solver = Solver::new().cancelled_by(&cancel);
/// let job = std::thread::spawn(move || solver.count(&empty_grid, u64::MAX));
/// cancel.cancel();
/// assert_eq!(job.join().unwrap()?, Count::Unknown);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not yet thrown.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// Stops every job that was given this switch, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How long a job may run, once it starts.
#[derive(Clone, Debug, Default)]
pub(crate) struct TimeLimit {
    pub timeout: Option<Duration>,
    pub cancel: Option<Cancel>,
}

impl TimeLimit {
    pub fn is_set(&self) -> bool {
        self.timeout.is_some() || self.cancel.is_some()
    }

    /// A timeout too long for the clock to represent is none.
    pub fn start(&self) -> Deadline {
        let instant = self.timeout.and_then(|timeout| now()?.checked_add(timeout));
        Deadline { instant, cancel: self.cancel.clone() }
    }
}

/// Why the making of a graph or a formula stopped short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    TooLarge,
    TimedOut,
}

/// The deadline has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimedOut;

impl From<TimedOut> for Stop {
    fn from(_: TimedOut) -> Stop {
        Stop::TimedOut
    }
}

/// The end of the time of a job that has started.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deadline {
    instant: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Deadline {
    pub const NEVER: Deadline = Deadline { instant: None, cancel: None };

    pub fn is_set(&self) -> bool {
        self.instant.is_some() || self.cancel.is_some()
    }

    /// The limit for a step of the job that starts now.
    pub fn remaining(&self) -> TimeLimit {
        let timeout = self.instant.and_then(|instant| Some(between(now()?, instant)));
        TimeLimit { timeout, cancel: self.cancel.clone() }
    }

    pub fn check(&self) -> Result<(), TimedOut> {
        if self.has_passed() { Err(TimedOut) } else { Ok(()) }
    }

    pub fn has_passed(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
            || self.instant.is_some_and(|instant| now() >= Some(instant))
    }
}
