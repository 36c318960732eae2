//! Conflict analysis: the clause at the first unique implication point, and its minimisation.
//!
//! Between conflicts, every variable is marked unseen.

use super::clauses::{ClauseDatabase, Conflict};
use super::trail::{Antecedent, Literal, Trail};
use super::tuning::MAX_MINIMISATION_DEPTH;
use super::vsids::Vsids;

pub(super) struct LearntClause<'a> {
    /// After the backjump, all but the first are false, and the second was the last to be so.
    pub literals: &'a [Literal],
    pub backjump_level: usize,
    /// The number of decision levels among its literals. The fewer, the more useful the clause.
    pub glue: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Redundancy {
    Unseen,
    /// It is in the clause, or follows from earlier literals that are.
    Implied,
    /// It was traced, and does not follow.
    NotImplied,
}

#[derive(Default)]
pub(super) struct ConflictAnalyser {
    clause: Vec<Literal>,
    /// By variable.
    marks: Vec<Redundancy>,
    marked: Vec<usize>,
    /// By decision level: whether the clause has a literal of it.
    has_level: Vec<bool>,
}

impl ConflictAnalyser {
    pub fn grow(&mut self, variables: usize) {
        self.marks.resize(variables, Redundancy::Unseen);
    }

    pub fn analyse(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        clauses: &ClauseDatabase,
        vsids: &mut Vsids,
    ) -> LearntClause<'_> {
        let asserted = self.resolve(conflict, trail, clauses);
        vsids.bump(&self.marked);

        let mut clause = std::mem::take(&mut self.clause);
        clause.retain_mut(|literal| self.replace_by_cause(literal, trail));
        self.has_level.clear();
        self.has_level.resize(trail.decision_level(), false);
        let mut glue = 1;
        for &literal in &clause {
            let level = trail.level_of(literal);
            glue += u32::from(!self.has_level[level]);
            self.has_level[level] = true;
        }
        clause.retain(|&literal| !self.is_redundant(literal, 0, trail, clauses));
        for variable in self.marked.drain(..) {
            self.marks[variable] = Redundancy::Unseen;
        }

        let mut level = 0;
        if let Some(last) = (0..clause.len()).max_by_key(|&index| trail.level_of(clause[index])) {
            clause.swap(0, last);
            level = trail.level_of(clause[0]);
        }
        debug_assert!(level < trail.level_of(asserted));
        clause.insert(0, asserted);
        self.clause = clause;
        LearntClause { literals: &self.clause, backjump_level: level, glue }
    }

    /// The assumptions that make this one false, and itself. Every decision must be an assumption.
    pub fn failed_assumptions(
        &mut self,
        failed: Literal,
        trail: &Trail,
        clauses: &ClauseDatabase,
    ) -> Vec<Literal> {
        let mut core = vec![failed];
        self.mark(failed, Redundancy::Implied);
        for &literal in trail.assigned()[trail.fixed().len()..].iter().rev() {
            if self.marks[literal.variable()] == Redundancy::Implied {
                match trail.reason(literal) {
                    Antecedent::None => core.push(literal),
                    reason => _ = self.meet(clauses.literals(reason, trail), trail),
                }
            }
        }
        for variable in self.marked.drain(..) {
            self.marks[variable] = Redundancy::Unseen;
        }
        core
    }

    /// Resolves the conflict with reasons until one literal of the current level is left, the
    /// first unique implication point. It returns that one, and leaves the rest in `self.clause`.
    fn resolve(&mut self, conflict: Conflict, trail: &Trail, clauses: &ClauseDatabase) -> Literal {
        self.clause.clear();
        let Conflict { falsified, reason } = conflict;
        let mut pending = self.meet(&[falsified], trail);
        pending += self.meet(clauses.literals(&reason, trail), trail);
        for &literal in trail.assigned().iter().rev() {
            if self.marks[literal.variable()] == Redundancy::Implied {
                pending -= 1;
                if pending == 0 {
                    return !literal;
                }
                pending += self.meet(clauses.literals(trail.reason(literal), trail), trail);
            }
        }
        unreachable!("a conflict has a literal of the current level")
    }

    /// Takes in the literals not met before, and counts those of them that are of this level.
    fn meet(&mut self, literals: &[Literal], trail: &Trail) -> usize {
        let mut current = 0;
        for &literal in literals {
            if self.marks[literal.variable()] == Redundancy::Unseen && trail.level_of(literal) > 0 {
                self.mark(literal, Redundancy::Implied);
                if trail.level_of(literal) == trail.decision_level() {
                    current += 1;
                } else {
                    self.clause.push(literal);
                }
            }
        }
        current
    }

    /// Resolves a literal with its reason if that is binary, and tells whether the result is new
    /// to the clause. In a group of at most one, a single true literal causes many false ones.
    fn replace_by_cause(&mut self, literal: &mut Literal, trail: &Trail) -> bool {
        let &Antecedent::Binary(cause) = trail.reason(*literal) else { return true };
        let is_new = self.marks[cause.variable()] == Redundancy::Unseen;
        if is_new {
            self.mark(cause, Redundancy::Implied);
            *literal = cause;
        }
        is_new
    }

    /// Whether the rest of the clause implies all of this literal's reason (Sörensson and Biere
    /// 2009).
    fn is_redundant(
        &mut self,
        literal: Literal,
        depth: u32,
        trail: &Trail,
        clauses: &ClauseDatabase,
    ) -> bool {
        let reason = clauses.literals(trail.reason(literal), trail);
        if reason.is_empty() || depth > MAX_MINIMISATION_DEPTH {
            return false;
        }
        for &cause in reason {
            let level = trail.level_of(cause);
            if cause.variable() == literal.variable() || level == 0 {
                continue;
            }
            if self.marks[cause.variable()] == Redundancy::Unseen && self.has_level[level] {
                let follows = self.is_redundant(cause, depth + 1, trail, clauses);
                self.mark(
                    cause,
                    if follows { Redundancy::Implied } else { Redundancy::NotImplied },
                );
            }
            if self.marks[cause.variable()] != Redundancy::Implied {
                return false;
            }
        }
        true
    }

    fn mark(&mut self, literal: Literal, mark: Redundancy) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }
}
