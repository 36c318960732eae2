//! Measures encodings and solvers against each other on the same puzzles.

mod plot;
mod report;

pub(crate) use plot::cactus_plot;
pub(crate) use report::{Summary, csv, table};

use crate::deadline::Deadline;
use crate::encode::{Formula, Stop};
use crate::sat::propagate::Propagator;
use crate::sat::{Cnf, Effort};
use crate::solve::{decode, formula_for};
use crate::{Backend, Encoding, Error, Outcome, Puzzle};
use std::time::{Duration, Instant};

/// What to compare.
pub(crate) struct Experiment {
    pub encodings: Vec<Encoding>,
    pub solvers: Vec<Backend>,
    pub presolve: bool,
    pub timeout: Option<Duration>,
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

/// The measurements so far.
pub(crate) struct Results<'a> {
    experiment: &'a Experiment,
    puzzles: usize,
    strengths: Vec<Strength>,
    /// For each pair, by encoding and then by solver.
    runs: Vec<Vec<Run>>,
}

impl<'a> Results<'a> {
    pub fn new(experiment: &'a Experiment) -> Self {
        let strengths = vec![Strength::default(); experiment.encodings.len()];
        let runs = vec![Vec::new(); experiment.encodings.len() * experiment.solvers.len()];
        Results { experiment, puzzles: 0, strengths, runs }
    }

    /// Runs every pair on one more puzzle. Going puzzle by puzzle, and starting from a different
    /// pair each time, spreads any drift in the machine's speed over all the pairs alike.
    pub fn measure(&mut self, puzzle: &Puzzle) -> Result<(), Error> {
        let Experiment { encodings, solvers, presolve, .. } = self.experiment;
        let formulas = encodings.iter().map(|encoding| {
            let formula = formula_for(puzzle, encoding, *presolve, Deadline::NEVER)?;
            formula.check_size(Deadline::NEVER).map(|()| formula)
        });
        let formulas: Vec<Formula> = formulas.collect::<Result<_, _>>()?;
        let pairs = self.runs.len();
        let run = |pair: usize| {
            self.run(&formulas[pair / solvers.len()], &solvers[pair % solvers.len()])
                .map(|run| (pair, run))
        };
        if self.puzzles == 0 {
            self.warm_up(&formulas)?;
        }
        let runs: Vec<(usize, Run)> =
            (0..pairs).map(|turn| run((turn + self.puzzles) % pairs)).collect::<Result<_, _>>()?;

        // A model has been checked. "No solution" can be checked only against the other answers.
        let denial = runs.iter().find(|(_, run)| run.verdict == Some(false));
        if let Some((pair, _)) =
            denial.filter(|_| runs.iter().any(|(_, run)| run.verdict == Some(true)))
        {
            let solver = &solvers[pair % solvers.len()];
            return Err(crate::SatError(format!(
                "solver {solver} found no solution, but there is one"
            ))
            .into());
        }
        for (formula, strength) in formulas.iter().zip(&mut self.strengths) {
            strength.add(formula)?;
        }
        runs.into_iter().for_each(|(pair, run)| self.runs[pair].push(run));
        self.puzzles += 1;
        Ok(())
    }

    /// Gives each pair a short run that is not counted, so that none pays for cold caches.
    fn warm_up(&self, formulas: &[Formula]) -> Result<(), Error> {
        for (formula, solver) in formulas
            .iter()
            .flat_map(|formula| self.experiment.solvers.iter().map(move |solver| (formula, solver)))
        {
            timed(formula, solver, Some(Duration::from_millis(100)))?;
        }
        Ok(())
    }

    fn run(&self, formula: &Formula, solver: &Backend) -> Result<Run, Error> {
        let run = timed(formula, solver, self.experiment.timeout)?;
        // Watching the clock costs varisat up to twice what a short solve does. Its search is the
        // same every time, so a run that is known to end can be timed again without a limit.
        let is_slowed = *solver == Backend::Varisat && run.verdict.is_some();
        if is_slowed { timed(formula, solver, None) } else { Ok(run) }
    }
}

fn timed(formula: &Formula, solver: &Backend, timeout: Option<Duration>) -> Result<Run, Error> {
    let (deadline, start) = (Deadline::after(timeout), Instant::now());
    let mut engine = solver.engine(deadline, None);
    let is_loaded = match formula.emit(&mut *engine, deadline) {
        Err(Stop::TooLarge) => return Err(Error::FormulaTooLarge),
        result => result.is_ok(),
    };
    let encoding = start.elapsed();
    let answer = if is_loaded { engine.solve(&[])? } else { crate::sat::Answer::Unknown };
    let solving = start.elapsed() - encoding;
    let verdict = match decode(formula, answer)? {
        Outcome::Solved(_) => Some(true),
        Outcome::Unsolvable => Some(false),
        Outcome::Unknown => None,
    };
    Ok(Run { encoding, solving, effort: engine.effort(), verdict })
}

impl Strength {
    fn add(&mut self, formula: &Formula) -> Result<(), Stop> {
        let mut clauses = Cnf::default();
        let size = formula.emit(&mut clauses, Deadline::NEVER)?;
        self.variables += size.variables as u64;
        self.clauses += size.clauses;
        // Solved means that every cell variable has a value. Auxiliary ones may stay free.
        let cell_variables = formula.variables.count();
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
