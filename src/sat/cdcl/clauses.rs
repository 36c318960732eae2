//! The clause database, and unit propagation through it.
//!
//! A binary clause is a pair of implications. A longer one is watched by its first two literals
//! (Moskewicz and others 2001). After propagation, a watched literal is false only if its clause
//! is satisfied.

use super::arena::{Arena, ClauseRef, Merit, OpenClause};
use super::lists::Lists;
use super::reduction::survivors;
use super::trail::{Antecedent, Literal, Trail};
use super::tuning::{TICKS_FOR_A_CLAUSE, TICKS_FOR_A_LITERAL};
use crate::bits::set_bits;

/// As many literals as `Trail::not_true` takes.
const CHUNK: usize = u64::BITS as usize;

/// A clause whose literals are all false.
pub(super) struct Conflict {
    /// One of them, and the reason that it should be true.
    pub falsified: Literal,
    pub reason: Antecedent,
}

#[derive(Clone, Copy, Default)]
struct Watch {
    /// Some other literal of the clause. While it is true, the clause need not be looked at.
    blocker: Literal,
    clause: ClauseRef,
}

#[derive(Default)]
pub(super) struct ClauseDatabase {
    /// By literal: what it implies.
    implied: Lists<Literal>,
    /// By literal: the long clauses to look at when it turns false.
    watches: Lists<Watch>,
    pub arena: Arena,
    /// The watches that leave the list in hand: their places there, and the literals they go to.
    moved: Vec<(usize, Literal)>,
    /// The negated literals of the group being added.
    group: Vec<Literal>,
    /// How many literals were fixed when the binary clauses were last swept.
    swept: usize,
    ticks: u64,
}

impl ClauseDatabase {
    pub fn grow(&mut self, variables: usize) {
        self.implied.grow(variables);
        self.watches.grow(variables);
    }

    pub fn clear(&mut self) {
        self.implied.clear();
        self.watches.clear();
        self.arena.clear();
        self.ticks = 0;
        self.swept = 0;
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    pub fn implied_by(&self, literal: Literal) -> &[Literal] {
        self.implied.of(literal)
    }

    /// Adds a clause of two or more literals, and returns it as a reason for the first.
    pub fn add(&mut self, clause: &[Literal], merit: Option<Merit>) -> Antecedent {
        let first = clause[0];
        let second = clause[1];
        debug_assert_ne!(first.variable(), second.variable());
        if clause.len() == 2 {
            self.implied.push(!first, second);
            self.implied.push(!second, first);
            return Antecedent::Binary(second);
        }
        let clause = self.arena.add(clause, merit);
        self.watches.push(first, Watch { blocker: second, clause });
        self.watches.push(second, Watch { blocker: first, clause });
        Antecedent::Long(clause)
    }

    pub fn add_at_most_one(&mut self, group: &[Literal]) {
        self.group.clear();
        self.group.extend(group.iter().map(|&literal| !literal));
        for (index, &literal) in group.iter().enumerate() {
            let own_place = self.implied.of(literal).len() + index;
            self.implied.extend(literal, &self.group);
            self.implied.swap_remove(literal, own_place);
        }
    }

    /// The literals of a reason. Those of a long clause include the one that it implied.
    #[inline]
    pub fn literals<'a>(&'a self, reason: &'a Antecedent, trail: &'a Trail) -> &'a [Literal] {
        match reason {
            Antecedent::None => &[],
            Antecedent::Binary(other) => std::slice::from_ref(other),
            Antecedent::Long(clause) => self.arena.literals(*clause),
            Antecedent::Theory(start) => trail.explanation(*start),
        }
    }

    /// Assigns all that the trail implies. Binary clauses go first, as they are the cheapest to
    /// follow and make the shortest reasons.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        loop {
            while let Some(literal) = trail.next_for_binary_clauses() {
                self.follow_implications(literal, trail)?;
            }
            let Some(literal) = trail.next_for_long_clauses() else { return Ok(()) };
            if !self.watches.of(!literal).is_empty() {
                let outcome = self.visit(!literal, trail);
                // From the last place to the first, so that no removal moves one that is to come.
                while let Some((place, watched)) = self.moved.pop() {
                    let watch = self.watches.swap_remove(!literal, place);
                    self.watches.push(watched, watch);
                }
                outcome?;
            }
        }
    }

    #[inline]
    fn follow_implications(&mut self, literal: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        let reason = Antecedent::Binary(!literal);
        let implied = self.implied.of(literal);
        self.ticks += TICKS_FOR_A_LITERAL + implied.len() as u64 / 2;
        for chunk in implied.chunks(CHUNK) {
            for index in set_bits(trail.not_true(chunk.iter().copied())) {
                if trail.is_false(chunk[index]) {
                    return Err(Conflict { falsified: chunk[index], reason });
                } else if !trail.is_true(chunk[index]) {
                    trail.assign(chunk[index], reason);
                }
            }
        }
        Ok(())
    }

    /// Finds each clause that watches a false literal another to watch, or else propagates it.
    fn visit(&mut self, falsified: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        for (number, chunk) in self.watches.of_mut(falsified).chunks_mut(CHUNK).enumerate() {
            let unblocked = trail.not_true(chunk.iter().map(|watch| watch.blocker));
            self.ticks +=
                chunk.len() as u64 + TICKS_FOR_A_CLAUSE * u64::from(unblocked.count_ones());
            for index in set_bits(unblocked) {
                let watch = &mut chunk[index];
                let OpenClause { watched, rest, search_start } = self.arena.open(watch.clause);
                debug_assert!(watched.contains(&falsified));
                // The other watched literal, found with no branch.
                let other = Literal(watched[0].0 ^ watched[1].0 ^ falsified.0);
                watch.blocker = other;
                if trail.is_true(other) {
                    continue;
                }
                let reason = Antecedent::Long(watch.clause);
                match find_not_false(rest, search_start, trail) {
                    Some(&mut satisfied) if trail.is_true(satisfied) => watch.blocker = satisfied,
                    Some(open) => {
                        watched[0] = other;
                        watched[1] = std::mem::replace(open, falsified);
                        self.moved.push((number * CHUNK + index, watched[1]));
                    }
                    None if trail.is_false(other) => {
                        return Err(Conflict { falsified: other, reason });
                    }
                    None => trail.assign(other, reason),
                }
            }
        }
        Ok(())
    }

    /// Drops the learnt clauses that have not earned their place, and whatever the trail settles.
    /// The trail must be propagated. The reasons of its literals are lost, but are never needed.
    pub fn reduce(&mut self, trail: &Trail) {
        debug_assert_eq!(trail.decision_level(), 0);
        if trail.assigned().len() > self.swept {
            self.swept = trail.assigned().len();
            self.implied
                .retain(|cause, effect| trail.is_unassigned(cause) && trail.is_unassigned(effect));
        }
        let arena = std::mem::take(&mut self.arena);
        self.watches.empty_all();
        let mut open = Vec::new();
        for clause in survivors(&arena) {
            let literals = arena.literals(clause);
            if !literals.iter().any(|&literal| trail.is_true(literal)) {
                open.clear();
                open.extend(literals.iter().filter(|&&literal| trail.is_unassigned(literal)));
                let aged = |merit: Merit| Merit { idle: merit.idle.saturating_add(1), ..merit };
                self.add(&open, arena.merit(clause).map(aged));
            }
        }
    }
}

/// Searches once round the literals from `start`, which it moves to the one that it finds.
#[inline]
fn find_not_false<'a>(
    literals: &'a mut [Literal],
    start: &mut u32,
    trail: &Trail,
) -> Option<&'a mut Literal> {
    let mut place = *start as usize;
    for _ in 0..literals.len() {
        if !trail.is_false(literals[place]) {
            *start = place as u32;
            return Some(&mut literals[place]);
        }
        place = if place + 1 == literals.len() { 0 } else { place + 1 };
    }
    None
}
