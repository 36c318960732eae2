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

pub use plot::cactus_plot;
pub use report::{Figures, csv, table};

use crate::deadline::{Cancel, Deadline, TimeLimit};
use crate::encode::{Formula, Stop};
use crate::sat::propagate::Propagator;
use crate::sat::{Answer, Cnf, Effort};
use crate::solve::{Presolve, decode_and_check};
use crate::{Backend, Encoding, Error, Puzzle, SatError};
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
        let (presolve, time) = (Presolve::Off, TimeLimit::default());
        Ok(Experiment { encodings, solvers, presolve, time, puzzles: 0, strengths, runs })
    }

    /// Whether to encode only what singles and locked candidates leave open.
    pub fn presolve(self, presolve: bool) -> Experiment {
        Experiment { presolve: presolve.into(), ..self }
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
            .map(|encoding| Formula::new(problem, encoding, open.as_ref()))
            .collect();
        let cancelled = self.limited_to(None).start();
        let (mut strengths, mut spent) = (self.strengths.clone(), Vec::new());
        for (formula, strength) in formulas.iter().zip(&mut strengths) {
            // Counting needs no time limit, since the formula limit ends it within a second.
            let (start, size) = (Instant::now(), formula.size(&cancelled)?);
            strength.variables += size.variables as u64;
            strength.clauses += size.clauses;
            spent.push(start.elapsed());
        }

        let pairs = self.runs.len();
        let pair_of =
            |pair: usize| (&formulas[pair / solvers.len()], &solvers[pair % solvers.len()]);
        if self.puzzles == 0 {
            // These runs are not counted, so that no pair pays for cold caches.
            let time = self.limited_to(Some(WARM_UP.min(self.time.timeout.unwrap_or(WARM_UP))));
            for (formula, solver) in (0..pairs).map(pair_of) {
                timed(puzzle, formula, solver, &time)?;
            }
        }
        let mut runs = Vec::new();
        for pair in (0..pairs).map(|turn| (turn + self.puzzles) % pairs) {
            let ((formula, solver), start) = (pair_of(pair), Instant::now());
            runs.push((pair, self.run(puzzle, formula, solver)?));
            spent[pair / solvers.len()] += start.elapsed();
        }

        // A model has been checked. "No solution" can be checked only against the other answers.
        if let Some(&(pair, _)) = runs.iter().find(|(_, run)| run.verdict == Some(false))
            && runs.iter().any(|(_, run)| run.verdict == Some(true))
        {
            let (_, solver) = pair_of(pair);
            return Err(
                SatError(format!("solver {solver} found no solution, but there is one")).into()
            );
        }
        for ((formula, strength), spent) in formulas.iter().zip(&mut strengths).zip(spent) {
            strength.try_to_solve(formula, &self.time_for(solvers.len(), spent).start());
        }
        if cancelled.has_passed() {
            return Err(Error::timed_out());
        }
        self.strengths = strengths;
        for (pair, run) in runs {
            self.runs[pair].push(run);
        }
        self.puzzles += 1;
        Ok(())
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
    if answer == Answer::Unknown && deadline.has_passed() {
        // A run that ends while its clauses load must not look like the fastest of all.
        solving = solving.max(time.timeout.unwrap_or_default());
    }
    let verdict = match answer {
        Answer::Satisfiable(model) => {
            decode_and_check(formula, &model, puzzle).map(|_| Some(true))?
        }
        Answer::Unsatisfiable => Some(false),
        Answer::Unknown => None,
    };
    Ok(Run { encoding, solving, effort: engine.effort(), verdict })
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
