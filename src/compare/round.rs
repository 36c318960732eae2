//! The measuring of one puzzle, and who is to blame for a wrong answer.

use super::Experiment;
use super::entrant::{FormulaFacts, Made, Maker};
use super::run::{Run, RunEnd, timed};
use crate::Error;
use crate::deadline::{Deadline, Duration, Stopwatch, TimeLimit};
use crate::encode::Size;
use crate::puzzle::Puzzle;
use crate::sat::SatError;
use crate::solve::{Backend, Solver};

/// Long enough to warm the caches.
const WARM_UP: Duration = Duration::from_millis(100);
/// How far past the time limit the work that is not timed may go, so that a short limit does not
/// keep a small formula from being measured.
const GRACE: Duration = Duration::from_millis(250);

/// One entrant's formula of the puzzle, and the runs on it so far.
struct Trial<'a> {
    entrant: usize,
    formula: Made<'a>,
    size: Size,
    /// By solver.
    runs: Vec<Option<Run>>,
    spent: Duration,
}

/// What is kept of a trial.
struct Finding {
    entrant: usize,
    facts: FormulaFacts,
    runs: Vec<Option<Run>>,
    warnings: Vec<String>,
}

/// Why each solver and each entrant has dropped out, if it has.
struct Dropouts {
    solvers: Vec<Option<SatError>>,
    entrants: Vec<Option<SatError>>,
}

impl Dropouts {
    /// Puts an error down to the one that is at fault. Any other ends the measurement.
    fn blame(&mut self, error: Error, entrant: usize, solver: usize) -> Result<(), Error> {
        match error {
            Error::Solver(failure) => self.solvers[solver] = Some(failure),
            Error::Encoder(failure) => self.entrants[entrant] = Some(SatError(failure)),
            Error::WrongModel(_) => self.entrants[entrant] = Some(SatError(error.to_string())),
            error => return Err(error),
        }
        Ok(())
    }

    fn are_both_in(&self, entrant: usize, solver: usize) -> bool {
        self.entrants[entrant].is_none() && self.solvers[solver].is_none()
    }
}

impl Experiment {
    /// Runs every pair on one more puzzle. Going puzzle by puzzle, and starting from a different
    /// pair each time, spreads any drift in the machine's speed over all the pairs alike.
    pub fn measure(&mut self, puzzle: &Puzzle) -> Result<(), Error> {
        Solver::new().until(&self.time.start()).settle_doubt(puzzle)?;
        let mut dropouts = Dropouts {
            solvers: self.failures.clone(),
            entrants: self.entrants.iter().map(|entrant| entrant.failure.clone()).collect(),
        };
        let mut trials = self.trials(puzzle, &mut dropouts)?;
        self.run_all(puzzle, &mut trials, &mut dropouts)?;
        self.check_refutations(&trials, &mut dropouts)?;
        trials.retain(|trial| dropouts.entrants[trial.entrant].is_none());
        let findings = Vec::from_iter(trials.into_iter().map(|trial| self.conclude(trial)));
        self.limited_to(None).start().check()?;

        for Finding { entrant, facts, runs, warnings } in findings {
            let entrant = &mut self.entrants[entrant];
            entrant.formulas.push(facts);
            for (so_far, run) in entrant.runs.iter_mut().zip(runs) {
                so_far.extend(run);
            }
            if entrant.warnings.is_empty() {
                entrant.warnings = warnings;
            }
        }
        for (entrant, failure) in self.entrants.iter_mut().zip(dropouts.entrants) {
            entrant.failure = failure;
        }
        self.failures = dropouts.solvers;
        self.puzzles += 1;
        Ok(())
    }

    fn trials<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        dropouts: &mut Dropouts,
    ) -> Result<Vec<Trial<'a>>, Error> {
        let mut trials = Vec::new();
        for (index, entrant) in self.entrants.iter().enumerate() {
            if entrant.failure.is_some() {
                continue;
            }
            let failure = match (self.trial(index, puzzle), &entrant.maker) {
                (Ok(trial), _) => {
                    trials.push(trial);
                    continue;
                }
                (Err(error @ Error::GaveUp(_)), _) => return Err(error),
                (Err(error), Maker::Program(_)) => error.to_string(),
                // That a large grid needs its presolve is one of the things to be found out.
                (Err(error @ Error::FormulaTooLarge), maker) if self.reductions.len() > 1 => {
                    let presolve = maker.reduction().name();
                    format!("encoding {} with presolve {presolve}: {error}", maker.name())
                }
                (Err(error), _) => return Err(error),
            };
            dropouts.entrants[index] = Some(SatError(failure));
        }
        Ok(trials)
    }

    fn trial<'a>(&'a self, entrant: usize, puzzle: &'a Puzzle) -> Result<Trial<'a>, Error> {
        let untimed = || self.time_for(1, Duration::ZERO).start();
        let formula = self.entrants[entrant].maker.make(puzzle, &untimed())?;
        // Counting the houses needs no time limit: the formula limit ends it within a second.
        let is_plain = matches!(&formula, Made::Ours(ours) if ours.model.constraints.is_empty());
        let deadline = if is_plain { self.limited_to(None).start() } else { untimed() };
        let start = Stopwatch::start();
        let size = formula.size(&deadline)?;
        let runs = vec![None; self.solvers.len()];
        Ok(Trial { entrant, formula, size, runs, spent: start.elapsed() })
    }

    fn run_all(
        &self,
        puzzle: &Puzzle,
        trials: &mut [Trial],
        dropouts: &mut Dropouts,
    ) -> Result<(), Error> {
        let pairs = trials.len() * self.solvers.len();
        for pair in (0..pairs).map(|turn| (turn + self.puzzles) % pairs) {
            let trial = &mut trials[pair / self.solvers.len()];
            let solver = pair % self.solvers.len();
            if dropouts.are_both_in(trial.entrant, solver) {
                let start = Stopwatch::start();
                match self.run(puzzle, &trial.formula, &self.solvers[solver]) {
                    Ok(run) => trial.runs[solver] = Some(run),
                    Err(error) => dropouts.blame(error, trial.entrant, solver)?,
                }
                trial.spent += start.elapsed();
            }
        }
        Ok(())
    }

    /// A model has been checked. "No solution" can be checked only against other answers.
    fn check_refutations(&self, trials: &[Trial], dropouts: &mut Dropouts) -> Result<(), Error> {
        let mut runs = trials.iter().flat_map(|trial| trial.runs.iter().flatten());
        let has_solution = runs.any(|run| run.end == RunEnd::Solved);
        for trial in trials {
            for (solver, backend) in self.solvers.iter().enumerate() {
                let is_refuted =
                    trial.runs[solver].is_some_and(|run| run.end == RunEnd::Unsolvable);
                if !is_refuted || !dropouts.are_both_in(trial.entrant, solver) {
                    continue;
                }
                let checked = match &trial.formula {
                    Made::Theirs(formula) => {
                        formula.check_no_more(0, backend, &self.time_for(1, Duration::ZERO).start())
                    }
                    Made::Ours(_) if has_solution => Err(SatError::missed_solution(backend).into()),
                    Made::Ours(_) => Ok(()),
                };
                checked.or_else(|error| dropouts.blame(error, trial.entrant, solver))?;
            }
        }
        Ok(())
    }

    fn conclude(&self, trial: Trial) -> Finding {
        let Trial { entrant, formula, size, runs, spent } = trial;
        let facts = formula.facts(size, &self.time_for(self.solvers.len(), spent).start());
        let warnings = match formula {
            Made::Theirs(formula) => formula.warnings().to_vec(),
            Made::Ours(_) => Vec::new(),
        };
        Finding { entrant, facts, runs, warnings }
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

    fn run(&self, puzzle: &Puzzle, formula: &Made, solver: &Backend) -> Result<Run, Error> {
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
        let took = run.encoding - formula.time_to_make() + run.solving;
        if is_slowed && self.time_for(1, took).timeout.is_none_or(|left| left >= took) {
            return timed(puzzle, formula, &engine, &TimeLimit::default());
        }
        Ok(run)
    }
}
