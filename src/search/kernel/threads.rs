//! The count of threads that are searching, so that a long search takes only those that are spare.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A limit on threads. Its clones share it, and the default allows no thread to be started.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threads {
    limit: usize,
    running: Arc<AtomicUsize>,
}

/// Counts as a running thread until it is dropped.
pub(crate) struct Seat<'a>(&'a AtomicUsize);

impl Threads {
    pub fn up_to(limit: usize) -> Threads {
        Threads { limit, running: Arc::default() }
    }

    pub(super) fn has_spare(&self) -> bool {
        self.running.load(Relaxed) < self.limit
    }

    /// For a thread that runs already, whatever the limit.
    pub fn seat(&self) -> Seat<'_> {
        self.running.fetch_add(1, Relaxed);
        Seat(&self.running)
    }

    pub fn spare_seat(&self) -> Option<Seat<'_>> {
        let is_spare = self.running.fetch_add(1, Relaxed) < self.limit;
        let seat = Seat(&self.running);
        is_spare.then_some(seat)
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
    }
}
