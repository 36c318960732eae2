//! Which routes were taken, and what each took.

use super::{Backend, Solver};
use crate::deadline::Duration;
use crate::encode::Size;
use crate::prose::count;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// The routes that searches took, with their formulas' sizes and their times. It prints as a few
/// lines for each route. Its clones share the figures, so threads can add to it together.
///
/// ```
/// use sudoku_sat::{Backend, Solver, Stats};
///
/// let stats = Stats::new();
/// let solver = Solver::new().backend(Backend::Varisat).reporting_to(&stats);
/// solver.solve(&"1.....2..3.....4".parse()?)?;
/// assert_eq!((stats.puzzles(), stats.settled(), stats.reached_solver()), (1, 1, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stats(Arc<Mutex<BTreeMap<String, RouteTotals>>>);

#[derive(Clone, Copy)]
pub(super) enum Phase {
    Presolve,
    Encode,
    Solve,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RouteTotals {
    pub puzzles: usize,
    pub settled: usize,
    pub reached_solver: usize,
    /// The tries with guessed digits. Their formulas and times are among the rest.
    pub attempts: usize,
    pub variables: u64,
    pub clauses: u64,
    /// By phase.
    pub times: [Duration; 3],
}

impl RouteTotals {
    /// Notes that presolve has settled the one puzzle, unless that took guesses.
    pub fn add_settled(&mut self) {
        self.settled = usize::from(self.attempts == 0);
    }

    /// Notes that the one puzzle has been given to a SAT solver, perhaps not for the first time.
    pub fn add_formula(&mut self, size: Size) {
        self.reached_solver = 1;
        self.variables += size.variables as u64;
        self.clauses += size.clauses;
    }

    fn add(&mut self, more: RouteTotals) {
        self.puzzles += more.puzzles;
        self.settled += more.settled;
        self.reached_solver += more.reached_solver;
        self.attempts += more.attempts;
        self.variables += more.variables;
        self.clauses += more.clauses;
        self.times = std::array::from_fn(|phase| self.times[phase] + more.times[phase]);
    }
}

impl Solver {
    /// For one puzzle whose formula is from an encoder program.
    pub(crate) fn report_encoder(
        &self,
        encoder: &dyn fmt::Display,
        size: Size,
        encoding: Duration,
        solving: Duration,
    ) {
        let is_default = self.backend == Backend::Auto || !self.backend.reads_clauses();
        let backend = if is_default { &Backend::Varisat } else { &self.backend };
        let times = [Duration::ZERO, encoding, solving];
        let mut totals = RouteTotals { puzzles: 1, times, ..RouteTotals::default() };
        totals.add_formula(size);
        self.report(&format_args!("CNF and {backend} (encoder {encoder})"), totals);
    }

    pub(super) fn report(&self, route: &dyn fmt::Display, totals: RouteTotals) {
        if let Some(stats) = self.stats.as_ref().filter(|_| totals.puzzles > 0) {
            stats.routes().entry(route.to_string()).or_default().add(totals);
        }
    }
}

impl Stats {
    /// Statistics of no search yet.
    pub fn new() -> Stats {
        Stats::default()
    }

    /// How many puzzles were searched, by any route.
    pub fn puzzles(&self) -> usize {
        self.routes().values().map(|totals| totals.puzzles).sum()
    }

    /// How many of those presolve settled alone.
    pub fn settled(&self) -> usize {
        self.routes().values().map(|totals| totals.settled).sum()
    }

    /// How many of those were given to a SAT solver.
    pub fn reached_solver(&self) -> usize {
        self.routes().values().map(|totals| totals.reached_solver).sum()
    }

    fn routes(&self) -> impl std::ops::DerefMut<Target = BTreeMap<String, RouteTotals>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (route, totals) in self.routes().iter() {
            let RouteTotals {
                puzzles, settled, reached_solver, attempts, variables, clauses, ..
            } = *totals;
            let [presolving, encoding, solving] = totals.times;
            writeln!(f, "route: {route}, {}", count(puzzles, "puzzle"))?;
            if attempts > 0 {
                writeln!(f, "  attempts: {attempts}, with guessed digits and encoding extended")?;
            }
            if presolving + encoding == Duration::ZERO {
                writeln!(f, "  time: solve {solving:.2?}")?;
                continue;
            }
            let in_all = if puzzles > 1 || attempts > 1 { " in all" } else { "" };
            writeln!(f, "  formula: {variables} variables, {clauses} clauses{in_all}")?;
            writeln!(
                f,
                "  time: presolve {presolving:.2?}, encode {encoding:.2?}, solve {solving:.2?}"
            )?;
            writeln!(
                f,
                "  settled: {settled} by presolve alone; {reached_solver} reached the SAT solver"
            )?;
        }
        Ok(())
    }
}
