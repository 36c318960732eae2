//! The clause database, and unit propagation through it.
//!
//! A binary clause is a pair of implications. A longer one is watched by its first two literals
//! (Moskewicz and others 2001). After propagation, a watched literal is false only if its clause
//! is satisfied.

use super::trail::{Antecedent, Literal, Trail};
use super::tuning::MAX_PERMANENT_GLUE;

/// A clause whose literals are all false.
pub(super) struct Conflict {
    /// One of them, and the reason that it should be true.
    pub falsified: Literal,
    pub reason: Antecedent,
}

struct LongClause {
    /// Its place in the arena.
    start: u32,
    /// Only a learnt clause has one.
    glue: Option<u32>,
}

#[derive(Clone, Copy)]
struct Watch {
    /// Some other literal of the clause. While it is true, the clause need not be looked at.
    blocker: Literal,
    clause: u32,
}

#[derive(Default)]
pub(super) struct ClauseDatabase {
    /// By literal: what it implies.
    implied: Vec<Vec<Literal>>,
    /// By literal: the long clauses to look at when it turns false.
    watches: Vec<Vec<Watch>>,
    /// Each long clause as its length and then its literals, so that one cache miss fetches both.
    arena: Vec<Literal>,
    long: Vec<LongClause>,
    work: u64,
}

impl ClauseDatabase {
    pub fn grow(&mut self, variables: usize) {
        if self.implied.len() < 2 * variables {
            self.implied.resize_with(2 * variables, Vec::new);
            self.watches.resize_with(2 * variables, Vec::new);
        }
    }

    pub fn clear(&mut self) {
        for (implied, watches) in self.implied.iter_mut().zip(&mut self.watches) {
            implied.clear();
            watches.clear();
        }
        self.arena.clear();
        self.long.clear();
        self.work = 0;
    }

    /// The literals propagated and the clauses looked at.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Adds a clause of two or more literals, and returns it as a reason for the first.
    pub fn add(&mut self, clause: &[Literal], glue: Option<u32>) -> Antecedent {
        let first = clause[0];
        let second = clause[1];
        debug_assert_ne!(first.variable(), second.variable());
        if clause.len() == 2 {
            self.implied[(!first).index()].push(second);
            self.implied[(!second).index()].push(first);
            return Antecedent::Binary(second);
        }
        let start = self.arena.len() as u32;
        self.arena.push(Literal(clause.len() as u32));
        self.arena.extend_from_slice(clause);
        self.long.push(LongClause { start, glue });
        self.watches[first.index()].push(Watch { blocker: second, clause: start });
        self.watches[second.index()].push(Watch { blocker: first, clause: start });
        Antecedent::Long(start)
    }

    pub fn add_at_most_one(&mut self, group: &[Literal]) {
        for (index, literal) in group.iter().enumerate() {
            let implied = &mut self.implied[literal.index()];
            let own_place = implied.len() + index;
            implied.extend(group.iter().map(|&other| !other));
            implied.swap_remove(own_place);
        }
    }

    /// The literals of a reason. Those of a long clause include the one that it implied.
    pub fn literals<'a>(&'a self, reason: &'a Antecedent, trail: &'a Trail) -> &'a [Literal] {
        match reason {
            Antecedent::None => &[],
            Antecedent::Binary(other) => std::slice::from_ref(other),
            Antecedent::Long(start) => stored(&self.arena, *start),
            Antecedent::Theory(start) => stored(trail.explanations(), *start),
        }
    }

    /// Assigns all that the trail implies. Binary clauses go first, as they are the cheapest to
    /// follow and make the shortest reasons.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        loop {
            while let Some(literal) = trail.next_for_binary_clauses() {
                self.work += 1;
                let reason = Antecedent::Binary(!literal);
                for &implied in &self.implied[literal.index()] {
                    if trail.is_false(implied) {
                        return Err(Conflict { falsified: implied, reason });
                    } else if !trail.is_true(implied) {
                        trail.assign(implied, reason);
                    }
                }
            }
            let Some(literal) = trail.next_for_long_clauses() else { return Ok(()) };
            if !self.watches[(!literal).index()].is_empty() {
                let mut watches = std::mem::take(&mut self.watches[(!literal).index()]);
                let outcome = self.visit(!literal, &mut watches, trail);
                self.watches[(!literal).index()] = watches;
                outcome?;
            }
        }
    }

    /// Finds each clause that watches a false literal another to watch, or else propagates it.
    fn visit(
        &mut self,
        falsified: Literal,
        watches: &mut Vec<Watch>,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let mut index = 0;
        while let Some(watch) = watches.get_mut(index) {
            index += 1;
            if trail.is_true(watch.blocker) {
                continue;
            }
            self.work += 1;
            let start = watch.clause as usize;
            let length = self.arena[start].index();
            let (watched, rest) = self.arena[start + 1..][..length].split_at_mut(2);
            debug_assert!(watched.contains(&falsified));
            // The other watched literal, found with no branch.
            let other = Literal(watched[0].0 ^ watched[1].0 ^ falsified.0);
            watch.blocker = other;
            if trail.is_true(other) {
                continue;
            }
            match rest.iter_mut().find(|literal| !trail.is_false(**literal)) {
                Some(&mut satisfied) if trail.is_true(satisfied) => watch.blocker = satisfied,
                Some(open) => {
                    watched[0] = other;
                    watched[1] = std::mem::replace(open, falsified);
                    index -= 1;
                    self.watches[watched[1].index()].push(watches.swap_remove(index));
                }
                None if trail.is_false(other) => {
                    return Err(Conflict {
                        falsified: other,
                        reason: Antecedent::Long(watch.clause),
                    });
                }
                None => trail.assign(other, Antecedent::Long(watch.clause)),
            }
        }
        Ok(())
    }

    /// Reduces the database: drops the worse half of the learnt clauses, and whatever the trail
    /// settles. The trail must be propagated.
    pub fn reduce(&mut self, trail: &Trail) {
        debug_assert_eq!(trail.decision_level(), 0);
        let arena = std::mem::take(&mut self.arena);
        let mut long = std::mem::take(&mut self.long);
        long.sort_by_key(|clause| (clause.glue, stored(&arena, clause.start).len()));
        let permanent = long.partition_point(|clause| clause.glue <= Some(MAX_PERMANENT_GLUE));
        long.truncate(permanent.midpoint(long.len()));
        for watches in &mut self.watches {
            watches.clear();
        }
        let mut open = Vec::new();
        for LongClause { start, glue } in long {
            let clause = stored(&arena, start);
            if !clause.iter().any(|&literal| trail.is_true(literal)) {
                open.clear();
                open.extend(clause.iter().filter(|&&literal| trail.is_unassigned(literal)));
                self.add(&open, glue);
            }
        }
    }
}

fn stored(arena: &[Literal], start: u32) -> &[Literal] {
    &arena[start as usize + 1..][..arena[start as usize].index()]
}
