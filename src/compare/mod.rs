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

    /// Counts a run as a time-out after this long.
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
        let (problem, cancelled) = (puzzle.problem(), self.limited_to(None).start());
        let open = self.presolve.run(&problem.network.houses, problem.candidates(), &cancelled)?;
        let formulas: Vec<Formula> = encodings
            .iter()
            .map(|encoding| Formula::new(problem, encoding, open.as_ref()))
            .collect();
        for formula in &formulas {
            formula.check_size(&cancelled)?;
        }
        let pairs = self.runs.len();
        let pair_of =
            |pair: usize| (&formulas[pair / solvers.len()], &solvers[pair % solvers.len()]);
        if self.puzzles == 0 {
            // These runs are not counted, so that no pair pays for cold caches.
            for (formula, solver) in (0..pairs).map(pair_of) {
                timed(puzzle, formula, solver, &self.limited_to(Some(WARM_UP)))?;
            }
        }
        let mut runs = Vec::new();
        for pair in (0..pairs).map(|turn| (turn + self.puzzles) % pairs) {
            let (formula, solver) = pair_of(pair);
            runs.push((pair, self.run(puzzle, formula, solver)?));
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
        let mut strengths = self.strengths.clone();
        for (formula, strength) in formulas.iter().zip(&mut strengths) {
            strength.add(formula, &cancelled)?;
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

    fn run(&self, puzzle: &Puzzle, formula: &Formula, solver: &Backend) -> Result<Run, Error> {
        let run = timed(puzzle, formula, solver, &self.time)?;
        // Watching the clock costs varisat up to twice what a short solve does. Its search is the
        // same every time, so a run that is known to end can be timed again without a limit.
        let is_slowed = *solver == Backend::Varisat && self.time.is_set() && run.verdict.is_some();
        if is_slowed { timed(puzzle, formula, solver, &TimeLimit::default()) } else { Ok(run) }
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
    let solving = start.elapsed() - encoding;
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
    fn add(&mut self, formula: &Formula, deadline: &Deadline) -> Result<(), Stop> {
        let mut clauses = Cnf::default();
        let size = formula.emit(&mut clauses, deadline)?;
        self.variables += size.variables as u64;
        self.clauses += size.clauses;
        // Solved means that every cell variable has a value. Auxiliary ones may stay free.
        let cell_variables = formula.numbering.count();
        if let Some(mut propagator) = Propagator::new(&clauses) {
            let by_propagation = propagator.has_assigned(cell_variables);
            self.solved_by_propagation += usize::from(by_propagation);
            self.solved_by_probing += usize::from(
                by_propagation || propagator.probe() && propagator.has_assigned(cell_variables),
            );
        }
        Ok(())
    }
}
