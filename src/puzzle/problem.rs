//! A puzzle as encoders and solvers see it: houses, constraints and clues, with no rule's name.

use super::{Candidates, Constraint, Digit, DigitSet, Grid, Houses, Shape};
use std::fmt;
use std::sync::OnceLock;

/// What the rules of a puzzle come down to. Many puzzles can share one.
#[derive(Clone)]
pub(crate) struct Network {
    pub houses: Houses,
    /// All that the variant rules ask, those that are also extra houses included.
    pub constraints: Vec<Constraint>,
    /// For each constraint, the number of the rule that it came from.
    pub origins: Vec<usize>,
    /// What follows from the constraints, once some solver has asked.
    pub implied: OnceLock<Vec<Constraint>>,
}

impl Network {
    /// Takes the constraints of each rule in turn. One that keeps as many cells different as
    /// there are digits also becomes a house.
    pub fn new(houses: &Houses, rules: impl Iterator<Item = Vec<Constraint>>) -> Network {
        let (mut constraints, mut origins) = (Vec::new(), Vec::new());
        for (rule, lowered) in rules.enumerate() {
            constraints.extend(lowered);
            origins.resize(constraints.len(), rule);
        }
        let groups = constraints.iter().map(Constraint::distinct_variables);
        let houses = houses.with_extras(groups.filter(|cells| cells.len() == houses.side()));
        Network { houses, constraints, origins, implied: OnceLock::new() }
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Network").field("origins", &self.origins).finish_non_exhaustive()
    }
}

/// A network with one puzzle's clues.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub network: &'a Network,
    /// Constraints that add nothing to the network's, but speed a search up. Often there are none.
    pub implied: &'a [Constraint],
    pub givens: &'a Grid,
    pub pencilmarks: Option<&'a [DigitSet]>,
}

impl Problem<'_> {
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// What the givens and pencilmarks allow in each cell, before any deduction.
    pub fn candidates(&self) -> Candidates {
        let all = DigitSet::up_to(self.shape().side());
        let marks = |index: usize| self.pencilmarks.map_or(all, |marks| marks[index]);
        let allowed = |(index, &digit): (usize, &Digit)| match digit {
            0 => marks(index),
            _ => marks(index) & DigitSet::single(digit),
        };
        self.givens.digits().iter().enumerate().map(allowed).collect()
    }
}
