//! Conflict-driven clause learning, written to be read (Marques-Silva and Sakallah 1996).
//!
//! It has what the textbook has: decisions, unit propagation, a clause learnt at the first unique
//! implication point, and backjumping. It leaves out what only makes a solver fast: watched
//! literals, restarts, and reducing the clause database. It tells a listener of every step.

use super::{Answer, Cnf, Lit};
use std::collections::HashMap;
use std::ops::ControlFlow;

/// How much more each conflict counts than the last, in choosing a variable.
const ACTIVITY_GROWTH: f64 = 1.05;
const MAX_ACTIVITY: f64 = 1e100;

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
}

/// Why and when a variable got its value.
#[derive(Clone, Copy)]
struct TrailEntry {
    lit: Lit,
    level: usize,
    /// The clause that forced it, unless it is a decision.
    reason: Option<usize>,
}

/// It hears each step with the decision level after it, and may break the search off.
type Listener<'a> = dyn FnMut(SolverStep, usize) -> ControlFlow<()> + 'a;

pub(crate) fn solve(formula: &Cnf, listener: &mut Listener) -> Answer {
    let mut solver = TextbookSolver {
        clauses: Vec::new(),
        occurrences: HashMap::new(),
        values: vec![None; formula.variables() + 1],
        trail: Vec::new(),
        propagated: 0,
        level: 0,
        activity: vec![0.0; formula.variables() + 1],
        bump: 1.0,
        listener,
    };
    for clause in formula.clauses() {
        solver.add(clause.to_vec());
    }
    match solver.search() {
        ControlFlow::Continue(true) => Answer::Satisfiable(solver.trail.into_iter().collect()),
        ControlFlow::Continue(false) => Answer::Unsatisfiable,
        ControlFlow::Break(()) => Answer::Unknown,
    }
}

struct TextbookSolver<'s, 'a> {
    clauses: Vec<Vec<Lit>>,
    /// The clauses that hold each literal.
    occurrences: HashMap<Lit, Vec<usize>>,
    /// By variable.
    values: Vec<Option<TrailEntry>>,
    /// The true literals in order. Those before `propagated` have had their clauses looked at.
    trail: Vec<Lit>,
    propagated: usize,
    /// The decision level: how many decisions are in force.
    level: usize,
    /// For VSIDS: how much each variable has had to do with recent conflicts.
    activity: Vec<f64>,
    bump: f64,
    listener: &'s mut Listener<'a>,
}

impl TextbookSolver<'_, '_> {
    /// Whether the formula has a model.
    fn search(&mut self) -> ControlFlow<(), bool> {
        for number in 0..self.clauses.len() {
            if self.clauses[number].len() <= 1 && !self.visit(number)? {
                return ControlFlow::Continue(false);
            }
        }
        loop {
            match self.propagate()? {
                Some(_) if self.level == 0 => return ControlFlow::Continue(false),
                Some(conflict) => {
                    let learnt = self.analyze(conflict);
                    self.learn_and_backjump(learnt)?;
                }
                None => match self.most_active_variable() {
                    Some(variable) => self.decide(Lit::positive(variable))?,
                    None => return ControlFlow::Continue(true),
                },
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
            for number in self.occurrences.get(&!lit).cloned().unwrap_or_default() {
                if !self.visit(number)? {
                    return ControlFlow::Continue(Some(number));
                }
            }
        }
        ControlFlow::Continue(None)
    }

    /// Forces a clause's last literal, if it has just one left. It is false if it has none.
    fn visit(&mut self, number: usize) -> ControlFlow<(), bool> {
        let mut left = self.clauses[number].iter().filter(|&&lit| !self.is_true(!lit));
        match (left.next(), left.next()) {
            (None, _) => {
                let step = SolverStep::Conflict { number, clause: &self.clauses[number] };
                (self.listener)(step, self.level)?;
                return ControlFlow::Continue(false);
            }
            (Some(&lit), None) if !self.is_true(lit) => {
                self.assign(lit, Some(number));
                let step = SolverStep::Force { lit, number, clause: &self.clauses[number] };
                (self.listener)(step, self.level)?;
            }
            _ => {}
        }
        ControlFlow::Continue(true)
    }

    /// Resolves the false clause with the reasons of its latest literals, until just one of them is
    /// from this level. Resolution keeps the clause false, and keeps it a consequence of the formula.
    fn analyze(&mut self, conflict: usize) -> Vec<Lit> {
        let mut learnt = self.clauses[conflict].clone();
        for &latest in self.trail.iter().rev() {
            if !learnt.contains(&!latest) {
                continue;
            }
            self.activity[latest.variable()] += self.bump;
            let from_this_level = learnt.iter().filter(|&&lit| self.level_of(lit) == self.level);
            let reason = self.values[latest.variable()].and_then(|entry| entry.reason);
            let Some(reason) = reason.filter(|_| from_this_level.count() > 1) else { break };
            learnt.extend(&self.clauses[reason]);
            learnt.retain(|lit| lit.variable() != latest.variable());
            learnt.sort_unstable();
            learnt.dedup();
        }
        // What is false before any decision is false for good.
        learnt.retain(|&lit| self.level_of(lit) > 0);
        learnt.sort_by_key(|&lit| std::cmp::Reverse(self.level_of(lit)));
        learnt
    }

    /// Goes back to the earliest level at which the clause forces its first literal.
    fn learn_and_backjump(&mut self, learnt: Vec<Lit>) -> ControlFlow<()> {
        let from = self.level;
        let to = learnt.get(1).map_or(0, |&lit| self.level_of(lit));
        debug_assert!(to < from);
        self.bump_activities(&learnt);
        let number = self.add(learnt);
        (self.listener)(SolverStep::Learn { number, clause: &self.clauses[number] }, from)?;
        while let Some(&lit) = self.trail.last().filter(|&&lit| self.level_of(lit) > to) {
            self.values[lit.variable()] = None;
            self.trail.pop();
        }
        self.level = to;
        self.propagated = self.trail.len();
        (self.listener)(SolverStep::Backjump { from }, to)?;
        self.visit(number)?;
        ControlFlow::Continue(())
    }

    fn bump_activities(&mut self, learnt: &[Lit]) {
        for lit in learnt {
            self.activity[lit.variable()] += self.bump;
        }
        self.bump *= ACTIVITY_GROWTH;
        if self.bump > MAX_ACTIVITY {
            for activity in &mut self.activity {
                *activity /= self.bump;
            }
            self.bump = 1.0;
        }
    }

    /// Of those that have no value, and the lowest if they tie.
    fn most_active_variable(&self) -> Option<usize> {
        let open = (1..self.values.len()).filter(|&variable| self.values[variable].is_none());
        open.min_by(|&a, &b| self.activity[b].total_cmp(&self.activity[a]))
    }

    fn add(&mut self, mut clause: Vec<Lit>) -> usize {
        // A literal that stood twice would be counted twice.
        let mut met = std::collections::HashSet::new();
        clause.retain(|&lit| met.insert(lit));
        for &lit in &clause {
            self.occurrences.entry(lit).or_default().push(self.clauses.len());
        }
        self.clauses.push(clause);
        self.clauses.len() - 1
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deadline::Deadline;
    use crate::sat::{ClauseSink, standard_engine};

    #[test]
    fn it_agrees_with_a_real_solver_and_learns_only_what_follows() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut learnt = 0;
        let mut verdicts = [0; 2];
        for _ in 0..200 {
            let mut formula = Cnf::default();
            let mut judge = standard_engine(&Deadline::NEVER);
            for _ in 0..125 {
                let clause = [0; 3].map(|_| Lit(rng.i32(1..=30) * if rng.bool() { 1 } else { -1 }));
                formula.add_clause(&clause);
                judge.add_clause(&clause);
            }
            let answer = solve(&formula, &mut |step, _| {
                if let SolverStep::Learn { clause, .. } = step {
                    let denial: Vec<Lit> = clause.iter().map(|&lit| !lit).collect();
                    assert_eq!(judge.solve(&denial), Ok(Answer::Unsatisfiable));
                    learnt += 1;
                }
                ControlFlow::Continue(())
            });
            match &answer {
                Answer::Satisfiable(model) => {
                    assert!(
                        formula
                            .clauses()
                            .all(|clause| clause.iter().any(|&lit| model.satisfies(lit)))
                    );
                }
                _ => assert_eq!(judge.solve(&[]).as_ref(), Ok(&answer)),
            }
            verdicts[usize::from(answer == Answer::Unsatisfiable)] += 1;
        }
        assert!(learnt > 1000 && verdicts.iter().all(|&count| count > 20));
    }
}
