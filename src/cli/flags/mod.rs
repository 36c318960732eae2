//! Flags that several commands share.

mod encoder;
mod rules;
mod solving;
mod target;

pub use encoder::{EncoderArgs, ready_encoder};
pub use rules::{RuleArgs, block_shape, chosen_shape, shape_if_chosen};
pub use solving::{
    FormulaArgs, LimitArgs, PresolveFlag, SolverArgs, encoding, random_seed, seconds, threads,
    with_stats, with_time_left,
};
pub use target::{Target, verdict_form};
