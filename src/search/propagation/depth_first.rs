//! Depth-first search with two-way branching, which can be paused, and can give its nogoods.
//!
//! On the path, every decision on a helper comes after all those on counted variables. A solution
//! ends the search of the helpers, so no two solutions agree in their counted variables.

use super::branching::{BranchingHeuristic, Decision};
use super::compiled::CompiledModel;
use super::domains::{Domain, digit_of};
use super::fixpoint::{Fixpoint, PropagationFailure};
use super::tuning::{FIRST_RESTART, MAX_PROGRESS_AT_A_RESTART, RESTART_GROWTH};
use crate::deadline::{Deadline, TimedOut};
use crate::grid::{Digit, DigitSet};
use crate::model::Variable;
use crate::search::lanes::{Kernel, LaneTask, Lanes};

/// How a stretch of the search ends.
pub(crate) enum SearchEvent {
    /// The digits of the variables. They are yet to be checked.
    Solution(Vec<Digit>),
    Exhausted,
    Paused,
    TimedOut,
}

/// That a variable holds a digit, or that it does not.
#[derive(Clone, Copy)]
pub(crate) struct DigitLiteral {
    pub variable: Variable,
    pub digit: Digit,
    pub is_true: bool,
}

#[derive(Clone, Copy)]
struct Branch {
    decision: Decision,
    /// Whether all below the decision has been searched, so that its negation now holds.
    is_negated: bool,
    /// How much of its node's tree is taken to lie below the decision.
    share: f32,
}

pub(crate) struct DepthFirstSearch<'a> {
    node: Box<Fixpoint<'a>>,
    heuristic: BranchingHeuristic<'a>,
    variable_count: usize,
    counted: usize,
    path: Vec<Branch>,
    /// The domains before each decision that is not yet negated.
    saved: Vec<Domain>,
    /// By variable: what another solver has not ruled out.
    allowed: Vec<Domain>,
    is_at_dead_end: bool,
    conflicts: u64,
    /// After so many conflicts it may start again. After a solution it never does.
    next_restart: u64,
    /// The number of candidates before the last decision, until that has been propagated.
    size_before_decision: Option<u32>,
}

impl<'a> DepthFirstSearch<'a> {
    pub fn new(model: &'a CompiledModel, domains: &[DigitSet], deadline: &Deadline) -> Self {
        DepthFirstSearch {
            node: Fixpoint::new(model, domains, deadline),
            heuristic: BranchingHeuristic::new(model),
            variable_count: model.variable_count(),
            counted: model.counted,
            path: Vec::new(),
            saved: Vec::new(),
            allowed: vec![Domain::MAX; model.words],
            is_at_dead_end: false,
            conflicts: 0,
            next_restart: FIRST_RESTART,
            size_before_decision: None,
        }
    }

    /// All the work so far, in units of about a tenth of a microsecond.
    pub fn work(&self) -> u64 {
        self.node.work()
    }

    /// An estimate of the share of the tree that is done, from 0 to 1. It falls only at a restart,
    /// and then by little.
    pub fn progress(&self) -> f64 {
        let (done, share) = share_done(&self.path);
        if self.is_at_dead_end { done + share } else { done }
    }

    /// Searches on to the next solution, or until the work reaches a mark.
    pub fn advance(&mut self, until: u64) -> SearchEvent {
        loop {
            if self.is_at_dead_end && !self.backtrack() {
                return SearchEvent::Exhausted;
            } else if self.work() >= until {
                return SearchEvent::Paused;
            }
            self.restart_if_lost();
            let Ok(size) = self.propagate() else { return SearchEvent::TimedOut };
            if size.is_none() {
                self.is_at_dead_end = true;
                self.conflicts += 1;
                self.node.skips_leftovers = false;
                continue;
            }
            let domains = self.node.domains_mut();
            let Some((decision, choices)) = self.heuristic.decide(domains) else {
                let digits =
                    domains[..self.variable_count].iter().map(|&domain| digit_of(domain)).collect();
                self.next_restart = u64::MAX;
                self.node.skips_leftovers = true;
                self.leave_helpers();
                self.is_at_dead_end = true;
                return SearchEvent::Solution(digits);
            };
            debug_assert!(domains[decision.variable] & decision.digit != 0);
            self.saved.extend_from_slice(domains);
            self.path.push(Branch { decision, is_negated: false, share: 1.0 / choices as f32 });
            domains[decision.variable] = decision.digit;
            self.size_before_decision = size;
        }
    }

    /// The number of candidates left, unless there is a conflict. The heuristic learns from either.
    fn propagate(&mut self) -> Result<Option<u32>, TimedOut> {
        let last = self.path.last().map(|branch| branch.decision);
        let size = match self.node.propagate() {
            Ok(()) => Some(Kernel::best().run(CandidateCount(self.node.domains()))),
            Err(failure) => {
                let scope = match &failure {
                    PropagationFailure::Wipeout(variable) => std::slice::from_ref(variable),
                    PropagationFailure::Violated(scope) => scope,
                    PropagationFailure::TimedOut => return Err(TimedOut),
                };
                self.heuristic.note_conflict(scope, last);
                None
            }
        };
        if let Some((before, decision)) = self.size_before_decision.take().zip(last) {
            self.heuristic.note_impact(decision, size.map(|size| before - size));
        }
        Ok(size)
    }

    /// The first decisions are made before the heuristic knows anything, and they matter most. So
    /// while little would be lost, it goes back to the first that is not yet negated.
    fn restart_if_lost(&mut self) {
        if self.conflicts < self.next_restart {
            return;
        }
        self.next_restart = self.conflicts.saturating_mul(RESTART_GROWTH);
        self.restart(MAX_PROGRESS_AT_A_RESTART);
    }

    /// It does nothing if more than this share is done of what it would drop.
    pub(super) fn restart(&mut self, max_progress: f64) {
        let Some(depth) = self.path.iter().position(|branch| !branch.is_negated) else { return };
        if share_done(&self.path[depth..]).0 < max_progress {
            self.path.truncate(depth);
            self.size_before_decision = None;
            self.go_back_to(0);
        }
    }

    /// Goes back to the saved domains that start here, and drops them and all later ones.
    fn go_back_to(&mut self, start: usize) {
        self.node.restore(&self.saved[start..][..self.allowed.len()]);
        self.saved.truncate(start);
        for (domain, allowed) in self.node.domains_mut().iter_mut().zip(&self.allowed) {
            *domain &= allowed;
        }
    }

    /// Drops the decisions on helpers, whose other branches would only repeat the solution.
    fn leave_helpers(&mut self) {
        while let Some(branch) = self.path.pop_if(|branch| branch.decision.variable >= self.counted)
        {
            if !branch.is_negated {
                self.saved.truncate(self.saved.len() - self.allowed.len());
            }
        }
    }

    /// Negates the last decision that is not yet negated, if there is one.
    fn backtrack(&mut self) -> bool {
        let Some(depth) = self.path.iter().rposition(|branch| !branch.is_negated) else {
            debug_assert!(self.saved.is_empty());
            return false;
        };
        self.path.truncate(depth + 1);
        self.go_back_to(self.saved.len() - self.allowed.len());
        let branch = &mut self.path[depth];
        branch.is_negated = true;
        self.node.domains_mut()[branch.decision.variable] &= !branch.decision.digit;
        self.is_at_dead_end = false;
        true
    }

    /// While it is paused: the reduced nld-nogoods of its path (Lecoutre, Sais, Tabary and Vidal
    /// 2007), as clauses. Each says that a negated decision does not go with the decisions above it.
    /// They hold in every solution that is yet to be found, and each solution so far breaks one.
    pub fn nogoods(&self) -> Vec<Vec<DigitLiteral>> {
        let mut above = Vec::new();
        let mut clauses = Vec::new();
        for &Branch { decision, is_negated, .. } in &self.path {
            let variable = Variable::at(decision.variable);
            above.push(DigitLiteral { variable, digit: digit_of(decision.digit), is_true: false });
            if is_negated {
                clauses.push(above.clone());
                above.pop();
            }
        }
        clauses
    }

    /// Takes in what is known to hold in every solution that is yet to be counted.
    pub fn assume(&mut self, literal: DigitLiteral) {
        let digit: Domain = 1 << (literal.digit - 1);
        self.allowed[literal.variable] &= if literal.is_true { digit } else { !digit };
    }
}

/// Of the tree in which a path starts: the share that is done, and the share below the path's end.
fn share_done(path: &[Branch]) -> (f64, f64) {
    let mut done = 0.0;
    let mut share = 1.0;
    for branch in path {
        let below = share * f64::from(branch.share);
        if branch.is_negated {
            done += below;
            share -= below;
        } else {
            share = below;
        }
    }
    (done, share)
}

struct CandidateCount<'a>(&'a [Domain]);

impl LaneTask for CandidateCount<'_> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Lanes>(self) -> u32 {
        let mut count = 0;
        for &[a, b, c, d] in self.0.as_chunks().0 {
            let four = u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48;
            count += four.count_ones();
        }
        count
    }
}
