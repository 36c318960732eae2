//! The search: decide, propagate, and at a conflict either learn and backjump, or backtrack. It
//! tells a listener of every step.

use super::branching::Activity;
use super::{Clauses, TeachingSolver};
use crate::sat::{Answer, ClauseSink, Lit};
use std::ops::ControlFlow;

/// One step of the search. Clauses are numbered from 0: those of the formula, then the learnt.
pub(crate) enum SolverStep<'a> {
    Decide(Lit),
    /// Every other literal of the clause is false.
    Force {
        lit: Lit,
        number: usize,
        clause: &'a [Lit],
    },
    /// Every literal of the clause is false.
    Conflict {
        number: usize,
        clause: &'a [Lit],
    },
    Learn {
        number: usize,
        clause: &'a [Lit],
    },
    Backjump {
        from: usize,
    },
    /// With no learning: the latest decision is taken back, and this, its opposite, is made true.
    Backtrack(Lit),
}

/// Why and when a variable got its value.
#[derive(Clone, Copy)]
struct TrailEntry {
    lit: Lit,
    level: usize,
    /// The clause that forced it, unless it is a decision or the opposite of a failed one.
    reason: Option<usize>,
}

/// It hears each step with the decision level after it, and may break the search off.
type Listener<'a> = dyn FnMut(SolverStep, usize) -> ControlFlow<()> + 'a;

impl TeachingSolver {
    pub(crate) fn solve(self, clauses: Clauses, listener: &mut Listener) -> Answer {
        let variables = clauses.all.variables();
        let mut search = Search {
            solver: self,
            clauses,
            values: vec![None; variables + 1],
            trail: Vec::new(),
            propagated: 0,
            level: 0,
            activity: Activity::new(variables),
            listener,
        };
        match search.run() {
            ControlFlow::Continue(true) => Answer::Satisfiable(search.trail.into_iter().collect()),
            ControlFlow::Continue(false) => Answer::Unsatisfiable,
            ControlFlow::Break(()) => Answer::Unknown,
        }
    }
}

struct Search<'s, 'a> {
    solver: TeachingSolver,
    clauses: Clauses,
    /// By variable.
    values: Vec<Option<TrailEntry>>,
    /// The true literals in order. Those before `propagated` have had their clauses looked at.
    trail: Vec<Lit>,
    propagated: usize,
    /// The decision level: how many decisions are in force.
    level: usize,
    activity: Activity,
    listener: &'s mut Listener<'a>,
}

impl Search<'_, '_> {
    /// Whether the formula has a model.
    fn run(&mut self) -> ControlFlow<(), bool> {
        for number in 0..self.clauses.all.len() {
            if self.clauses.all.clause(number).len() <= 1 && !self.visit(number)? {
                return ControlFlow::Continue(false);
            }
        }
        let TeachingSolver { heuristic, learns } = self.solver;
        loop {
            match self.propagate()? {
                Some(_) if self.level == 0 => return ControlFlow::Continue(false),
                Some(conflict) if learns => self.learn_and_backjump(conflict)?,
                Some(conflict) => self.backtrack(conflict)?,
                None => {
                    match heuristic.choose(&self.clauses, &self.activity, |it| self.is_true(it)) {
                        Some(lit) => self.decide(lit)?,
                        None => return ControlFlow::Continue(true),
                    }
                }
            }
        }
    }

    fn decide(&mut self, lit: Lit) -> ControlFlow<()> {
        self.level += 1;
        self.assign(lit, None);
        (self.listener)(SolverStep::Decide(lit), self.level)
    }

    /// Forces literals until there are no more to force, or it returns a clause that is false.
    fn propagate(&mut self) -> ControlFlow<(), Option<usize>> {
        while let Some(&lit) = self.trail.get(self.propagated) {
            self.propagated += 1;
            for number in self.clauses.holding(!lit).to_vec() {
                if !self.visit(number)? {
                    return ControlFlow::Continue(Some(number));
                }
            }
        }
        ControlFlow::Continue(None)
    }

    /// Forces a clause's last literal, if it has just one left. It is false if it has none.
    fn visit(&mut self, number: usize) -> ControlFlow<(), bool> {
        let mut left = self.clauses.all.clause(number).iter().filter(|&&lit| !self.is_true(!lit));
        match (left.next(), left.next()) {
            (None, _) => {
                let step = SolverStep::Conflict { number, clause: self.clauses.all.clause(number) };
                (self.listener)(step, self.level)?;
                return ControlFlow::Continue(false);
            }
            (Some(&lit), None) if !self.is_true(lit) => {
                self.assign(lit, Some(number));
                let step =
                    SolverStep::Force { lit, number, clause: self.clauses.all.clause(number) };
                (self.listener)(step, self.level)?;
            }
            _ => {}
        }
        ControlFlow::Continue(true)
    }

    /// DPLL's answer to a conflict: the latest decision has failed, so its opposite holds for as
    /// long as the decisions before it do.
    fn backtrack(&mut self, conflict: usize) -> ControlFlow<()> {
        self.activity.end_conflict(self.clauses.all.clause(conflict));
        let decision = self.undo_to(self.level - 1);
        self.assign(!decision, None);
        (self.listener)(SolverStep::Backtrack(!decision), self.level)
    }

    /// CDCL's answer: it learns a clause, and goes back to the earliest level at which that forces
    /// its first literal.
    fn learn_and_backjump(&mut self, conflict: usize) -> ControlFlow<()> {
        let learnt = self.analyze(conflict);
        self.activity.end_conflict(&learnt);
        let number = self.clauses.all.len();
        self.clauses.add_clause(&learnt);
        let from = self.level;
        (self.listener)(SolverStep::Learn { number, clause: &learnt }, from)?;
        self.undo_to(learnt.get(1).map_or(0, |&lit| self.level_of(lit)));
        (self.listener)(SolverStep::Backjump { from }, self.level)?;
        self.visit(number)?;
        ControlFlow::Continue(())
    }

    /// Resolves the false clause with the reasons of its latest literals, until just one of them is
    /// from this level. Resolution keeps the clause false, and keeps it a consequence of the formula.
    fn analyze(&mut self, conflict: usize) -> Vec<Lit> {
        let mut learnt = self.clauses.all.clause(conflict).to_vec();
        for &latest in self.trail.iter().rev() {
            if !learnt.contains(&!latest) {
                continue;
            }
            self.activity.bump(latest);
            let from_this_level = learnt.iter().filter(|&&lit| self.level_of(lit) == self.level);
            let reason = self.values[latest.variable()].and_then(|entry| entry.reason);
            let Some(reason) = reason.filter(|_| from_this_level.count() > 1) else { break };
            learnt.extend(self.clauses.all.clause(reason));
            learnt.retain(|lit| lit.variable() != latest.variable());
            learnt.sort_unstable();
            learnt.dedup();
        }
        // What is false before any decision is false for good.
        learnt.retain(|&lit| self.level_of(lit) > 0);
        learnt.sort_by_key(|&lit| std::cmp::Reverse(self.level_of(lit)));
        learnt
    }

    /// Takes back the later levels, and returns the earliest of their decisions.
    fn undo_to(&mut self, level: usize) -> Lit {
        debug_assert!(level < self.level);
        let kept = self.trail.partition_point(|&lit| self.level_of(lit) <= level);
        let decision = self.trail[kept];
        for lit in self.trail.drain(kept..) {
            self.values[lit.variable()] = None;
        }
        self.level = level;
        self.propagated = kept;
        decision
    }

    fn assign(&mut self, lit: Lit, reason: Option<usize>) {
        debug_assert!(self.values[lit.variable()].is_none());
        self.values[lit.variable()] = Some(TrailEntry { lit, level: self.level, reason });
        self.trail.push(lit);
    }

    fn is_true(&self, lit: Lit) -> bool {
        self.values[lit.variable()].is_some_and(|entry| entry.lit == lit)
    }

    fn level_of(&self, lit: Lit) -> usize {
        self.values[lit.variable()].map_or(0, |entry| entry.level)
    }
}
