//! A growing list for each literal, all in one allocation. A formula of a million clauses then
//! loads without a million calls of the allocator.

use super::trail::Literal;

/// A list's place in the pool. Those of two lists never overlap.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    length: u32,
    capacity: u32,
}

#[derive(Default)]
pub(super) struct Lists<T> {
    spans: Vec<Span>,
    pool: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    pub fn grow(&mut self, variables: usize) {
        self.spans.resize(2 * variables, Span::default());
    }

    /// Drops the lists, but keeps the memory.
    pub fn clear(&mut self) {
        self.spans.clear();
        self.pool.clear();
    }

    #[inline]
    pub fn of(&self, literal: Literal) -> &[T] {
        let span = self.spans[literal.index()];
        &self.pool[span.start as usize..][..span.length as usize]
    }

    #[inline]
    pub fn of_mut(&mut self, literal: Literal) -> &mut [T] {
        let span = self.spans[literal.index()];
        &mut self.pool[span.start as usize..][..span.length as usize]
    }

    #[inline]
    pub fn push(&mut self, literal: Literal, item: T) {
        self.reserve(literal, 1);
        let span = &mut self.spans[literal.index()];
        self.pool[(span.start + span.length) as usize] = item;
        span.length += 1;
    }

    #[inline]
    pub fn extend(&mut self, literal: Literal, items: &[T]) {
        self.reserve(literal, items.len());
        let span = &mut self.spans[literal.index()];
        self.pool[(span.start + span.length) as usize..][..items.len()].copy_from_slice(items);
        span.length += items.len() as u32;
    }

    #[inline]
    fn reserve(&mut self, literal: Literal, more: usize) {
        let span = self.spans[literal.index()];
        if ((span.capacity - span.length) as usize) < more {
            self.relocate(literal, 2 * (span.length as usize + more + 1));
        }
    }

    /// Moves a list to the end of the pool. Its old place is not used again, but as a list at
    /// least doubles with each move, no more than half of the pool is lost.
    #[inline(never)]
    fn relocate(&mut self, literal: Literal, capacity: usize) {
        let span = &mut self.spans[literal.index()];
        let start = self.pool.len();
        assert!(u32::try_from(start + capacity).is_ok(), "too many clauses");
        self.pool.resize(start + capacity, T::default());
        self.pool.copy_within(span.start as usize..(span.start + span.length) as usize, start);
        span.start = start as u32;
        span.capacity = capacity as u32;
    }

    #[inline]
    pub fn swap_remove(&mut self, literal: Literal, index: usize) -> T {
        let span = &mut self.spans[literal.index()];
        debug_assert!(index < span.length as usize);
        span.length -= 1;
        let last = self.pool[(span.start + span.length) as usize];
        std::mem::replace(&mut self.pool[span.start as usize + index], last)
    }

    /// Empties every list, and leaves each its room.
    pub fn empty_all(&mut self) {
        for span in &mut self.spans {
            span.length = 0;
        }
    }

    pub fn retain(&mut self, mut keeps: impl FnMut(Literal, T) -> bool) {
        for (index, span) in self.spans.iter_mut().enumerate() {
            let list = &mut self.pool[span.start as usize..][..span.length as usize];
            span.length = 0;
            for place in 0..list.len() {
                if keeps(Literal(index as u32), list[place]) {
                    list[span.length as usize] = list[place];
                    span.length += 1;
                }
            }
        }
    }
}
