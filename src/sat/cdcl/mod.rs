//! A conflict-driven clause-learning solver, in the manner of Glucose (Audemard and Simon 2009).
//! `docs/cdcl.md` has its design and its measurements.
//!
//! Between calls it is at decision level 0, so every assigned literal follows from the clauses.
//!
//! Unlike varisat, it stops on a budget of work and goes on later with all that it has learnt,
//! it loads a small formula in microseconds, and it takes theories beside its clauses.

mod analysis;
mod arena;
mod clauses;
mod lists;
mod reduction;
mod schedule;
#[cfg(test)]
mod tests;
mod theory;
mod trail;
mod tuning;
mod vsids;

use super::{Answer, ClauseSink, Engine, Lit, SatError, SearchCounts, add_pairwise};
use crate::deadline::Deadline;
use analysis::ConflictAnalyser;
use arena::Merit;
use clauses::{ClauseDatabase, Conflict};
use schedule::Schedule;
use theory::{Consultation, Theories};
pub(crate) use theory::{Lemmas, Theory, Values};
use trail::{Antecedent, Literal, Trail};
use tuning::{TICKS_IN_A_UNIT, WORK_BETWEEN_LOOKS};
use vsids::Vsids;

#[derive(Default)]
pub(crate) struct Cdcl {
    trail: Trail,
    clauses: ClauseDatabase,
    vsids: Vsids,
    analyser: ConflictAnalyser,
    theories: Theories,
    /// The assumptions that the last solve failed under, sorted.
    core: Vec<Literal>,
    /// Whether the clauses have no model, whatever is assumed.
    is_refuted: bool,
    schedule: Schedule,
    counters: Counters,
    deadline: Deadline,
    /// The clause being added.
    clause: Vec<Literal>,
}

#[derive(Default)]
struct Counters {
    conflicts: u64,
    decisions: u64,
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
        self.vsids = Vsids::default();
        self.schedule = Schedule::default();
        self.counters = Counters::default();
        self.analyser.ticks = 0;
        self.theories = Theories::default();
        self.clauses.clear();
        self.is_refuted = false;
    }

    /// Adds a constraint that every model must meet. Theories are called in the order in which
    /// they were added, so the cheap ones should come first.
    pub fn add_theory(&mut self, theory: Box<dyn Theory>) {
        let variables = self.theories.add(theory);
        self.grow(variables);
    }

    /// Has the search always try this literal before its negation. A constant is ignored.
    pub fn prefer(&mut self, lit: Lit) {
        if lit != Lit::TRUE && lit != Lit::FALSE {
            self.grow(lit.variable());
            self.vsids.prefer(Literal::from(lit));
        }
    }

    /// All the work so far, that of theories included, in the units of [`Engine::limit_work`].
    pub fn work(&self) -> u64 {
        (self.clauses.ticks() + self.analyser.ticks) / TICKS_IN_A_UNIT + self.theories.work()
    }

    fn grow(&mut self, variables: usize) {
        if variables > self.trail.variables() {
            self.trail.grow(variables);
            self.clauses.grow(variables);
            self.vsids.grow(variables);
            self.analyser.grow(variables);
        }
    }

    /// Puts the literals in `self.clause`, and makes room for their variables.
    fn import(&mut self, lits: &[Lit]) {
        self.grow(lits.iter().map(|lit| lit.variable()).max().unwrap_or(0));
        self.clause.clear();
        self.clause.extend(lits.iter().map(|&lit| Literal::from(lit)));
    }

    fn search(&mut self, assumptions: &[Literal]) -> Answer {
        self.core.clear();
        while !self.is_refuted {
            if let Err(conflict) = self.propagate() {
                self.learn_from(conflict);
            } else if self.is_at_a_limit() {
                return Answer::Unknown;
            } else if self.schedule.take_reduction() {
                self.backtrack(0);
                self.clauses.reduce(&self.trail);
            } else if self.schedule.take_restart() {
                let level = self.vsids.reusable_level(assumptions.len(), &self.trail);
                self.backtrack(level);
            } else if let Some(&assumed) = assumptions.get(self.trail.decision_level()) {
                if self.trail.is_false(assumed) {
                    self.core =
                        self.analyser.failed_assumptions(assumed, &self.trail, &self.clauses);
                    self.core.sort_unstable();
                    break;
                }
                self.trail.decide(assumed);
            } else if let Some(decision) = self.vsids.next_decision(&self.trail, &self.clauses) {
                self.counters.decisions += 1;
                self.trail.decide(decision);
            } else {
                debug_assert_eq!(self.trail.assigned().len(), self.trail.variables());
                return Answer::Satisfiable(
                    self.trail.assigned().iter().map(Literal::external).collect(),
                );
            }
        }
        Answer::Unsatisfiable
    }

    /// Assigns all that the clauses and the theories imply. A conflict has a literal of the level
    /// that the trail is left at, unless that is 0.
    fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.clauses.propagate(&mut self.trail)?;
            match self.theories.consult(&mut self.trail) {
                Consultation::Settled => return Ok(()),
                Consultation::Implied => {}
                Consultation::Conflict { level } => {
                    self.backtrack(level);
                    return Err(self.theories.conflict(&mut self.trail));
                }
            }
        }
    }

    /// Learns a clause, and backjumps to the level at which it implies its first literal.
    fn learn_from(&mut self, conflict: Conflict) {
        self.counters.conflicts += 1;
        if self.trail.decision_level() == 0 {
            self.is_refuted = true;
            return;
        }
        let learnt =
            self.analyser.analyse(conflict, &self.trail, &mut self.clauses, &mut self.vsids);
        self.trail.backtrack(learnt.backjump_level, |undone| self.vsids.unassign(undone));
        self.theories.backtrack(&self.trail);
        self.schedule.record_conflict(learnt.glue);
        debug_assert!(learnt.literals[1..].iter().all(|&literal| self.trail.is_false(literal)));
        let reason = match learnt.literals {
            [_] => Antecedent::None,
            clause => self.clauses.add(clause, Some(Merit::new(learnt.glue))),
        };
        self.trail.assign(learnt.literals[0], reason);
    }

    fn is_at_a_limit(&mut self) -> bool {
        let work = self.work();
        if work >= self.counters.next_look {
            if self.deadline.has_passed() {
                return true;
            }
            self.counters.next_look = work + WORK_BETWEEN_LOOKS;
        }
        self.counters.work_limit.is_some_and(|limit| work >= limit)
    }

    fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(level, |undone| self.vsids.unassign(undone));
        self.theories.backtrack(&self.trail);
    }
}

impl ClauseSink for Cdcl {
    fn add_clause(&mut self, clause: &[Lit]) {
        debug_assert_eq!(self.trail.decision_level(), 0);
        // Most clauses are binary and over open variables, and need none of the care below.
        if let [first, second] = *clause
            && first.variable() != second.variable()
        {
            self.grow(first.variable().max(second.variable()));
            let pair = [first, second].map(Literal::from);
            if pair.iter().all(|&literal| self.trail.is_unassigned(literal)) {
                self.clauses.add(&pair, None);
                return;
            }
        }
        self.import(clause);
        self.clause.sort_unstable();
        self.clause.dedup();
        let is_tautology = self.clause.windows(2).any(|pair| pair[0] == !pair[1]);
        if is_tautology || self.clause.iter().any(|&literal| self.trail.is_true(literal)) {
            return;
        }
        self.clause.retain(|&literal| self.trail.is_unassigned(literal));
        match self.clause[..] {
            [] => self.is_refuted = true,
            [unit] => self.trail.assign(unit, Antecedent::None),
            _ => _ = self.clauses.add(&self.clause, None),
        }
    }

    fn add_exactly_one(&mut self, lits: &[Lit]) {
        self.import(lits);
        if self.clause.len() > 1
            && self.clause.iter().all(|&literal| self.trail.is_unassigned(literal))
        {
            self.clauses.add_at_most_one(&self.clause);
            self.clauses.add(&self.clause, None);
        } else {
            add_pairwise(self, lits);
        }
    }
}

impl Engine for Cdcl {
    fn solve(&mut self, assumptions: &[Lit]) -> Result<Answer, SatError> {
        self.import(assumptions);
        let answer = self.search(&self.clause.clone());
        self.backtrack(0);
        Ok(answer)
    }

    /// This solver's core is never short of an assumption that is needed.
    fn core(&self, assumptions: &[Lit]) -> Vec<Lit> {
        let is_in_core = |&lit: &Lit| self.core.binary_search(&Literal::from(lit)).is_ok();
        assumptions.iter().copied().filter(is_in_core).collect()
    }

    fn fixed_literals(&self) -> Vec<Lit> {
        self.trail.fixed().iter().map(Literal::external).collect()
    }

    /// This solver can be given more at any time, also after it has stopped.
    fn limit_work(&mut self, work: u64) {
        self.counters.work_limit = self.work().checked_add(work);
    }

    fn effort(&self) -> SearchCounts {
        let Counters { conflicts, decisions, .. } = self.counters;
        SearchCounts { conflicts: Some(conflicts), decisions: Some(decisions), propagations: None }
    }
}
