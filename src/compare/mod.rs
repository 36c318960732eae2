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

pub use plot::cactus_plot;
pub use report::{Figures, csv, table};
pub use rows::{Row, rows_csv};

use crate::deadline::{Cancel, Deadline, TimeLimit};
use crate::encode::{Formula, Size, Stop};
use crate::sat::propagate::Propagator;
use crate::sat::{Answer, Cnf, Effort};
use crate::solve::{Presolve, decode_and_check};
use crate::{Backend, Encoding, Error, Puzzle, Reduction, SatError};
use std::time::{Duration, Instant};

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
    strengths: Vec<Strength>,
    /// For each pair, by encoding and then by solver.
    runs: Vec<Vec<Run>>,
    /// For each solver, why it has dropped out, if it has.
    failures: Vec<Option<SatError>>,
}

/// What one encoding makes of the puzzles, whichever the solver. The sizes are totals.
#[derive(Clone, Copy, Default)]
struct Strength {
    variables: u64,
    clauses: u64,
    solved_by_propagation: usize,
    solved_by_probing: usize,
}

/// One solver's run on one formula.
#[derive(Clone, Copy)]
struct Run {
    size: Size,
    encoding: Duration,
    solving: Duration,
    effort: Effort,
    /// Whether there is a solution, unless the solver gave up.
    verdict: Option<bool>,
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
        let strengths = vec![Strength::default(); encodings.len()];
        let runs = vec![Vec::new(); encodings.len() * solvers.len()];
        let find = |solver: &Backend| match solver {
            Backend::External(program) => program.find().err(),
            _ => None,
        };
        let failures = solvers.iter().map(find).collect();
        let (presolve, time) = (Presolve::Off, TimeLimit::default());
        Ok(Experiment { encodings, solvers, presolve, time, puzzles: 0, strengths, runs, failures })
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
        let Experiment { encodings, solvers, .. } = &*self;
        let (problem, unhurried) = (puzzle.problem(), self.time_for(1, Duration::ZERO).start());
        let open = self.presolve.run(&problem.network.houses, problem.candidates(), &unhurried)?;
        let formulas: Vec<Formula> = encodings
            .iter()
            .map(|encoding| self.presolve.formula(problem, encoding, open.as_ref()))
            .collect();
        let cancelled = self.limited_to(None).start();
        let (mut strengths, mut sizes, mut spent) =
            (self.strengths.clone(), Vec::new(), Vec::new());
        for (formula, strength) in formulas.iter().zip(&mut strengths) {
            // Counting needs no time limit, since the formula limit ends it within a second.
            let (start, size) = (Instant::now(), formula.size(&cancelled)?);
            strength.variables += size.variables as u64;
            strength.clauses += size.clauses;
            sizes.push(size);
            spent.push(start.elapsed());
        }

        let (pairs, mut failures) = (self.runs.len(), self.failures.clone());
        let mut runs = Vec::new();
        for pair in (0..pairs).map(|turn| (turn + self.puzzles) % pairs) {
            let (encoding, solver) = (pair / solvers.len(), pair % solvers.len());
            if failures[solver].is_none() {
                let start = Instant::now();
                match self.run(puzzle, &formulas[encoding], &solvers[solver]) {
                    Ok(run) => runs.push((pair, Run { size: sizes[encoding], ..run })),
                    Err(Error::Solver(failure)) => failures[solver] = Some(failure),
                    Err(error) => return Err(error),
                }
                spent[encoding] += start.elapsed();
            }
        }
        // A model has been checked. "No solution" can be checked only against the other answers.
        let has_solution = runs.iter().any(|(_, run)| run.verdict == Some(true));
        for (pair, _) in runs.iter().filter(|(_, run)| has_solution && run.verdict == Some(false)) {
            let solver = pair % solvers.len();
            failures[solver] = Some(SatError(format!(
                "solver {} found no solution, but there is one",
                solvers[solver]
            )));
        }
        for ((formula, strength), spent) in formulas.iter().zip(&mut strengths).zip(spent) {
            strength.try_to_solve(formula, &self.time_for(solvers.len(), spent).start());
        }
        if cancelled.has_passed() {
            return Err(Error::timed_out());
        }
        (self.strengths, self.failures) = (strengths, failures);
        for (pair, run) in runs {
            self.runs[pair].push(run);
        }
        self.puzzles += 1;
        Ok(())
    }

    /// Each pair whose solver has not dropped out: its encoding, its solver and its runs.
    fn pairs(&self) -> impl Iterator<Item = (usize, &Backend, &[Run])> {
        let count = self.solvers.len();
        let pairs = self
            .runs
            .iter()
            .enumerate()
            .filter(move |(pair, _)| self.failures[pair % count].is_none());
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
        if self.puzzles == 0 {
            // This run is not counted, so that no pair pays for cold caches.
            let time = WARM_UP.min(self.time.timeout.unwrap_or(WARM_UP));
            timed(puzzle, formula, solver, &self.limited_to(Some(time)))?;
        }
        let run = timed(puzzle, formula, solver, &self.time)?;
        // Watching the clock costs varisat up to twice what a short solve does. Its search is the
        // same every time, so a run that is known to end can be timed again without a limit, if
        // there is time to do it twice.
        let is_slowed = *solver == Backend::Varisat && self.time.is_set() && run.verdict.is_some();
        let took = run.encoding + run.solving;
        if is_slowed && self.time_for(1, took).timeout.is_none_or(|left| left >= took) {
            return timed(puzzle, formula, solver, &TimeLimit::default());
        }
        Ok(run)
    }
}

fn timed(
    puzzle: &Puzzle,
    formula: &Formula,
    solver: &Backend,
    time: &TimeLimit,
) -> Result<Run, Error> {
    let (deadline, start) = (time.start(), Instant::now());
    let mut engine = solver.engine(&deadline);
    let is_loaded = match formula.emit(&mut *engine, &deadline) {
        Err(Stop::TooLarge) => return Err(Error::FormulaTooLarge),
        result => result.is_ok(),
    };
    let encoding = start.elapsed();
    let answer = if is_loaded { engine.solve(&[])? } else { Answer::Unknown };
    let mut solving = start.elapsed() - encoding;
    if answer == Answer::Unknown {
        // A run that ends while its clauses load, or that gives up early, must not look fast.
        solving = solving.max(time.timeout.unwrap_or_default());
    }
    let verdict = match answer {
        Answer::Satisfiable(model) => {
            decode_and_check(formula, &model, puzzle).map(|_| Some(true))?
        }
        Answer::Unsatisfiable => Some(false),
        Answer::Unknown => None,
    };
    Ok(Run { size: Size::default(), encoding, solving, effort: engine.effort(), verdict })
}

impl Strength {
    /// Counts the puzzle if propagation, or probing, solves it before the deadline.
    fn try_to_solve(&mut self, formula: &Formula, deadline: &Deadline) {
        let mut clauses = Cnf::default();
        if formula.emit(&mut clauses, deadline).is_err() {
            return;
        }
        let Some(mut propagator) = Propagator::new(&clauses) else { return };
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
