//! The solver's tuning constants. None of them bears on which solutions there are.

// The branching heuristic was tuned on killers, little killers, thermometers, renban lines and 16x16
// grids. None of its constants is sensitive: halving or doubling one changes the work by about a tenth.

/// The dom/wdeg weight that a variable starts with for each short constraint on it.
pub const WEIGHT_FOR_A_CONSTRAINT: f32 = 4.0;
/// The share of a conflict's weight that goes to the variable of the last decision.
pub const WEIGHT_FOR_A_DECISION: f32 = 0.5;
/// A conflict of more variables than this shares the weight of so many among them.
pub const MOST_BLAMED: f32 = 9.0;
/// How much more each conflict counts than the one before.
pub const INCREMENT_GROWTH: f32 = 1.003;
/// Weights are scaled down here, and none falls below the least, so that costs stay in range.
pub const MAX_INCREMENT: f32 = 1.5;
pub const MIN_WEIGHT: f32 = 1.0;
/// The remainder of a candidate that has not been tried yet.
pub const UNTRIED: f32 = 0.4;
/// How far each later try moves a remainder.
pub const LEARNING_RATE: f32 = 0.2;
/// What a decision costs even if it fails at once.
pub const COST_OF_A_DECISION: f32 = 0.1;
/// A digit's places must cost less than this share of the best variable, whose digits tell sums more.
pub const PLACE_HANDICAP: f32 = 0.85;

/// The conflicts after which the search first thinks of a restart, and by what factor they grow.
pub const FIRST_RESTART: u64 = 50;
pub const RESTART_GROWTH: u64 = 2;
/// With more than this share done of what a restart would drop, it goes on.
pub const MAX_PROGRESS_AT_A_RESTART: f64 = 0.05;

/// With more steps than this in an automaton's graph, a run of its propagator would take milliseconds.
pub const MAX_STEPS: usize = 1 << 20;
/// Once one propagator is weak, a SAT solver is likelier to do the work, so only small graphs are made.
pub const MAX_STEPS_WHEN_WEAK: usize = 1 << 14;
/// The edges of all the graphs, which take 100 MB if none are shared.
pub const MAX_EDGES: usize = 1 << 23;
/// Narrow graphs can take far more than their edges. Beyond this, graphs are taken as wide.
pub const MAX_NARROW_BYTES: usize = 32 << 20;
/// An automaton with no graph waits until the domains leave it so few steps to try.
pub const MAX_LAZY_STEPS: usize = 1 << 11;
/// Once a path has reached a node that accepts any digits, later variables lose nothing, and seldom
/// decide anything for earlier ones. So only this many more are read.
pub const LOOK_AHEAD: usize = 2;

/// Following so many edges of a wide graph is a unit of work, and so is reaching so many nodes of a
/// narrow one.
pub const EDGES_FOR_WORK: u64 = 16;
pub const NARROW_NODES_FOR_WORK: u64 = 32;

/// Crossing houses takes time by the square of their number, so layers add none beyond this.
pub const MAX_FULL_HOUSES: usize = 256;

/// Each variable has a bit for each propagator, until a tier has 64 times this many.
pub const MAX_DUE_SETS: usize = 32;
/// A cage with more sets than this is taken as any other sum.
pub const MAX_COMBINATIONS: usize = 1024;

/// The work between two looks at the clock: about a millisecond.
pub const WORK_BETWEEN_LOOKS: u64 = 10_000;
/// Work does not count supports. So many of them make a unit of work take twice as long.
pub const SUPPORTS_THAT_DOUBLE_WORK: u64 = 2000;
