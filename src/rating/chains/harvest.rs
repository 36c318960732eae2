//! The best proof against each candidate.

use super::trace::Lemma;
use crate::rating::Move;
use crate::rating::marks::{CANDIDATES, Candidate, Group, Marks, members_at};
use crate::rating::scale::Kind;

/// The shapes of proof, in the order that breaks ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    EitherWay,
    OneDigit,
    CellLinks,
    MixedLinks,
    EachDigit,
    EachPlace,
    Contradiction,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub kind: Kind,
    pub nodes: u32,
    pub form: Form,
}

impl Cost {
    pub fn new(kind: Kind, nodes: u32, form: Form) -> Cost {
        Cost { kind: kind.with_nodes(nodes), nodes, form }
    }

    /// Lower is better.
    fn rank(self) -> u32 {
        u32::from(self.kind.1) << 24 | self.nodes.min(0xf_ffff) << 4 | self.form as u32
    }
}

/// What a lemma needs to know of its proof.
#[derive(Default)]
pub struct Support {
    /// The groups that must have no further member.
    pub groups: Vec<Group>,
    /// The same for the same proof, which is counted once however often it is used.
    pub signature: u64,
}

struct Proof {
    cost: Cost,
    placed: Option<Candidate>,
    support: Support,
}

pub struct Harvest<'a> {
    pub marks: &'a Marks,
    /// The highest score of the solve so far, if the proofs are for a move.
    reached: Option<u8>,
    /// A proof that scores more is of no use.
    limit: u8,
    proofs: Vec<Proof>,
    /// For each candidate, the rank and the index of its best proof.
    best: [(u32, u32); CANDIDATES],
}

const UNPROVED: (u32, u32) = (u32::MAX, u32::MAX);

impl<'a> Harvest<'a> {
    pub fn for_move(marks: &'a Marks, reached: u8) -> Self {
        Harvest { reached: Some(reached), ..Harvest::for_lemmas(marks) }
    }

    pub fn for_lemmas(marks: &'a Marks) -> Self {
        let best = [UNPROVED; CANDIDATES];
        Harvest { marks, reached: None, limit: u8::MAX, proofs: Vec::new(), best }
    }

    pub fn admits(&self, kind: Kind) -> bool {
        kind.1 <= self.limit
    }

    /// Whether there is a move that leaves the rating as it is.
    pub fn has_free_move(&self) -> bool {
        Some(self.limit) == self.reached
    }

    pub fn wants(&self, cost: Cost, mut eliminated: impl Iterator<Item = Candidate>) -> bool {
        self.admits(cost.kind) && eliminated.any(|candidate| cost.rank() < self.best[candidate].0)
    }

    pub fn offer(
        &mut self,
        cost: Cost,
        placed: Option<Candidate>,
        eliminated: impl Iterator<Item = Candidate> + Clone,
        support: impl FnOnce() -> Support,
    ) {
        if !self.wants(cost, eliminated.clone()) {
            return;
        }
        for candidate in eliminated {
            self.best[candidate] =
                self.best[candidate].min((cost.rank(), self.proofs.len() as u32));
        }
        let support = match self.reached {
            Some(reached) => {
                self.limit = cost.kind.1.max(reached);
                Support::default()
            }
            None => support(),
        };
        self.proofs.push(Proof { cost, placed, support });
    }

    /// The candidates that have a proof within the limit, the best first, each with its index.
    fn ranked(&self) -> Vec<(Candidate, usize)> {
        let is_proved = |&candidate: &Candidate| {
            let proof = self.proofs.get(self.best[candidate].1 as usize);
            proof.is_some_and(|proof| self.admits(proof.cost.kind))
        };
        let mut proved: Vec<Candidate> = self.marks.candidates().filter(is_proved).collect();
        proved.sort_by_key(|&candidate| self.best[candidate]);
        proved.into_iter().map(|candidate| (candidate, self.best[candidate].1 as usize)).collect()
    }

    /// The best proof, and with it all that score no more than the solve then has. Taking those
    /// one at a time would need a search for each, and very seldom give another rating.
    pub fn into_move(self) -> Option<Move> {
        let ranked = self.ranked();
        let Proof { cost, placed, .. } = self.proofs[ranked.first()?.1];
        let eliminated = ranked.iter().map(|&(candidate, _)| candidate).collect();
        Some(Move { kind: cost.kind, placed, eliminated })
    }

    /// Each lemma rests on what its groups have lost since the `earlier` position.
    pub fn into_lemmas(self, earlier: &Marks) -> Vec<(Candidate, Lemma)> {
        let lost = |&group: &Group| members_at(group, earlier.0[group] & !self.marks.0[group]);
        let lemma = |(candidate, index): (Candidate, usize)| {
            let Proof { cost, support, .. } = &self.proofs[index];
            let premises = support.groups.iter().flat_map(lost).collect();
            (candidate, Lemma { premises, nodes: cost.nodes, signature: support.signature })
        };
        self.ranked().into_iter().map(lemma).collect()
    }
}

/// Spreads a small number over a word, so that different sets of them have different sums.
pub fn scatter(number: usize) -> u64 {
    fastrand::Rng::with_seed(number as u64).u64(..)
}
