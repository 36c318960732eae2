//! The best proof against each candidate.

use super::implications::Lemma;
use crate::rating::marks::{CANDIDATES, Candidate, Item, Pencilmarks, members_at};
use crate::rating::{RatedStep, scale::StepKind};

/// The shapes of proof, in the order that breaks ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProofForm {
    EitherWay,
    OneDigit,
    CellLinks,
    MixedLinks,
    EachDigit,
    EachPlace,
    Contradiction,
}

#[derive(Clone, Copy)]
pub struct ProofCost {
    pub kind: StepKind,
    pub nodes: u32,
    pub form: ProofForm,
}

impl ProofCost {
    pub fn new(kind: StepKind, nodes: u32, form: ProofForm) -> ProofCost {
        ProofCost { kind: kind.with_nodes(nodes), nodes, form }
    }

    /// Lower is better.
    fn rank(self) -> u32 {
        u32::from(self.kind.tenths) << 24 | self.nodes.min(0xf_ffff) << 4 | self.form as u32
    }
}

/// What a lemma needs to know of its proof.
#[derive(Default)]
pub struct ProofSupport {
    /// The items that must have no further member.
    pub items: Vec<Item>,
    /// The same for the same proof, which is counted once however often it is used.
    pub signature: u64,
}

struct ChainProof {
    cost: ProofCost,
    placed: Option<Candidate>,
    support: ProofSupport,
}

pub struct BestProofs<'a> {
    pub marks: &'a Pencilmarks,
    /// The highest score of the solve so far, if the proofs are for a step.
    reached: Option<u8>,
    /// A proof that scores more is of no use.
    limit: u8,
    proofs: Vec<ChainProof>,
    /// For each candidate, the best proof against it.
    best: [Ranked; CANDIDATES],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    rank: u32,
    /// An index into the proofs.
    proof: u32,
}

const UNPROVED: Ranked = Ranked { rank: u32::MAX, proof: u32::MAX };

impl<'a> BestProofs<'a> {
    pub fn for_step(marks: &'a Pencilmarks, reached: u8) -> Self {
        BestProofs { reached: Some(reached), ..BestProofs::for_lemmas(marks) }
    }

    pub fn for_lemmas(marks: &'a Pencilmarks) -> Self {
        let best = [UNPROVED; CANDIDATES];
        BestProofs { marks, reached: None, limit: u8::MAX, proofs: Vec::new(), best }
    }

    pub fn admits(&self, kind: StepKind) -> bool {
        kind.tenths <= self.limit
    }

    /// Whether there is a step that leaves the rating as it is.
    pub fn has_free_step(&self) -> bool {
        Some(self.limit) == self.reached
    }

    pub fn wants(&self, cost: ProofCost, mut eliminated: impl Iterator<Item = Candidate>) -> bool {
        self.admits(cost.kind)
            && eliminated.any(|candidate| cost.rank() < self.best[candidate].rank)
    }

    pub fn offer(
        &mut self,
        cost: ProofCost,
        placed: Option<Candidate>,
        eliminated: impl Iterator<Item = Candidate> + Clone,
        support: impl FnOnce() -> ProofSupport,
    ) {
        if !self.wants(cost, eliminated.clone()) {
            return;
        }
        let ranked = Ranked { rank: cost.rank(), proof: self.proofs.len() as u32 };
        for candidate in eliminated {
            self.best[candidate] = self.best[candidate].min(ranked);
        }
        let support = match self.reached {
            Some(reached) => {
                self.limit = cost.kind.tenths.max(reached);
                ProofSupport::default()
            }
            None => support(),
        };
        self.proofs.push(ChainProof { cost, placed, support });
    }

    /// The candidates that have a proof within the limit, the best first.
    fn ranked(&self) -> Vec<Candidate> {
        let is_proved = |&candidate: &Candidate| {
            self.best[candidate] != UNPROVED && self.admits(self.proof_against(candidate).cost.kind)
        };
        let mut proved: Vec<Candidate> = self.marks.candidates().filter(is_proved).collect();
        proved.sort_by_key(|&candidate| self.best[candidate]);
        proved
    }

    fn proof_against(&self, candidate: Candidate) -> &ChainProof {
        &self.proofs[self.best[candidate].proof as usize]
    }

    /// The best proof, and with it all that score no more than the solve then has. Taking those
    /// one at a time would need a search for each, and very seldom give another rating.
    pub fn into_step(self) -> Option<RatedStep> {
        let eliminated = self.ranked();
        let &ChainProof { cost, placed, .. } = self.proof_against(*eliminated.first()?);
        Some(RatedStep { kind: cost.kind, placed, eliminated })
    }

    /// Each lemma rests on what its items have lost since the `earlier` position.
    pub fn into_lemmas(self, earlier: &Pencilmarks) -> Vec<(Candidate, Lemma)> {
        let lost = |&item: &Item| members_at(item, earlier[item] & !self.marks[item]);
        let lemma = |candidate: Candidate| {
            let ChainProof { cost, support, .. } = self.proof_against(candidate);
            let premises = support.items.iter().flat_map(lost).collect();
            (candidate, Lemma { premises, nodes: cost.nodes, signature: support.signature })
        };
        self.ranked().into_iter().map(lemma).collect()
    }
}

/// Spreads a small number over a word, so that different sets of them have different sums.
pub fn hash(number: usize) -> u64 {
    fastrand::Rng::with_seed(number as u64).u64(..)
}
