//! The teaching solver as one SAT solver among the others, to be measured beside them.

use super::{Clauses, SolverStep, TeachingSolver};
use crate::deadline::Deadline;
use crate::sat::{Answer, ClauseSink, Engine, Lit, SatError, SearchCounts};
use std::ops::ControlFlow;

struct TeachingEngine {
    solver: TeachingSolver,
    clauses: Clauses,
    deadline: Deadline,
    decisions: u64,
    propagations: u64,
    conflicts: u64,
}

impl TeachingSolver {
    pub(crate) fn engine(self, deadline: &Deadline) -> Box<dyn Engine> {
        Box::new(TeachingEngine {
            solver: self,
            clauses: Clauses::default(),
            deadline: deadline.clone(),
            decisions: 0,
            propagations: 0,
            conflicts: 0,
        })
    }
}

impl ClauseSink for TeachingEngine {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clauses.add_clause(clause);
    }
}

impl Engine for TeachingEngine {
    /// Each search starts afresh on a copy of the clauses, so assumptions can be unit clauses.
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, SatError> {
        let mut clauses = self.clauses.clone();
        for unit in assumptions.chunks(1) {
            clauses.add_clause(unit);
        }
        Ok(self.solver.solve(clauses, &mut |step, _| {
            match step {
                SolverStep::Decide(_) => self.decisions += 1,
                SolverStep::Force { .. } => self.propagations += 1,
                SolverStep::Conflict { .. } => self.conflicts += 1,
                _ => {}
            }
            if self.deadline.has_passed() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        }))
    }

    fn effort(&self) -> SearchCounts {
        SearchCounts {
            conflicts: Some(self.conflicts),
            decisions: Some(self.decisions),
            propagations: Some(self.propagations),
        }
    }
}
