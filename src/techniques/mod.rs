//! The techniques that people use, each as a step from one position to the next.

mod board;
mod chain;
mod closed;
mod clues;
mod guessing;
mod lines;
mod links;
mod naming;
mod patterns;
mod singles;
mod step;
mod subsets;
mod table;
mod technique;
#[cfg(test)]
mod tests;
mod wing;

pub(crate) use board::Board;
pub(crate) use chain::ChainFinder;
pub(crate) use closed::closed_subsets;
pub(crate) use clues::{CompiledClue, DigitWord};
pub(crate) use guessing::GuessingSolver;
use step::{CONTINUE, Flow, FoundSteps};
pub use step::{Claim, Link, Step};
pub use technique::{Grade, Technique};
