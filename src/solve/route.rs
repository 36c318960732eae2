//! The one place that chooses how a puzzle is solved.

use super::{Backend, Goal, Presolve, Reduction, Solver};
use crate::Error;
use crate::deadline::Deadline;
use crate::encode::{Encoding, MAX_CLAUSES};
use crate::grid::Layout;
use crate::model::Model;
use crate::puzzle::{Puzzle, Syntax};
use crate::search::decimation::AttemptSolver;
use crate::search::kernel::{Kernel, Threads};
use crate::search::propagation::CompiledModel;
use std::fmt;

/// Each solution costs a SAT solver a blocking clause, so longer lists leave the textbook route.
const MAX_TEXTBOOK_SOLUTIONS: u64 = 1000;

/// A way from a puzzle to its solutions. The statistics print it.
pub(super) enum Route<'a> {
    /// Through CNF and a SAT solver.
    Clauses(Configuration<'a>),
    /// The vector DPLL for classic 9x9.
    Kernel,
    /// Depth-first search, with a propagator for each constraint.
    Propagators,
    /// The same, in turns with clause learning once the search goes on long.
    Portfolio(Configuration<'a>),
    /// Clause learning alone, for layers that are too large for the propagators.
    Learning(Configuration<'a>),
    /// The human techniques, and guesses.
    Logic,
}

/// The choices on the route through CNF.
#[derive(Clone, Copy)]
pub(super) struct Configuration<'a> {
    pub backend: &'a Backend,
    pub encoding: &'a Encoding,
    pub presolve: Presolve,
    pub pipeline: CnfPipeline,
    pub threads: &'a Threads,
    pub work: Option<u64>,
    /// The formula limit, or a lower one.
    pub max_clauses: u64,
}

/// What is added to "encode and solve".
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CnfPipeline {
    /// Nothing. Whoever names an encoding or another solver wants to see it on the plain formula.
    Plain,
    /// Implied constraints, and varisat tries a variable true first, since placing a digit
    /// propagates much further than ruling one out.
    Tuned,
    /// The same, after decimation. This solver also takes the whole formula.
    Decimating(AttemptSolver),
}

impl CnfPipeline {
    /// Whether our own SAT solver stands in for the back end.
    pub fn uses_cdcl(self) -> bool {
        self == CnfPipeline::Decimating(AttemptSolver::Cdcl)
    }
}

impl Solver {
    pub(super) fn route(&self, puzzle: &Puzzle, goal: Goal) -> Result<Route<'_>, Error> {
        let config = self.configuration(puzzle, goal);
        let is_tuned = config.pipeline != CnfPipeline::Plain;
        let fits = fits_propagators(puzzle.layout());
        let refuse = |why: &str| {
            Err(Error::Unsupported(format!("the {} solver {why}; use varisat", self.backend)))
        };
        match self.backend {
            Backend::Bitboard | Backend::Logic if self.encoding.is_some() => {
                refuse("takes no encoding")
            }
            Backend::Logic => match puzzle.variant_features() {
                Some(features) => refuse(&format!("cannot honour {features}")),
                None => Ok(Route::Logic),
            },
            Backend::Auto | Backend::Bitboard if is_tuned && puzzle.is_classic() => {
                Ok(Route::Kernel)
            }
            Backend::Auto if is_tuned && fits => Ok(Route::Portfolio(config)),
            Backend::Auto if is_tuned && !puzzle.layout().layers().is_empty() => {
                Ok(Route::Learning(config))
            }
            Backend::Bitboard if fits => Ok(Route::Propagators),
            Backend::Bitboard => {
                refuse("takes up to 2,048 cells of up to 16 digits, as in a 16x16 grid")
            }
            _ => Ok(Route::Clauses(config)),
        }
    }

    fn configuration(&self, puzzle: &Puzzle, goal: Goal) -> Configuration<'_> {
        let is_small = puzzle.shape().digit_count() <= 9;
        let has_variants = !puzzle.rules().variants().is_empty() || !puzzle.layout().is_ordinary();
        let is_textbook = matches!(self.syntax, Some(Syntax::Term | Syntax::Grid))
            && is_small
            && !has_variants
            && goal.limit <= MAX_TEXTBOOK_SOLUTIONS
            && self.backend.reads_clauses();
        let backend = match &self.backend {
            Backend::Auto | Backend::Bitboard => &Backend::Varisat,
            chosen => chosen,
        };
        let pipeline = if is_textbook || *backend != Backend::Varisat || self.encoding.is_some() {
            CnfPipeline::Plain
        } else if has_variants || puzzle.shape().block().is_none() || self.work.is_some() {
            CnfPipeline::Tuned
        } else if is_small || self.backend != Backend::Auto {
            CnfPipeline::Decimating(AttemptSolver::Varisat)
        } else {
            CnfPipeline::Decimating(AttemptSolver::Cdcl)
        };
        Configuration {
            backend,
            encoding: match &self.encoding {
                Some(chosen) => chosen,
                None if is_small => Encoding::textbook(),
                None => Encoding::triads(),
            },
            presolve: match self.reduction.unwrap_or((!is_textbook).into()) {
                Reduction::On if pipeline != CnfPipeline::Plain => Presolve::WithPairs,
                reduction => reduction.into(),
            },
            pipeline,
            threads: &self.threads,
            work: self.work,
            max_clauses: MAX_CLAUSES,
        }
    }
}

pub(super) fn fits_propagators(layout: &Layout) -> bool {
    let of_layers = layout.layers().iter().map(|layer| layer.digits.count);
    let most_digits = of_layers.fold(layout.shape().digit_count(), usize::max);
    CompiledModel::takes(layout.variable_count(), most_digits)
}

impl Route<'_> {
    /// The puzzle's model, with the implied constraints unless the plain formula is wanted.
    pub fn model<'p>(&self, puzzle: &'p Puzzle, deadline: &Deadline) -> Result<Model<'p>, Error> {
        let model = puzzle.model(deadline)?;
        match self {
            Route::Clauses(Configuration { pipeline: CnfPipeline::Plain, .. }) | Route::Logic => {
                Ok(model)
            }
            _ => Ok(model.with_implied(deadline)?),
        }
    }
}

impl fmt::Display for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Route::Clauses(Configuration { backend, encoding, presolve, pipeline, .. }) => {
                let backend: &dyn fmt::Display =
                    if pipeline.uses_cdcl() { &"our CDCL" } else { backend };
                write!(f, "CNF and {backend} (encoding {}, presolve {presolve})", encoding.name())
            }
            Route::Kernel => write!(f, "bitboard ({})", Kernel::best().name()),
            Route::Propagators => f.write_str("bitboard (propagators)"),
            Route::Portfolio(_) => f.write_str("bitboard (propagators) in turns with CNF"),
            Route::Learning(_) => f.write_str("CNF and our CDCL, with theories"),
            Route::Logic => f.write_str("logic"),
        }
    }
}
