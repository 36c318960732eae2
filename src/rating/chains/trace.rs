//! What follows from one assumption, and why.

use super::Depth;
use super::harvest::{Support, scatter};
use crate::puzzle::Bits;
use crate::rating::marks::{CANDIDATES, Candidate, Marks, member, members_at, seats};

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Fact(u16);

impl Fact {
    pub fn new(candidate: Candidate, is_on: bool) -> Fact {
        Fact(2 * candidate as u16 + u16::from(is_on))
    }

    pub fn candidate(self) -> Candidate {
        self.index() / 2
    }

    pub fn is_on(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn opposite(self) -> Fact {
        Fact(self.0 ^ 1)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

pub const FACTS: usize = 2 * CANDIDATES;

#[derive(Clone, Copy, Default)]
pub struct Facts([u64; FACTS.div_ceil(64)]);

impl Facts {
    fn has(&self, fact: Fact) -> bool {
        self.0[fact.index() / 64] >> (fact.index() % 64) & 1 == 1
    }

    /// Returns whether the fact is new.
    fn insert(&mut self, fact: Fact) -> bool {
        let is_new = !self.has(fact);
        self.0[fact.index() / 64] |= 1 << (fact.index() % 64);
        is_new
    }

    pub fn shared_with(self, other: &Facts) -> Facts {
        Facts(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Fact> {
        let mut word = 0;
        std::iter::from_fn(move || {
            word += self.0[word..].iter().position(|&bits| bits != 0)?;
            let bit = self.0[word].trailing_zeros();
            self.0[word] ^= 1 << bit;
            Some(Fact(64 * word as u16 + bit as u16))
        })
    }
}

/// An elimination by a pattern or a chain that appears under the assumption.
pub struct Lemma {
    /// The candidates that had to be false first.
    pub premises: Vec<Candidate>,
    /// The size of its own chain. A pattern has none.
    pub nodes: u32,
    pub signature: u64,
}

#[derive(Clone, Copy)]
enum Reason {
    Assumed,
    /// This candidate is true, and shares a group.
    Clashes(u16),
    /// The rest of this group is false.
    LastOf(u16),
    Lemma(u16),
}

pub struct Trace {
    pub known: Facts,
    /// A fact that was reached when its opposite was known, which ended the trace.
    pub contradiction: Option<Fact>,
    /// For each known fact, why it holds, and a bound from below on the nodes of its proof.
    reasons: [(Reason, u16); FACTS],
    lemmas: Vec<Lemma>,
}

/// The facts whose consequences are not yet drawn. True candidates go first.
#[derive(Default)]
pub struct Agenda {
    on: std::collections::VecDeque<Fact>,
    off: std::collections::VecDeque<Fact>,
}

impl Trace {
    pub fn new() -> Box<Trace> {
        let reasons = [(Reason::Assumed, 0); FACTS];
        Box::new(Trace {
            known: Facts::default(),
            contradiction: None,
            reasons,
            lemmas: Vec::new(),
        })
    }

    pub fn assume(&mut self, fact: Fact, agenda: &mut Agenda) {
        (self.known, self.contradiction) = (Facts::default(), None);
        self.lemmas.clear();
        agenda.on.clear();
        agenda.off.clear();
        self.learn(fact, (Reason::Assumed, 1), agenda);
    }

    pub fn add_lemma(&mut self, victim: Candidate, lemma: Lemma, agenda: &mut Agenda) {
        let bound = |&premise: &Candidate| self.least_nodes(Fact::new(premise, false));
        let least = lemma.premises.iter().map(bound).max().unwrap_or(0) + 1;
        let reason = Reason::Lemma(self.lemmas.len() as u16);
        self.lemmas.push(lemma);
        self.learn(Fact::new(victim, false), (reason, least as u16), agenda);
    }

    #[inline]
    fn learn(&mut self, fact: Fact, reason: (Reason, u16), agenda: &mut Agenda) {
        if self.contradiction.is_some() || self.known.has(fact) {
            return;
        }
        self.reasons[fact.index()] = reason;
        if self.known.has(fact.opposite()) {
            self.contradiction = Some(fact);
        } else {
            self.known.insert(fact);
            if fact.is_on() { &mut agenda.on } else { &mut agenda.off }.push_back(fact);
        }
    }

    /// Draws the consequences by singles. Unless the depth is static, `marks` loses the candidates
    /// that are found false.
    pub fn propagate(&mut self, marks: &mut Marks, depth: Depth, agenda: &mut Agenda) {
        let first_seat = usize::from(depth == Depth::OneDigit);
        while self.contradiction.is_none()
            && let Some(fact) = agenda.on.pop_front().or_else(|| agenda.off.pop_front())
        {
            let (candidate, least) = (fact.candidate(), self.reasons[fact.index()].1 + 1);
            for &(group, bit) in &seats(candidate)[first_seat..] {
                let others = marks.0[group] & !bit;
                if fact.is_on() {
                    let reason = (Reason::Clashes(candidate as u16), least);
                    for other in members_at(group, others) {
                        self.learn(Fact::new(other, false), reason, agenda);
                    }
                } else if (others != 0) & !others.has_several() {
                    let last = member(group, others.trailing_zeros() as usize);
                    self.learn(
                        Fact::new(last, true),
                        (Reason::LastOf(group as u16), least),
                        agenda,
                    );
                }
            }
            if !fact.is_on() && depth != Depth::Static {
                marks.remove(candidate);
            }
        }
    }

    pub fn least_nodes(&self, fact: Fact) -> u32 {
        self.reasons[fact.index()].1.into()
    }

    /// Adds the proof of a fact to the tally. `start` is the position before the assumption.
    pub fn tally(&self, goal: Fact, start: &Marks, tally: &mut ProofSize) {
        let mut seen = Facts::default();
        tally.pending.push(goal);
        while let Some(fact) = tally.pending.pop() {
            tally.nodes += 1;
            tally.support.signature = tally.support.signature.wrapping_add(scatter(fact.index()));
            let mut require = |candidate: Candidate, is_on: bool| {
                let parent = Fact::new(candidate, is_on);
                if seen.insert(parent) {
                    tally.pending.push(parent);
                }
            };
            match self.reasons[fact.index()].0 {
                Reason::Assumed => {}
                Reason::Clashes(other) => require(other.into(), true),
                Reason::LastOf(group) => {
                    tally.support.groups.push(group.into());
                    for other in start.members(group.into()).filter(|&c| c != fact.candidate()) {
                        require(other, false);
                    }
                }
                Reason::Lemma(index) => {
                    let lemma = &self.lemmas[usize::from(index)];
                    for &premise in &lemma.premises {
                        require(premise, false);
                    }
                    if lemma.nodes > 0 && !tally.lemmas.contains(&lemma.signature) {
                        tally.lemmas.push(lemma.signature);
                        tally.nodes += lemma.nodes;
                    }
                }
            }
        }
    }
}

/// The size of a proof. Each branch counts its own facts, and a lemma's chain counts once.
#[derive(Default)]
pub struct ProofSize {
    pub nodes: u32,
    pub support: Support,
    lemmas: Vec<u64>,
    pending: Vec<Fact>,
}

impl ProofSize {
    pub fn clear(&mut self) {
        (self.nodes, self.support.signature) = (0, 0);
        self.support.groups.clear();
        self.lemmas.clear();
    }
}
