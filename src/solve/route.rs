//! The one place that chooses how a puzzle is solved.

use super::{Backend, Goal, Presolve, Reduction, Solver};
use crate::bitboard::classic::{Kernel, Threads};
use crate::puzzle::CellSet;
use crate::{Encoding, Error, Puzzle, Syntax};
use std::fmt;

/// Each solution costs a SAT solver a clause, so longer lists leave the textbook road.
const MAX_TEXTBOOK_SOLUTIONS: u64 = 1000;

/// A way from a puzzle to its solutions. The statistics print it.
pub(super) enum Route<'a> {
    /// Through CNF and a SAT solver.
    Clauses(Recipe<'a>),
    /// The vector DPLL for classic 9x9.
    Lanes,
    /// The DPLL with a propagator for each constraint. On a long search, clauses take turns with
    /// it, unless it is to work alone.
    Propagators { partner: Recipe<'a>, is_alone: bool },
    /// The human techniques, and guesses.
    Logic,
}

/// The choices on the road through CNF.
#[derive(Clone, Copy)]
pub(super) struct Recipe<'a> {
    pub backend: &'a Backend,
    pub encoding: &'a Encoding,
    pub presolve: Presolve,
    /// Placing a digit propagates much further than ruling one out.
    pub tries_true_first: bool,
    pub adds_implied: bool,
    pub makes_attempts: bool,
    /// Whether our own SAT solver stands in for the back end.
    pub uses_cdcl: bool,
    pub threads: &'a Threads,
    pub work: Option<u64>,
}

impl Solver {
    pub(super) fn route(&self, puzzle: &Puzzle, goal: Goal) -> Result<Route<'_>, Error> {
        let (side, variant) = (puzzle.shape().side(), puzzle.rules().variants().first());
        let is_textbook = matches!(self.syntax, Some(Syntax::Term | Syntax::Grid))
            && side <= 9
            && variant.is_none()
            && goal.limit <= MAX_TEXTBOOK_SOLUTIONS
            && self.backend.reads_clauses();
        let backend = match &self.backend {
            Backend::Auto | Backend::Bitboard => &Backend::Varisat,
            chosen => chosen,
        };
        // Whoever names an encoding or another solver wants to see it on the plain formula.
        // Otherwise the road is ours to speed up.
        let is_tuned = *backend == Backend::Varisat && self.encoding.is_none() && !is_textbook;
        let makes_attempts = is_tuned
            && variant.is_none()
            && puzzle.shape().block().is_some()
            && self.work.is_none();
        let recipe = Recipe {
            backend,
            encoding: match &self.encoding {
                Some(chosen) => chosen,
                None if side <= 9 => Encoding::textbook(),
                None => Encoding::triads(),
            },
            presolve: match self.reduction.unwrap_or((!is_textbook).into()) {
                Reduction::On if is_tuned => Presolve::WithPairs,
                reduction => reduction.into(),
            },
            tries_true_first: is_tuned,
            adds_implied: is_tuned,
            makes_attempts,
            uses_cdcl: makes_attempts && side > 9 && self.backend == Backend::Auto,
            threads: &self.threads,
            work: self.work,
        };

        let refuse = |why: &str| {
            Err(Error::Unsupported(format!("the {} solver {why}; use varisat", self.backend)))
        };
        match (&self.backend, variant) {
            (Backend::Bitboard | Backend::Logic, _) if self.encoding.is_some() => {
                refuse("takes no encoding")
            }
            (Backend::Logic, Some(rule)) => refuse(&format!("cannot honour {rule}")),
            (Backend::Logic, _) => Ok(Route::Logic),
            (Backend::Auto | Backend::Bitboard, _) if is_tuned && puzzle.is_classic() => {
                Ok(Route::Lanes)
            }
            (Backend::Auto | Backend::Bitboard, _) if is_tuned && side <= CellSet::MAX_SIDE => {
                Ok(Route::Propagators {
                    partner: recipe,
                    is_alone: self.backend == Backend::Bitboard,
                })
            }
            (Backend::Bitboard, _) => refuse("takes grids of up to 16x16"),
            _ => Ok(Route::Clauses(recipe)),
        }
    }
}

impl fmt::Display for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Route::Clauses(Recipe { backend, encoding, presolve, uses_cdcl, .. }) => {
                let backend: &dyn fmt::Display = if *uses_cdcl { &"our CDCL" } else { backend };
                write!(f, "CNF and {backend} (encoding {}, presolve {presolve})", encoding.name())
            }
            Route::Lanes => write!(f, "bitboard ({})", Kernel::best().name()),
            Route::Propagators { is_alone: true, .. } => f.write_str("bitboard (propagators)"),
            Route::Propagators { .. } => f.write_str("bitboard (propagators) in turns with CNF"),
            Route::Logic => f.write_str("logic"),
        }
    }
}
