//! Depth-first search on many puzzles in step, one to a lane.
//!
//! A round transposes every lane's current node into vectors, propagates, and transposes back.
//! Each lane then does what its verdict calls for: it branches, backtracks, reports a solution,
//! or just carries on. A lane that finishes takes the next puzzle.

use super::board::{ALL_DIGITS, Board};
use super::branch;
use super::lanes::{Lanes, MAX_WIDTH, NODE_WORDS, Node};
use crate::deadline::{Deadline, TimeLimit};
use crate::puzzle::Classic;

/// More sweeps in a round waste work in lanes that have settled; fewer transpose too often.
const SWEEPS: usize = 3;

/// The candidates of a puzzle: for each cell, bit d - 1 is set if digit d is possible.
pub(crate) type Masks = [u16; 81];

/// The source of puzzles, and the receiver of what is found.
pub(crate) trait Jobs {
    fn len(&self) -> usize;
    fn start(&self, job: usize, masks: &mut Masks);
    fn solution(&mut self, job: usize, grid: &Classic);
    /// The search was cut short, so the solutions reported may not be all that were asked for.
    fn abandon(&mut self, job: usize, is_out_of_time: bool);
}

/// When to stop searching one puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub solutions: u64,
    /// Whether to guess where propagation stalls, or to abandon the puzzle there.
    pub branches: bool,
    /// The most rounds without a new solution.
    pub patience: u32,
    pub time: &'a TimeLimit,
}

#[derive(Default)]
struct Lane {
    job: usize,
    /// How many nodes wait on this lane's stack.
    depth: usize,
    solutions: u64,
    deadline: Deadline,
}

struct Search {
    nodes: [Node; MAX_WIDTH],
    /// The branches not yet taken, by depth and then by lane.
    stack: Vec<[Node; MAX_WIDTH]>,
    lanes: [Lane; MAX_WIDTH],
    /// A bit for each lane that has a puzzle.
    busy: u32,
}

#[inline(always)]
pub(super) fn search<V: Lanes>(jobs: &mut impl Jobs, limits: Limits) {
    let every_lane = u32::MAX >> (32 - V::WIDTH);
    let mut board = Board::<V>::new();
    let mut search = Search {
        nodes: [Node([ALL_DIGITS; NODE_WORDS]); MAX_WIDTH],
        stack: Vec::new(),
        lanes: Default::default(),
        busy: 0,
    };
    let mut fruitless_rounds = [0u32; MAX_WIDTH];
    let mut waiting = 0..jobs.len();
    let mut keys = [0; MAX_WIDTH];
    loop {
        for (lane, job) in each(every_lane & !search.busy).zip(&mut waiting) {
            jobs.start(job, search.masks(lane));
            let deadline = limits.time.start();
            search.lanes[lane] = Lane { job, depth: 0, solutions: 0, deadline };
            search.busy |= 1 << lane;
            fruitless_rounds[lane] = 0;
        }
        if search.busy == 0 {
            return;
        }

        board.load(&search.nodes);
        let verdicts = board.propagate(SWEEPS);
        board.store(&mut search.nodes);

        let mut exhausted = search.busy & verdicts.failed;
        let settled = search.busy & verdicts.settled & !verdicts.failed;
        let stalled = settled & !verdicts.complete;
        if stalled != 0 && limits.branches {
            branch::choose(&board.cells).store(&mut keys);
            for lane in each(stalled) {
                search.branch(lane, branch::cell_in(keys[lane]));
            }
        }
        for lane in each(settled & verdicts.complete) {
            jobs.solution(search.lanes[lane].job, &digits(&search.nodes[lane]));
            fruitless_rounds[lane] = 0;
            search.lanes[lane].solutions += 1;
            match search.lanes[lane].solutions < limits.solutions {
                true => exhausted |= 1 << lane,
                false => search.busy &= !(1 << lane),
            }
        }
        for lane in each(exhausted) {
            search.backtrack(lane);
        }

        let mut overdue = if limits.branches { 0 } else { stalled };
        for (lane, rounds) in fruitless_rounds.iter_mut().enumerate() {
            *rounds = rounds.wrapping_add(1);
            overdue |= u32::from(*rounds > limits.patience) << lane;
        }
        if limits.time.is_set() {
            for lane in each(search.busy) {
                overdue |= u32::from(search.lanes[lane].deadline.has_passed()) << lane;
            }
        }
        for lane in each(overdue & search.busy) {
            jobs.abandon(search.lanes[lane].job, search.lanes[lane].deadline.has_passed());
        }
        search.busy &= !overdue;
    }
}

impl Search {
    #[inline(always)]
    fn masks(&mut self, lane: usize) -> &mut Masks {
        self.nodes[lane].0.first_chunk_mut().expect("a node has a word for each cell")
    }

    /// Tries the cell's lowest digit, and keeps its other digits for later.
    #[inline(always)]
    fn branch(&mut self, lane: usize, cell: usize) {
        let depth = self.lanes[lane].depth;
        if depth == self.stack.len() {
            self.stack.push(self.nodes);
        }
        let (node, later) = (&mut self.nodes[lane], &mut self.stack[depth][lane]);
        *later = *node;
        later.0[cell] &= node.0[cell] - 1;
        node.0[cell] ^= later.0[cell];
        self.lanes[lane].depth += 1;
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        match self.lanes[lane].depth.checked_sub(1) {
            Some(depth) => {
                self.nodes[lane] = self.stack[depth][lane];
                self.lanes[lane].depth = depth;
            }
            None => self.busy &= !(1 << lane),
        }
    }
}

/// The digits of a node with one bit in each cell.
#[inline(always)]
fn digits(node: &Node) -> Classic {
    // Each bit of the digit's number is a test against a constant, which vectorises everywhere.
    let mut digits = [0; NODE_WORDS];
    for (digit, &mask) in digits.iter_mut().zip(&node.0) {
        let has = |digits: u16| u8::from(mask & digits != 0);
        *digit = has(0x155) | has(0x066) << 1 | has(0x078) << 2 | has(0x180) << 3;
    }
    *digits.first_chunk().expect("a node has a word for each cell")
}

/// The lanes whose bits are set.
#[inline(always)]
fn each(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize % MAX_WIDTH)?;
        lanes &= lanes - 1;
        Some(lane)
    })
}
