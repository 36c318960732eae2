//! What follows from assuming candidates, by singles and clues, with the cause of each.

use crate::logic::{Board, Clue, Digits, bits};
use crate::puzzle::Digit;
use std::collections::{HashMap, VecDeque};

/// The work of asking a clue, for each of its cells, where ruling out a candidate is 1.
const WORK_OF_A_CLUE: u64 = 8;

/// What one exactly-one clause asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Need {
    /// A digit in this cell.
    Cell(usize),
    /// A place in this house for this digit.
    Place(usize, Digit),
}

/// Something that rules candidates out. Candidates, needs and clues are indices into the `Trail`.
#[derive(Clone, Copy)]
pub(super) enum Event {
    Assumed(usize),
    Single { candidate: usize, need: usize },
    Clue(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Conflict {
    Need(usize),
    Clue(usize),
}

/// The lengths to which the trail can be cut back: of its events, and of its false candidates.
pub(super) type Mark = (usize, usize);

pub(super) struct Trail<'a> {
    pub board: &'a Board<'a>,
    pub candidates: Vec<(usize, Digit)>,
    pub needs: Vec<Need>,
    /// The candidates that can meet each need, and the needs that each candidate meets.
    pub options: Vec<Vec<usize>>,
    pub meets: Vec<Vec<usize>>,
    pub clues: Vec<&'a Clue>,

    pub events: Vec<Event>,
    /// For each candidate that is false, the event that ruled it out.
    pub ruled_out_by: Vec<Option<u32>>,
    pub open_options: Vec<u32>,
    pub work: u64,
    is_true: Vec<bool>,
    falses: Vec<usize>,
    /// For each cell, its first candidate.
    firsts: Vec<usize>,
    /// Needs that are down to one option, and clues that have lost a candidate.
    scarce: VecDeque<usize>,
    stirred: VecDeque<usize>,
    is_stirred: Vec<bool>,
    /// For each cell, its clues and its digits. Both are empty if there is no clue at all.
    clues_of: Vec<Vec<usize>>,
    domains: Vec<Digits>,
    /// For each clue, what it has made of the candidates of its cells, which many probes share.
    answers: Vec<HashMap<Vec<Digits>, Option<Vec<Digits>>>>,
}

impl<'a> Trail<'a> {
    pub fn new(board: &'a Board<'a>, clues: Vec<&'a Clue>) -> Self {
        let (mut candidates, mut firsts) = (Vec::new(), Vec::new());
        for (cell, digits) in board.candidates.iter().enumerate() {
            firsts.push(candidates.len());
            candidates.extend(digits.iter().map(|digit| (cell, digit)));
        }
        let (mut needs, mut options) = (Vec::new(), Vec::<Vec<usize>>::new());
        let (mut meets, mut numbers) = (Vec::new(), HashMap::new());
        for (candidate, &(cell, digit)) in candidates.iter().enumerate() {
            let places = board.houses.of(cell).map(|house| Need::Place(house, digit));
            let mut enrol = |need: Need| {
                let number = *numbers.entry(need).or_insert(needs.len());
                if number == needs.len() {
                    needs.push(need);
                    options.push(Vec::new());
                }
                options[number].push(candidate);
                number
            };
            meets.push([Need::Cell(cell)].into_iter().chain(places).map(&mut enrol).collect());
        }
        let cells = if clues.is_empty() { 0 } else { firsts.len() };
        let mut clues_of = vec![Vec::new(); cells];
        for (number, clue) in clues.iter().enumerate() {
            for &cell in &clue.cells {
                clues_of[cell].push(number);
            }
        }
        Trail {
            board,
            events: Vec::new(),
            ruled_out_by: vec![None; candidates.len()],
            open_options: options.iter().map(|options| options.len() as u32).collect(),
            work: 0,
            is_true: vec![false; candidates.len()],
            falses: Vec::new(),
            scarce: VecDeque::new(),
            stirred: VecDeque::new(),
            is_stirred: vec![false; clues.len()],
            domains: (0..cells).map(|cell| board.domain(cell)).collect(),
            answers: vec![HashMap::new(); clues.len()],
            candidates,
            needs,
            options,
            meets,
            clues,
            firsts,
            clues_of,
        }
    }

    pub fn mark(&self) -> Mark {
        (self.events.len(), self.falses.len())
    }

    pub fn is_open(&self, candidate: usize) -> bool {
        self.ruled_out_by[candidate].is_none() && !self.is_true[candidate]
    }

    pub fn candidates_of(&self, cell: usize) -> std::ops::Range<usize> {
        self.firsts[cell]..self.firsts[cell] + self.board.candidates[cell].len()
    }

    /// Propagates breadth first, and singles before clues, which keeps chains short and plain.
    pub fn assume(&mut self, candidate: usize) -> Result<(), Conflict> {
        let mut outcome = self.place(candidate, Event::Assumed(candidate));
        while outcome.is_ok() {
            if let Some(need) = self.scarce.pop_front() {
                if let Some(&candidate) =
                    self.options[need].iter().find(|&&last| self.is_open(last))
                {
                    outcome = self.place(candidate, Event::Single { candidate, need });
                }
            } else if let Some(clue) = self.stirred.pop_front() {
                outcome = self.consult(clue);
                self.is_stirred[clue] = false;
            } else {
                return Ok(());
            }
        }
        self.scarce.clear();
        self.stirred.clear();
        self.is_stirred.fill(false);
        outcome
    }

    fn place(&mut self, candidate: usize, event: Event) -> Result<(), Conflict> {
        self.is_true[candidate] = true;
        self.events.push(event);
        for index in 0..self.meets[candidate].len() {
            let need = self.meets[candidate][index];
            for index in 0..self.options[need].len() {
                if self.options[need][index] != candidate {
                    self.rule_out(self.options[need][index])?;
                }
            }
        }
        let (board, (cell, digit)) = (self.board, self.candidates[candidate]);
        board.seen_in_groups(cell).try_for_each(|other| self.remove(other, digit))
    }

    fn consult(&mut self, number: usize) -> Result<(), Conflict> {
        let clue = self.clues[number];
        let before = Vec::from_iter(clue.cells.iter().map(|&cell| self.domains[cell]));
        let left = self.answer(number, &before).ok_or(Conflict::Clue(number))?;
        if *left != before {
            let left = left.clone();
            self.events.push(Event::Clue(number));
            for ((&cell, before), left) in clue.cells.iter().zip(before).zip(left) {
                bits(before & !left).try_for_each(|bit| self.remove(cell, bit as Digit + 1))?;
            }
        }
        Ok(())
    }

    /// What a clue leaves of these candidates of its cells, unless it is broken.
    pub fn answer(&mut self, clue: usize, domains: &[Digits]) -> Option<&Vec<Digits>> {
        self.work += domains.len() as u64;
        if !self.answers[clue].contains_key(domains) {
            self.work += WORK_OF_A_CLUE * domains.len() as u64;
            let mut left = domains.to_vec();
            let left = self.clues[clue].narrow(&mut left).then_some(left);
            self.answers[clue].insert(domains.to_vec(), left);
        }
        self.answers[clue][domains].as_ref()
    }

    fn remove(&mut self, cell: usize, digit: Digit) -> Result<(), Conflict> {
        let found =
            self.candidates_of(cell).find(|&candidate| self.candidates[candidate].1 == digit);
        found.map_or(Ok(()), |candidate| self.rule_out(candidate))
    }

    #[inline]
    fn rule_out(&mut self, candidate: usize) -> Result<(), Conflict> {
        if self.ruled_out_by[candidate].is_some() {
            return Ok(());
        }
        self.ruled_out_by[candidate] = Some(self.events.len() as u32 - 1);
        self.falses.push(candidate);
        if !self.clues.is_empty() {
            let (cell, digit) = self.candidates[candidate];
            self.domains[cell] &= !(1 << (digit - 1));
            for &clue in &self.clues_of[cell] {
                if !std::mem::replace(&mut self.is_stirred[clue], true) {
                    self.stirred.push_back(clue);
                }
            }
        }
        let mut outcome = Ok(());
        for &need in &self.meets[candidate] {
            self.open_options[need] -= 1;
            match self.open_options[need] {
                0 => outcome = outcome.and(Err(Conflict::Need(need))),
                1 => self.scarce.push_back(need),
                _ => {}
            }
        }
        outcome
    }

    pub fn undo(&mut self, (events, falses): Mark) {
        self.work += (self.falses.len() - falses) as u64;
        for candidate in self.events.drain(events..).filter_map(Event::candidate) {
            self.is_true[candidate] = false;
        }
        for candidate in self.falses.drain(falses..) {
            self.ruled_out_by[candidate] = None;
            for &need in &self.meets[candidate] {
                self.open_options[need] += 1;
            }
            if !self.clues.is_empty() {
                let (cell, digit) = self.candidates[candidate];
                self.domains[cell] |= 1 << (digit - 1);
            }
        }
    }
}

impl Event {
    /// The candidate that it makes true.
    pub fn candidate(self) -> Option<usize> {
        match self {
            Event::Assumed(candidate) | Event::Single { candidate, .. } => Some(candidate),
            Event::Clue(_) => None,
        }
    }
}
