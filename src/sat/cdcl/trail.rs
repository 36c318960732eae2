//! The literals that are true so far, in order, each with its reason.

use crate::sat::Lit;
use std::ops::Not;

/// A literal as an index: twice its variable, counted from 0, and one more if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Code(pub u32);

impl Code {
    pub fn positive(variable: usize) -> Code {
        Code(2 * variable as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn variable(self) -> usize {
        self.index() / 2
    }

    pub fn lit(&self) -> Lit {
        let positive = Lit::positive(self.variable() + 1);
        if self.0 & 1 == 0 { positive } else { !positive }
    }
}

impl From<Lit> for Code {
    fn from(lit: Lit) -> Code {
        Code(Code::positive(lit.variable() - 1).0 | u32::from(!lit.is_positive()))
    }
}

impl Not for Code {
    type Output = Code;

    fn not(self) -> Code {
        Code(self.0 ^ 1)
    }
}

/// The clause that made a literal true.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    /// It is a decision, or a fact that needs none.
    None,
    /// The other literal of a clause of two.
    Binary(Code),
    /// Where a longer clause is stored.
    Long(u32),
}

#[derive(Default)]
pub(super) struct Trail {
    assigned: Vec<Code>,
    /// By literal.
    is_true: Vec<bool>,
    /// By variable: its level and its reason.
    origins: Vec<(u32, Reason)>,
    /// Where each level above 0 starts.
    level_starts: Vec<usize>,
    /// How many literals have been propagated through the binary clauses, and the long ones.
    binary_head: usize,
    long_head: usize,
}

impl Trail {
    pub fn grow(&mut self, variables: usize) {
        self.is_true.resize(2 * variables, false);
        self.origins.resize(variables, (0, Reason::None));
    }

    pub fn variables(&self) -> usize {
        self.origins.len()
    }

    pub fn assigned(&self) -> &[Code] {
        &self.assigned
    }

    pub fn is_true(&self, code: Code) -> bool {
        self.is_true[code.index()]
    }

    pub fn is_false(&self, code: Code) -> bool {
        self.is_true(!code)
    }

    pub fn is_open(&self, code: Code) -> bool {
        !self.is_true(code) && !self.is_false(code)
    }

    /// The number of decisions.
    pub fn level(&self) -> usize {
        self.level_starts.len()
    }

    pub fn level_of(&self, code: Code) -> usize {
        self.origins[code.variable()].0 as usize
    }

    pub fn reason(&self, code: Code) -> &Reason {
        &self.origins[code.variable()].1
    }

    #[inline]
    pub fn assign(&mut self, code: Code, reason: Reason) {
        self.is_true[code.index()] = true;
        self.origins[code.variable()] = (self.level() as u32, reason);
        self.assigned.push(code);
    }

    /// Opens a level. It stays empty if the literal is true already, as an assumption can be.
    pub fn decide(&mut self, code: Code) {
        self.level_starts.push(self.assigned.len());
        if !self.is_true(code) {
            self.assign(code, Reason::None);
        }
    }

    pub fn next_for_binary_clauses(&mut self) -> Option<Code> {
        let code = *self.assigned.get(self.binary_head)?;
        self.binary_head += 1;
        Some(code)
    }

    pub fn next_for_long_clauses(&mut self) -> Option<Code> {
        let code = *self.assigned.get(self.long_head)?;
        self.long_head += 1;
        Some(code)
    }

    /// Undoes every level above this one.
    pub fn backtrack(&mut self, level: usize, mut on_undo: impl FnMut(Code)) {
        let Some(&start) = self.level_starts.get(level) else { return };
        for code in self.assigned.drain(start..) {
            self.is_true[code.index()] = false;
            on_undo(code);
        }
        self.level_starts.truncate(level);
        (self.binary_head, self.long_head) = (start, start);
    }
}
