//! Unsatisfiable cores: the few clauses that forbid a grid, or that have no model at all.

use super::formula::AuditedFormula;
use super::incremental::IncrementalSolver;
use super::limits::{MAX_MINIMISED, MAX_SHOWN, WORK_FOR_A_CORE};
use super::{Blamed, Contradiction};
use crate::Error;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::sat::{Answer, Assignment, ClauseSink, Engine, Lit};
use std::collections::{BTreeMap, HashMap};

/// Some of a formula's clauses in a solver of their own.
pub(super) struct Subformula<'a> {
    formula: &'a AuditedFormula<'a>,
    solver: IncrementalSolver,
    /// The solver's variable for each of the formula's.
    numbers: HashMap<usize, usize>,
    /// The formula's variables that speak of cells.
    pub inputs: Vec<Lit>,
    /// If it was made with them, the selector literal of each clause, by its index.
    selectors: BTreeMap<usize, Lit>,
}

impl<'a> Subformula<'a> {
    pub fn new(
        formula: &'a AuditedFormula,
        clauses: &[usize],
        deadline: &Deadline,
    ) -> Result<Self, Error> {
        Subformula::load(formula, clauses, false, deadline)
    }

    fn load(
        formula: &'a AuditedFormula,
        clauses: &[usize],
        has_selectors: bool,
        deadline: &Deadline,
    ) -> Result<Self, Error> {
        let mut subformula = Subformula {
            formula,
            solver: IncrementalSolver::new(0, deadline),
            numbers: HashMap::new(),
            inputs: Vec::new(),
            selectors: BTreeMap::new(),
        };
        for &index in clauses {
            deadline.check()?;
            let clause = Vec::from_iter(
                formula.clauses.clause(index).iter().map(|&lit| subformula.enter(lit)),
            );
            if has_selectors {
                subformula.selectors.insert(index, subformula.solver.add_selected([clause]));
            } else {
                subformula.solver.engine.add_clause(&clause);
            }
        }
        Ok(subformula)
    }

    fn enter(&mut self, lit: Lit) -> Lit {
        let number = self.numbers.entry(lit.variable()).or_insert_with(|| {
            if !self.formula.is_auxiliary(lit.variable()) {
                self.inputs.push(Lit::positive(lit.variable()));
            }
            self.solver.new_variable().variable()
        });
        lit.with_variable(*number)
    }

    fn local(&self, lit: Lit) -> Lit {
        lit.with_variable(self.numbers[&lit.variable()])
    }

    fn assumptions(&self, is_true: impl Fn(Lit) -> bool) -> Vec<Lit> {
        let value = |&lit: &Lit| self.local(if is_true(lit) { lit } else { !lit });
        self.inputs.iter().map(value).collect()
    }

    /// Values of the auxiliary variables that suit these of the inputs, if there are any.
    pub fn witness(&mut self, is_true: impl Fn(Lit) -> bool) -> Result<Option<Assignment>, Error> {
        match self.solver.ask(&self.assumptions(is_true), u64::MAX)? {
            Answer::Satisfiable(model) => Ok(Some(model)),
            Answer::Unsatisfiable => Ok(None),
            Answer::Unknown => Err(Error::timed_out()),
        }
    }

    /// Whether a witness satisfies a clause, whatever the cells hold.
    pub fn settles(&self, witness: &Assignment, clause: &[Lit]) -> bool {
        let mut auxiliaries = clause.iter().filter(|lit| self.formula.is_auxiliary(lit.variable()));
        auxiliaries.any(|&lit| witness.satisfies(self.local(lit)))
    }

    /// Some of these clauses that have no model with the grid, if there are. It needs selectors.
    fn core(
        &mut self,
        grid: Option<&Grid>,
        clauses: &[usize],
    ) -> Result<Option<Vec<usize>>, Error> {
        let mut assumptions =
            grid.map_or(Vec::new(), |grid| self.assumptions(|lit| self.formula.holds(lit, grid)));
        assumptions.extend(clauses.iter().map(|index| self.selectors[index]));
        match self.solver.ask(&assumptions, WORK_FOR_A_CORE)? {
            Answer::Satisfiable(_) => Ok(None),
            Answer::Unknown => Err(Error::timed_out()),
            Answer::Unsatisfiable => {
                let mut core = self.solver.engine.core(&assumptions);
                core.sort_unstable();
                let is_in_core = |index: &usize| core.binary_search(&self.selectors[index]).is_ok();
                Ok(Some(clauses.iter().copied().filter(is_in_core).collect()))
            }
        }
    }
}

/// Of clauses that have no model with the grid, as few as can be found that have none either.
pub(super) fn minimal_core(
    formula: &AuditedFormula,
    clauses: &[usize],
    grid: Option<&Grid>,
    deadline: &Deadline,
) -> Result<Vec<usize>, Error> {
    let first = Subformula::load(formula, clauses, true, deadline)?.core(grid, clauses)?;
    let mut core = first.unwrap_or_else(|| clauses.to_vec());
    if core.len() <= MAX_MINIMISED {
        let mut subformula = Subformula::load(formula, &core, true, deadline)?;
        for suspect in core.clone() {
            let rest = without(&core, suspect);
            if rest.len() < core.len() {
                core = subformula.core(grid, &rest)?.unwrap_or(core);
            }
        }
    }
    Ok(core)
}

pub(super) fn without(clauses: &[usize], left_out: usize) -> Vec<usize> {
    clauses.iter().copied().filter(|&index| index != left_out).collect()
}

/// For a formula that has no model.
pub(super) fn contradiction(
    formula: &AuditedFormula,
    deadline: &Deadline,
) -> Result<Contradiction, Error> {
    let length = |&index: &usize| formula.clauses.clause(index).len();
    let mut all = Vec::from_iter(0..formula.clauses.len());
    // The units are assumed last, so that a clash between two is met before a long chain of them.
    all.sort_by_key(|index| std::cmp::Reverse(length(index)));
    let mut core = minimal_core(formula, &all, None, deadline)?;
    core.sort_by_key(|index| (length(index), *index));
    let say = |&index: &usize| Blamed {
        line: formula.lines[index],
        clause: formula.say_clause(formula.clauses.clause(index)),
    };
    Ok(Contradiction {
        clauses: core.iter().take(MAX_SHOWN).map(say).collect(),
        others: core.len().saturating_sub(MAX_SHOWN),
    })
}
