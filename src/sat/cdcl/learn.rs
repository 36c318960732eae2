//! From a conflict to a clause that prevents it.

use super::clauses::{Clauses, Conflict};
use super::order::Order;
use super::trail::{Code, Reason, Trail};

/// How far back a literal is traced to show that it is redundant. It bounds the recursion.
const MAX_TRACE: u32 = 50;

pub(super) struct Lesson<'a> {
    /// At `level`, all but the first literal are false, and the second was the last to be so.
    pub clause: &'a [Code],
    pub level: usize,
    /// The number of levels among its literals. The fewer, the more useful the clause.
    pub glue: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// It is in the clause, or follows from earlier literals that are.
    Covered,
    /// It was traced, and does not follow.
    Uncovered,
}

#[derive(Default)]
pub(super) struct Learner {
    clause: Vec<Code>,
    /// By variable.
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// By level: whether the clause has a literal of it.
    has_level: Vec<bool>,
}

impl Learner {
    pub fn grow(&mut self, variables: usize) {
        self.marks.resize(variables, Mark::Unseen);
    }

    pub fn analyse(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        clauses: &Clauses,
        order: &mut Order,
    ) -> Lesson<'_> {
        let asserted = self.resolve(conflict, trail, clauses);
        order.reward(&self.marked);

        let mut clause = std::mem::take(&mut self.clause);
        clause.retain_mut(|code| self.replace_by_cause(code, trail));
        self.has_level.clear();
        self.has_level.resize(trail.level(), false);
        let mut glue = 1;
        for &code in &clause {
            glue += u32::from(!std::mem::replace(&mut self.has_level[trail.level_of(code)], true));
        }
        clause.retain(|&code| !self.is_redundant(code, 0, trail, clauses));
        for variable in self.marked.drain(..) {
            self.marks[variable] = Mark::Unseen;
        }

        let mut level = 0;
        if let Some(last) = (0..clause.len()).max_by_key(|&index| trail.level_of(clause[index])) {
            clause.swap(0, last);
            level = trail.level_of(clause[0]);
        }
        clause.insert(0, asserted);
        self.clause = clause;
        Lesson { clause: &self.clause, level, glue }
    }

    /// Resolves the conflict with reasons until one literal of the current level is left, the
    /// first unique implication point. It returns that one, and leaves the rest in `self.clause`.
    fn resolve(&mut self, conflict: Conflict, trail: &Trail, clauses: &Clauses) -> Code {
        self.clause.clear();
        let Conflict(falsified, reason) = conflict;
        let mut pending = self.meet(&[falsified], trail);
        pending += self.meet(clauses.literals(&reason), trail);
        for &code in trail.assigned().iter().rev() {
            if self.marks[code.variable()] == Mark::Covered {
                pending -= 1;
                if pending == 0 {
                    return !code;
                }
                pending += self.meet(clauses.literals(trail.reason(code)), trail);
            }
        }
        unreachable!("a conflict has a literal of the current level")
    }

    /// Takes in the literals not met before, and counts those of them that are of this level.
    fn meet(&mut self, literals: &[Code], trail: &Trail) -> usize {
        let mut current = 0;
        for &code in literals {
            if self.marks[code.variable()] == Mark::Unseen && trail.level_of(code) > 0 {
                self.mark(code, Mark::Covered);
                if trail.level_of(code) == trail.level() {
                    current += 1;
                } else {
                    self.clause.push(code);
                }
            }
        }
        current
    }

    /// Resolves a literal with its reason if that is binary, and tells whether the result is new
    /// to the clause. In a group of at most one, a single true literal causes many false ones.
    fn replace_by_cause(&mut self, code: &mut Code, trail: &Trail) -> bool {
        let &Reason::Binary(cause) = trail.reason(*code) else { return true };
        let is_new = self.marks[cause.variable()] == Mark::Unseen;
        if is_new {
            self.mark(cause, Mark::Covered);
            *code = cause;
        }
        is_new
    }

    /// Whether the rest of the clause implies all of this literal's reason (Sörensson and Biere
    /// 2009).
    fn is_redundant(&mut self, code: Code, depth: u32, trail: &Trail, clauses: &Clauses) -> bool {
        let reason = clauses.literals(trail.reason(code));
        if reason.is_empty() || depth > MAX_TRACE {
            return false;
        }
        for &cause in reason {
            let level = trail.level_of(cause);
            if cause.variable() == code.variable() || level == 0 {
                continue;
            }
            if self.marks[cause.variable()] == Mark::Unseen && self.has_level[level] {
                let follows = self.is_redundant(cause, depth + 1, trail, clauses);
                self.mark(cause, if follows { Mark::Covered } else { Mark::Uncovered });
            }
            if self.marks[cause.variable()] != Mark::Covered {
                return false;
            }
        }
        true
    }

    fn mark(&mut self, code: Code, mark: Mark) {
        self.marks[code.variable()] = mark;
        self.marked.push(code.variable());
    }
}
