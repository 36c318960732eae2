//! The process itself: its standard streams, its signals and the files that it writes.

mod drafts;
pub mod files;
pub mod terminal;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks, even if another thread has panicked: the run must still clean up.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
