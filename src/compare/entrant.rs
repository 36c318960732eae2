//! A way to make a formula that is being measured, and the formula that it makes of one puzzle.

use super::run::Run;
use crate::Error;
use crate::deadline::{Deadline, Duration, Stop};
use crate::encode::{Encoding, Formula, Size};
use crate::encoder::{ExternalEncoder, ForeignFormula};
use crate::puzzle::Puzzle;
use crate::sat::propagate::UnitPropagator;
use crate::sat::{Assignment, ClauseSink, Cnf, SatError};
use crate::solve::{Presolve, Reduction, decode_and_check};

pub(super) enum Maker {
    Encoding(Encoding, Reduction),
    Program(ExternalEncoder),
}

/// A maker of formulas, with what has been measured of it.
pub(super) struct Entrant {
    pub maker: Maker,
    /// Why it has dropped out, if it has.
    pub failure: Option<SatError>,
    /// Those of the first formula that had any.
    pub warnings: Vec<String>,
    /// For each puzzle.
    pub formulas: Vec<FormulaFacts>,
    /// For each solver, and then for each puzzle.
    pub runs: Vec<Vec<Run>>,
}

/// What holds of a formula, whichever the solver.
#[derive(Clone, Copy, Default)]
pub(super) struct FormulaFacts {
    pub size: Size,
    pub is_solved_by_propagation: bool,
    pub is_solved_by_probing: bool,
}

impl Entrant {
    pub fn new(maker: Maker, solvers: usize) -> Entrant {
        let failure = match &maker {
            Maker::Program(encoder) => {
                encoder.find().err().map(|error| SatError(error.to_string()))
            }
            Maker::Encoding(..) => None,
        };
        let runs = vec![Vec::new(); solvers];
        Entrant { maker, failure, warnings: Vec::new(), formulas: Vec::new(), runs }
    }
}

impl Maker {
    pub fn name(&self) -> String {
        match self {
            Maker::Encoding(encoding, _) => encoding.name().into(),
            Maker::Program(encoder) => encoder.to_string(),
        }
    }

    /// A program is given the puzzle as it stands.
    pub fn reduction(&self) -> Reduction {
        match self {
            Maker::Encoding(_, reduction) => *reduction,
            Maker::Program(_) => Reduction::Off,
        }
    }

    /// A program has a time limit of its own, so of the deadline it heeds only a cancellation.
    pub fn make<'a>(&'a self, puzzle: &'a Puzzle, deadline: &Deadline) -> Result<Made<'a>, Error> {
        match self {
            Maker::Encoding(encoding, reduction) => {
                let model = puzzle.model(deadline)?;
                let presolve = Presolve::from(*reduction);
                let open = presolve.run(model.houses, model.domains(), deadline)?;
                Ok(Made::Ours(Box::new(presolve.formula(model, encoding, open.as_ref())?)))
            }
            Maker::Program(encoder) => {
                let cancel = deadline.remaining().cancel;
                let heeding = cancel.map(|cancel| encoder.clone().cancelled_by(&cancel));
                Ok(Made::Theirs(Box::new(heeding.as_ref().unwrap_or(encoder).formula(puzzle)?)))
            }
        }
    }
}

pub(super) enum Made<'a> {
    Ours(Box<Formula<'a>>),
    Theirs(Box<ForeignFormula>),
}

impl Made<'_> {
    pub fn size(&self, deadline: &Deadline) -> Result<Size, Error> {
        match self {
            Made::Ours(formula) => Ok(formula.size(deadline)?),
            Made::Theirs(formula) => Ok(formula.size()),
        }
    }

    pub fn emit(&self, sink: &mut dyn ClauseSink, deadline: &Deadline) -> Result<(), Stop> {
        match self {
            Made::Ours(formula) => formula.emit(sink, deadline).map(drop),
            Made::Theirs(formula) => Ok(formula.emit(sink, deadline)?),
        }
    }

    /// The time that it took before it could be emitted. Ours are made as they are emitted.
    pub fn time_to_make(&self) -> Duration {
        match self {
            Made::Ours(_) => Duration::ZERO,
            Made::Theirs(formula) => formula.encoding_time,
        }
    }

    pub fn check(&self, model: &Assignment, puzzle: &Puzzle) -> Result<(), Error> {
        match self {
            Made::Ours(formula) => decode_and_check(formula, model, puzzle).map(drop),
            Made::Theirs(formula) => formula.solution(model).map(drop),
        }
    }

    /// Tries propagation, and then probing, until the deadline.
    pub fn facts(&self, size: Size, deadline: &Deadline) -> FormulaFacts {
        let mut facts = FormulaFacts { size, ..FormulaFacts::default() };
        let mut clauses = Cnf::default();
        let is_emitted = self.emit(&mut clauses, deadline).is_ok();
        if let Some(mut propagator) = is_emitted.then(|| UnitPropagator::new(&clauses)).flatten() {
            facts.is_solved_by_propagation = self.is_solved(&propagator);
            facts.is_solved_by_probing = facts.is_solved_by_propagation
                || propagator.probe(deadline) && self.is_solved(&propagator);
        }
        facts
    }

    /// Whether every cell variable has a value. Auxiliary ones may stay free.
    fn is_solved(&self, propagator: &UnitPropagator) -> bool {
        match self {
            Made::Ours(formula) => propagator.has_assigned(1..=formula.numbering.count()),
            Made::Theirs(formula) => propagator.has_assigned(formula.cell_variables()),
        }
    }
}
