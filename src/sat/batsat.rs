//! The batsat back end: a MiniSat in Rust that counts its conflicts and decisions.

use super::{Answer, ClauseSink, Effort, Engine, Lit, SatError};
use crate::deadline::Deadline;
use batsat::{SolverInterface, lbool};

pub(crate) struct Batsat {
    solver: batsat::Solver<StopAt>,
    clause: Vec<batsat::Lit>,
}

struct StopAt(Deadline);

impl batsat::Callbacks for StopAt {
    fn stop(&self) -> bool {
        self.0.has_passed()
    }
}

impl Batsat {
    pub fn new(deadline: Deadline) -> Batsat {
        Batsat {
            solver: batsat::Solver::new(Default::default(), StopAt(deadline)),
            clause: Vec::new(),
        }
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

    fn effort(&self) -> Effort {
        Effort {
            conflicts: Some(self.solver.num_conflicts()),
            decisions: Some(self.solver.num_decisions()),
        }
    }
}
