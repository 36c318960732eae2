//! The solver's tuning constants. None of them bears on whether an answer is right.

/// The conflicts of the shortest run between two restarts, as in MiniSat.
pub const RESTART_UNIT: u64 = 100;
/// The conflicts before the clause database is first reduced. A short search never pays for it.
pub const FIRST_REDUCTION: u64 = 1000;
/// How many more conflicts each later reduction waits for, so that a long proof can keep more.
pub const REDUCTION_DELAY: u64 = 100;
/// A learnt clause over this few decision levels is kept for good (Audemard and Simon 2009).
pub const MAX_PERMANENT_GLUE: u32 = 2;
/// What is left of a variable's activity after one more conflict.
pub const ACTIVITY_DECAY: f32 = 0.97;
/// Activities are scaled down here, before they overflow.
pub const MAX_BUMP: f32 = 1e30;
/// How far back a literal is traced to show that it is redundant. It bounds the recursion.
pub const MAX_MINIMISATION_DEPTH: u32 = 50;
/// The work between two looks at the clock: about a millisecond.
pub const WORK_BETWEEN_LOOKS: u64 = 10_000;
/// The conflicts over which the recent mean glue is taken.
pub const RECENT_GLUE_WINDOW: f32 = 1000.0;
