//! Deductions on candidates: presolve, and the techniques that people use.

mod belief;
mod board;
mod closed;
mod clues;
mod cover;
mod guessing;
mod implied;
mod lines;
mod links;
mod matching;
mod patterns;
mod presolve;
mod singles;
mod step;
mod subsets;
mod table;
mod technique;
mod wing;

pub(crate) use belief::{Beliefs, Manner};
pub(crate) use board::Board;
pub(crate) use closed::closed_subsets;
pub(crate) use clues::{Clue, Digits, bits};
pub(crate) use cover::{Cover, Position, Status};
pub(crate) use guessing::GuessingSolver;
pub(crate) use implied::with_implied;
pub(crate) use matching::has_crowded_house;
pub(crate) use presolve::{Halt, Pairs, presolve, presolve_with};
pub use step::{Claim, Link, Step};
use step::{Findings, Flow, GO_ON};
pub use technique::{Grade, Technique};
