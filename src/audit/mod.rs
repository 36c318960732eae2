//! Tells whether anyone's formula means Sudoku, and if not, where it goes wrong.
//!
//! ```
//! use sudoku_sat::audit::{Audit, Verdict};
//! use sudoku_sat::dimacs::{CnfFile, Export};
//!
//! let mut cnf = Vec::new();
//! Export::new().write(&".".repeat(81).parse()?, &mut cnf)?;
//! cnf.extend(b"-1 -361 0\n");
//! let report = Audit::new().run(&CnfFile::read(&cnf[..])?)?;
//! assert_eq!(report.verdict(), Verdict::TooStrong);
//! assert!(report.to_string().contains("r1c1 = 1 and r5c5 = 1 exclude each other"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cluster;
mod facts;
mod report;
mod strong;
mod view;
mod weak;

pub use report::{Certainty, Family, Overreach, Report, Verdict, Weakness};

use crate::deadline::{Cancel, TimeLimit};
use crate::dimacs::{CnfFile, Scheme};
use crate::{Error, Puzzle, Shape};
use facts::Facts;
use std::time::Duration;
use view::View;

/// Above this side, even the textbook formula is over the reader's limit.
const MAX_SIDE: usize = 49;

/// What a formula is meant to say, and how long to spend on finding out whether it does.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    scheme: Option<Scheme>,
    shape: Option<Shape>,
    puzzle: Option<Puzzle>,
    time: TimeLimit,
}

impl Audit {
    /// An audit with no time limit, which assumes what [`CnfFile::legend`] does.
    pub fn new() -> Audit {
        Audit::default()
    }

    /// Says how the cell variables are numbered.
    pub fn numbering(self, scheme: Scheme) -> Audit {
        Audit { scheme: Some(scheme), ..self }
    }

    /// Says what the grid is.
    pub fn shape(self, shape: Shape) -> Audit {
        Audit { shape: Some(shape), ..self }
    }

    /// Holds the formula to this puzzle's shape, givens and rules.
    pub fn puzzle(self, puzzle: Puzzle) -> Audit {
        Audit { shape: Some(puzzle.shape()), puzzle: Some(puzzle), ..self }
    }

    /// Leaves open what is not decided in this time.
    pub fn timeout(mut self, timeout: Duration) -> Audit {
        self.time.timeout = Some(timeout);
        self
    }

    /// Lets another thread stop it.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Audit {
        self.time.cancel = Some(cancel.clone());
        self
    }

    /// Asks whether every model is a solution, and whether every solution is a model.
    pub fn run(&self, file: &CnfFile) -> Result<Report, Error> {
        let (deadline, legend) = (self.time.start(), file.legend(self.scheme, self.shape)?);
        let puzzle = self.puzzle.as_ref().unwrap_or(legend.puzzle());
        if puzzle.shape().side() > MAX_SIDE {
            return Err(Error::Unsupported(format!(
                "an audit takes grids of up to {MAX_SIDE}x{MAX_SIDE}"
            )));
        }
        let view = View::new(&file.0, &legend, puzzle);
        let facts = Facts::stated_by(&view, &deadline);
        let (families, equals) = (facts.families(), view.equal_encoding(&deadline));

        // It has half of the time, so that a hard proof cannot hide an easy fault of the other kind.
        let mut half = deadline.remaining();
        half.timeout = half.timeout.map(|time| time / 2);
        let (keeps_solutions, overreach) = certainty(strong::check(&view, &half.start()))?;
        let (allows_only_solutions, weakness) = certainty(weak::check(&view, facts, &deadline))?;
        let givens = puzzle.givens().filled().count();
        Ok(Report {
            shape: puzzle.shape(),
            givens,
            families,
            equals,
            allows_only_solutions,
            weakness,
            keeps_solutions,
            overreach,
        })
    }
}

/// How one of the two questions ends: with how sure a yes is, or with the case against.
type Checked<T> = Result<Result<Certainty, T>, Error>;

fn certainty<T>(checked: Checked<T>) -> Result<(Certainty, Option<T>), Error> {
    match checked {
        Ok(Ok(certainty)) => Ok((certainty, None)),
        Ok(Err(fault)) => Ok((Certainty::Refuted, Some(fault))),
        Err(Error::GaveUp(_)) => Ok((Certainty::Undecided, None)),
        Err(error) => Err(error),
    }
}
