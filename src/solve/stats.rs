//! What each route took, for `--stats`.

use crate::prose::count;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub puzzles: usize,
    /// The tries with guessed digits. Their formulas and times are among the rest.
    pub attempts: usize,
    pub variables: u64,
    pub clauses: u64,
    pub presolving: Duration,
    pub encoding: Duration,
    pub solving: Duration,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Stats {
    pub is_wanted: bool,
    routes: BTreeMap<String, Totals>,
}

impl Stats {
    pub(super) fn add(&mut self, route: &str, more: Totals) {
        if self.is_wanted && more.puzzles > 0 {
            let totals = self.routes.entry(route.to_owned()).or_default();
            totals.puzzles += more.puzzles;
            totals.attempts += more.attempts;
            totals.variables += more.variables;
            totals.clauses += more.clauses;
            totals.presolving += more.presolving;
            totals.encoding += more.encoding;
            totals.solving += more.solving;
        }
    }

    /// For a route that builds no formula.
    pub(super) fn add_search(&mut self, route: &str, puzzles: usize, solving: Duration) {
        self.add(route, Totals { puzzles, solving, ..Totals::default() });
    }

    pub fn merge(&mut self, other: Stats) {
        other.routes.into_iter().for_each(|(route, totals)| self.add(&route, totals));
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (route, totals) in &self.routes {
            let Totals { puzzles, attempts, variables, clauses, presolving, encoding, solving } =
                *totals;
            writeln!(f, "route: {route}, {}", count(puzzles, "puzzle"))?;
            if attempts > 0 {
                writeln!(f, "  attempts: {attempts}, with guessed digits and encoding extended")?;
            }
            if presolving + encoding > Duration::ZERO {
                writeln!(
                    f,
                    "  formula: {variables} variables, {clauses} clauses{}",
                    if puzzles > 1 || attempts > 1 { " in all" } else { "" }
                )?;
                writeln!(
                    f,
                    "  time: presolve {presolving:.2?}, encode {encoding:.2?}, solve {solving:.2?}"
                )?;
            } else {
                writeln!(f, "  time: solve {solving:.2?}")?;
            }
        }
        Ok(())
    }
}
