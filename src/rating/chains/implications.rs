//! What follows from one assumption, and why.

use super::ChainDepth;
use super::best_proofs::{ProofSupport, hash};
use crate::grid::Bits;
use crate::rating::marks::{CANDIDATES, Candidate, Pencilmarks, items_of, member, members_at};

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Literal {
    code: u16,
}

impl Literal {
    pub fn new(candidate: Candidate, is_on: bool) -> Literal {
        Literal { code: 2 * candidate as u16 + u16::from(is_on) }
    }

    pub fn candidate(self) -> Candidate {
        self.index() / 2
    }

    pub fn is_on(self) -> bool {
        self.code & 1 == 1
    }

    pub fn opposite(self) -> Literal {
        Literal { code: self.code ^ 1 }
    }

    pub fn index(self) -> usize {
        self.code.into()
    }
}

pub const LITERALS: usize = 2 * CANDIDATES;

#[derive(Clone, Copy, Default)]
pub struct LiteralSet {
    words: [u64; LITERALS.div_ceil(64)],
}

impl LiteralSet {
    fn has(&self, literal: Literal) -> bool {
        self.words[literal.index() / 64] >> (literal.index() % 64) & 1 == 1
    }

    /// Returns whether the literal is new.
    fn insert(&mut self, literal: Literal) -> bool {
        let is_new = !self.has(literal);
        self.words[literal.index() / 64] |= 1 << (literal.index() % 64);
        is_new
    }

    pub fn shared_with(self, other: &LiteralSet) -> LiteralSet {
        LiteralSet { words: std::array::from_fn(|word| self.words[word] & other.words[word]) }
    }

    pub fn iter(mut self) -> impl Iterator<Item = Literal> {
        let mut word = 0;
        std::iter::from_fn(move || {
            word += self.words[word..].iter().position(|&bits| bits != 0)?;
            let bit = self.words[word].trailing_zeros();
            self.words[word] ^= 1 << bit;
            Some(Literal { code: 64 * word as u16 + bit as u16 })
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
enum Antecedent {
    Assumed,
    /// This candidate is true, and shares an item.
    Clashes(u16),
    /// The rest of this item is false.
    LastOf(u16),
    Lemma(u16),
}

/// Why a known literal holds.
#[derive(Clone, Copy)]
struct Derivation {
    reason: Antecedent,
    /// A bound from below on the nodes of its proof.
    least_nodes: u16,
}

const ASSUMED: Derivation = Derivation { reason: Antecedent::Assumed, least_nodes: 1 };

/// The implication graph of one assumption.
pub struct Implications {
    pub known: LiteralSet,
    /// A literal that was reached when its opposite was known, which ended propagation.
    pub contradiction: Option<Literal>,
    derivations: [Derivation; LITERALS],
    lemmas: Vec<Lemma>,
}

/// The literals whose consequences are not yet drawn. True candidates go first.
#[derive(Default)]
pub struct PropagationQueue {
    on: std::collections::VecDeque<Literal>,
    off: std::collections::VecDeque<Literal>,
}

impl Implications {
    pub fn new() -> Box<Implications> {
        Box::new(Implications {
            known: LiteralSet::default(),
            contradiction: None,
            derivations: [ASSUMED; LITERALS],
            lemmas: Vec::new(),
        })
    }

    pub fn assume(&mut self, literal: Literal, queue: &mut PropagationQueue) {
        self.known = LiteralSet::default();
        self.contradiction = None;
        self.lemmas.clear();
        queue.on.clear();
        queue.off.clear();
        self.learn(literal, ASSUMED, queue);
    }

    pub fn add_lemma(&mut self, victim: Candidate, lemma: Lemma, queue: &mut PropagationQueue) {
        let bound = |&premise: &Candidate| self.least_nodes(Literal::new(premise, false));
        let least = lemma.premises.iter().map(bound).max().unwrap_or(0) + 1;
        let reason = Antecedent::Lemma(self.lemmas.len() as u16);
        self.lemmas.push(lemma);
        self.learn(
            Literal::new(victim, false),
            Derivation { reason, least_nodes: least as u16 },
            queue,
        );
    }

    #[inline]
    fn learn(&mut self, literal: Literal, derivation: Derivation, queue: &mut PropagationQueue) {
        if self.contradiction.is_some() || self.known.has(literal) {
            return;
        }
        self.derivations[literal.index()] = derivation;
        if self.known.has(literal.opposite()) {
            self.contradiction = Some(literal);
        } else {
            self.known.insert(literal);
            let pending = if literal.is_on() { &mut queue.on } else { &mut queue.off };
            pending.push_back(literal);
        }
    }

    /// Draws the consequences by singles. Unless the depth is static, `marks` loses the candidates
    /// that are found false.
    pub fn propagate(
        &mut self,
        marks: &mut Pencilmarks,
        depth: ChainDepth,
        queue: &mut PropagationQueue,
    ) {
        let first_item = usize::from(depth == ChainDepth::OneDigit);
        while self.contradiction.is_none()
            && let Some(literal) = queue.on.pop_front().or_else(|| queue.off.pop_front())
        {
            let candidate = literal.candidate();
            let least_nodes = self.derivations[literal.index()].least_nodes + 1;
            for &(item, bit) in &items_of(candidate)[first_item..] {
                let others = marks[item] & !bit;
                if literal.is_on() {
                    let reason = Antecedent::Clashes(candidate as u16);
                    for other in members_at(item, others) {
                        self.learn(
                            Literal::new(other, false),
                            Derivation { reason, least_nodes },
                            queue,
                        );
                    }
                } else if (others != 0) & !others.has_several() {
                    let last = member(item, others.trailing_zeros() as usize);
                    let reason = Antecedent::LastOf(item as u16);
                    self.learn(Literal::new(last, true), Derivation { reason, least_nodes }, queue);
                }
            }
            if !literal.is_on() && depth != ChainDepth::Static {
                marks.remove(candidate);
            }
        }
    }

    pub fn least_nodes(&self, literal: Literal) -> u32 {
        self.derivations[literal.index()].least_nodes.into()
    }

    /// Adds the proof of a literal to the tally. `start` is the position before the assumption.
    pub fn tally(&self, goal: Literal, start: &Pencilmarks, tally: &mut ProofSize) {
        let mut seen = LiteralSet::default();
        tally.pending.push(goal);
        while let Some(literal) = tally.pending.pop() {
            tally.nodes += 1;
            tally.support.signature = tally.support.signature.wrapping_add(hash(literal.index()));
            let mut require = |candidate: Candidate, is_on: bool| {
                let parent = Literal::new(candidate, is_on);
                if seen.insert(parent) {
                    tally.pending.push(parent);
                }
            };
            match self.derivations[literal.index()].reason {
                Antecedent::Assumed => {}
                Antecedent::Clashes(other) => require(other.into(), true),
                Antecedent::LastOf(item) => {
                    tally.support.items.push(item.into());
                    for other in start.members(item.into()).filter(|&c| c != literal.candidate()) {
                        require(other, false);
                    }
                }
                Antecedent::Lemma(index) => {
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

/// The size of a proof. Each branch counts its own literals, and a lemma's chain counts once.
#[derive(Default)]
pub struct ProofSize {
    pub nodes: u32,
    pub support: ProofSupport,
    lemmas: Vec<u64>,
    pending: Vec<Literal>,
}

impl ProofSize {
    pub fn clear(&mut self) {
        self.nodes = 0;
        self.support.signature = 0;
        self.support.items.clear();
        self.lemmas.clear();
    }
}
