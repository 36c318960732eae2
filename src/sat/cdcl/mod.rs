//! A small conflict-driven solver, in the manner of MiniSat (Eén and Sörensson 2003).
//!
//! It does two things that varisat cannot. It stops on a budget of work and goes on later with
//! all that it has learnt, and it loads a formula in microseconds.

mod clauses;
mod learn;
mod order;
#[cfg(test)]
mod tests;
mod trail;

use super::{Answer, ClauseSink, Effort, Engine, Lit, SatError, add_pairwise};
use crate::deadline::Deadline;
use clauses::{Clauses, Conflict};
use learn::Learner;
use order::Order;
use trail::{Code, Reason, Trail};

/// The conflicts of the shortest run between two restarts.
const RESTART_UNIT: u64 = 100;
/// The conflicts before learnt clauses are first forgotten, and how much longer each wait is.
const FIRST_FORGETTING: u64 = 1000;
const FORGETTING_DELAY: u64 = 100;
/// The work between two looks at the clock: about a millisecond.
const WORK_BETWEEN_LOOKS: u64 = 10_000;

#[derive(Default)]
pub(crate) struct Cdcl {
    trail: Trail,
    clauses: Clauses,
    order: Order,
    learner: Learner,
    /// Whether the clauses have no model, whatever is assumed.
    is_refuted: bool,
    progress: Progress,
    deadline: Deadline,
    /// The clause being added.
    clause: Vec<Code>,
}

#[derive(Default)]
struct Progress {
    conflicts: u64,
    decisions: u64,
    restarts: u64,
    last_restart: u64,
    forgettings: u64,
    last_forgetting: u64,
    work_limit: Option<u64>,
    next_look: u64,
}

impl Cdcl {
    pub fn new(deadline: &Deadline) -> Cdcl {
        Cdcl { deadline: deadline.clone(), ..Cdcl::default() }
    }

    /// Drops the formula and the limit on work, but keeps the memory for the next formula.
    pub fn clear(&mut self) {
        self.trail = Trail::default();
        self.order = Order::default();
        self.progress = Progress::default();
        self.clauses.clear();
        self.is_refuted = false;
    }

    /// Puts the literals in `self.clause`, and makes room for their variables.
    fn take_in(&mut self, lits: &[Lit]) {
        let variables = lits.iter().map(|lit| lit.variable()).max().unwrap_or(0);
        if variables > self.trail.variables() {
            self.trail.grow(variables);
            self.clauses.grow(variables);
            self.order.grow(variables);
            self.learner.grow(variables);
        }
        self.clause.clear();
        self.clause.extend(lits.iter().map(|&lit| Code::from(lit)));
    }

    fn search(&mut self, assumptions: &[Code]) -> Answer {
        while !self.is_refuted {
            if let Err(conflict) = self.clauses.propagate(&mut self.trail) {
                self.learn_from(conflict);
            } else if self.is_at_a_limit() {
                return Answer::Unknown;
            } else if self.is_restart_due() {
                self.restart();
            } else if let Some(&assumed) = assumptions.get(self.trail.level()) {
                if self.trail.is_false(assumed) {
                    break;
                }
                self.trail.decide(assumed);
            } else if let Some(choice) = self.order.next_choice(&self.trail) {
                self.progress.decisions += 1;
                self.trail.decide(choice);
            } else {
                return Answer::Satisfiable(self.trail.assigned().iter().map(Code::lit).collect());
            }
        }
        Answer::Unsatisfiable
    }

    /// Learns a clause, and goes back to the level at which it implies its first literal.
    fn learn_from(&mut self, conflict: Conflict) {
        self.progress.conflicts += 1;
        if self.trail.level() == 0 {
            self.is_refuted = true;
            return;
        }
        let lesson = self.learner.analyse(conflict, &self.trail, &self.clauses, &mut self.order);
        self.trail.backtrack(lesson.level, |undone| self.order.put_back(undone));
        let reason = match lesson.clause {
            [_] => Reason::None,
            clause => self.clauses.add(clause, Some(lesson.glue)),
        };
        self.trail.assign(lesson.clause[0], reason);
    }

    fn is_at_a_limit(&mut self) -> bool {
        let work = self.clauses.work();
        if work >= self.progress.next_look {
            if self.deadline.has_passed() {
                return true;
            }
            self.progress.next_look = work + WORK_BETWEEN_LOOKS;
        }
        self.progress.work_limit.is_some_and(|limit| work >= limit)
    }

    fn is_restart_due(&self) -> bool {
        let Progress { conflicts, restarts, last_restart, .. } = self.progress;
        conflicts - last_restart >= RESTART_UNIT * luby(restarts + 1)
    }

    fn restart(&mut self) {
        self.take_back_decisions();
        let progress = &mut self.progress;
        progress.restarts += 1;
        progress.last_restart = progress.conflicts;
        let wait = FIRST_FORGETTING + FORGETTING_DELAY * progress.forgettings;
        if progress.conflicts - progress.last_forgetting >= wait {
            progress.forgettings += 1;
            progress.last_forgetting = progress.conflicts;
            self.clauses.forget(&self.trail);
        }
    }

    fn take_back_decisions(&mut self) {
        self.trail.backtrack(0, |undone| self.order.put_back(undone));
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ..., counted from 1 (Luby, Sinclair and Zuckerman 1993).
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl ClauseSink for Cdcl {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.take_in(clause);
        self.clause.sort_unstable();
        self.clause.dedup();
        let is_tautology = self.clause.windows(2).any(|pair| pair[0] == !pair[1]);
        if is_tautology || self.clause.iter().any(|&code| self.trail.is_true(code)) {
            return;
        }
        self.clause.retain(|&code| self.trail.is_open(code));
        match self.clause[..] {
            [] => self.is_refuted = true,
            [unit] => self.trail.assign(unit, Reason::None),
            _ => _ = self.clauses.add(&self.clause, None),
        }
    }

    fn add_exactly_one(&mut self, lits: &[Lit]) {
        self.take_in(lits);
        if self.clause.len() > 1 && self.clause.iter().all(|&code| self.trail.is_open(code)) {
            self.clauses.add_at_most_one(&self.clause);
            self.clauses.add(&self.clause, None);
        } else {
            add_pairwise(self, lits);
        }
    }
}

impl Engine for Cdcl {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, SatError> {
        self.take_in(assumptions);
        let answer = self.search(&self.clause.clone());
        self.take_back_decisions();
        Ok(answer)
    }

    /// This solver can be given more at any time, also after it has stopped.
    fn limit_work(&mut self, work: u64) {
        self.progress.work_limit = self.clauses.work().checked_add(work);
    }

    fn effort(&self) -> Effort {
        let Progress { conflicts, decisions, .. } = self.progress;
        Effort { conflicts: Some(conflicts), decisions: Some(decisions) }
    }
}
