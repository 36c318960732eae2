//! What is open in the houses, as an exact cover (Knuth 2000). Each candidate covers some items: its
//! cell, and its digit in each of its houses. In this form a guess costs only as much as follows
//! from it.

use super::Houses;
use crate::grid::{Digit, DigitSet};
use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub cell: usize,
    pub digit: Digit,
}

/// What at most one true candidate covers.
#[derive(Clone, Copy)]
pub(crate) enum Item {
    Cell(usize),
    Place { house: usize, digit: Digit },
}

/// Candidates are numbered by cell and then by digit, and items as the candidates first meet them.
pub(crate) struct Cover {
    pub candidates: Vec<Candidate>,
    pub items: Vec<Item>,
    /// For each item, the candidates that cover it.
    pub options: Vec<Vec<u32>>,
    /// For each item, whether it must be covered. A digit in a house that is not full need not be.
    pub is_primary: Vec<bool>,
    /// The items of each candidate in turn, and where those of each start.
    covered: Vec<u32>,
    starts: Vec<u32>,
    /// For each cell, its first candidate.
    firsts: Vec<usize>,
}

impl Cover {
    /// Takes the candidates of each cell. A filled cell has none, and its digit must already be
    /// out of its houses. The cells of layers may follow, which are in none.
    pub fn new(houses: &Houses, open: impl IntoIterator<Item = DigitSet>) -> Cover {
        let mut cover = Cover {
            candidates: Vec::new(),
            items: Vec::new(),
            options: Vec::new(),
            is_primary: Vec::new(),
            covered: Vec::new(),
            starts: vec![0],
            firsts: vec![0],
        };
        let digit_count = houses.digit_count();
        let mut places = vec![None; houses.all().len() * digit_count];
        for (cell, digits) in open.into_iter().enumerate() {
            let mut own = None;
            let in_grid = (cell < houses.shape().cell_count()).then(|| houses.of(cell));
            for digit in digits.iter() {
                cover.enter(Item::Cell(cell), true, &mut own);
                for house in in_grid.clone().into_iter().flatten() {
                    let number = &mut places[house * digit_count + usize::from(digit) - 1];
                    cover.enter(Item::Place { house, digit }, houses.is_full(house), number);
                }
                cover.candidates.push(Candidate { cell, digit });
                cover.starts.push(cover.covered.len() as u32);
            }
            cover.firsts.push(cover.candidates.len());
        }
        cover
    }

    /// Notes that the next candidate covers an item, which gets a number if it has none yet.
    fn enter(&mut self, item: Item, is_primary: bool, number: &mut Option<u32>) {
        let number = *number.get_or_insert_with(|| {
            self.items.push(item);
            self.options.push(Vec::new());
            self.is_primary.push(is_primary);
            self.items.len() as u32 - 1
        });
        self.options[number as usize].push(self.candidates.len() as u32);
        self.covered.push(number);
    }

    /// The items of a candidate: its cell, and its digit in its row, column, block and extra houses.
    #[inline]
    pub fn items_of(&self, candidate: u32) -> &[u32] {
        let candidate = candidate as usize;
        &self.covered[self.starts[candidate] as usize..self.starts[candidate + 1] as usize]
    }

    pub fn candidates_of(&self, cell: usize) -> Range<usize> {
        self.firsts[cell]..self.firsts[cell + 1]
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CandidateState {
    Open,
    Placed,
    Removed,
}

/// A cover in which some candidates are settled, with the singles that follow from them.
#[derive(Clone)]
pub(crate) struct Position<'a> {
    cover: &'a Cover,
    statuses: Vec<CandidateState>,
    /// For each item, how many of its candidates are not removed.
    counts: Vec<u16>,
    /// The candidates that are not open, in the order in which they were settled.
    settled: Vec<u32>,
    /// Items that are down to one candidate or none, and not yet looked at.
    scarce: Vec<u32>,
}

impl<'a> Position<'a> {
    pub fn new(cover: &'a Cover) -> Self {
        Position {
            cover,
            statuses: vec![CandidateState::Open; cover.candidates.len()],
            counts: cover.options.iter().map(|options| options.len() as u16).collect(),
            settled: Vec::new(),
            scarce: Vec::new(),
        }
    }

    pub fn status(&self, candidate: u32) -> CandidateState {
        self.statuses[candidate as usize]
    }

    pub fn settled(&self) -> &[u32] {
        &self.settled
    }

    pub fn open_count(&self) -> usize {
        self.statuses.len() - self.settled.len()
    }

    /// Places an open candidate, or removes it if singles refute it. If they refute that too, the
    /// position has no solution, and the answer is false.
    pub fn guess(&mut self, candidate: u32) -> bool {
        let start = self.settled.len();
        self.place(candidate);
        if self.follow_singles() {
            return true;
        }
        self.undo(start);
        self.remove(candidate);
        self.follow_singles()
    }

    fn follow_singles(&mut self) -> bool {
        while let Some(item) = self.scarce.pop() {
            if !self.cover.is_primary[item as usize] {
                continue;
            }
            let candidates = &self.cover.options[item as usize];
            match candidates.iter().find(|&&other| self.status(other) != CandidateState::Removed) {
                Some(&single) if self.status(single) == CandidateState::Open => self.place(single),
                Some(_) => {}
                None => return false,
            }
        }
        true
    }

    fn place(&mut self, candidate: u32) {
        self.statuses[candidate as usize] = CandidateState::Placed;
        self.settled.push(candidate);
        for &item in self.cover.items_of(candidate) {
            for &rival in &self.cover.options[item as usize] {
                if self.status(rival) == CandidateState::Open {
                    self.remove(rival);
                }
            }
        }
    }

    fn remove(&mut self, candidate: u32) {
        self.statuses[candidate as usize] = CandidateState::Removed;
        self.settled.push(candidate);
        for &item in self.cover.items_of(candidate) {
            self.counts[item as usize] -= 1;
            if self.counts[item as usize] <= 1 {
                self.scarce.push(item);
            }
        }
    }

    fn undo(&mut self, start: usize) {
        self.scarce.clear();
        for candidate in self.settled.drain(start..) {
            let status =
                std::mem::replace(&mut self.statuses[candidate as usize], CandidateState::Open);
            if status == CandidateState::Removed {
                for &item in self.cover.items_of(candidate) {
                    self.counts[item as usize] += 1;
                }
            }
        }
    }
}
