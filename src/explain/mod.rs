//! How a person would solve a puzzle.

#[cfg(feature = "page")]
mod advice;
mod explanation;
mod game;
mod grade;
mod hint;
#[cfg(test)]
mod layout_tests;
#[cfg(test)]
pub(crate) mod soundness;

#[cfg(feature = "page")]
pub(crate) use advice::{Advice, Deduction, StepOnGrid};
pub(crate) use explanation::board_of;
pub use explanation::{Explanation, explain, pencilmarks};
pub use game::{Game, Mistake};
pub(crate) use grade::{grade_within, yields_to_short_chains};
pub use hint::{Focus, Hint};
