//! The literals that are true so far, in order, each with its reason.
//!
//! No variable is on the trail twice, and every literal of a reason was assigned before the one
//! that it implies.

use super::arena::ClauseRef;
use crate::sat::Lit;
use std::ops::Not;

/// A literal as an index: twice its variable, counted from 0, and one more if it is negated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(pub u32);

impl Literal {
    pub fn positive(variable: usize) -> Literal {
        Literal(2 * variable as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    /// The same literal, numbered as in DIMACS.
    pub fn external(&self) -> Lit {
        let positive = Lit::positive(self.variable() + 1);
        if self.0 & 1 == 0 { positive } else { !positive }
    }
}

impl From<Lit> for Literal {
    fn from(lit: Lit) -> Literal {
        Literal(Literal::positive(lit.variable() - 1).0 | u32::from(!lit.is_positive()))
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

/// The clause that made a literal true.
#[derive(Clone, Copy)]
pub(super) enum Antecedent {
    /// It is a decision, or a fact that needs none.
    None,
    /// The other literal of a clause of two.
    Binary(Literal),
    /// Where a longer clause is stored.
    Long(ClauseRef),
    /// Where the trail keeps a theory's explanation.
    Theory(u32),
}

#[derive(Clone, Copy)]
struct VariableOrigin {
    level: u32,
    place: u32,
    reason: Antecedent,
}

#[derive(Clone, Copy)]
struct LevelStart {
    assigned: usize,
    explanations: usize,
}

#[derive(Default)]
pub(super) struct Trail {
    assigned: Vec<Literal>,
    /// By literal.
    is_true: Vec<bool>,
    /// By variable.
    origins: Vec<VariableOrigin>,
    /// Where each decision level above 0 starts.
    level_starts: Vec<LevelStart>,
    /// Each explanation by a theory, as its length and then its false literals.
    explanations: Vec<Literal>,
    /// How many literals have been propagated through the binary clauses, and the long ones.
    binary_head: usize,
    long_head: usize,
}

impl Trail {
    pub fn grow(&mut self, variables: usize) {
        self.is_true.resize(2 * variables, false);
        self.origins
            .resize(variables, VariableOrigin { level: 0, place: 0, reason: Antecedent::None });
    }

    pub fn variables(&self) -> usize {
        self.origins.len()
    }

    pub fn assigned(&self) -> &[Literal] {
        &self.assigned
    }

    pub fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    /// Whether the literal is true, if its variable is known.
    #[inline]
    pub fn truth(&self, literal: Literal) -> Option<bool> {
        self.is_true.get(literal.index()).copied()
    }

    /// The literals of level 0.
    pub fn fixed(&self) -> &[Literal] {
        &self.assigned
            [..self.level_starts.first().map_or(self.assigned.len(), |start| start.assigned)]
    }

    /// Keeps these false literals as a reason, until the current level is undone.
    pub fn explain(&mut self, literals: &[Literal]) -> Antecedent {
        let start = self.explanations.len() as u32;
        self.explanations.push(Literal(literals.len() as u32));
        self.explanations.extend_from_slice(literals);
        Antecedent::Theory(start)
    }

    pub fn explanation(&self, start: u32) -> &[Literal] {
        &self.explanations[start as usize + 1..][..self.explanations[start as usize].index()]
    }

    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    /// A bit for each of up to 64 literals, set if it is not true. It is found with no branch,
    /// since no processor can predict these.
    #[inline]
    pub fn not_true(&self, literals: impl DoubleEndedIterator<Item = Literal>) -> u64 {
        literals.rfold(0, |bits, literal| 2 * bits + u64::from(!self.is_true(literal)))
    }

    pub fn is_unassigned(&self, literal: Literal) -> bool {
        !self.is_true(literal) && !self.is_false(literal)
    }

    /// The number of decisions.
    pub fn decision_level(&self) -> usize {
        self.level_starts.len()
    }

    pub fn level_of(&self, literal: Literal) -> usize {
        self.origins[literal.variable()].level as usize
    }

    /// Where the literal's variable is in `assigned`.
    pub fn place_of(&self, literal: Literal) -> usize {
        self.origins[literal.variable()].place as usize
    }

    /// The decision that opened the level above this one, which must not be empty.
    pub fn decision_after(&self, level: usize) -> Literal {
        self.assigned[self.level_starts[level].assigned]
    }

    pub fn reason(&self, literal: Literal) -> &Antecedent {
        &self.origins[literal.variable()].reason
    }

    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Antecedent) {
        debug_assert!(self.is_unassigned(literal));
        self.is_true[literal.index()] = true;
        self.origins[literal.variable()] = VariableOrigin {
            level: self.decision_level() as u32,
            place: self.assigned.len() as u32,
            reason,
        };
        self.assigned.push(literal);
    }

    /// Opens a decision level. It stays empty if the literal is true already, as an assumption can be.
    pub fn decide(&mut self, literal: Literal) {
        self.level_starts.push(LevelStart {
            assigned: self.assigned.len(),
            explanations: self.explanations.len(),
        });
        if !self.is_true(literal) {
            self.assign(literal, Antecedent::None);
        }
    }

    pub fn next_for_binary_clauses(&mut self) -> Option<Literal> {
        let literal = *self.assigned.get(self.binary_head)?;
        self.binary_head += 1;
        Some(literal)
    }

    pub fn next_for_long_clauses(&mut self) -> Option<Literal> {
        let literal = *self.assigned.get(self.long_head)?;
        self.long_head += 1;
        Some(literal)
    }

    /// Undoes every level above this one.
    pub fn backtrack(&mut self, level: usize, mut on_undo: impl FnMut(Literal)) {
        let Some(&LevelStart { assigned: start, explanations }) = self.level_starts.get(level)
        else {
            return;
        };
        self.explanations.truncate(explanations);
        for literal in self.assigned.drain(start..) {
            self.is_true[literal.index()] = false;
            on_undo(literal);
        }
        self.level_starts.truncate(level);
        self.binary_head = start;
        self.long_head = start;
    }
}
