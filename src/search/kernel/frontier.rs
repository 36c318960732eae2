//! Depth-first search on one puzzle with every lane.
//!
//! The open nodes lie on one stack, in the order in which a single lane would reach them, and each
//! round takes as many from the top as there are lanes. A solution found ahead of its turn is held
//! until the nodes before it are gone. So the order of solutions does not depend on the width,
//! and the stack stays within about the width times the depth.

use super::board::{LaneGrids, RoundOutcome};
use super::guess::Guesses;
use super::lanes::{LaneTask, Lanes, MAX_WIDTH, each, first_lanes};
use super::node::{Masks, SearchNode};
use super::tuning::NODES_IN_SLICE;
use crate::grid::Classic;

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

/// What is left of a search. Both vectors are stacks, whose last element comes first in the
/// depth-first order.
pub(super) struct Frontier {
    open: Vec<SearchNode>,
    /// The heights never fall along it, and none is above the number of open nodes.
    held: Vec<HeldSolution>,
}

/// A solution that is counted, but waits for its turn to be reported.
#[derive(Clone)]
struct HeldSolution {
    /// How many open nodes come after it.
    height: usize,
    grid: Box<Classic>,
}

/// What a slice of search yields.
#[derive(Default)]
pub(super) struct SliceOutput {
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

impl LaneTask for Slice<'_> {
    type Output = SliceOutput;

    #[inline(always)]
    fn run<V: Lanes>(self) -> SliceOutput {
        let Slice { frontier, quota } = self;
        let mut grids = LaneGrids::<V>::new();
        let mut guesses = Guesses::default();
        let mut nodes = [SearchNode::BLANK; MAX_WIDTH];
        let mut output = SliceOutput::default();
        loop {
            frontier.release(quota, &mut output.grids);
            if frontier.is_empty() || quota.is_met() || output.nodes >= NODES_IN_SLICE {
                return output;
            }
            let count = frontier.open.len().min(V::WIDTH);
            let base = frontier.open.len() - count;
            nodes[..count].copy_from_slice(&frontier.open[base..]);
            frontier.open.truncate(base);

            let outcome = grids.round(&mut nodes, first_lanes(count));
            guesses.choose(&grids, outcome.stalled);
            let alive = first_lanes(count) & !outcome.failed & !outcome.solved;
            frontier.put_back(&nodes, alive, outcome.stalled, &guesses);
            if quota.grids > 0 {
                frontier.hold(base, &nodes, alive, &outcome);
            }

            quota.take(outcome.solved.count_ones().into(), 0);
            output.solutions += u64::from(outcome.solved.count_ones());
            output.nodes += count as u64;
        }
    }
}

impl Frontier {
    pub fn new(open: Vec<SearchNode>) -> Frontier {
        Frontier { open, held: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.open.len()
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty() && self.held.is_empty()
    }

    #[inline(always)]
    fn put_back(
        &mut self,
        nodes: &[SearchNode; MAX_WIDTH],
        alive: u32,
        stalled: u32,
        guesses: &Guesses,
    ) {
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
    fn hold(
        &mut self,
        base: usize,
        nodes: &[SearchNode; MAX_WIDTH],
        alive: u32,
        outcome: &RoundOutcome,
    ) {
        for lane in each(outcome.solved) {
            let height = base + lane;
            let place = self.held.partition_point(|held| held.height <= height);
            self.held.insert(place, HeldSolution { height, grid: Box::new(nodes[lane].digits()) });
        }
        for held in self.held.iter_mut().rev().take_while(|held| held.height > base) {
            let after = first_lanes(held.height - base);
            let put_back = (alive & after).count_ones() + (outcome.stalled & after).count_ones();
            held.height = base + put_back as usize;
        }
    }

    /// Gives up the solutions that no open node comes before, and forgets any beyond the quota.
    #[inline(always)]
    fn release(&mut self, quota: &mut Quota, grids: &mut Vec<Classic>) {
        debug_assert!(self.held.last().is_none_or(|held| held.height <= self.open.len()));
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
        debug_assert!(self.held.is_sorted_by_key(|held| held.height));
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
