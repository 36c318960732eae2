//! Conflict analysis: the clause at the first unique implication point, its minimisation, and
//! its shrinking.
//!
//! Between conflicts, every variable is marked unseen.

use super::arena::{ClauseRef, Merit};
use super::clauses::{ClauseDatabase, Conflict};
use super::trail::{Antecedent, Literal, Trail};
use super::tuning::{
    MAX_MINIMISATION_DEPTH, MAX_PERMANENT_GLUE, TICKS_FOR_A_CAUSE, TICKS_FOR_A_MARK,
};
use super::vsids::Vsids;

pub(super) struct LearntClause<'a> {
    /// After the backjump, all but the first are false, and the second was the last to be so.
    pub literals: &'a [Literal],
    pub backjump_level: usize,
    /// The number of decision levels among its literals. The fewer, the more useful the clause.
    pub glue: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Redundancy {
    Unseen,
    /// It is in the clause, or follows from earlier literals that are.
    Implied,
    /// It was traced, and does not follow.
    NotImplied,
}

/// A set of small numbers that is emptied in constant time.
#[derive(Default)]
struct IndexSet {
    /// The members are those whose stamp is the current one.
    stamps: Vec<u64>,
    current: u64,
}

impl IndexSet {
    /// Empties the set, and makes room for numbers up to `highest`.
    fn reset(&mut self, highest: usize) {
        self.stamps.resize(self.stamps.len().max(highest + 1), 0);
        self.current += 1;
    }

    /// Whether the number is new.
    fn insert(&mut self, index: usize) -> bool {
        std::mem::replace(&mut self.stamps[index], self.current) != self.current
    }

    fn contains(&self, index: usize) -> bool {
        self.stamps[index] == self.current
    }
}

#[derive(Default)]
pub(super) struct ConflictAnalyser {
    clause: Vec<Literal>,
    /// By variable.
    marks: Vec<Redundancy>,
    marked: Vec<usize>,
    /// The decision levels of the clause.
    levels: IndexSet,
    /// The variables of the level that is being shrunk.
    block: IndexSet,
    /// The long clauses that were resolved.
    used: Vec<ClauseRef>,
    /// The clause before it was shrunk.
    unshrunk: Vec<Literal>,
    pub ticks: u64,
}

impl ConflictAnalyser {
    pub fn grow(&mut self, variables: usize) {
        self.marks.resize(variables, Redundancy::Unseen);
    }

    pub fn analyse(
        &mut self,
        conflict: Conflict,
        trail: &Trail,
        clauses: &mut ClauseDatabase,
        vsids: &mut Vsids,
    ) -> LearntClause<'_> {
        let asserted = self.resolve(conflict, trail, clauses);
        vsids.bump(&self.marked);
        self.credit_used_clauses(trail, clauses);

        let mut clause = std::mem::take(&mut self.clause);
        self.collect_levels(&clause, trail);
        clause.retain(|&literal| !self.is_redundant(literal, 0, trail, clauses));
        let glue = 1 + self.shrink(&mut clause, trail, clauses);
        self.unmark_all();

        let backjump_level = clause.first().map_or(0, |&literal| trail.level_of(literal));
        debug_assert!(backjump_level < trail.level_of(asserted));
        clause.insert(0, asserted);
        self.clause = clause;
        LearntClause { literals: &self.clause, backjump_level, glue }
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
        self.unmark_all();
        core
    }

    /// Resolves the conflict with reasons until one literal of the current level is left, the
    /// first unique implication point. It returns that one, and leaves the rest in `self.clause`.
    fn resolve(&mut self, conflict: Conflict, trail: &Trail, clauses: &ClauseDatabase) -> Literal {
        self.clause.clear();
        let Conflict { falsified, reason } = conflict;
        self.note_use(reason);
        let mut pending = self.meet(&[falsified], trail);
        pending += self.meet(clauses.literals(&reason, trail), trail);
        for &literal in trail.assigned().iter().rev() {
            if self.marks[literal.variable()] == Redundancy::Implied {
                pending -= 1;
                if pending == 0 {
                    return !literal;
                }
                self.note_use(*trail.reason(literal));
                pending += self.meet(clauses.literals(trail.reason(literal), trail), trail);
            }
        }
        unreachable!("a conflict has a literal of the current level")
    }

    /// Takes in the literals not met before, and counts those of them that are of this level.
    fn meet(&mut self, literals: &[Literal], trail: &Trail) -> usize {
        self.ticks += TICKS_FOR_A_CAUSE * literals.len() as u64;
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

    fn note_use(&mut self, reason: Antecedent) {
        if let Antecedent::Long(clause) = reason {
            self.used.push(clause);
        }
    }

    /// Marks the learnt clauses of this conflict as used, and lowers their glue if it has fallen.
    fn credit_used_clauses(&mut self, trail: &Trail, clauses: &mut ClauseDatabase) {
        while let Some(clause) = self.used.pop() {
            let Some(merit) = clauses.arena.merit(clause) else { continue };
            let mut glue = usize::from(merit.glue);
            if merit.glue > MAX_PERMANENT_GLUE {
                glue = glue.min(self.collect_levels(clauses.arena.literals(clause), trail));
            }
            clauses.arena.set_merit(clause, Merit::new(glue));
        }
    }

    /// Puts the levels of the literals in `self.levels`, and counts them.
    fn collect_levels(&mut self, literals: &[Literal], trail: &Trail) -> usize {
        self.levels.reset(trail.decision_level());
        literals.iter().filter(|&&literal| self.levels.insert(trail.level_of(literal))).count()
    }

    /// Replaces the literals of each level by one, where that brings in nothing else (Fleury and
    /// Biere 2021). One placed digit often stands for many candidates that it removed. This leaves
    /// the latest level first, and returns the number of levels.
    fn shrink(
        &mut self,
        clause: &mut Vec<Literal>,
        trail: &Trail,
        clauses: &ClauseDatabase,
    ) -> usize {
        let mut unshrunk = std::mem::take(&mut self.unshrunk);
        unshrunk.clear();
        unshrunk.append(clause);
        unshrunk.sort_unstable_by_key(|&literal| trail.place_of(literal));
        let mut levels = 0;
        for block in unshrunk.chunk_by(|&a, &b| trail.level_of(a) == trail.level_of(b)) {
            levels += 1;
            match self.sole_cause(block, trail, clauses) {
                Some(cause) => clause.push(cause),
                None => clause.extend_from_slice(block),
            }
        }
        clause.reverse();
        self.unshrunk = unshrunk;
        levels
    }

    /// The unique implication point of a block of literals of one level, in the order of the
    /// trail, if the rest of the clause implies all that it takes from lower levels.
    fn sole_cause(
        &mut self,
        block: &[Literal],
        trail: &Trail,
        clauses: &ClauseDatabase,
    ) -> Option<Literal> {
        let &[_, .., last] = block else { return None };
        self.block.reset(trail.variables());
        for literal in block {
            self.block.insert(literal.variable());
        }
        let mut pending = block.len();
        for &literal in trail.assigned()[..=trail.place_of(last)].iter().rev() {
            if !self.block.contains(literal.variable()) {
                continue;
            } else if pending == 1 {
                self.mark(literal, Redundancy::Implied);
                return Some(!literal);
            }
            pending -= 1;
            for &cause in clauses.literals(trail.reason(literal), trail) {
                if trail.level_of(cause) == trail.level_of(last) {
                    pending += usize::from(self.block.insert(cause.variable()));
                } else if !self.follows(cause, 0, trail, clauses) {
                    return None;
                }
            }
        }
        unreachable!("a level starts with its decision")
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
        !reason.is_empty()
            && depth <= MAX_MINIMISATION_DEPTH
            && reason.iter().all(|&cause| {
                cause.variable() == literal.variable() || self.follows(cause, depth, trail, clauses)
            })
    }

    /// Whether a literal is fixed, is in the clause, or is redundant beside it.
    #[inline]
    fn follows(
        &mut self,
        literal: Literal,
        depth: u32,
        trail: &Trail,
        clauses: &ClauseDatabase,
    ) -> bool {
        let level = trail.level_of(literal);
        if level > 0
            && self.marks[literal.variable()] == Redundancy::Unseen
            && self.levels.contains(level)
        {
            let follows = self.is_redundant(literal, depth + 1, trail, clauses);
            self.mark(literal, if follows { Redundancy::Implied } else { Redundancy::NotImplied });
        }
        level == 0 || self.marks[literal.variable()] == Redundancy::Implied
    }

    fn unmark_all(&mut self) {
        for variable in self.marked.drain(..) {
            self.marks[variable] = Redundancy::Unseen;
        }
    }

    fn mark(&mut self, literal: Literal, mark: Redundancy) {
        self.ticks += TICKS_FOR_A_MARK;
        self.marks[literal.variable()] = mark;
        self.marked.push(literal.variable());
    }
}
