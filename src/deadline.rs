//! When work should stop: after a time, or when another thread says so.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A switch that stops running jobs from another thread. Its clones are the same switch.
///
/// A job that is cancelled ends as it does at a time limit.
///
/// ```
/// use sudoku_sat::{Cancel, Count, Solver};
///
/// let (cancel, empty_grid) = (Cancel::new(), ".".repeat(81).parse()?);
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
        let instant = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Deadline { instant, cancel: self.cancel.clone() }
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
        let timeout = self.instant.map(|instant| instant.saturating_duration_since(Instant::now()));
        TimeLimit { timeout, cancel: self.cancel.clone() }
    }

    pub fn has_passed(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
            || self.instant.is_some_and(|instant| Instant::now() >= instant)
    }
}
