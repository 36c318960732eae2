//! The kinds of propagator.
//!
//! A propagator removes only digits that are in no solution, and says false only if there is none.
//! Once all its variables are placed, it says false unless its constraint holds.

use super::automaton::{Reached, RegularGraph, propagate_lazily};
use super::cage::CagePropagator;
use super::connected::AreaPropagator;
use super::domains::{CHUNK, Domain, Domains, MAX_VARIABLES, UnionTable, VariableId};
use super::either::{EitherPropagator, Outcome};
use super::house::{self, Columns};
use super::narrow_graph::Trace;
use super::peers::PeerMasks;
use super::sum::{OpenGroup, SumPropagator};
use super::tuning::MAX_LAZY_STEPS;
use crate::deadline::{Deadline, TimedOut};
use crate::model::Automaton;
use crate::search::lanes::Lanes;
use std::rc::Rc;

pub(super) enum Propagator {
    Distinct(Vec<VariableId>),
    /// The two rests of each of some pairs of full houses that cross.
    Leftovers(Box<[Columns; 2]>),
    Allowed(VariableId, Domain),
    Support(ArcSupport),
    Cage(CagePropagator),
    Sum(SumPropagator),
    Automaton(Vec<VariableId>, RegularGraph),
    LazyAutomaton(Vec<VariableId>, Automaton),
    /// With what a run costs.
    Area(Box<dyn AreaPropagator>, u64),
    Either(EitherPropagator),
}

/// One direction of a relation: a digit of one variable needs a partner in the other.
pub(super) struct ArcSupport {
    pub from: VariableId,
    pub to: VariableId,
    pub partners: Rc<UnionTable<Domain>>,
}

impl ArcSupport {
    #[inline(always)]
    pub fn propagate(&self, domains: &mut Domains) -> bool {
        domains[self.to] &= self.partners.of(domains[self.from]);
        domains[self.to] != 0
    }
}

/// What propagators need besides the domains. It has room for them to work in, so that the search
/// allocates nothing.
pub(super) struct PropagatorContext<'a> {
    pub peers: &'a PeerMasks,
    /// The digits that are to leave each variable at the next look for changes. Vectors that wrote
    /// straight to the domains would wait for every small write before them.
    pub removals: Domains,
    /// It is false while an alternative is tried, and then nothing may be added to the removals.
    pub is_certain: bool,
    pub groups: Vec<OpenGroup>,
    pub choices: Vec<Outcome>,
    reached: Reached,
    trace: Trace,
    pub work: u64,
    pub deadline: Deadline,
    /// The work at which the search next looks at the deadline.
    pub next_look: u64,
}

impl<'a> PropagatorContext<'a> {
    pub fn new(peers: &'a PeerMasks, most_groups: usize, deadline: &Deadline) -> Self {
        PropagatorContext {
            peers,
            removals: Domains([0; MAX_VARIABLES]),
            is_certain: true,
            groups: vec![OpenGroup::default(); most_groups + 1],
            choices: Vec::new(),
            reached: Reached::default(),
            trace: Trace::default(),
            work: 0,
            deadline: deadline.clone(),
            next_look: 0,
        }
    }
}

impl Propagator {
    /// One that always fails.
    pub fn never() -> Propagator {
        Propagator::Either(EitherPropagator::new(Vec::new(), &[]))
    }

    /// The edges of all its automata.
    pub fn edge_count(&self) -> usize {
        match self {
            Propagator::Automaton(_, graph) => graph.edge_count(),
            Propagator::Either(either) => {
                let propagators = either.alternatives.iter().flat_map(|each| &each.propagators);
                propagators.map(Propagator::edge_count).sum()
            }
            _ => 0,
        }
    }

    /// It adds what it costs to the work.
    #[inline(always)]
    pub fn propagate<V: Lanes>(
        &self,
        domains: &mut Domains,
        context: &mut PropagatorContext,
    ) -> bool {
        context.work += 1;
        match self {
            Propagator::Distinct(variables) => house::distinct(domains, variables),
            Propagator::Leftovers(rests) => {
                house::leftovers::<V>(domains, rests);
                true
            }
            Propagator::Allowed(..) => unreachable!("it is part of a model or of an alternative"),
            Propagator::Support(support) => support.propagate(domains),
            Propagator::Cage(cage) => {
                context.work += (cage.set_count / CHUNK) as u64;
                cage.propagate::<V>(domains, context)
            }
            Propagator::Sum(sum) => {
                context.work += sum.groups.len() as u64 / 4;
                V::enable(
                    #[inline(always)]
                    || sum.propagate::<V>(domains, context),
                )
            }
            Propagator::Automaton(variables, RegularGraph::Narrow(graph)) => V::enable(
                #[inline(always)]
                || graph.propagate::<V>(domains, variables, &mut context.trace, &mut context.work),
            ),
            Propagator::Automaton(variables, RegularGraph::Wide(graph)) => {
                graph.propagate(domains, variables, &mut context.reached, &mut context.work)
            }
            Propagator::LazyAutomaton(variables, automaton) => {
                lazily(domains, variables, automaton, context)
            }
            Propagator::Area(area, work) => {
                context.work += work;
                area.propagate(&mut domains.0)
            }
            Propagator::Either(either) => V::enable(
                #[inline(always)]
                || either.propagate::<V>(domains, context),
            ),
        }
    }
}

/// At the deadline it fails, and has the search look at the deadline before it believes that.
#[inline(never)]
fn lazily(
    domains: &mut Domains,
    variables: &[VariableId],
    automaton: &Automaton,
    context: &mut PropagatorContext,
) -> bool {
    context.work += MAX_LAZY_STEPS as u64 / 4;
    propagate_lazily(domains, variables, automaton, &context.deadline).unwrap_or_else(|TimedOut| {
        context.next_look = 0;
        false
    })
}
