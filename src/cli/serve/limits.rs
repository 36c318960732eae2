//! What the page may ask of the machine. `docs/page.md` states each of these.

use std::time::Duration;

/// A larger grid cannot be read on a screen.
pub const SIDE: usize = 25;
pub const MEGABYTE: usize = 1 << 20;
pub const BODY_BYTES: usize = 4 * MEGABYTE;
pub const DOWNLOAD_BYTES: usize = 64 * MEGABYTE;
pub const CONNECTIONS: usize = 128;
/// For the head of a request to arrive, and again for its body.
pub const TIME_TO_SEND: Duration = Duration::from_secs(20);

/// Searches at once. As many other jobs may run beside them, so that saving never waits for one.
pub const JOBS: usize = 4;
pub const TIME_IN_QUEUE: Duration = Duration::from_secs(10);
pub const TIME_FOR_A_JOB: Duration = Duration::from_secs(60);
/// How long a job has, after its time, to hand in what it has found.
pub const GRACE: Duration = Duration::from_secs(5);

/// A formula that is read or traced is held in memory, with its words.
pub const CLAUSES_TO_READ: u64 = 2_000_000;
pub const CLAUSES_SHOWN: usize = 2_000;
pub const TRACE_STEPS: u64 = 100_000;
pub const TIME_FOR_A_COMPARED_RUN: Duration = Duration::from_secs(1);
/// Older work stays in the folder.
pub const WORKS_LISTED: usize = 50;
