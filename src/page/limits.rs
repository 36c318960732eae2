//! The limits on what a request may ask for. `docs/page.md` states each of these.

pub(super) const MEGABYTE: usize = 1 << 20;
/// The largest request that a host should take. The script is told of it, and sends none larger.
pub const MAX_REQUEST_BYTES: usize = 4 * MEGABYTE;
pub(super) const MAX_DOWNLOAD_BYTES: usize = 64 * MEGABYTE;

pub(super) const MIN_SIDE_OFFERED: usize = 4;
/// A larger grid cannot be read on a screen.
pub(super) const MAX_SIDE: usize = 25;

/// A formula that is read or traced is held in memory, with its words.
pub(super) const MAX_CLAUSES_READ: u64 = 2_000_000;
pub(super) const MAX_CLAUSES_SHOWN: usize = 2_000;
pub(super) const MAX_TRACE_STEPS: u64 = 100_000;
