//! Sudoku through SAT: encode a puzzle as clauses, solve them, and decode the assignment.
//!
//! ```
//! use sudoku_sat::{Outcome, Puzzle};
//!
//! let puzzle: Puzzle = "[[1, x, x, x], [x, x, 2, x], [x, 3, x, x], [x, x, x, 4]]".parse()?;
//! let Outcome::Solved(grid) = sudoku_sat::solve(&puzzle)? else { panic!("no solution") };
//! assert_eq!(grid.to_string(), "[[1, 2, 4, 3],\n [3, 4, 2, 1],\n [4, 3, 1, 2],\n [2, 1, 3, 4]]");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read puzzles in any form | [`str::parse`] for one, [`Reader`] for a stream |
//! | choose the solver, the encoding or a time limit | [`Solver`] |
//! | solve in bulk, on threads | [`Solver::search_classics`], [`map_in_order`] |
//! | follow a search, stop it, or see what it took | [`Solver::watch`], [`Cancel`], [`Stats`] |
//! | count solutions, or learn why there is none | [`Solver::count`], [`Solver::why_unsolvable`] |
//! | check a board or a move | [`Puzzle::check`], [`Puzzle::check_move`] |
//! | get the clauses, export DIMACS, and read a model back | [`dimacs`] |
//! | run an encoder program of your own | [`ExternalEncoder`] |
//! | learn whether someone's formula means Sudoku | [`audit`] |
//! | see a SAT search step by step | [`Solver::trace`], [`Solver::transcript`] |
//! | prove that there is no other solution | [`Solver::write_proof`] |
//! | measure encodings and solvers against each other | [`compare`] |
//! | solve step by step | [`explain`], [`Solver::explain`], [`pencilmarks`] |
//! | find a player's mistakes, or give hints | [`Game`] |
//! | rate a puzzle on the scale of Sudoku Explainer | [`rate`], [`Solver::rate`] |
//! | draw a puzzle or a step, or print a book | [`draw`] |
//! | tell equivalent puzzles, or make them | [`Puzzle::canonical`], [`Puzzle::permuted`] |
//! | keep the other columns of a table | [`format::table`] |
//! | make puzzles | [`Generator`], [`Solver::minimize`] |
//!
//! Every feature is on by default. `cli` builds the command-line tool, and `edit` and `serve` add
//! the commands of those names to it. Turn all three off to leave out the terminal crates. `xlsx`
//! reads xlsx and ods workbooks, `pdf` makes books, and `page` answers the page in a browser.

pub mod audit;
mod bits;
pub mod compare;
mod deadline;
pub mod dimacs;
pub mod draw;
mod encode;
// In WebAssembly no program runs, so there is no encoder.
#[cfg_attr(target_family = "wasm", allow(unreachable_code, unused_variables))]
mod encoder;
mod error;
mod explain;
pub mod format;
mod generate;
mod grid;
mod model;
#[cfg(feature = "page")]
pub mod page;
mod prose;
mod puzzle;
mod rating;
mod rules;
mod sat;
mod search;
mod solve;
mod techniques;
mod text;

pub use deadline::Cancel;
pub use encode::{Encoding, EncodingError};
pub use encoder::{ExternalEncoder, ForeignFormula, GridCount};
pub use error::Error;
pub use explain::{Explanation, Focus, Game, Hint, Mistake, explain, pencilmarks};
pub use format::{Form, ParseError, ReadOptions, Reader, Record};
pub use generate::{Generator, Kind, Symmetry};
pub use grid::{
    Alphabet, Cell, Classic, Digit, DigitSet, Grid, House, HouseKind, Layer, Layout, MAX_SIDE,
    PuzzleError, Shape, Transform,
};
pub use puzzle::{About, Puzzle, Syntax, Unread, Violation};
pub use rating::{Rating, Score, rate};
pub use rules::{AutomatonTable, Field, FieldType, Gesture, Rule, RuleKind, Rules};
pub use sat::{ExternalSolver, SatError, TeachingSolver};
pub use solve::{
    Backend, ClassicAnswer, Count, Doubt, Estimate, Event, Outcome, Reason, Reduction, Redundant,
    Solver, Stats, Tally, TraceStep, TraceTotals, Traced, Transcript, Uniqueness, map_in_order,
};
pub use techniques::{Claim, Grade, Link, Step, Technique};

/// Solves a puzzle by the fastest route, with no time limit. [`Solver`] offers the choices.
pub fn solve(puzzle: &Puzzle) -> Result<Outcome, Error> {
    Solver::new().solve(puzzle)
}

/// The Rust examples of the manual, as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/walkthrough.md")]
struct Walkthrough;
