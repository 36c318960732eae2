//! The long clauses, end to end in one vector, so that one cache miss fetches a clause's header
//! and its first literals.

use super::trail::Literal;

/// Where a clause starts in the arena.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClauseRef(u32);

/// What decides whether a learnt clause is kept.
#[derive(Clone, Copy)]
pub(super) struct Merit {
    /// The fewest decision levels that its literals have been seen to span.
    pub glue: u16,
    /// How many reductions have passed since it was in a conflict.
    pub idle: u16,
}

impl Merit {
    pub fn new(glue: usize) -> Merit {
        Merit { glue: glue.clamp(1, u16::MAX.into()) as u16, idle: 0 }
    }

    /// A given clause has no merit, and is written as a glue of 0.
    fn pack(merit: Option<Merit>) -> u32 {
        merit.map_or(0, |Merit { glue, idle }| u32::from(glue) | u32::from(idle) << 16)
    }

    fn unpack(word: u32) -> Option<Merit> {
        (word > 0).then_some(Merit { glue: word as u16, idle: (word >> 16) as u16 })
    }
}

// The words of a header.
const MERIT: usize = 0;
const LENGTH: usize = 1;
const SEARCH_START: usize = 2;
const HEADER: usize = 3;

/// A clause, as propagation changes it.
pub(super) struct OpenClause<'a> {
    pub watched: &'a mut [Literal],
    pub rest: &'a mut [Literal],
    /// The place in `rest` where the last search for a watch ended (Gent 2013).
    pub search_start: &'a mut u32,
}

#[derive(Default)]
pub(super) struct Arena {
    words: Vec<Literal>,
}

impl Arena {
    pub fn clear(&mut self) {
        self.words.clear();
    }

    pub fn add(&mut self, literals: &[Literal], merit: Option<Merit>) -> ClauseRef {
        let start = u32::try_from(self.words.len()).expect("too many clauses");
        self.words.extend([
            Literal(Merit::pack(merit)),
            Literal(literals.len() as u32),
            Literal(0),
        ]);
        self.words.extend_from_slice(literals);
        ClauseRef(start)
    }

    /// Every clause, oldest first.
    pub fn clauses(&self) -> impl Iterator<Item = ClauseRef> {
        let at = |start: usize| (start < self.words.len()).then_some(ClauseRef(start as u32));
        std::iter::successors(at(0), move |&clause| {
            at(clause.0 as usize + HEADER + self.literals(clause).len())
        })
    }

    #[inline]
    pub fn literals(&self, clause: ClauseRef) -> &[Literal] {
        let start = clause.0 as usize;
        &self.words[start + HEADER..][..self.words[start + LENGTH].index()]
    }

    #[inline]
    pub fn open(&mut self, clause: ClauseRef) -> OpenClause<'_> {
        let (header, rest) = self.words[clause.0 as usize..].split_at_mut(HEADER);
        let (watched, rest) = rest[..header[LENGTH].index()].split_at_mut(2);
        OpenClause { watched, rest, search_start: &mut header[SEARCH_START].0 }
    }

    pub fn merit(&self, clause: ClauseRef) -> Option<Merit> {
        Merit::unpack(self.words[clause.0 as usize + MERIT].0)
    }

    pub fn set_merit(&mut self, clause: ClauseRef, merit: Merit) {
        self.words[clause.0 as usize + MERIT].0 = Merit::pack(Some(merit));
    }
}
