//! Estimates the number of solutions by descending the tree of guesses at random (Knuth 1975).
//!
//! A lone descent mostly ends in a contradiction, so a crowd goes down together, a level at a time
//! (Rubinstein 2013). Whenever it grows too large, a random part of it goes on for the whole.

use super::node::Node;
use super::program::Program;
use super::state::{CellId, Chunk, each_digit, has_several};
use crate::puzzle::Candidates;
use fastrand::Rng;

pub(crate) struct Descents<'a> {
    node: Node<'a>,
    /// The grid before any guess, unless that has a conflict.
    root: Option<Vec<Chunk>>,
}

impl<'a> Descents<'a> {
    pub fn new(program: &'a Program, candidates: &Candidates) -> Self {
        let mut node = Node::new(program, candidates);
        let root = node.propagate().is_ok().then(|| node.contents().to_vec());
        Descents { node, root }
    }

    /// All the work so far, as [`Walk::work`](super::Walk::work) counts it.
    pub fn work(&self) -> u64 {
        self.node.work
    }

    /// A number whose mean is the count of solutions. It is `None` if told to stop on the way.
    pub fn run(
        &mut self,
        crowd: usize,
        rng: &mut Rng,
        must_stop: impl Fn() -> bool,
    ) -> Option<f64> {
        let mut level = Vec::from_iter(self.root.clone());
        // How many nodes of its level each one of the crowd stands for.
        let (mut weight, mut solutions) = (1.0, 0.0);
        while !level.is_empty() {
            let mut next = Vec::new();
            for grid in &level {
                let open = grid
                    .as_flattened()
                    .iter()
                    .enumerate()
                    .filter(|(_, digits)| has_several(**digits));
                let Some((cell, &digits)) = open.min_by_key(|(_, digits)| digits.count_ones())
                else {
                    solutions += weight;
                    continue;
                };
                for digit in each_digit(digits) {
                    self.node.restore(grid);
                    self.node.grid[cell as CellId] = digit;
                    next.extend(
                        self.node.propagate().is_ok().then(|| self.node.contents().to_vec()),
                    );
                }
            }
            if must_stop() {
                return None;
            }
            weight *= (next.len() as f64 / crowd as f64).max(1.0);
            while next.len() > crowd {
                next.swap_remove(rng.u32(..next.len() as u32) as usize);
            }
            level = next;
        }
        Some(solutions)
    }
}
