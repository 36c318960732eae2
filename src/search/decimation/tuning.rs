//! The tuning constants of decimation, chosen on 25x25 grids.

use super::belief::DecimationSettings;
use std::ops::Range;

/// With fewer open candidates, the whole formula is solved as fast as an attempt is made.
pub const MIN_OPEN: usize = 1200;
/// An attempt's limit, in work for each candidate that it leaves open.
pub const WORK_FOR_A_CANDIDATE: u64 = 1000;
/// Odds against a candidate that count as none, so that chance can reorder the surest too.
pub const NEGLIGIBLE_ODDS: f32 = 0.02;

/// For a grid with many solutions, where bold guesses seldom lose them all.
pub const FAST: DecimationSettings = DecimationSettings {
    discounts: [0.9, 0.88, 0.9, 0.86],
    opening_rounds: 6,
    candidates_for_a_guess: 150,
    max_bias: 0.3,
    max_penalty: 0.0,
};
/// The open candidates that each fast batch leaves to the solver.
pub const FAST_TARGETS: [usize; 2] = [550, 800];

/// For a grid with one solution, where every guess must be right. About two in fifty are wrong,
/// and mostly the same two, so the runs must differ in what they guess.
pub const CAREFUL: DecimationSettings = DecimationSettings {
    discounts: [0.8, 0.82, 0.83, 0.85],
    opening_rounds: 20,
    candidates_for_a_guess: 1000,
    max_bias: 0.7,
    max_penalty: 10.0,
};
/// Each 100 candidates more make an attempt half again as likely to succeed, and twice as slow to
/// refute. The longer a grid resists, the more it pays to guess less.
pub const CAREFUL_TARGETS: Range<usize> = 1000..1300;

/// The careful batches between two turns of the whole formula, and so the most threads in use.
pub const BATCHES_IN_A_TURN: usize = 8;
/// The whole formula's first turn, in work for each candidate: a sixth of a turn of attempts.
pub const FIRST_TURN: u64 = 250;
/// Its turns grow by that much in this many batches, since there may be no solution to find.
pub const BATCHES_TO_GROW: usize = 100;
/// How much longer its turns are once attempts have little to offer.
pub const TAKEOVER: u64 = 32;
