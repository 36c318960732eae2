//! What is open in a plain Sudoku, as an exact cover: each candidate meets four needs, and each
//! need must be met once. In this form a guess costs only as much as follows from it.

use crate::puzzle::{Candidates, Digit, Houses};

#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub cell: usize,
    pub digit: Digit,
    /// Its cell, and its digit in its row, its column and its block.
    pub needs: [u32; 4],
}

pub(crate) struct Cover {
    pub candidates: Vec<Candidate>,
    /// For each need, the candidates that meet it.
    pub needs: Vec<Vec<u32>>,
}

impl Cover {
    /// The cells must be presolved, and the grid must have blocks.
    pub fn new(houses: &Houses, cells: &Candidates) -> Cover {
        let (mut candidates, mut needs) = (Vec::new(), Vec::<Vec<u32>>::new());
        let side = houses.side();
        let mut numbers = vec![None; 4 * side * side];
        for (cell, digits) in cells.iter().enumerate().filter(|(_, set)| set.only().is_none()) {
            for digit in digits.iter() {
                let mut keys = [cell; 4];
                for (key, house) in keys[1..].iter_mut().zip(houses.plain_of(cell)) {
                    *key = (side + house) * side + usize::from(digit) - 1;
                }
                let own_needs = keys.map(|key| {
                    let need = *numbers[key].get_or_insert(needs.len() as u32);
                    if need as usize == needs.len() {
                        needs.push(Vec::new());
                    }
                    needs[need as usize].push(candidates.len() as u32);
                    need
                });
                candidates.push(Candidate { cell, digit, needs: own_needs });
            }
        }
        Cover { candidates, needs }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Status {
    Open,
    Placed,
    Removed,
}

/// A cover in which some candidates are settled, with the singles that follow from them.
#[derive(Clone)]
pub(crate) struct Position<'a> {
    cover: &'a Cover,
    statuses: Vec<Status>,
    /// For each need, how many of its candidates are not removed.
    counts: Vec<u16>,
    /// The candidates that are not open, in the order in which they were settled.
    settled: Vec<u32>,
    /// Needs that are down to one candidate or none, and not yet looked at.
    scarce: Vec<u32>,
}

impl<'a> Position<'a> {
    pub fn new(cover: &'a Cover) -> Self {
        Position {
            cover,
            statuses: vec![Status::Open; cover.candidates.len()],
            counts: cover.needs.iter().map(|need| need.len() as u16).collect(),
            settled: Vec::new(),
            scarce: Vec::new(),
        }
    }

    pub fn status(&self, candidate: u32) -> Status {
        self.statuses[candidate as usize]
    }

    pub(super) fn settled(&self) -> &[u32] {
        &self.settled
    }

    pub fn open_count(&self) -> usize {
        self.statuses.len() - self.settled.len()
    }

    /// Places an open candidate, or removes it if singles refute it. If they refute that too, the
    /// position has no solution, and the answer is false.
    pub(super) fn guess(&mut self, candidate: u32) -> bool {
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
        while let Some(need) = self.scarce.pop() {
            let candidates = &self.cover.needs[need as usize];
            match candidates.iter().find(|&&other| self.status(other) != Status::Removed) {
                Some(&single) if self.status(single) == Status::Open => self.place(single),
                Some(_) => {}
                None => return false,
            }
        }
        true
    }

    fn place(&mut self, candidate: u32) {
        self.statuses[candidate as usize] = Status::Placed;
        self.settled.push(candidate);
        for need in self.cover.candidates[candidate as usize].needs {
            for &rival in &self.cover.needs[need as usize] {
                if self.status(rival) == Status::Open {
                    self.remove(rival);
                }
            }
        }
    }

    fn remove(&mut self, candidate: u32) {
        self.statuses[candidate as usize] = Status::Removed;
        self.settled.push(candidate);
        for need in self.cover.candidates[candidate as usize].needs {
            self.counts[need as usize] -= 1;
            if self.counts[need as usize] <= 1 {
                self.scarce.push(need);
            }
        }
    }

    fn undo(&mut self, start: usize) {
        self.scarce.clear();
        for candidate in self.settled.drain(start..) {
            let status = std::mem::replace(&mut self.statuses[candidate as usize], Status::Open);
            if status == Status::Removed {
                for need in self.cover.candidates[candidate as usize].needs {
                    self.counts[need as usize] += 1;
                }
            }
        }
    }
}
