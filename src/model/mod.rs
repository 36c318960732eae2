//! What solvers and encoders see of a puzzle: variables, houses and constraints.

mod areas;
mod automaton;
pub(crate) mod compile;
mod constraint;
mod cover;
mod houses;
mod implied;
mod matching;
mod network;
mod peers;
mod presolve;
#[cfg(test)]
pub(crate) mod tests;
mod variable;

pub(crate) use areas::{Connected, Neighbours, Partition, Runs};
pub(crate) use automaton::{Automaton, State, Tally};
pub(crate) use constraint::{Constraint, Linear, Relation};
pub(crate) use cover::{Candidate, CandidateState, Cover, Item, Position};
pub(crate) use houses::{Houses, Segment};
pub(crate) use implied::{Area, Split, regions};
pub(crate) use matching::has_crowded_house;
pub(crate) use network::Network;
pub(crate) use peers::{CellSet, Peers};
pub(crate) use presolve::{Halt, Occurrences, Pairs, presolve, presolve_with};
pub(crate) use variable::{Variable, Variables};

use crate::deadline::{Deadline, TimedOut};
use crate::grid::{Alphabet, Candidates, Digit, DigitSet};
use std::sync::OnceLock;

/// A puzzle as a constraint satisfaction problem, with no rule's name. A solver answers it with a
/// digit for each variable, and two answers are one solution if their counted variables agree.
#[derive(Clone, Copy)]
pub(crate) struct Model<'a> {
    pub variables: &'a Variables,
    pub houses: &'a Houses,
    /// All that the variant rules ask, those that are also extra houses included.
    pub constraints: &'a [Constraint],
    /// For each constraint, the number of the rule that it came from.
    pub origins: &'a [usize],
    /// Constraints that add nothing, but speed a search up. See [`Model::with_implied`].
    pub implied: &'a [Constraint],
    /// By cell, with 0 for a blank. Formulas state these apart from the pencilmarks.
    pub givens: &'a [Digit],
    pub pencilmarks: Option<&'a [DigitSet]>,
    /// For the words that go with clauses and steps.
    pub alphabet: Alphabet,
    implied_cache: &'a OnceLock<Vec<Constraint>>,
}

impl<'a> Model<'a> {
    pub fn new(
        network: &'a Network,
        givens: &'a [Digit],
        pencilmarks: Option<&'a [DigitSet]>,
        alphabet: Alphabet,
    ) -> Self {
        debug_assert_eq!(givens.len(), network.variables.cell_count());
        Model {
            variables: &network.variables,
            houses: &network.houses,
            constraints: &network.constraints,
            origins: &network.origins,
            implied: &[],
            givens,
            pencilmarks,
            alphabet,
            implied_cache: &network.implied,
        }
    }

    /// The same model with its implied constraints, which are derived once for each network.
    pub fn with_implied(self, deadline: &Deadline) -> Result<Self, TimedOut> {
        if let Some(implied) = self.implied_cache.get() {
            return Ok(Model { implied, ..self });
        }
        let derived = implied::derive(&self, deadline)?;
        Ok(Model { implied: self.implied_cache.get_or_init(|| derived), ..self })
    }

    /// The network of these plain houses, and of just the rules that are marked.
    pub fn network_of(&self, houses: &Houses, has_rule: &[bool]) -> Network {
        let mut rules = vec![Vec::new(); has_rule.len()];
        for (constraint, &rule) in self.constraints.iter().zip(self.origins) {
            rules[rule].extend(has_rule[rule].then(|| constraint.clone()));
        }
        Network::new(self.variables.clone(), houses, rules)
    }

    /// The number of digits that a cell may hold. Other variables have their own.
    pub fn digit_count(&self) -> usize {
        self.variables.digits.count
    }

    /// The digits that each variable may hold, before any deduction.
    pub fn domains(&self) -> Candidates {
        let mut domains = candidates(self.digit_count(), self.givens, self.pencilmarks);
        domains.extend(self.variables.others.iter().map(|other| other.digits.all()));
        for &hole in self.variables.holes.iter() {
            domains[hole] = DigitSet::single(1);
        }
        domains
    }

    /// Those digits, less any that a constraint on one variable alone rules out.
    pub fn allowed_digits(&self) -> Candidates {
        let mut domains = self.domains();
        for constraint in self.constraints {
            if let Constraint::Allowed(variable, digits) = constraint {
                domains[*variable] &= *digits;
            }
        }
        domains
    }

    /// Whether two variables are cells that share a row, a column or a block.
    pub fn share_plain_house(&self, a: Variable, b: Variable) -> bool {
        self.variables.is_cell(a.max(b)) && self.houses.share_plain_house(a.index(), b.index())
    }
}

/// What givens and pencilmarks allow in each cell.
pub(crate) fn candidates(
    digit_count: usize,
    givens: &[Digit],
    pencilmarks: Option<&[DigitSet]>,
) -> Candidates {
    let all = DigitSet::up_to(digit_count);
    let marks = |cell: usize| pencilmarks.map_or(all, |marks| marks[cell]);
    let allowed = |(cell, &digit): (usize, &Digit)| match digit {
        0 => marks(cell),
        _ => marks(cell) & DigitSet::single(digit),
    };
    givens.iter().enumerate().map(allowed).collect()
}
