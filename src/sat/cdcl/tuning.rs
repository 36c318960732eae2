//! The solver's tuning constants, chosen on the formulas of variant puzzles and 25x25 grids. None
//! of them bears on whether an answer is right.

// Restarts.

/// The conflicts over which the latest glue and the usual glue are averaged.
pub const FAST_GLUE_WINDOW: u64 = 32;
pub const SLOW_GLUE_WINDOW: u64 = 1000;
/// How much worse than usual the latest glue must be for a restart. With no margin, proofs are no
/// shorter, and a 25x25 grid with many solutions takes over twice the conflicts.
pub const RESTART_MARGIN: f32 = 1.25;
/// The fewest conflicts between two restarts, as in Glucose.
pub const MIN_RUN: u64 = 50;

// Reductions.

/// The conflicts before the clause database is first reduced. A short search never pays for it.
pub const FIRST_REDUCTION: u64 = 1000;
/// How many more conflicts each later reduction waits for, so that a long proof can keep more.
pub const REDUCTION_DELAY: u64 = 200;
/// A learnt clause over this few decision levels is kept for good (Audemard and Simon 2009).
pub const MAX_PERMANENT_GLUE: u16 = 2;
/// One over this few is safe until more than so many reductions have passed since its last use.
pub const MAX_MIDDLE_GLUE: u16 = 6;
pub const MAX_IDLE_REDUCTIONS: u16 = 1;

// Branching and learning.

/// What is left of a variable's activity after one more conflict.
pub const ACTIVITY_DECAY: f32 = 0.95;
/// Activities are scaled down here, before they overflow.
pub const MAX_BUMP: f32 = 1e30;
/// How far back a literal is traced to show that it is redundant. It bounds the recursion.
pub const MAX_MINIMISATION_DEPTH: u32 = 50;

// Work. A tick is one look at a watch, or at two implications.

/// It makes a unit of work 40 to 70 ns on most formulas. The budgets of decimation rest on that.
pub const TICKS_IN_A_UNIT: u64 = 13;
/// To assign a literal, and to undo that.
pub const TICKS_FOR_A_LITERAL: u64 = 8;
/// To fetch a long clause, and search it.
pub const TICKS_FOR_A_CLAUSE: u64 = 8;
/// To read a literal of a reason.
pub const TICKS_FOR_A_CAUSE: u64 = 2;
/// To take a variable into an analysis, which mostly means to bump it or to trace it.
pub const TICKS_FOR_A_MARK: u64 = 12;
/// The work between two looks at the clock: about a millisecond.
pub const WORK_BETWEEN_LOOKS: u64 = 10_000;
