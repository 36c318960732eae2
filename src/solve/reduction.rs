//! How much is deduced before a puzzle is encoded.

use crate::Error;
use crate::deadline::Deadline;
use crate::encode::{Encoding, Formula};
use crate::grid::{Candidates, DigitSet};
use crate::model::{Halt, Houses, Model, Pairs, presolve_with};
use std::fmt;

/// How much is left out of a formula because it is settled already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reduction {
    /// Nothing: the givens are unit clauses.
    Off,
    /// The givens' own cells, and their digits in the cells that they see (Kwon and Jain 2006).
    Givens,
    /// All that singles and locked candidates settle.
    On,
}

impl Reduction {
    /// `off`, `givens` or `on`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Reduction::Off => "off",
            Reduction::Givens => "givens",
            Reduction::On => "on",
        }
    }
}

impl From<bool> for Reduction {
    fn from(is_on: bool) -> Reduction {
        if is_on { Reduction::On } else { Reduction::Off }
    }
}

/// A reduction, or the stronger one that we choose when the route is ours to tune.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Presolve {
    Off,
    Givens,
    /// Singles and locked candidates.
    Plain,
    WithPairs,
}

impl From<Reduction> for Presolve {
    fn from(reduction: Reduction) -> Presolve {
        match reduction {
            Reduction::Off => Presolve::Off,
            Reduction::Givens => Presolve::Givens,
            Reduction::On => Presolve::Plain,
        }
    }
}

impl fmt::Display for Presolve {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Presolve::Off => "off",
            Presolve::Givens => "givens",
            Presolve::Plain | Presolve::WithPairs => "on",
        })
    }
}

impl Presolve {
    /// The formula of what [`Presolve::run`] has left open.
    pub fn formula<'a>(
        self,
        model: Model<'a>,
        encoding: &'a Encoding,
        open: Option<&Candidates>,
    ) -> Result<Formula<'a>, Error> {
        encoding.check_houses(model.houses)?;
        Ok(match self {
            Presolve::Givens => Formula::after_givens(model, encoding),
            _ => Formula::new(model, encoding, open),
        })
    }

    /// The candidates that are left, unless it propagates nothing. A contradiction leaves every cell empty.
    pub fn run(
        self,
        houses: &Houses,
        mut candidates: Candidates,
        deadline: &Deadline,
    ) -> Result<Option<Candidates>, Error> {
        let pairs = match self {
            Presolve::Off | Presolve::Givens => return Ok(None),
            Presolve::Plain => Pairs::Ignored,
            Presolve::WithPairs => Pairs::Sought,
        };
        match presolve_with(pairs, houses, &mut candidates, deadline) {
            Ok(()) => {}
            Err(Halt::Contradiction) => candidates.fill(DigitSet::EMPTY),
            Err(Halt::TimedOut) => return Err(Error::timed_out()),
        }
        Ok(Some(candidates))
    }
}
