//! Depth-first search on one puzzle with every lane.
//!
//! The open nodes lie on one stack, in the order in which a single lane would reach them, and each
//! round takes as many from the top as there are lanes. A solution found ahead of its turn is held
//! until the nodes before it are gone. So the order of solutions does not depend on the width,
//! and the stack stays within about the width times the depth.

use super::board::{LaneGrids, Verdicts};
use super::guess::Guesses;
use super::lanes::{Lanes, MAX_WIDTH, Task, each, first_lanes};
use super::node::{Masks, Node};
use crate::puzzle::Classic;

/// A fraction of a millisecond. Between slices, a search looks at the clock and at other threads.
const NODES_IN_SLICE: u64 = 2048;

/// What is still wanted of a search.
#[derive(Clone, Copy, Default)]
pub(crate) struct Quota {
    /// How many solutions to count.
    pub solutions: u64,
    /// How many of them, from the first on, to report as grids.
    pub grids: u64,
}

impl Quota {
    #[inline(always)]
    pub(super) fn take(&mut self, solutions: u64, grids: u64) {
        self.solutions = self.solutions.saturating_sub(solutions);
        self.grids = self.grids.saturating_sub(grids);
    }

    #[inline(always)]
    pub(super) fn is_met(self) -> bool {
        self.solutions == 0 && self.grids == 0
    }
}

/// What is left of a search.
pub(super) struct Frontier {
    /// The last comes first.
    open: Vec<Node>,
    /// Again the last comes first, so the heights never fall.
    held: Vec<Held>,
}

/// A solution that is counted, but waits for its turn to be reported.
#[derive(Clone)]
struct Held {
    /// How many open nodes come after it.
    height: usize,
    grid: Box<Classic>,
}

/// What a slice of search yields.
#[derive(Default)]
pub(super) struct Harvest {
    pub nodes: u64,
    pub solutions: u64,
    /// The solutions whose turn has come.
    pub grids: Vec<Classic>,
}

/// Searches for a short while, and takes what it finds off the quota.
pub(super) struct Slice<'a> {
    pub frontier: &'a mut Frontier,
    pub quota: &'a mut Quota,
}

impl Task for Slice<'_> {
    type Output = Harvest;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Harvest {
        let Slice { frontier, quota } = self;
        let (mut grids, mut guesses) = (LaneGrids::<V>::new(), Guesses::default());
        let (mut nodes, mut harvest) = ([Node::BLANK; MAX_WIDTH], Harvest::default());
        loop {
            frontier.release(quota, &mut harvest.grids);
            if frontier.is_empty() || quota.is_met() || harvest.nodes >= NODES_IN_SLICE {
                return harvest;
            }
            let count = frontier.open.len().min(V::WIDTH);
            let base = frontier.open.len() - count;
            nodes[..count].copy_from_slice(&frontier.open[base..]);
            frontier.open.truncate(base);

            let verdicts = grids.round(&mut nodes, first_lanes(count));
            guesses.choose(&grids, verdicts.stalled);
            let alive = first_lanes(count) & !verdicts.failed & !verdicts.solved;
            frontier.put_back(&nodes, alive, verdicts.stalled, &guesses);
            if quota.grids > 0 {
                frontier.hold(base, &nodes, alive, &verdicts);
            }

            quota.take(verdicts.solved.count_ones().into(), 0);
            harvest.solutions += u64::from(verdicts.solved.count_ones());
            harvest.nodes += count as u64;
        }
    }
}

impl Frontier {
    pub fn new(open: Vec<Node>) -> Frontier {
        Frontier { open, held: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.open.len()
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.held.is_empty()
    }

    #[inline(always)]
    fn put_back(&mut self, nodes: &[Node; MAX_WIDTH], alive: u32, stalled: u32, guesses: &Guesses) {
        for lane in each(alive) {
            self.open.push(nodes[lane]);
            if stalled >> lane & 1 != 0 {
                self.open.push(nodes[lane]);
                if let [.., later, first] = &mut self.open[..] {
                    first.split(guesses.of(lane), later);
                }
            }
        }
    }

    /// Keeps the order of solutions through a round that took the nodes from `base` up.
    #[inline(always)]
    fn hold(&mut self, base: usize, nodes: &[Node; MAX_WIDTH], alive: u32, verdicts: &Verdicts) {
        for lane in each(verdicts.solved) {
            let height = base + lane;
            let place = self.held.partition_point(|held| held.height <= height);
            self.held.insert(place, Held { height, grid: Box::new(nodes[lane].digits()) });
        }
        for held in self.held.iter_mut().rev().take_while(|held| held.height > base) {
            let after = first_lanes(held.height - base);
            let put_back = (alive & after).count_ones() + (verdicts.stalled & after).count_ones();
            held.height = base + put_back as usize;
        }
    }

    /// Gives up the solutions that no open node comes before, and forgets any beyond the quota.
    #[inline(always)]
    fn release(&mut self, quota: &mut Quota, grids: &mut Vec<Classic>) {
        while quota.grids > 0
            && let Some(held) = self.held.pop_if(|held| held.height == self.open.len())
        {
            grids.push(*held.grid);
            quota.grids -= 1;
        }
        if quota.grids == 0 {
            self.held.clear();
        }
    }

    /// The candidates that any of the next `count` nodes has.
    pub fn union_of_next(&self, count: usize) -> Masks {
        let next = &self.open[self.len() - count..];
        std::array::from_fn(|cell| next.iter().fold(0, |union, node| union | node.0[cell]))
    }

    pub fn discard_next(&mut self, count: usize) {
        self.open.truncate(self.len() - count);
        for held in &mut self.held {
            held.height = held.height.min(self.open.len());
        }
    }

    /// Offers the node that comes last, which is the nearest to the root and so the most work,
    /// with the solutions that come after it. They stay here unless `accept` returns true.
    pub fn offer_last(&mut self, accept: impl FnOnce(Frontier) -> bool) {
        let [last, _, ..] = self.open[..] else { return };
        let after = self.held.partition_point(|held| held.height == 0);
        if accept(Frontier { open: vec![last], held: self.held[..after].to_vec() }) {
            self.open.remove(0);
            self.held.drain(..after);
            for held in &mut self.held {
                held.height -= 1;
            }
        }
    }
}
