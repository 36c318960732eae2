//! Clause learning on a variant puzzle, by our own SAT solver. It keeps what it has learnt from one
//! turn to the next, and takes theories for connectivity.

use crate::Error;
use crate::encode::Formula;
use crate::grid::{Candidates, Digit};
use crate::model::Model;
use crate::sat::{Answer, Cdcl, ClauseSink, Engine, Lit};
use crate::search::propagation::DigitLiteral;
use crate::solve::route::Configuration;
use crate::solve::stats::Phase;
use crate::solve::{SearchState, clauses};
use std::collections::HashSet;

pub(super) struct Learner<'a> {
    formula: Formula<'a>,
    engine: Cdcl,
}

/// What a turn has brought.
pub(super) struct Findings {
    /// The digits of every variable. They are yet to be checked.
    pub solutions: Vec<Vec<Digit>>,
    /// Whether there are no others.
    pub is_exhausted: bool,
}

/// Clause learning alone, for a model that the propagators do not take.
pub(in crate::solve) fn solve(
    config: &Configuration,
    model: Model,
    state: &mut SearchState,
) -> Result<(), Error> {
    let domains = model.allowed_digits();
    let Learner { formula, mut engine } = Learner::new(config, model, domains, state)?;
    engine.limit_work(config.work.unwrap_or(u64::MAX));
    clauses::enumerate(&formula, &mut engine, state)
}

impl<'a> Learner<'a> {
    /// Loads the formula of what presolve leaves of these domains.
    fn new(
        config: &Configuration<'a>,
        model: Model<'a>,
        domains: Candidates,
        state: &mut SearchState,
    ) -> Result<Self, Error> {
        state.end_phase(Phase::Solve);
        let open = config.presolve.run(model.houses, domains, &state.deadline)?;
        let mut formula = config.presolve.formula(model, config.encoding, open.as_ref())?;
        formula.max_clauses = config.max_clauses;
        let mut engine = Cdcl::new(&state.deadline);
        let size = formula.emit_with_theories(&mut engine, &state.deadline)?;
        clauses::finish_loading(&formula, size, &mut engine, state);
        Ok(Learner { formula, engine })
    }

    pub fn unless_too_large(
        config: &Configuration<'a>,
        max_clauses: u64,
        model: Model<'a>,
        domains: Candidates,
        state: &mut SearchState,
    ) -> Result<Option<Self>, Error> {
        match Learner::new(&Configuration { max_clauses, ..*config }, model, domains, state) {
            Err(Error::FormulaTooLarge) => Ok(None),
            made => made.map(Some),
        }
    }

    /// Takes in the nogoods of the depth-first search.
    pub fn exclude(&mut self, nogoods: Vec<Vec<DigitLiteral>>) {
        let lit = |literal: DigitLiteral| {
            let lit = self.formula.numbering.lit(literal.variable, literal.digit);
            if literal.is_true { lit } else { !lit }
        };
        for nogood in nogoods {
            let clause =
                Vec::from_iter(nogood.into_iter().map(lit).filter(|&lit| lit != Lit::FALSE));
            if !clause.contains(&Lit::TRUE) {
                self.engine.add_clause(&clause);
            }
        }
    }

    /// Looks for so many solutions, for so much work.
    pub fn take_turn(&mut self, work: u64, wanted: u64) -> Result<Findings, Error> {
        let numbering = &self.formula.numbering;
        let mut findings = Findings { solutions: Vec::new(), is_exhausted: false };
        self.engine.limit_work(work);
        while (findings.solutions.len() as u64) < wanted && !findings.is_exhausted {
            match self.engine.solve(&[])? {
                Answer::Satisfiable(assignment) => {
                    let digits = numbering.decode(&assignment).map_err(Error::WrongModel)?;
                    self.engine.add_clause(&numbering.blocking_clause(&digits).unwrap_or_default());
                    findings.solutions.push(digits);
                }
                Answer::Unsatisfiable => findings.is_exhausted = true,
                Answer::Unknown => break,
            }
        }
        Ok(findings)
    }

    /// What holds in every solution that is yet to be found.
    pub fn fixed_digits(&self) -> Vec<DigitLiteral> {
        let numbering = &self.formula.numbering;
        let mut fixed = self.engine.fixed_literals();
        fixed.retain(|lit| lit.variable() <= numbering.count());
        let fixed: HashSet<Lit> = fixed.into_iter().collect();
        let mut literals = Vec::new();
        for variable in self.formula.model.variables.iter() {
            for (digit, lit) in numbering.literals(variable) {
                if fixed.contains(&lit) || fixed.contains(&!lit) {
                    literals.push(DigitLiteral { variable, digit, is_true: fixed.contains(&lit) });
                }
            }
        }
        literals
    }
}
