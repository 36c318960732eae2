//! A solver that is asked many questions, each under the assumption of its selector literal.

use crate::Error;
use crate::deadline::Deadline;
use crate::sat::{Answer, Cdcl, ClauseSink, Engine, Lit};

pub(super) struct IncrementalSolver {
    pub engine: Cdcl,
    /// The highest variable in use.
    pub variables: usize,
    /// What may still be spent on questions that stay open.
    pub spare_work: u64,
    deadline: Deadline,
}

impl IncrementalSolver {
    pub fn new(variables: usize, deadline: &Deadline) -> IncrementalSolver {
        IncrementalSolver {
            engine: Cdcl::new(deadline),
            variables,
            spare_work: u64::MAX,
            deadline: deadline.clone(),
        }
    }

    /// It is tried false first, or the solver would take up questions that were not asked.
    pub fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        let variable = Lit::positive(self.variables);
        self.engine.prefer(!variable);
        variable
    }

    /// Adds clauses that hold only if a new selector literal is true, and returns that.
    pub fn add_selected(&mut self, clauses: impl IntoIterator<Item = Vec<Lit>>) -> Lit {
        let selector = self.new_variable();
        for mut clause in clauses {
            clause.push(!selector);
            self.engine.add_clause(&clause);
        }
        selector
    }

    /// A new variable that, if it is true, makes all the literals so.
    pub fn all_of(&mut self, lits: Vec<Lit>) -> Lit {
        self.add_selected(lits.into_iter().map(|lit| vec![lit]))
    }

    /// The answer is unknown if the work runs out. It is an error if the time or the spare work does.
    pub fn ask(&mut self, assumptions: &[Lit], work: u64) -> Result<Answer, Error> {
        self.engine.limit_work(work);
        let answer = self.engine.solve(assumptions)?;
        self.deadline.check()?;
        if answer == Answer::Unknown {
            self.spare_work = self.spare_work.checked_sub(work).ok_or_else(Error::timed_out)?;
        }
        Ok(answer)
    }
}
