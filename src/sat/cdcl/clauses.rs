//! The clauses, and unit propagation through them.
//!
//! A clause of two literals is a pair of implications. A longer one is watched by its first two
//! literals (Moskewicz and others 2001).

use super::trail::{Code, Reason, Trail};

/// A learnt clause over this few levels is kept for good (Audemard and Simon 2009).
const LASTING_GLUE: u32 = 2;

/// A clause whose literals are all false: one of them, and the reason that it should be true.
pub(super) struct Conflict(pub Code, pub Reason);

#[derive(Clone, Copy)]
struct Watch {
    /// Some other literal of the clause. While it is true, the clause need not be looked at.
    blocker: Code,
    clause: u32,
}

#[derive(Default)]
pub(super) struct Clauses {
    /// By literal: what it implies.
    implied: Vec<Vec<Code>>,
    /// By literal: the long clauses to look at when it turns false.
    watches: Vec<Vec<Watch>>,
    /// Each long clause as its length and then its literals, so that one cache miss fetches both.
    store: Vec<Code>,
    /// Where each long clause starts, and its glue if it was learnt.
    long: Vec<(u32, Option<u32>)>,
    work: u64,
}

impl Clauses {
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
        self.store.clear();
        self.long.clear();
        self.work = 0;
    }

    /// The literals propagated and the clauses looked at.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Adds a clause of two or more literals, and returns it as a reason for the first.
    pub fn add(&mut self, clause: &[Code], glue: Option<u32>) -> Reason {
        let (first, second) = (clause[0], clause[1]);
        if clause.len() == 2 {
            self.implied[(!first).index()].push(second);
            self.implied[(!second).index()].push(first);
            return Reason::Binary(second);
        }
        let start = self.store.len() as u32;
        self.store.push(Code(clause.len() as u32));
        self.store.extend_from_slice(clause);
        self.long.push((start, glue));
        self.watches[first.index()].push(Watch { blocker: second, clause: start });
        self.watches[second.index()].push(Watch { blocker: first, clause: start });
        Reason::Long(start)
    }

    pub fn add_at_most_one(&mut self, group: &[Code]) {
        for (index, code) in group.iter().enumerate() {
            let implied = &mut self.implied[code.index()];
            let own_place = implied.len() + index;
            implied.extend(group.iter().map(|&other| !other));
            implied.swap_remove(own_place);
        }
    }

    /// The literals of a reason. Those of a long clause include the one that it implied.
    pub fn literals<'a>(&'a self, reason: &'a Reason) -> &'a [Code] {
        match reason {
            Reason::None => &[],
            Reason::Binary(other) => std::slice::from_ref(other),
            Reason::Long(start) => stored(&self.store, *start),
        }
    }

    /// Assigns all that the trail implies. Binary clauses go first, as they are the cheapest to
    /// follow and make the shortest reasons.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        loop {
            while let Some(code) = trail.next_for_binary_clauses() {
                self.work += 1;
                let reason = Reason::Binary(!code);
                for &implied in &self.implied[code.index()] {
                    if trail.is_false(implied) {
                        return Err(Conflict(implied, reason));
                    } else if !trail.is_true(implied) {
                        trail.assign(implied, reason);
                    }
                }
            }
            let Some(code) = trail.next_for_long_clauses() else { return Ok(()) };
            if !self.watches[(!code).index()].is_empty() {
                let mut watches = std::mem::take(&mut self.watches[(!code).index()]);
                let outcome = self.visit(!code, &mut watches, trail);
                self.watches[(!code).index()] = watches;
                outcome?;
            }
        }
    }

    /// Finds each clause that watches a false literal another to watch, or else propagates it.
    fn visit(
        &mut self,
        falsified: Code,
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
            let length = self.store[start].index();
            let (watched, rest) = self.store[start + 1..][..length].split_at_mut(2);
            let other = Code(watched[0].0 ^ watched[1].0 ^ falsified.0);
            watch.blocker = other;
            if trail.is_true(other) {
                continue;
            }
            match rest.iter_mut().find(|code| !trail.is_false(**code)) {
                Some(&mut satisfied) if trail.is_true(satisfied) => watch.blocker = satisfied,
                Some(open) => {
                    (watched[0], watched[1], *open) = (other, *open, falsified);
                    index -= 1;
                    self.watches[watched[1].index()].push(watches.swap_remove(index));
                }
                None if trail.is_false(other) => {
                    return Err(Conflict(other, Reason::Long(watch.clause)));
                }
                None => trail.assign(other, Reason::Long(watch.clause)),
            }
        }
        Ok(())
    }

    /// Drops the worse half of the learnt clauses, and whatever the trail settles. The trail must
    /// be propagated, and have no decision.
    pub fn forget(&mut self, trail: &Trail) {
        let (store, mut long) = (std::mem::take(&mut self.store), std::mem::take(&mut self.long));
        long.sort_by_key(|&(start, glue)| (glue, store[start as usize]));
        let lasting = long.partition_point(|&(_, glue)| glue <= Some(LASTING_GLUE));
        long.truncate(lasting.midpoint(long.len()));
        for watches in &mut self.watches {
            watches.clear();
        }
        let mut open = Vec::new();
        for (start, glue) in long {
            let clause = stored(&store, start);
            if !clause.iter().any(|&code| trail.is_true(code)) {
                open.clear();
                open.extend(clause.iter().filter(|&&code| trail.is_open(code)));
                self.add(&open, glue);
            }
        }
    }
}

fn stored(store: &[Code], start: u32) -> &[Code] {
    &store[start as usize + 1..][..store[start as usize].index()]
}
