//! Estimates the number of solutions by descending the search tree at random (Knuth 1975).
//!
//! A lone descent mostly ends in a conflict, so a population goes down together, a level at a time
//! (Rubinstein 2013). Whenever it grows too large, a random part of it goes on for the whole.

use super::compiled::CompiledModel;
use super::depth_first::{DepthFirstSearch, SearchEvent};
use super::domains::{Domain, each_digit, has_several, widen};
use super::fixpoint::Fixpoint;
use crate::deadline::Deadline;
use crate::grid::DigitSet;
use fastrand::Rng;

pub(crate) struct RandomDescents<'a> {
    model: &'a CompiledModel,
    node: Box<Fixpoint<'a>>,
    deadline: &'a Deadline,
    /// The domains before any decision, unless those have a conflict.
    root: Option<Vec<Domain>>,
    work_on_helpers: u64,
}

impl<'a> RandomDescents<'a> {
    pub fn new(model: &'a CompiledModel, domains: &[DigitSet], deadline: &'a Deadline) -> Self {
        let mut node = Fixpoint::new(model, domains, deadline);
        let root = node.propagate().is_ok().then(|| node.domains().to_vec());
        RandomDescents { model, node, deadline, root, work_on_helpers: 0 }
    }

    /// All the work so far, as [`DepthFirstSearch::work`] counts it.
    pub fn work(&self) -> u64 {
        self.node.work() + self.work_on_helpers
    }

    /// A number whose mean is the count of solutions. It is `None` once the deadline has passed.
    pub fn run(&mut self, population: usize, rng: &mut Rng) -> Option<f64> {
        let mut level = Vec::from_iter(self.root.clone());
        // How many nodes of its level each member of the population stands for.
        let mut weight = 1.0;
        let mut solutions = 0.0;
        while !level.is_empty() {
            let mut next = Vec::new();
            for domains in &level {
                let counted = domains[..self.model.counted].iter().enumerate();
                let open = counted.filter(|&(_, &digits)| has_several(digits));
                let Some((variable, &digits)) = open.min_by_key(|(_, digits)| digits.count_ones())
                else {
                    if self.can_place_helpers(domains) {
                        solutions += weight;
                    }
                    continue;
                };
                for digit in each_digit(digits) {
                    self.node.restore(domains);
                    self.node.domains_mut()[variable] = digit;
                    if self.node.propagate().is_ok() {
                        next.push(self.node.domains().to_vec());
                    }
                }
            }
            weight *= (next.len() as f64 / population as f64).max(1.0);
            while next.len() > population {
                next.swap_remove(rng.u32(..next.len() as u32) as usize);
            }
            level = next;
        }
        // Past the deadline every propagation fails, so the population soon dies out.
        self.deadline.check().ok().map(|()| solutions)
    }

    /// Whether a fixed point with every counted variable placed is a solution.
    fn can_place_helpers(&mut self, domains: &[Domain]) -> bool {
        let domains = &domains[..self.model.variable_count()];
        if !domains[self.model.counted..].iter().any(|&digits| has_several(digits)) {
            return true;
        }
        let domains = Vec::from_iter(domains.iter().map(|&digits| widen(digits)));
        let mut search = DepthFirstSearch::new(self.model, &domains, self.deadline);
        let event = search.advance(u64::MAX);
        self.work_on_helpers += search.work();
        matches!(event, SearchEvent::Solution(_))
    }
}
