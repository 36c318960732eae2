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

mod battery;
mod cores;
mod eliminate;
mod encoder;
mod facts;
mod formula;
mod givens;
mod incremental;
mod limits;
mod matching;
mod negation;
mod report;
mod strong;
mod weak;

pub use encoder::{EncoderReport, Trial};
pub use report::{Blamed, Certainty, Contradiction, Family, Overreach, Report, Verdict, Weakness};

use crate::Error;
use crate::deadline::{Cancel, Deadline, Duration, TimeLimit};
use crate::dimacs::{CnfFile, Interpretation, MAX_SIDE, Scheme};
use crate::grid::{Grid, Shape};
use crate::prose::list;
use crate::puzzle::Puzzle;
use crate::rules::Rule;
use crate::solve::{Outcome, Solver};
use facts::Facts;
use formula::AuditedFormula;
use limits::WORK_FOR_A_SECOND_FAULT;

/// What a formula is meant to say, and how long to spend on finding out whether it does.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    scheme: Option<Scheme>,
    shape: Option<Shape>,
    puzzle: Option<Puzzle>,
    rules: Vec<Rule>,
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

    /// Holds the formula to these variant rules too.
    pub fn rules(self, rules: Vec<Rule>) -> Audit {
        Audit { rules, ..self }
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
    ///
    /// It is an error if no numbering is given and none fits, or if time runs out before one is found.
    pub fn run(&self, file: &CnfFile) -> Result<Report, Error> {
        let deadline = self.time.start();
        let blank = self.shape.map(|shape| Puzzle::new(Grid::empty(shape)));
        let named = self.puzzle.as_ref().or(blank.as_ref());
        check_side(named.map(|puzzle| puzzle.layout().grid_shape()))?;
        let readings = file.readings(self.scheme, named, &deadline)?;
        let mut best = self.run_as(file, &readings[0], &deadline)?;
        // Where no givens tell the rows from the columns, the puzzle's rules may.
        let may_tell = self.puzzle.is_some() || !self.rules.is_empty();
        for reading in &readings[1..] {
            if !may_tell || best.faults() == 0 {
                break;
            }
            let report = self.run_as(file, reading, &deadline)?;
            if report.is_decided() && report.faults() < best.faults() {
                best = report;
            }
        }
        Ok(best)
    }

    fn run_as(
        &self,
        file: &CnfFile,
        reading: &Interpretation,
        deadline: &Deadline,
    ) -> Result<Report, Error> {
        let legend = &reading.legend;
        check_side(Some(legend.puzzle().layout().grid_shape()))?;
        let named = self.with_rules(self.puzzle.as_ref().unwrap_or(legend.puzzle()))?;
        Solver::new().until(deadline).settle_doubt(&named)?;
        let named = named.ignoring_unread();
        if named.layout() != legend.puzzle().layout()
            && let Some(odd) =
                [&named, legend.puzzle()].iter().find(|it| !it.layout().is_ordinary())
        {
            return Err(beyond_matching(odd));
        }
        let with_units = match self.puzzle {
            Some(_) => named.clone(),
            None => file.with_units_as_givens(legend, &named),
        };
        let claimed = if reading.is_export { &named } else { &with_units };
        let mut report = Report {
            shape: claimed.shape(),
            givens: claimed.givens().filled().count(),
            rules: claimed.rules().variants().len(),
            variables: file.listing.clauses.variables(),
            clauses: file.listing.clauses.len(),
            numbering: legend.scheme(),
            origin: legend.origin(),
            families: Vec::new(),
            equals: None,
            allows_only_solutions: Certainty::Undecided,
            weakness: None,
            keeps_solutions: Certainty::Undecided,
            overreach: None,
            contradiction: None,
            alphabet: claimed.alphabet(),
        };
        if let Ok(formula) = AuditedFormula::new(&file.listing, reading, claimed, deadline) {
            let units = (with_units != named).then_some(&with_units);
            in_time(examine(formula, reading, units, &mut report, deadline))?;
        }
        Ok(report)
    }

    fn with_rules(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        let rules = puzzle.rules().clone().and(self.rules.iter().cloned());
        let puzzle = rules.and_then(|rules| puzzle.clone().with_rules(rules));
        puzzle.map_err(|error| Error::Unsupported(error.to_string()))
    }
}

fn check_side(shape: Option<Shape>) -> Result<(), Error> {
    if shape.is_some_and(|shape| shape.side() > MAX_SIDE) {
        let limit = format!("an audit takes grids of up to {MAX_SIDE}x{MAX_SIDE}");
        return Err(Error::Unsupported(limit));
    }
    Ok(())
}

/// The other proofs count the digits of whole houses, and know no variables but the cells'.
fn beyond_matching(puzzle: &Puzzle) -> Error {
    Error::Unsupported(format!(
        "for a puzzle with {}, an audit can prove only that a formula has the clauses of one of our exports, and this one has not",
        list(puzzle.layout().features())
    ))
}

/// Fills in the report, as far as time allows. If the formula's units add givens to what is known
/// of its puzzle, `with_units` has them.
fn examine<'a>(
    mut formula: AuditedFormula<'a>,
    reading: &Interpretation,
    with_units: Option<&'a Puzzle>,
    report: &mut Report,
    deadline: &Deadline,
) -> Result<(), Error> {
    let matched = matching::compare(&formula, reading, deadline)?;
    report.equals = matched.equals;
    if !formula.puzzle.layout().is_ordinary() {
        if !(matched.has_all_of_ours && matched.has_only_ours) {
            return Err(beyond_matching(formula.puzzle));
        }
        report.allows_only_solutions = Certainty::Proved;
        report.keeps_solutions = Certainty::Proved;
        return Ok(());
    }
    let facts = Facts::stated_by(&formula, deadline)?;
    report.families = facts.families();

    // Units that leave no solution may be the very fault, so they are no puzzle to be held to.
    let mut outcome = None;
    if let Some(puzzle) = with_units.filter(|_| !reading.is_export || report.equals.is_none()) {
        let found = Solver::new().until(&half_of(deadline)).solve(puzzle)?;
        if !reading.is_export || found != Outcome::Unsolvable {
            formula.puzzle = puzzle;
            report.givens = puzzle.givens().filled().count();
            outcome = Some(found);
        }
    }

    let weak = |work: u64, deadline: &Deadline| {
        if matched.has_all_of_ours {
            Ok(Finding::Proved)
        } else {
            weak::check(&formula, facts, work, deadline)
        }
    };
    if outcome == Some(Outcome::Unsolvable) {
        // No model can be a solution, so if all are, there is none.
        (report.allows_only_solutions, report.weakness) = settle(weak(u64::MAX, deadline))?;
        if report.allows_only_solutions == Certainty::Proved {
            report.keeps_solutions = Certainty::Refuted;
            let contradiction = in_time(cores::contradiction(&formula, deadline))?;
            report.contradiction = Some(contradiction.unwrap_or_default());
        } else if report.weakness.is_some() {
            report.keeps_solutions = Certainty::Proved;
        }
        return Ok(());
    }

    let strong = if matched.has_only_ours {
        Ok(Finding::Proved)
    } else {
        strong::check(&formula, &half_of(deadline))
    };
    (report.keeps_solutions, report.overreach) = settle(strong)?;
    if outcome == Some(Outcome::Unknown) && report.keeps_solutions == Certainty::Proved {
        // For all that is known, it has no model.
        report.keeps_solutions = Certainty::Undecided;
    }
    let work = if report.overreach.is_some() { WORK_FOR_A_SECOND_FAULT } else { u64::MAX };
    (report.allows_only_solutions, report.weakness) = settle(weak(work, deadline))?;
    Ok(())
}

/// A step has half of the time that is left, so that a hard proof cannot hide an easy fault.
fn half_of(deadline: &Deadline) -> Deadline {
    let mut half = deadline.remaining();
    half.timeout = half.timeout.map(|time| time / 2);
    half.start()
}

/// How one of the two questions ends.
enum Finding<T> {
    Proved,
    /// It held in this many cases, and then time or effort ran out.
    Sampled(usize),
    Fault(T),
}

type Checked<T> = Result<Finding<T>, Error>;

fn settle<T>(checked: Checked<T>) -> Result<(Certainty, Option<T>), Error> {
    Ok(match in_time(checked)? {
        Some(Finding::Proved) => (Certainty::Proved, None),
        Some(Finding::Sampled(cases)) => (Certainty::Sampled(cases), None),
        Some(Finding::Fault(fault)) => (Certainty::Refuted, Some(fault)),
        None => (Certainty::Undecided, None),
    })
}

/// It is `None` if the step stopped at a limit.
fn in_time<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::GaveUp(_) | Error::FormulaTooLarge) => Ok(None),
        result => result.map(Some),
    }
}
