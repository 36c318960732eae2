//! What the page may ask of the machine. `docs/page.md` states each of these.

use std::time::Duration;

pub const MEGABYTE: usize = 1 << 20;
pub const CONNECTIONS: usize = 128;
/// For the head of a request to arrive, and again for its body.
pub const TIME_TO_SEND: Duration = Duration::from_secs(20);

/// Searches at once. As many other jobs may run beside them, so that saving never waits for one.
pub const JOBS: usize = 4;
/// All the jobs, with those that were taken back and have yet to notice.
pub const THREADS: usize = 6 * JOBS;
pub const TIME_IN_QUEUE: Duration = Duration::from_secs(10);
pub const TIME_FOR_A_JOB: Duration = Duration::from_secs(60);
/// How long a job has, after its time, to hand in what it has found.
pub const GRACE: Duration = Duration::from_secs(5);
pub const TIME_FOR_A_COMPARED_RUN: Duration = Duration::from_secs(1);
