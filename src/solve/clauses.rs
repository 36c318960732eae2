//! The route through CNF: presolve, encode, solve, decode, check.

use super::stats::Totals;
use super::{Backend, Found, Goal, Outcome, Solver, Stats};
use crate::Error;
use crate::deadline::Deadline;
use crate::encode::{Encoding, Formula, Stop};
use crate::logic::{Halt, Pairs, presolve_with};
use crate::puzzle::{Candidates, DigitSet, Grid, Puzzle, Shape};
use crate::sat::{Answer, Engine, Model, Varisat};
use std::time::Instant;

/// The formula of a puzzle, presolved or not.
pub(crate) fn formula_for<'a>(
    puzzle: &'a Puzzle,
    encoding: &'a Encoding,
    presolves: bool,
    deadline: Deadline,
) -> Result<Formula<'a>, Stop> {
    Ok(match presolves {
        true => Formula::reduced(puzzle, encoding, &presolved(puzzle, Pairs::Ignored, deadline)?),
        false => Formula::full(puzzle, encoding),
    })
}

/// The candidates that presolve leaves, which are none if it meets a contradiction.
fn presolved(puzzle: &Puzzle, pairs: Pairs, deadline: Deadline) -> Result<Candidates, Stop> {
    let mut candidates = puzzle.candidates();
    match presolve_with(pairs, puzzle.rules(), &mut candidates, deadline) {
        Ok(()) => {}
        Err(Halt::Contradiction) => candidates.fill(DigitSet::EMPTY),
        Err(Halt::TimedOut) => return Err(Stop::TimedOut),
    }
    Ok(candidates)
}

/// The solution that a solver's answer to this formula stands for.
pub(crate) fn decode(formula: &Formula, answer: Answer) -> Result<Outcome, Error> {
    let blame = |cause| {
        Error::WrongModel(format!(
            "{cause}; the encoding {} is too weak to define Sudoku",
            formula.encoding.name()
        ))
    };
    Ok(match answer {
        Answer::Satisfiable(model) => {
            Outcome::Solved(formula.variables.decode(&model, formula.puzzle).map_err(blame)?)
        }
        Answer::Unsatisfiable => Outcome::Unsolvable,
        Answer::Unknown => Outcome::Unknown,
    })
}

/// A formula loaded into a solver, which can be asked for one solution after another.
pub(crate) struct Loaded<'a> {
    formula: Formula<'a>,
    engine: Box<dyn Engine>,
    deadline: Deadline,
    last: Option<Grid>,
}

impl Loaded<'_> {
    pub fn next_solution(&mut self) -> Result<Outcome, Error> {
        if let Some(grid) = self.last.take() {
            match self.formula.variables.excluding(&grid) {
                clause if clause.is_empty() => return Ok(Outcome::Unsolvable),
                clause => self.engine.add_clause(&clause),
            }
        }
        if self.deadline.has_passed() {
            return Ok(Outcome::Unknown);
        }
        let outcome = decode(&self.formula, self.engine.solve(&[])?)?;
        if let Outcome::Solved(grid) = &outcome {
            self.last = Some(grid.clone());
        }
        Ok(outcome)
    }
}

impl Solver {
    /// The chosen encoding, or the one that measures fastest for such a puzzle.
    fn encoding_for(&self, shape: Shape) -> &Encoding {
        let name = if shape.side() <= 9 { "extended" } else { "triads" };
        self.encoding.as_ref().or(Encoding::named(name)).unwrap_or(Encoding::textbook())
    }

    /// Whether the route is ours to speed up. Whoever names an encoding or another solver wants
    /// to see how that one does on the plain formula.
    pub(super) fn is_tuned(&self) -> bool {
        let is_varisat =
            matches!(self.backend, Backend::Auto | Backend::Bitboard | Backend::Varisat);
        is_varisat && self.encoding.is_none()
    }

    pub(super) fn presolves(&self) -> bool {
        self.presolve != Some(false)
    }

    fn load_formula<'a>(
        &self,
        formula: Formula<'a>,
        deadline: Deadline,
        totals: &mut Totals,
    ) -> Result<Loaded<'a>, Stop> {
        let start = Instant::now();
        let mut engine = match self.is_tuned() {
            // Placing a digit propagates much further than ruling one out.
            true => Box::new(Varisat::new(deadline, self.work).trying_true_first()),
            false => self.backend.engine(deadline, self.work),
        };
        let size = formula.emit(&mut *engine, deadline)?;
        totals.variables += size.variables as u64;
        totals.clauses += size.clauses;
        totals.encoding += start.elapsed();
        Ok(Loaded { formula, engine, deadline, last: None })
    }

    /// The first half of the route, for a caller that reports each half as it ends. It is `None`
    /// if the solver reads no clauses, or the givens already clash.
    pub(crate) fn load<'a>(&'a self, puzzle: &'a Puzzle) -> Result<Option<Loaded<'a>>, Error> {
        if !self.backend.reads_clauses() || !puzzle.conflicts(puzzle.givens()).is_empty() {
            return Ok(None);
        }
        let deadline = self.deadline();
        let formula =
            formula_for(puzzle, self.encoding_for(puzzle.shape()), self.presolves(), deadline)?;
        formula.check_size(deadline)?;
        Ok(Some(self.load_formula(formula, deadline, &mut Totals::default())?))
    }

    pub(super) fn search_by_clauses(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        stats: &mut Stats,
    ) -> Result<Found, Error> {
        let mut totals = Totals { puzzles: 1, ..Totals::default() };
        let found = match self.timed_search(puzzle, goal, &mut totals) {
            Err(Error::GaveUp(_)) => Ok(Found::UNKNOWN),
            found => found,
        };
        if stats.is_wanted {
            stats.add(&self.clauses_route(puzzle.shape()), totals);
        }
        found
    }

    /// What `--stats` calls this route.
    pub(super) fn clauses_route(&self, shape: Shape) -> String {
        let is_named = self.backend.reads_clauses() && self.backend != Backend::Auto;
        let solver = if is_named { &self.backend } else { &Backend::Varisat };
        let presolve = if self.presolves() { "on" } else { "off" };
        let encoding = self.encoding_for(shape).name();
        format!("CNF and {solver} (encoding {encoding}, presolve {presolve})")
    }

    fn timed_search(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        totals: &mut Totals,
    ) -> Result<Found, Error> {
        let (deadline, start) = (self.deadline(), Instant::now());
        let encoding = self.encoding_for(puzzle.shape());
        let pairs = if self.is_tuned() { Pairs::Sought } else { Pairs::Ignored };
        let candidates =
            self.presolves().then(|| presolved(puzzle, pairs, deadline)).transpose()?;
        let formula = match &candidates {
            Some(candidates) => Formula::reduced(puzzle, encoding, candidates),
            None => Formula::full(puzzle, encoding),
        };
        formula.check_size(deadline)?;
        totals.presolving = start.elapsed();
        if let Some(candidates) = &candidates
            && let Some(found) = self.attempt(&formula, candidates, goal, deadline, totals)?
        {
            return Ok(found);
        }
        self.search_formula(formula, goal, deadline, totals)
    }

    pub(super) fn search_formula(
        &self,
        formula: Formula,
        goal: Goal,
        deadline: Deadline,
        totals: &mut Totals,
    ) -> Result<Found, Error> {
        // With no variable and no clause left, the empty model is the only one.
        let is_settled = formula.variables.count() == 0
            && !formula.variables.is_contradictory()
            && formula.puzzle.rules().variants().is_empty();
        if is_settled && !matches!(self.backend, Backend::External(_)) {
            let mut only = Some(Answer::Satisfiable(Model::default()));
            return goal.pursue(|| decode(&formula, only.take().unwrap_or(Answer::Unsatisfiable)));
        }
        let mut loaded = self.load_formula(formula, deadline, totals)?;
        let start = Instant::now();
        let found = goal.pursue(|| loaded.next_solution());
        totals.solving += start.elapsed();
        found
    }
}
