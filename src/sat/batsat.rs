//! The batsat back end: a MiniSat in Rust that counts its conflicts and decisions.

use super::{Answer, ClauseSink, Engine, Lit, SatError, SearchCounts};
use crate::deadline::Deadline;
use batsat::{SolverInterface, lbool};

pub(crate) struct Batsat {
    solver: batsat::Solver<StopAt>,
    clause: Vec<batsat::Lit>,
}

/// What a literal of a learnt clause counts as, to make work about as long as varisat's.
const WORK_FOR_A_LITERAL: u64 = 10;

struct StopAt {
    deadline: Deadline,
    work_left: u64,
}

impl batsat::Callbacks for StopAt {
    fn on_new_clause(&mut self, clause: &[batsat::Lit], kind: batsat::ClauseKind) {
        if kind == batsat::ClauseKind::Learnt {
            self.work_left =
                self.work_left.saturating_sub(WORK_FOR_A_LITERAL * clause.len() as u64);
        }
    }

    fn stop(&self) -> bool {
        self.work_left == 0 || self.deadline.has_passed()
    }
}

impl Batsat {
    pub fn new(deadline: &Deadline) -> Batsat {
        let stop = StopAt { deadline: deadline.clone(), work_left: u64::MAX };
        Batsat { solver: batsat::Solver::new(Default::default(), stop), clause: Vec::new() }
    }

    fn convert(&mut self, lits: &[Lit]) {
        self.clause.clear();
        for lit in lits {
            let variable = self.solver.var_of_int(lit.variable() as u32 - 1);
            self.clause.push(batsat::Lit::new(variable, lit.is_positive()));
        }
    }
}

impl ClauseSink for Batsat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.convert(clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }
}

impl Engine for Batsat {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, SatError> {
        self.convert(assumptions);
        let outcome = self.solver.solve_limited(&self.clause);
        Ok(if outcome == lbool::TRUE {
            let values = (1..).zip(self.solver.get_model());
            let trues = values.filter(|&(_, &value)| value == lbool::TRUE);
            Answer::Satisfiable(trues.map(|(variable, _)| Lit(variable)).collect())
        } else if outcome == lbool::FALSE {
            Answer::Unsatisfiable
        } else {
            Answer::Unknown
        })
    }

    fn core(&self, assumptions: &[Lit]) -> Vec<Lit> {
        let is_in_core = |lit: &Lit| {
            let variable = batsat::Var::unsafe_from_idx(lit.variable() as u32 - 1);
            self.solver.unsat_core_contains_var(variable)
        };
        assumptions.iter().copied().filter(is_in_core).collect()
    }

    /// It may be called again, after which the search goes on with all that it has learnt.
    fn limit_work(&mut self, work: u64) {
        self.solver.cb_mut().work_left = work;
    }

    fn fixed_literals(&self) -> Vec<Lit> {
        let ours = |lit: &batsat::Lit| {
            let variable = Lit::positive(lit.var().idx() as usize + 1);
            if lit.sign() { variable } else { !variable }
        };
        self.solver.proved_at_lvl_0().iter().map(ours).collect()
    }

    fn effort(&self) -> SearchCounts {
        SearchCounts {
            conflicts: Some(self.solver.num_conflicts()),
            decisions: Some(self.solver.num_decisions()),
            propagations: Some(self.solver.num_propagations()),
        }
    }
}
