//! Finds a candidate with a small unsatisfiable core, when no named technique applies.
//!
//! What is left of the puzzle is a formula of exactly-one clauses. A wrong candidate is assumed,
//! and refuted by unit propagation, with case splits if it takes them. The clauses that the
//! conflict traces back to are the core, and the order in which they fired is the chain.

use crate::Error;
use crate::deadline::Deadline;
use crate::logic::{Board, Step, Technique};
use crate::puzzle::{Digit, Grid};
use std::collections::{BTreeSet, HashMap, VecDeque};

/// The depths of case splits to try, in turn.
const DEPTHS: [usize; 7] = [0, 1, 2, 3, 5, 8, 16];
/// How many candidates may be ruled out, in the search for one step, before SAT takes over.
const MAX_WORK: u64 = 60_000_000;
/// Within a grade, an elimination that leaves a single is worth a chain longer by this many links.
const PROGRESS_BONUS: usize = 2;

/// What one clause asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Need {
    /// A digit in this cell.
    Cell(usize),
    /// A place in this house for this digit.
    Place(usize, Digit),
}

/// Why a candidate is wrong. Candidates and needs are indices into the `ChainFinder`.
pub(super) struct Chain {
    pub assumed: usize,
    /// The candidates that follow in turn, each the last that can meet its need.
    pub links: Vec<(usize, usize)>,
    /// The need that then cannot be met.
    pub unmet: usize,
    /// Why each candidate that is still open for that need is wrong too.
    pub cases: Vec<Chain>,
    /// The candidates that it takes as true without deriving them.
    premises: BTreeSet<usize>,
    length: usize,
}

impl Chain {
    pub fn technique(&self) -> Technique {
        match self.cases.is_empty() {
            true => Technique::Chain(self.length),
            false => Technique::BranchingChain,
        }
    }
}

pub(super) struct ChainFinder<'a> {
    pub board: &'a Board<'a>,
    pub candidates: Vec<(usize, Digit)>,
    pub needs: Vec<Need>,
    /// The candidates that can meet each need, and the needs that each candidate meets.
    pub options: Vec<Vec<usize>>,
    meets: Vec<Vec<usize>>,

    /// For each candidate that is false, the true one that ruled it out.
    ruled_out_by: Vec<Option<usize>>,
    is_true: Vec<bool>,
    open_options: Vec<usize>,
    /// The true candidates in order, each with the need that forced it; and the false ones.
    trues: Vec<(usize, Option<usize>)>,
    falses: Vec<usize>,
    work: u64,
}

impl<'a> ChainFinder<'a> {
    pub fn new(board: &'a Board<'a>) -> Self {
        let of_cell = |(cell, digits): (usize, &crate::DigitSet)| {
            digits.iter().map(move |digit| (cell, digit))
        };
        let candidates: Vec<(usize, Digit)> =
            board.candidates.iter().enumerate().flat_map(of_cell).collect();
        let (mut needs, mut options, mut meets) =
            (Vec::new(), Vec::<Vec<usize>>::new(), Vec::new());
        let mut numbers = HashMap::new();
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
        ChainFinder {
            board,
            ruled_out_by: vec![None; candidates.len()],
            is_true: vec![false; candidates.len()],
            open_options: options.iter().map(Vec::len).collect(),
            candidates,
            needs,
            options,
            meets,
            trues: Vec::new(),
            falses: Vec::new(),
            work: 0,
        }
    }

    /// The elimination with the shortest chain, among those that need the fewest case splits.
    pub fn shortest_refutation(
        mut self,
        solution: &Grid,
        deadline: &Deadline,
    ) -> Result<Step, Error> {
        let wrong = self.wrong_candidates(solution);
        match DEPTHS.into_iter().find_map(|depth| self.easiest_chain(&wrong, depth, deadline)) {
            Some(chain) => self.narrate(&chain),
            None => self.refute_by_solver(wrong[0], deadline),
        }
    }

    /// The same step, if it needs no case split.
    pub fn plain_refutation(mut self, solution: &Grid, deadline: &Deadline) -> Option<Step> {
        let wrong = self.wrong_candidates(solution);
        let chain = self.easiest_chain(&wrong, 0, deadline)?;
        self.narrate(&chain).ok()
    }

    /// Those that propagate furthest come first. They are likeliest to fail soon, should the work
    /// run out.
    fn wrong_candidates(&mut self, solution: &Grid) -> Vec<usize> {
        let is_wrong = |&candidate: &usize| {
            solution.digits()[self.candidates[candidate].0] != self.candidates[candidate].1
        };
        let mut wrong: Vec<usize> = (0..self.candidates.len()).filter(is_wrong).collect();
        wrong.sort_by_cached_key(|&candidate| {
            std::cmp::Reverse(self.probe(candidate).unwrap_or(usize::MAX))
        });
        wrong
    }

    fn easiest_chain(
        &mut self,
        wrong: &[usize],
        depth: usize,
        deadline: &Deadline,
    ) -> Option<Chain> {
        let ranked = wrong.iter().take_while(|_| !deadline.has_passed()).filter_map(|&candidate| {
            let chain = self.refute(candidate, depth)?;
            let leaves_single =
                self.meets[candidate].iter().any(|&need| self.options[need].len() == 2);
            let cost = chain.length + if leaves_single { 0 } else { PROGRESS_BONUS };
            Some(((chain.technique().grade(), cost), chain))
        });
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, chain)| chain)
    }

    fn refute(&mut self, assumed: usize, depth: usize) -> Option<Chain> {
        let mark = (self.trues.len(), self.falses.len());
        let ending = match self.assume(assumed) {
            Err(unmet) => Some((unmet, Vec::new())),
            Ok(()) if depth == 0 || self.work > MAX_WORK => None,
            Ok(()) => self.split(depth - 1),
        };
        let chain = ending.map(|(unmet, cases)| self.trace(mark.0, unmet, cases));
        self.undo(mark);
        chain
    }

    /// Picks the need whose options look quickest to refute, and refutes each.
    fn split(&mut self, depth: usize) -> Option<(usize, Vec<Chain>)> {
        let is_open = |problem: &Self, candidate: usize| {
            problem.ruled_out_by[candidate].is_none() && !problem.is_true[candidate]
        };
        let candidates = 0..self.candidates.len();
        let cost = |candidate: usize| match is_open(self, candidate).then(|| self.probe(candidate))
        {
            None => 0,
            Some(Err(length)) => length,
            Some(Ok(reach)) => 1000 + 10_000 / (reach + 1),
        };
        let costs: Vec<usize> = candidates.map(cost).collect();
        let open_needs = (0..self.needs.len()).filter(|&need| self.open_options[need] > 1);
        let need = open_needs.min_by_key(|&need| {
            self.options[need].iter().map(|&option| costs[option]).sum::<usize>()
        })?;

        let mut options: Vec<usize> =
            self.options[need].iter().copied().filter(|&option| is_open(self, option)).collect();
        options.sort_by_key(|&option| costs[option]);
        let mut cases = Vec::new();
        for option in options {
            let case = self.refute(option, depth)?;
            if !case.premises.contains(&option) {
                // It never used its own assumption, so the split was not needed.
                return Some((case.unmet, case.cases));
            }
            cases.push(case);
        }
        Some((need, cases))
    }

    /// How many candidates an assumption rules out or, if it fails, the length of its chain.
    fn probe(&mut self, candidate: usize) -> Result<usize, usize> {
        let mark = (self.trues.len(), self.falses.len());
        let outcome = match self.assume(candidate) {
            Ok(()) => Ok(self.falses.len() - mark.1),
            Err(unmet) => Err(self.trace(mark.0, unmet, Vec::new()).length),
        };
        self.undo(mark);
        outcome
    }

    /// Propagates breadth first, which keeps chains short. An error is a need that cannot be met.
    fn assume(&mut self, candidate: usize) -> Result<(), usize> {
        let mut queue = VecDeque::from([(candidate, None)]);
        let mut unmet = None;
        while let Some((candidate, reason)) = queue.pop_front().filter(|_| unmet.is_none()) {
            if std::mem::replace(&mut self.is_true[candidate], true) {
                continue;
            }
            self.trues.push((candidate, reason));
            for &rival in self.meets[candidate].iter().flat_map(|&need| &self.options[need]) {
                if rival == candidate || self.ruled_out_by[rival].is_some() {
                    continue;
                }
                self.ruled_out_by[rival] = Some(candidate);
                self.falses.push(rival);
                for &need in &self.meets[rival] {
                    self.open_options[need] -= 1;
                    let last = || {
                        self.options[need]
                            .iter()
                            .find(|&&option| self.ruled_out_by[option].is_none())
                    };
                    match self.open_options[need] {
                        0 => unmet = unmet.or(Some(need)),
                        1 => queue.extend(last().map(|&option| (option, Some(need)))),
                        _ => {}
                    }
                }
            }
        }
        unmet.map_or(Ok(()), Err)
    }

    fn undo(&mut self, (trues, falses): (usize, usize)) {
        self.work += (self.falses.len() - falses) as u64;
        for (candidate, _) in self.trues.drain(trues..) {
            self.is_true[candidate] = false;
        }
        for candidate in self.falses.drain(falses..) {
            self.ruled_out_by[candidate] = None;
            for &need in &self.meets[candidate] {
                self.open_options[need] += 1;
            }
        }
    }

    /// Walks back from the unmet need, keeping only the links that it depends on.
    fn trace(&self, start: usize, unmet: usize, cases: Vec<Chain>) -> Chain {
        let blockers =
            |need: usize| self.options[need].iter().filter_map(|&option| self.ruled_out_by[option]);
        let borrowed = cases.iter().flat_map(|case| {
            case.premises.iter().copied().filter(|&premise| premise != case.assumed)
        });
        let mut premises: BTreeSet<usize> = blockers(unmet).chain(borrowed).collect();
        let mut links = Vec::new();
        for &(candidate, reason) in self.trues[start..].iter().rev() {
            if let Some(need) = reason
                && premises.remove(&candidate)
            {
                links.push((candidate, need));
                premises.extend(blockers(need));
            }
        }
        links.reverse();
        let length = 1 + links.len() + cases.iter().map(|case| case.length).sum::<usize>();
        Chain { assumed: self.trues[start].0, links, unmet, cases, premises, length }
    }
}
