//! From bytes to numbered lines of text.

pub mod lines;
pub mod lookalike;
pub mod source;
