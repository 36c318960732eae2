//! Runs a job without the GIL, so that other threads go on and Ctrl-C stops it.

use crate::errors::exception;
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use sudoku_sat::{Cancel, Error, Puzzle, Solver};

/// Python acts on a signal only when it is asked to, which is this often.
const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);
/// Most questions about a classic puzzle take less time than starting a thread does. So each is
/// first tried for this long on the caller's thread.
const FIRST_TRY: Duration = Duration::from_millis(5);

/// Runs the job on another thread. If a signal handler raises, this cancels the job, waits for it
/// to end, and passes the exception on.
pub fn interruptibly<T: Send>(py: Python, job: impl FnOnce(&Cancel) -> T + Send) -> PyResult<T> {
    let cancel = &Cancel::new();
    py.detach(|| {
        std::thread::scope(|scope| {
            let (alive, has_ended) = mpsc::channel::<()>();
            let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
                let _dropped_at_the_end = alive;
                job(cancel)
            })?;
            while has_ended.recv_timeout(BETWEEN_SIGNAL_CHECKS) == Err(RecvTimeoutError::Timeout) {
                if let Err(interruption) = Python::attach(|py| py.check_signals()) {
                    cancel.cancel();
                    return Err(interruption);
                }
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}

/// A limit that is too long to represent is none.
pub fn time_limit(seconds: Option<f64>) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds?).ok()
}

pub fn solver(timeout: Option<f64>, cancel: &Cancel) -> Solver {
    let solver = Solver::new().cancelled_by(cancel);
    match time_limit(timeout) {
        Some(limit) => solver.timeout(limit),
        None => solver,
    }
}

/// Asks one question about one puzzle. The question must fail with `GaveUp` at a time limit.
pub fn ask<T: Send>(
    py: Python,
    puzzle: &Puzzle,
    timeout: Option<f64>,
    question: impl Fn(&Solver) -> Result<T, Error> + Sync,
) -> PyResult<T> {
    if puzzle.is_classic() && time_limit(timeout).is_none_or(|limit| limit > FIRST_TRY) {
        match py.detach(|| question(&Solver::new().timeout(FIRST_TRY))) {
            Err(Error::GaveUp(_)) => {}
            answer => return answer.map_err(exception),
        }
    }
    interruptibly(py, |cancel| question(&solver(timeout, cancel)))?.map_err(exception)
}
