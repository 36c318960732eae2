//! What the releases promised to programs and stored files. Every expected value here is what
//! a release gave, so a failure is a broken promise: mend the code, not the test.
//! `.ci/api` checks the names and types of the whole Rust API.
//!
//! Not promised: the wording of messages, which of several solutions comes first, a variant's
//! route and clauses, the grade of a hard puzzle, and the puzzle that a seed generates.

mod clauses;
mod commands;
mod flags;
mod library;
mod puzzles;
mod rules;
mod stored;
mod traits;
mod transcripts;

const UNIQUE: &str = "1.....2..3.....4";
const UNIQUE_SOLUTION: &str = "1243342143122134";

/// Names functions, each with a type that it must coerce to.
macro_rules! signatures {
    ($($function:expr => $signature:ty;)*) => { $(let _: $signature = $function;)* };
}
use signatures;
