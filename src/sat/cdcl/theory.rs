//! Constraints that are not clauses, but explain what they imply as clauses: lazy clause
//! generation (Ohrimenko, Stuckey and Codish 2009).
//!
//! No decision is made while a theory is due. So each has seen every level below the current
//! one in full, and a backjump need not wake it.

use super::clauses::Conflict;
use super::trail::{Literal, Trail};
use crate::sat::Lit;
use std::ops::Range;

/// A constraint that the solver consults as it searches. It is not told of a backjump until its
/// next call.
pub(crate) trait Theory: Send {
    /// The theory is called once one of these variables is assigned, with either sign.
    /// Constants are ignored.
    fn watched(&self) -> Vec<Lit>;

    /// Says what follows from the values, and returns the work that this took. It is called at
    /// fixed points of unit propagation, and always before a model is returned. If every variable
    /// is assigned and the constraint is broken, it must give a conflict.
    fn propagate(&mut self, values: &Values, lemmas: &mut Lemmas) -> u64;
}

/// The assignment so far. It does not change during a call of a theory.
pub(crate) struct Values<'a> {
    trail: &'a Trail,
    unchanged: usize,
}

impl Values<'_> {
    /// How many literals, from the start of the trail, are as they were at the theory's last call.
    pub fn unchanged(&self) -> usize {
        self.unchanged
    }

    /// The literals after those, each with its place on the trail.
    pub fn news(&self) -> impl Iterator<Item = (usize, Lit)> {
        (self.unchanged..)
            .zip(self.trail.assigned()[self.unchanged..].iter().map(Literal::external))
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.trail.truth(Literal::from(lit)).unwrap_or(lit == Lit::TRUE)
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.is_true(!lit)
    }

    /// The decision level at which an assigned literal got its value. That of a constant is 0.
    #[inline]
    pub fn level(&self, lit: Lit) -> usize {
        debug_assert!(self.is_true(lit) || self.is_false(lit));
        if is_constant(lit) { 0 } else { self.trail.level_of(Literal::from(lit)) }
    }
}

fn is_constant(lit: Lit) -> bool {
    lit.variable() == Lit::TRUE.variable()
}

/// What a theory finds in one call. The lemmas take effect in order, up to the first conflict.
#[derive(Default)]
pub(crate) struct Lemmas {
    lits: Vec<Lit>,
    lemmas: Vec<Lemma>,
}

/// Places in `Lemmas::lits`.
struct Lemma {
    implied: Range<usize>,
    reason: Range<usize>,
}

impl Lemmas {
    /// How many have been found in this call.
    pub fn count(&self) -> usize {
        self.lemmas.len()
    }

    /// Says that the literals of `reason` imply `lit`. Each of them is true, or is implied by an
    /// earlier lemma of this call. If `lit` is false, this is a conflict. Its variable must be
    /// watched, or be in a clause.
    pub fn imply(&mut self, lit: Lit, reason: &[Lit]) {
        self.imply_all(&[lit], reason);
    }

    /// The same for several literals, which share one stored reason.
    pub fn imply_all(&mut self, lits: &[Lit], reason: &[Lit]) {
        self.lemmas.push(Lemma {
            implied: self.lits.len()..self.lits.len() + lits.len(),
            reason: self.lits.len() + lits.len()..self.lits.len() + lits.len() + reason.len(),
        });
        self.lits.extend_from_slice(lits);
        self.lits.extend_from_slice(reason);
    }
}

/// How a round of calls ended.
pub(super) enum Consultation {
    /// No theory has anything to add.
    Settled,
    /// The trail has grown.
    Implied,
    /// `Theories::conflict` has the clause, whose highest level is this one.
    Conflict { level: usize },
}

struct Member {
    theory: Box<dyn Theory>,
    is_due: bool,
    /// How much of the trail it has seen.
    seen: usize,
    /// The highest level at which it implied something that already followed at a lower one.
    /// A backjump from there loses the literal but may keep its reason, so it wakes the theory.
    late_level: usize,
}

#[derive(Default)]
pub(super) struct Theories {
    members: Vec<Member>,
    /// By variable: the members that watch it.
    watchers: Vec<Vec<u32>>,
    /// How many literals of the trail have woken their watchers.
    head: usize,
    lemmas: Lemmas,
    /// The false literals of the lemma in hand.
    clause: Vec<Literal>,
    work: u64,
}

impl Theories {
    /// Adds a theory, and returns the highest variable that it watches.
    pub fn add(&mut self, theory: Box<dyn Theory>) -> usize {
        let member = self.members.len() as u32;
        for lit in theory.watched().into_iter().filter(|&lit| !is_constant(lit)) {
            if self.watchers.len() < lit.variable() {
                self.watchers.resize_with(lit.variable(), Vec::new);
            }
            self.watchers[Literal::from(lit).variable()].push(member);
        }
        self.members.push(Member { theory, is_due: true, seen: 0, late_level: 0 });
        self.watchers.len()
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// To be called whenever the trail has been cut back.
    pub fn backtrack(&mut self, trail: &Trail) {
        self.head = self.head.min(trail.assigned().len());
        for member in &mut self.members {
            member.seen = member.seen.min(trail.assigned().len());
            if member.late_level > trail.decision_level() {
                member.late_level = trail.decision_level();
                member.is_due = true;
            }
        }
    }

    /// Calls the theories that are due, in the order in which they were added, until one of them
    /// finds something. Once every variable is assigned, all are due.
    pub fn consult(&mut self, trail: &mut Trail) -> Consultation {
        if self.members.is_empty() {
            return Consultation::Settled;
        }
        for literal in &trail.assigned()[self.head..] {
            for &member in self.watchers.get(literal.variable()).into_iter().flatten() {
                self.members[member as usize].is_due = true;
            }
        }
        self.head = trail.assigned().len();
        let is_complete = self.head == trail.variables();
        for index in 0..self.members.len() {
            let member = &mut self.members[index];
            if std::mem::take(&mut member.is_due) || is_complete {
                self.lemmas.lits.clear();
                self.lemmas.lemmas.clear();
                let unchanged = std::mem::replace(&mut member.seen, trail.assigned().len());
                self.work +=
                    1 + member.theory.propagate(&Values { trail, unchanged }, &mut self.lemmas);
                match self.apply_lemmas(index, trail) {
                    Consultation::Settled => {}
                    found => return found,
                }
            }
        }
        Consultation::Settled
    }

    fn apply_lemmas(&mut self, member: usize, trail: &mut Trail) -> Consultation {
        let mut outcome = Consultation::Settled;
        for Lemma { implied, reason } in &self.lemmas.lemmas {
            let implied = &self.lemmas.lits[implied.clone()];
            let values = Values { trail, unchanged: 0 };
            if implied.iter().all(|&lit| values.is_true(lit)) {
                continue;
            }
            self.clause.clear();
            let mut level = 0;
            for &cause in &self.lemmas.lits[reason.clone()] {
                assert!(values.is_true(cause), "a theory's reason must be true");
                if values.level(cause) > 0 {
                    level = level.max(values.level(cause));
                    self.clause.push(!Literal::from(cause));
                }
            }
            if level < trail.decision_level() {
                self.members[member].late_level = trail.decision_level();
            }
            let explanation = trail.explain(&self.clause);
            for &lit in implied {
                let values = Values { trail, unchanged: 0 };
                if values.is_false(lit) {
                    self.clause.extend((!is_constant(lit)).then(|| Literal::from(lit)));
                    return Consultation::Conflict { level: level.max(values.level(lit)) };
                } else if !values.is_true(lit) {
                    trail.assign(Literal::from(lit), explanation);
                    outcome = Consultation::Implied;
                }
            }
        }
        outcome
    }

    /// The conflict that was just found, once the trail is back at its level.
    pub fn conflict(&self, trail: &mut Trail) -> Conflict {
        // Only at level 0 can the clause be empty, and there no conflict is looked into.
        let falsified = self.clause.first().copied().unwrap_or(Literal(0));
        Conflict { falsified, reason: trail.explain(&self.clause) }
    }
}
