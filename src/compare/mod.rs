//! Measures encodings and solvers against each other on the same puzzles.
//!
//! ```
//! use sudoku_sat::compare::{Experiment, table};
//! use sudoku_sat::{Backend, Encoding};
//!
//! let encodings = Encoding::built_in().cloned().collect();
//! let mut experiment = Experiment::new(encodings, vec![Backend::Varisat])?;
//! experiment.measure(&"1.....2..3.....4".parse()?)?;
//! let figures = experiment.figures();
//! assert_eq!((&figures[2].encoding[..], figures[2].clauses), ("extended", 452));
//! println!("{}", table(&figures));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod plot;
mod report;
mod rows;
mod run;

pub use plot::cactus_plot;
pub use report::{Figures, csv, table};
pub use rows::{Row, rows_csv};

use crate::Error;
use crate::deadline::{Cancel, Deadline, Duration, Stopwatch, TimeLimit};
use crate::encode::{Encoding, Formula};
use crate::puzzle::Puzzle;
use crate::sat::propagate::UnitPropagator;
use crate::sat::{Cnf, SatError};
use crate::solve::{Backend, Presolve, Reduction, Solver};
use run::{Run, RunEnd, timed};

/// Long enough to warm the caches.
const WARM_UP: Duration = Duration::from_millis(100);
/// How far past the time limit the work that is not timed may go, so that a short limit does not
/// keep a small formula from being measured.
const GRACE: Duration = Duration::from_millis(250);

/// The encodings and solvers to compare, and what has been measured of them so far.
pub struct Experiment {
    encodings: Vec<Encoding>,
    solvers: Vec<Backend>,
    presolve: Presolve,
    time: TimeLimit,
    puzzles: usize,
    all_totals: Vec<EncodingTotals>,
    /// For each pair, by encoding and then by solver.
    runs: Vec<Vec<Run>>,
    /// For each solver, why it has dropped out, if it has.
    failures: Vec<Option<SatError>>,
}

/// What one encoding makes of the puzzles, whichever the solver. The sizes are totals.
#[derive(Clone, Copy, Default)]
struct EncodingTotals {
    variables: u64,
    clauses: u64,
    solved_by_propagation: usize,
    solved_by_probing: usize,
}

impl Experiment {
    /// Every encoding with every solver, with no presolve and no time limit.
    pub fn new(encodings: Vec<Encoding>, solvers: Vec<Backend>) -> Result<Experiment, Error> {
        let is_unfit = |solver: &&Backend| !solver.reads_clauses() || **solver == Backend::Auto;
        if let Some(solver) = solvers.iter().find(is_unfit) {
            return Err(Error::Unsupported(format!(
                "compare needs SAT solvers that read the clauses, such as varisat, and {solver} is not one"
            )));
        }
        let all_totals = vec![EncodingTotals::default(); encodings.len()];
        let runs = vec![Vec::new(); encodings.len() * solvers.len()];
        let find = |solver: &Backend| match solver {
            Backend::External(program) => program.find().err(),
            _ => None,
        };
        let failures = solvers.iter().map(find).collect();
        let presolve = Presolve::Off;
        let time = TimeLimit::default();
        Ok(Experiment {
            encodings,
            solvers,
            presolve,
            time,
            puzzles: 0,
            all_totals,
            runs,
            failures,
        })
    }

    /// Whether to encode only what singles and locked candidates leave open.
    pub fn presolve(self, presolve: bool) -> Experiment {
        self.reduction(presolve.into())
    }

    /// The same choice, with one more step between off and on.
    pub fn reduction(self, reduction: Reduction) -> Experiment {
        Experiment { presolve: reduction.into(), ..self }
    }

    /// Why solvers have dropped out: a program is missing, has failed, or has given a wrong answer.
    /// Such a solver has no figures, and the others go on.
    pub fn failures(&self) -> impl Iterator<Item = &SatError> {
        self.failures.iter().flatten()
    }

    /// Counts a run as a time-out after this long. Propagation and probing get the time that an
    /// encoding's runs leave unused, and a puzzle that they have not solved by then is not counted.
    pub fn timeout(mut self, timeout: Duration) -> Experiment {
        self.time.timeout = Some(timeout);
        self
    }

    /// Lets another thread stop a measurement, which then fails and is not counted.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Experiment {
        self.time.cancel = Some(cancel.clone());
        self
    }

    /// Runs every pair on one more puzzle. Going puzzle by puzzle, and starting from a different
    /// pair each time, spreads any drift in the machine's speed over all the pairs alike.
    pub fn measure(&mut self, puzzle: &Puzzle) -> Result<(), Error> {
        Solver::new().until(&self.time.start()).settle_doubt(puzzle)?;
        let Experiment { encodings, solvers, .. } = &*self;
        let untimed = self.time_for(1, Duration::ZERO).start();
        let model = puzzle.model(&untimed)?;
        let open = self.presolve.run(model.houses, model.domains(), &untimed)?;
        let formulas: Vec<Formula> = encodings
            .iter()
            .map(|encoding| self.presolve.formula(model, encoding, open.as_ref()))
            .collect::<Result<_, _>>()?;
        let cancelled = self.limited_to(None).start();
        let mut all_totals = self.all_totals.clone();
        let mut sizes = Vec::new();
        let mut spent = Vec::new();
        for (formula, totals) in formulas.iter().zip(&mut all_totals) {
            // Counting the houses needs no time limit: the formula limit ends it within a second.
            let is_plain = model.constraints.is_empty();
            let deadline =
                if is_plain { cancelled.clone() } else { self.time_for(1, Duration::ZERO).start() };
            let start = Stopwatch::start();
            let size = formula.size(&deadline)?;
            totals.variables += size.variables as u64;
            totals.clauses += size.clauses;
            sizes.push(size);
            spent.push(start.elapsed());
        }

        let pairs = self.runs.len();
        let mut failures = self.failures.clone();
        let mut runs = Vec::new();
        for pair in (0..pairs).map(|turn| (turn + self.puzzles) % pairs) {
            let encoding = pair / solvers.len();
            let solver = pair % solvers.len();
            if failures[solver].is_none() {
                let start = Stopwatch::start();
                match self.run(puzzle, &formulas[encoding], &solvers[solver]) {
                    Ok(run) => runs.push((pair, Run { size: sizes[encoding], ..run })),
                    Err(Error::Solver(failure)) => failures[solver] = Some(failure),
                    Err(error) => return Err(error),
                }
                spent[encoding] += start.elapsed();
            }
        }
        // A model has been checked. "No solution" can be checked only against the other answers.
        let has_solution = runs.iter().any(|(_, run)| run.end == RunEnd::Solved);
        for (pair, _) in
            runs.iter().filter(|(_, run)| has_solution && run.end == RunEnd::Unsolvable)
        {
            let solver = pair % solvers.len();
            let cause = format!("solver {} found no solution, but there is one", solvers[solver]);
            failures[solver] = Some(SatError(cause));
        }
        for ((formula, totals), spent) in formulas.iter().zip(&mut all_totals).zip(spent) {
            totals.try_to_solve(formula, &self.time_for(solvers.len(), spent).start());
        }
        if cancelled.has_passed() {
            return Err(Error::timed_out());
        }
        self.all_totals = all_totals;
        self.failures = failures;
        for (pair, run) in runs {
            self.runs[pair].push(run);
        }
        self.puzzles += 1;
        Ok(())
    }

    /// Each pair whose solver has not dropped out: its encoding, its solver and its runs.
    fn pairs(&self) -> impl Iterator<Item = (usize, &Backend, &[Run])> {
        let count = self.solvers.len();
        let pairs = self.runs.iter().enumerate();
        let pairs = pairs.filter(move |(pair, _)| self.failures[pair % count].is_none());
        pairs.map(move |(pair, runs)| (pair / count, &self.solvers[pair % count], &runs[..]))
    }

    fn limited_to(&self, timeout: Option<Duration>) -> TimeLimit {
        TimeLimit { timeout, ..self.time.clone() }
    }

    /// What is left for work that is not timed, of the limit for this many runs.
    fn time_for(&self, runs: usize, spent: Duration) -> TimeLimit {
        self.limited_to(self.time.timeout.map(|timeout| {
            timeout.saturating_mul(runs as u32).saturating_add(GRACE).saturating_sub(spent)
        }))
    }

    fn run(&self, puzzle: &Puzzle, formula: &Formula, solver: &Backend) -> Result<Run, Error> {
        let engine = |deadline: &Deadline| solver.engine(deadline);
        if self.puzzles == 0 {
            // This run is not counted, so that no pair pays for cold caches.
            let time = WARM_UP.min(self.time.timeout.unwrap_or(WARM_UP));
            timed(puzzle, formula, &engine, &self.limited_to(Some(time)))?;
        }
        let run = timed(puzzle, formula, &engine, &self.time)?;
        // Watching the clock costs varisat up to twice what a short solve does. Its search is the
        // same every time, so a run that is known to end can be timed again without a limit, if
        // there is time to do it twice.
        let is_slowed =
            *solver == Backend::Varisat && self.time.is_set() && run.end != RunEnd::TimedOut;
        let took = run.encoding + run.solving;
        if is_slowed && self.time_for(1, took).timeout.is_none_or(|left| left >= took) {
            return timed(puzzle, formula, &engine, &TimeLimit::default());
        }
        Ok(run)
    }
}

impl EncodingTotals {
    /// Counts the puzzle if propagation, or probing, solves it before the deadline.
    fn try_to_solve(&mut self, formula: &Formula, deadline: &Deadline) {
        let mut clauses = Cnf::default();
        if formula.emit(&mut clauses, deadline).is_err() {
            return;
        }
        let Some(mut propagator) = UnitPropagator::new(&clauses) else { return };
        // Solved means that every cell variable has a value. Auxiliary ones may stay free.
        let cell_variables = formula.numbering.count();
        if propagator.has_assigned(cell_variables) {
            self.solved_by_propagation += 1;
            self.solved_by_probing += 1;
        } else if propagator.probe(deadline) && propagator.has_assigned(cell_variables) {
            self.solved_by_probing += 1;
        }
    }
}
