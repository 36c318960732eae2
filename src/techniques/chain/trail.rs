//! What follows from assuming candidates, by singles and clues, with the cause of each.

use crate::bits::set_bits;
use crate::grid::Digit;
use crate::model::{Candidate, Cover};
use crate::techniques::{Board, CompiledClue, DigitWord};
use std::collections::{HashMap, VecDeque};

/// The work of asking a clue, for each of its cells, where ruling out a candidate is 1.
const WORK_OF_A_CLUE: u64 = 8;

/// Something that rules candidates out. Candidates and items are numbered as in the [`Cover`], and
/// clues as in the [`ChainTrail`].
#[derive(Clone, Copy)]
pub(super) enum TrailEvent {
    Assumed(usize),
    Single { candidate: usize, item: usize },
    Clue(usize),
}

#[derive(Clone, Copy)]
pub(super) enum ChainConflict {
    Item(usize),
    Clue(usize),
}

/// The lengths to which the trail can be cut back.
#[derive(Clone, Copy)]
pub(super) struct TrailMark {
    pub events: usize,
    pub falses: usize,
}

pub(super) struct ChainTrail<'a> {
    pub board: &'a Board<'a>,
    pub cover: Cover,
    pub clues: Vec<&'a CompiledClue>,

    pub events: Vec<TrailEvent>,
    /// For each candidate that is false, the event that ruled it out.
    pub ruled_out_by: Vec<Option<u32>>,
    /// For each item, how many of its candidates are not false.
    pub open_options: Vec<u32>,
    pub work: u64,
    is_true: Vec<bool>,
    falses: Vec<usize>,
    /// Primary items that are down to one option, and clues that have lost a candidate.
    unit_items: VecDeque<usize>,
    pending_clues: VecDeque<usize>,
    is_pending: Vec<bool>,
    /// For each cell, its clues and its digits. Both are empty if there is no clue at all.
    clues_of: Vec<Vec<usize>>,
    domains: Vec<DigitWord>,
    /// For each clue, what it has made of the candidates of its cells, which many probes share.
    answers: Vec<HashMap<Vec<DigitWord>, Option<Vec<DigitWord>>>>,
}

impl<'a> ChainTrail<'a> {
    pub fn new(board: &'a Board<'a>, clues: Vec<&'a CompiledClue>) -> Self {
        let cover = Cover::new(board.houses, board.candidates.iter().copied());
        let cells = if clues.is_empty() { 0 } else { board.candidates.len() };
        let mut clues_of = vec![Vec::new(); cells];
        for (number, clue) in clues.iter().enumerate() {
            for &cell in &clue.cells {
                clues_of[cell].push(number);
            }
        }
        ChainTrail {
            board,
            events: Vec::new(),
            ruled_out_by: vec![None; cover.candidates.len()],
            open_options: cover.options.iter().map(|options| options.len() as u32).collect(),
            work: 0,
            is_true: vec![false; cover.candidates.len()],
            falses: Vec::new(),
            unit_items: VecDeque::new(),
            pending_clues: VecDeque::new(),
            is_pending: vec![false; clues.len()],
            domains: (0..cells).map(|cell| board.domain(cell)).collect(),
            answers: vec![HashMap::new(); clues.len()],
            cover,
            clues,
            clues_of,
        }
    }

    pub fn mark(&self) -> TrailMark {
        TrailMark { events: self.events.len(), falses: self.falses.len() }
    }

    pub fn is_open(&self, candidate: usize) -> bool {
        self.ruled_out_by[candidate].is_none() && !self.is_true[candidate]
    }

    /// The candidates that cover an item.
    pub fn options(&self, item: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.cover.options[item].iter().map(|&option| option as usize)
    }

    /// The items of a candidate that must be covered.
    pub fn primary_items(&self, candidate: usize) -> impl Iterator<Item = usize> {
        let items = self.cover.items_of(candidate as u32).iter().map(|&item| item as usize);
        items.filter(|&item| self.cover.is_primary[item])
    }

    /// Propagates breadth first, and singles before clues, which keeps chains short and plain.
    pub fn assume(&mut self, candidate: usize) -> Result<(), ChainConflict> {
        let mut outcome = self.place(candidate, TrailEvent::Assumed(candidate));
        while outcome.is_ok() {
            if let Some(item) = self.unit_items.pop_front() {
                let last = self.options(item).find(|&last| self.is_open(last));
                if let Some(candidate) = last {
                    outcome = self.place(candidate, TrailEvent::Single { candidate, item });
                }
            } else if let Some(clue) = self.pending_clues.pop_front() {
                outcome = self.consult(clue);
                self.is_pending[clue] = false;
            } else {
                return Ok(());
            }
        }
        self.unit_items.clear();
        self.pending_clues.clear();
        self.is_pending.fill(false);
        outcome
    }

    fn place(&mut self, candidate: usize, event: TrailEvent) -> Result<(), ChainConflict> {
        self.is_true[candidate] = true;
        self.events.push(event);
        // Indices, since ruling a candidate out borrows the whole trail.
        for index in 0..self.cover.items_of(candidate as u32).len() {
            let item = self.cover.items_of(candidate as u32)[index] as usize;
            for index in 0..self.cover.options[item].len() {
                let rival = self.cover.options[item][index] as usize;
                if rival != candidate {
                    self.rule_out(rival)?;
                }
            }
        }
        let board = self.board;
        let Candidate { cell, digit } = self.cover.candidates[candidate];
        board.seen_in_groups(cell).try_for_each(|other| self.remove(other, digit))
    }

    fn consult(&mut self, number: usize) -> Result<(), ChainConflict> {
        let clue = self.clues[number];
        let before = Vec::from_iter(clue.cells.iter().map(|&cell| self.domains[cell]));
        let left = self.answer(number, &before).ok_or(ChainConflict::Clue(number))?;
        if *left != before {
            let left = left.clone();
            self.events.push(TrailEvent::Clue(number));
            for ((&cell, before), left) in clue.cells.iter().zip(before).zip(left) {
                set_bits(before & !left).try_for_each(|bit| self.remove(cell, bit as Digit + 1))?;
            }
        }
        Ok(())
    }

    /// What a clue leaves of these candidates of its cells, unless it is broken.
    pub fn answer(&mut self, clue: usize, domains: &[DigitWord]) -> Option<&Vec<DigitWord>> {
        self.work += domains.len() as u64;
        if !self.answers[clue].contains_key(domains) {
            self.work += WORK_OF_A_CLUE * domains.len() as u64;
            let mut left = domains.to_vec();
            let left = self.clues[clue].narrow(&mut left).then_some(left);
            self.answers[clue].insert(domains.to_vec(), left);
        }
        self.answers[clue][domains].as_ref()
    }

    fn remove(&mut self, cell: usize, digit: Digit) -> Result<(), ChainConflict> {
        let mut in_cell = self.cover.candidates_of(cell);
        let found = in_cell.find(|&candidate| self.cover.candidates[candidate].digit == digit);
        found.map_or(Ok(()), |candidate| self.rule_out(candidate))
    }

    #[inline]
    fn rule_out(&mut self, candidate: usize) -> Result<(), ChainConflict> {
        if self.ruled_out_by[candidate].is_some() {
            return Ok(());
        }
        debug_assert!(!self.events.is_empty(), "every false candidate has a cause");
        self.ruled_out_by[candidate] = Some(self.events.len() as u32 - 1);
        self.falses.push(candidate);
        if !self.clues.is_empty() {
            let Candidate { cell, digit } = self.cover.candidates[candidate];
            self.domains[cell] &= !bit_of(digit);
            for &clue in &self.clues_of[cell] {
                if !std::mem::replace(&mut self.is_pending[clue], true) {
                    self.pending_clues.push_back(clue);
                }
            }
        }
        let mut outcome = Ok(());
        for &item in self.cover.items_of(candidate as u32) {
            let item = item as usize;
            self.open_options[item] -= 1;
            match self.open_options[item] {
                2.. => {}
                _ if !self.cover.is_primary[item] => {}
                1 => self.unit_items.push_back(item),
                0 => outcome = outcome.and(Err(ChainConflict::Item(item))),
            }
        }
        outcome
    }

    pub fn undo(&mut self, TrailMark { events, falses }: TrailMark) {
        self.work += (self.falses.len() - falses) as u64;
        for candidate in self.events.drain(events..).filter_map(TrailEvent::candidate) {
            self.is_true[candidate] = false;
        }
        for candidate in self.falses.drain(falses..) {
            self.ruled_out_by[candidate] = None;
            for &item in self.cover.items_of(candidate as u32) {
                self.open_options[item as usize] += 1;
            }
            if !self.clues.is_empty() {
                let Candidate { cell, digit } = self.cover.candidates[candidate];
                self.domains[cell] |= bit_of(digit);
            }
        }
    }
}

/// A cell with more digits than a word holds is in no clue, so its word is never read.
fn bit_of(digit: Digit) -> DigitWord {
    DigitWord::unbounded_shl(1, u32::from(digit) - 1)
}

impl TrailEvent {
    /// The candidate that it makes true.
    pub fn candidate(self) -> Option<usize> {
        match self {
            TrailEvent::Assumed(candidate) | TrailEvent::Single { candidate, .. } => {
                Some(candidate)
            }
            TrailEvent::Clue(_) => None,
        }
    }
}
