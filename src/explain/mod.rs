//! How a person would solve a puzzle.

mod explanation;
mod game;
mod grade;
mod hint;
#[cfg(test)]
mod layout_tests;
#[cfg(test)]
pub(crate) mod soundness;

pub(crate) use explanation::board_of;
pub use explanation::{Explanation, explain, pencilmarks};
pub use game::{Game, Mistake};
pub(crate) use grade::{grade_within, yields_to_short_chains};
pub use hint::{Focus, Hint};
