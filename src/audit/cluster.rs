//! Clauses that share auxiliary variables. Once the cells have their digits, a formula falls apart
//! into such clusters, and has a model if each of them has.

use super::view::View;
use crate::Error;
use crate::deadline::Deadline;
use crate::sat::{Answer, Batsat, ClauseSink, Engine, Lit};
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub(super) struct Cluster {
    /// Indices into the formula.
    pub clauses: Vec<usize>,
    /// Its variables that speak of cells. A pattern gives each of them a value.
    pub inputs: Vec<Lit>,
}

/// The clusters, in the order of their first clauses, and the clauses that are in none.
pub(super) fn split(view: &View) -> (Vec<Cluster>, Vec<usize>) {
    let auxiliaries = |index: usize| {
        view.clauses
            .clause(index)
            .iter()
            .filter(|&&lit| view.meaning(lit).is_none())
            .map(|lit| lit.variable())
    };
    let mut holders: Vec<Vec<usize>> = vec![Vec::new(); view.variables() + 1];
    let (linked, plain): (Vec<usize>, _) =
        (0..view.clauses.len()).partition(|&index| auxiliaries(index).next().is_some());
    for &index in &linked {
        for variable in auxiliaries(index) {
            holders[variable].push(index);
        }
    }
    let mut clusters = Vec::new();
    for first in linked {
        let (mut clauses, mut open) = (BTreeSet::new(), Vec::from_iter(auxiliaries(first)));
        while let Some(variable) = open.pop() {
            for index in std::mem::take(&mut holders[variable]) {
                if clauses.insert(index) {
                    open.extend(auxiliaries(index));
                }
            }
        }
        let lits = clauses.iter().flat_map(|&index| view.clauses.clause(index));
        let inputs: BTreeSet<usize> =
            lits.filter(|&&lit| view.meaning(lit).is_some()).map(|lit| lit.variable()).collect();
        if !clauses.is_empty() {
            clusters.push(Cluster {
                clauses: clauses.into_iter().collect(),
                inputs: inputs.into_iter().map(Lit::positive).collect(),
            });
        }
    }
    (clusters, plain)
}

/// A cluster in a solver of its own, with the inputs numbered first.
pub(super) struct Tester {
    engine: Batsat,
    /// If it was made with them, a variable that switches on each clause, by its index.
    switches: BTreeMap<usize, Lit>,
}

impl Tester {
    pub fn new(view: &View, cluster: &Cluster, has_switches: bool, deadline: &Deadline) -> Tester {
        let mut numbers: HashMap<usize, usize> =
            cluster.inputs.iter().map(|lit| lit.variable()).zip(1..).collect();
        let mut local = |variable: usize| {
            let next = numbers.len() + 1;
            *numbers.entry(variable).or_insert(next)
        };
        let mut tester = Tester { engine: Batsat::new(deadline), switches: BTreeMap::new() };
        for &index in &cluster.clauses {
            let mut clause: Vec<Lit> = view
                .clauses
                .clause(index)
                .iter()
                .map(|lit| lit.with_variable(local(lit.variable())))
                .collect();
            if has_switches {
                let switch = Lit::positive(local(view.variables() + 1 + index));
                tester.switches.insert(index, switch);
                clause.push(!switch);
            }
            tester.engine.add_clause(&clause);
        }
        tester
    }

    /// Whether the auxiliary variables can be set to suit the pattern.
    pub fn admits(&mut self, pattern: &[bool]) -> Result<bool, Error> {
        Ok(self.core(pattern, &[])?.is_none())
    }

    /// Of these clauses and any that have no switch, some that do not admit the pattern, if there are.
    fn core(&mut self, pattern: &[bool], clauses: &[usize]) -> Result<Option<Vec<usize>>, Error> {
        let value = |(variable, &is_true): (usize, &bool)| {
            if is_true { Lit::positive(variable) } else { !Lit::positive(variable) }
        };
        let switches = clauses.iter().map(|index| self.switches[index]);
        let assumptions: Vec<Lit> = (1..).zip(pattern).map(value).chain(switches).collect();
        match self.engine.solve(&assumptions)? {
            Answer::Satisfiable(_) => Ok(None),
            Answer::Unknown => Err(Error::timed_out()),
            Answer::Unsatisfiable => {
                let core: BTreeSet<Lit> = self.engine.core(&assumptions).into_iter().collect();
                Ok(Some(
                    clauses
                        .iter()
                        .copied()
                        .filter(|index| core.contains(&self.switches[index]))
                        .collect(),
                ))
            }
        }
    }

    /// A minimal set of clauses that do not admit the pattern, with the likeliest culprit last: one
    /// without which the other patterns are all admitted. It needs switches.
    pub fn blame(&mut self, pattern: &[bool], others: &[Vec<bool>]) -> Result<Vec<usize>, Error> {
        let without = |clauses: &[usize], left_out: usize| -> Vec<usize> {
            clauses.iter().copied().filter(|&index| index != left_out).collect()
        };
        let all: Vec<usize> = self.switches.keys().copied().collect();
        let mut blamed = self.core(pattern, &all)?.unwrap_or_else(|| all.clone());
        for suspect in blamed.clone() {
            if let Some(fewer) = self.core(pattern, &without(&blamed, suspect))? {
                blamed = fewer;
            }
        }
        'suspects: for &suspect in blamed.iter().rev() {
            for other in others {
                if self.core(other, &without(&all, suspect))?.is_some() {
                    continue 'suspects;
                }
            }
            return Ok([without(&blamed, suspect), vec![suspect]].concat());
        }
        Ok(blamed)
    }
}
