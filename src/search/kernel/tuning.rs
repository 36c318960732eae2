//! The kernel's tuning constants. None of them bears on how many solutions are found.

/// Half of the layouts of an empty grid. With more left than this, as in hard pencilmark puzzles,
/// no band is near its end, and guessing cells makes a far smaller tree.
pub const MAX_LAYOUTS: u16 = 6 * 9 * 6 / 2;
/// What a digit shared with a two-digit cell is worth, in candidates. Chosen by measurement.
pub const LINK_WEIGHT: u16 = 8;

/// Reading the clock for each lane takes about as long as a round, so it is done this seldom.
pub const ROUNDS_BETWEEN_REVIEWS: u64 = 8;
/// Few proper puzzles go this long without a solution. One that does may need the oracle.
pub const MAX_ROUNDS_IN_BATCH: u64 = 2000;
/// About what a short search takes once it has every lane. When no puzzle waits, those in the
/// lanes get this many rounds for each other one, and are then searched one at a time.
pub const ROUNDS_ALONE: u64 = 16;

/// A fraction of a millisecond. Between slices, a search looks at the clock and at other threads.
pub const NODES_IN_SLICE: u64 = 2048;
/// How many nodes go by without a solution before the oracle is first asked. They take several
/// times as long as a SAT solver needs for an easy question.
pub const FIRST_PATIENCE: u64 = 100_000;
/// About a millisecond. A shorter search would not repay the start of a thread.
pub const NODES_BEFORE_THREADS: u64 = 8_000;
/// Threads find solutions out of order, and report them at the end. That serves a solution, a
/// verdict or a count. A longer list stays on one thread, so that it streams.
pub const MAX_GRIDS_WITH_THREADS: u64 = 2;
