//! The kinds of propagator.
//!
//! A propagator removes only digits that are in no solution, and says false only if there is none.
//! Once all its variables are placed, it says false unless its constraint holds.

use super::automaton::{RegularGraph, propagate_lazily};
use super::cage::{CagePropagator, one_of_many_sets};
use super::connected::AreaPropagator;
use super::domains::{CHUNK, Domain, Domains, UnionTable, VariableId};
use super::house;
use super::sum::{OpenGroup, SumPropagator};
use super::tuning::MAX_LAZY_STEPS;
use crate::deadline::{Deadline, TimedOut};
use crate::model::{Automaton, Peers};
use std::rc::Rc;

pub(super) enum Propagator {
    /// Variables that hold each of these digits once.
    House(Vec<VariableId>, Domain),
    Distinct(Vec<VariableId>),
    Leftovers([Vec<VariableId>; 2]),
    Allowed(VariableId, Domain),
    Support(ArcSupport),
    Cage(CagePropagator),
    ManySets(Vec<VariableId>, Vec<Domain>),
    Sum(SumPropagator),
    Automaton(Vec<VariableId>, Rc<RegularGraph>),
    LazyAutomaton(Vec<VariableId>, Automaton),
    /// With what a run costs.
    Area(Box<dyn AreaPropagator>, u64),
    /// The propagators of each alternative.
    Either(Vec<Vec<Propagator>>),
}

/// One direction of a relation: a digit of one variable needs a partner in the other.
pub(super) struct ArcSupport {
    pub from: VariableId,
    pub to: VariableId,
    pub partners: Rc<UnionTable<Domain>>,
}

impl ArcSupport {
    #[inline]
    pub fn propagate<const WORDS: usize>(&self, domains: &mut Domains<WORDS>) -> bool {
        domains[self.to] &= self.partners.of(domains[self.from]);
        domains[self.to] != 0
    }
}

/// What propagators need besides the domains. Its vectors are room to work in, so that the search
/// allocates nothing.
pub(super) struct PropagatorContext<'a, const WORDS: usize> {
    /// How many chunks the variables fill. What is left of the last one is placed for good.
    pub chunks: usize,
    pub peers: &'a Peers<WORDS>,
    pub groups: Vec<OpenGroup>,
    pub marks: Vec<bool>,
    pub deadline: Deadline,
    /// The work at which the search next looks at the deadline.
    pub next_look: u64,
}

impl Propagator {
    /// About what a run costs, where that of a house is 1.
    pub fn work(&self) -> u64 {
        match self {
            Propagator::Sum(sum) => 1 + sum.groups.len() as u64 / 4,
            Propagator::Automaton(_, graph) => 1 + graph.edge_count() as u64 / 32,
            Propagator::ManySets(_, sets) => 1 + sets.len() as u64 / 16,
            Propagator::Area(_, work) => *work,
            Propagator::LazyAutomaton(..) => MAX_LAZY_STEPS as u64 / 4,
            Propagator::Either(alternatives) => {
                1 + alternatives.iter().flatten().map(Propagator::work).sum::<u64>() / 16
            }
            _ => 1,
        }
    }

    /// The edges of all its automata.
    pub fn edge_count(&self) -> usize {
        match self {
            Propagator::Automaton(_, graph) => graph.edge_count(),
            Propagator::Either(alternatives) => {
                alternatives.iter().flatten().map(Propagator::edge_count).sum()
            }
            _ => 0,
        }
    }

    #[inline]
    pub fn propagate<const WORDS: usize>(
        &self,
        domains: &mut Domains<WORDS>,
        context: &mut PropagatorContext<WORDS>,
    ) -> bool {
        match self {
            Propagator::House(variables, all) => house::house(domains, variables, *all),
            Propagator::Distinct(variables) => house::distinct(domains, variables),
            Propagator::Leftovers(rests) => house::leftovers(domains, rests),
            Propagator::Allowed(variable, digits) => {
                domains[*variable] &= digits;
                domains[*variable] != 0
            }
            Propagator::Support(support) => support.propagate(domains),
            Propagator::Cage(cage) => cage.propagate(domains, context.peers),
            Propagator::Sum(sum) => sum.propagate(domains, &mut context.groups, context.peers),
            Propagator::Automaton(variables, graph) => {
                graph.propagate(domains, variables, &mut context.marks)
            }
            Propagator::ManySets(variables, sets) => one_of_many_sets(domains, variables, sets),
            Propagator::LazyAutomaton(variables, automaton) => {
                lazily(domains, variables, automaton, context)
            }
            Propagator::Area(area, _) => area.propagate(domains.all_mut()),
            Propagator::Either(alternatives) => either(domains, alternatives, context),
        }
    }
}

/// At the deadline it fails, and has the search look at the deadline before it believes that.
#[inline(never)]
fn lazily<const WORDS: usize>(
    domains: &mut Domains<WORDS>,
    variables: &[VariableId],
    automaton: &Automaton,
    context: &mut PropagatorContext<WORDS>,
) -> bool {
    propagate_lazily(domains, variables, automaton, &context.deadline).unwrap_or_else(|TimedOut| {
        context.next_look = 0;
        false
    })
}

/// Tries each alternative on the domains, and puts them back. A digit stays if any of them leaves it.
#[inline(never)]
fn either<const WORDS: usize>(
    domains: &mut Domains<WORDS>,
    alternatives: &[Vec<Propagator>],
    context: &mut PropagatorContext<WORDS>,
) -> bool {
    let before = domains.clone();
    let mut possible = Domains::<WORDS>::filled_with(0);
    let used = context.chunks * CHUNK;
    let mut is_possible = false;
    for propagators in alternatives {
        // Most alternatives begin with the digits of a variable or two, and fail there.
        let rules_out = |propagator: &Propagator| match *propagator {
            Propagator::Allowed(variable, digits) => Some(domains[variable] & digits == 0),
            _ => None,
        };
        if propagators.iter().map_while(rules_out).any(|is_ruled_out| is_ruled_out) {
            continue;
        }
        if propagators.iter().all(|propagator| propagator.propagate(domains, context))
            && !domains.all()[..used].iter().fold(false, |any, &digits| any | (digits == 0))
        {
            is_possible = true;
            for (union, digits) in possible.all_mut()[..used].iter_mut().zip(domains.all()) {
                *union |= digits;
            }
        }
        domains.all_mut()[..used].copy_from_slice(&before.all()[..used]);
    }
    domains.all_mut()[..used].copy_from_slice(&possible.all()[..used]);
    is_possible
}
