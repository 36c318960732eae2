//! Each kind of constraint as propagators, from the tables and graphs of `model::compile`.

use super::automaton::RegularGraph;
use super::cage::CagePropagator;
use super::connected::{AreaPropagator, ConnectedPropagator};
use super::domains::{Domain, MAX_DIGITS, UnionTable, VariableId, narrow};
use super::either::{Alternative, EitherPropagator};
use super::family::SetFamily;
use super::partition::{PartitionPropagator, RunsPropagator};
use super::propagator::{ArcSupport, Propagator};
use super::sum::{SumGroup, SumPropagator};
use super::tuning::{
    MAX_COMBINATIONS, MAX_EDGES, MAX_FULL_HOUSES, MAX_NARROW_BYTES, MAX_STEPS, MAX_STEPS_WHEN_WEAK,
};
use crate::deadline::{Deadline, Stop, TimedOut};
use crate::grid::{BitSet, Digit, DigitSet};
use crate::model::compile::{LayeredGraph, PairTable};
use crate::model::{
    Automaton, Connected, Constraint, Linear, Model, Partition, Peers, Variable, Variables,
};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// The sum propagator works in 32 bits, and takes only sums whose terms stay below this. So a
/// total beyond it can be cut down to it.
const MAX_TOTAL: i32 = 1 << 28;

pub(super) struct ConstraintCompiler<'a, const WORDS: usize> {
    variables: &'a Variables,
    peers: &'a Peers<WORDS>,
    deadline: &'a Deadline,
    /// The houses that must hold every digit.
    pub full_houses: Vec<BitSet<WORDS>>,
    pub is_weak: bool,
    edges: usize,
    spare_bytes: usize,
    pub most_groups: usize,
    /// The families of all the sets of a range and a size, and the tables of relations. Sharing them
    /// keeps them in the cache.
    families: HashMap<(usize, usize), Option<Rc<SetFamily>>>,
    relations: HashMap<[Domain; MAX_DIGITS], Rc<UnionTable<Domain>>>,
    /// By the address of an automaton's steps, and the range of each of its variables.
    graphs: HashMap<(usize, Vec<Domain>), Option<RegularGraph>>,
}

impl<'a, const WORDS: usize> ConstraintCompiler<'a, WORDS> {
    pub fn new(model: &Model<'a>, peers: &'a Peers<WORDS>, deadline: &'a Deadline) -> Self {
        ConstraintCompiler {
            variables: model.variables,
            peers,
            deadline,
            full_houses: full_houses(model, peers),
            is_weak: false,
            edges: 0,
            spare_bytes: MAX_NARROW_BYTES,
            most_groups: 0,
            families: HashMap::new(),
            relations: HashMap::new(),
            graphs: HashMap::new(),
        }
    }

    /// A constraint `is_certain` unless it is in an alternative. Only then are the variables that it
    /// keeps different peers.
    pub fn compile(
        &mut self,
        constraint: &Constraint,
        is_certain: bool,
    ) -> Result<Vec<Propagator>, TimedOut> {
        self.deadline.check()?;
        Ok(match constraint {
            Constraint::Distinct(variables) if is_certain && self.peers_suffice(variables) => {
                vec![]
            }
            Constraint::Distinct(variables) => vec![Propagator::Distinct(ids(variables))],
            Constraint::Allowed(variable, digits) => {
                vec![Propagator::Allowed(
                    (*variable).into(),
                    narrow(*digits & self.range(*variable)),
                )]
            }
            Constraint::Pair(variables, relation) => self.pair(*variables, &**relation),
            Constraint::Linear(sum) => self.linear(sum),
            Constraint::OneOfSets(variables, sets) => self.cage(variables, sets),
            Constraint::Automaton(variables, automaton) => {
                vec![self.automaton(variables, automaton)?]
            }
            Constraint::Connected(area) => vec![connected(area)],
            Constraint::Partition(regions) => vec![partition(regions)],
            Constraint::Runs(runs) => {
                vec![Propagator::Area(Box::new(RunsPropagator::new(runs)), 2)]
            }
            Constraint::Either(alternatives) => {
                let mut compiled = Vec::new();
                for constraints in alternatives {
                    let mut propagators = Vec::new();
                    for constraint in constraints {
                        propagators.extend(self.compile(constraint, false)?);
                    }
                    compiled.push(Alternative::new(propagators));
                }
                vec![Propagator::Either(EitherPropagator::new(
                    compiled,
                    &ids(&constraint.variables()),
                ))]
            }
        })
    }

    fn range(&self, variable: Variable) -> DigitSet {
        self.variables.digits_of(variable).all()
    }

    /// Whether a propagator would add nothing, because the variables are a pair or make a house.
    fn peers_suffice(&self, variables: &[Variable]) -> bool {
        variables.len() <= 2 || self.full_houses.contains(&BitSet::of(variables))
    }

    fn automaton(
        &mut self,
        variables: &[Variable],
        automaton: &Automaton,
    ) -> Result<Propagator, TimedOut> {
        if self.edges < MAX_EDGES
            && let Some(graph) = self.graph(automaton, variables)?
        {
            self.edges += graph.edge_count();
            return Ok(Propagator::Automaton(ids(variables), graph));
        }
        self.is_weak = true;
        Ok(Propagator::LazyAutomaton(ids(variables), automaton.clone()))
    }

    /// It is `None` if it would be too large.
    fn graph(
        &mut self,
        automaton: &Automaton,
        variables: &[Variable],
    ) -> Result<Option<RegularGraph>, TimedOut> {
        let domains = Vec::from_iter(variables.iter().map(|&variable| self.range(variable)));
        let ranges = Vec::from_iter(domains.iter().copied().map(narrow));
        let key = (Arc::as_ptr(&automaton.step).addr(), ranges);
        if let Some(graph) = self.graphs.get(&key) {
            return Ok(graph.clone());
        }
        let max_steps = if self.is_weak { MAX_STEPS_WHEN_WEAK } else { MAX_STEPS };
        let graph = match LayeredGraph::new(automaton, &domains, max_steps, self.deadline) {
            Ok(graph) => Some(RegularGraph::new(&graph, &key.1, &mut self.spare_bytes)),
            Err(Stop::TooLarge) => None,
            Err(Stop::TimedOut) => return Err(TimedOut),
        };
        self.graphs.insert(key, graph.clone());
        Ok(graph)
    }

    fn pair(
        &mut self,
        [a, b]: [Variable; 2],
        holds: &dyn Fn(Digit, Digit) -> bool,
    ) -> Vec<Propagator> {
        let must_differ = self.peers.of(a.index()).contains(b.index());
        let table = PairTable::new([self.range(a), self.range(b)], must_differ, holds);
        vec![self.support(a, b, &table.forward), self.support(b, a, &table.backward)]
    }

    fn support(&mut self, from: Variable, to: Variable, partners: &[DigitSet]) -> Propagator {
        let partners = std::array::from_fn(|digit| partners.get(digit).copied().map_or(0, narrow));
        let table =
            self.relations.entry(partners).or_insert_with(|| UnionTable::new(&partners).into());
        Propagator::Support(ArcSupport {
            from: from.into(),
            to: to.into(),
            partners: table.clone(),
        })
    }

    fn linear(&mut self, sum: &Linear) -> Vec<Propagator> {
        let variables = BitSet::of(&sum.variables());
        let digit_count = self.variables.most_digits_of(&sum.variables());
        let is_cage = sum.is_distinct || sum.has_unit_weights() && self.peers.all_differ(variables);
        if is_cage
            && !variables.is_empty()
            && let Some(sets) = sum.combinations(digit_count, MAX_COMBINATIONS)
        {
            return self.cage(&sum.variables(), &sets);
        } else if !is_cage && let Some((pair, holds)) = sum.as_pair() {
            return self.pair(pair, &holds);
        }
        let weights: i64 = sum.terms.iter().map(|&(_, weight)| weight.abs()).sum();
        let mut propagators = vec![if weights < i64::from(MAX_TOTAL) / MAX_DIGITS as i64 {
            Propagator::Sum(self.sum_of_groups(sum))
        } else {
            Propagator::LazyAutomaton(ids(&sum.variables()), sum.running_totals(digit_count))
        }];
        if sum.is_distinct {
            propagators.push(Propagator::Distinct(VariableId::all(variables.iter())));
        }
        propagators
    }

    fn sum_of_groups(&mut self, sum: &Linear) -> SumPropagator {
        // Only peers are grouped. Another propagator sees to the sum's own wish for different digits.
        let terms = Linear { is_distinct: false, ..sum.clone() };
        let mut groups = Vec::new();
        for group in terms.groups(Some(self.peers)) {
            // Above 9 digits, only the smallest sizes have few enough sets for a family.
            let size =
                if self.family(&group.variables).is_some() { group.variables.len() } else { 2 };
            for variables in group.variables.chunks(size) {
                groups.push(SumGroup {
                    variables: ids(variables),
                    weight: group.weight.try_into().expect("the weights are small"),
                    family: self.family(variables).expect("the size has a family"),
                });
            }
        }
        self.most_groups = self.most_groups.max(groups.len());
        let total = sum.total.try_into().unwrap_or(MAX_TOTAL).clamp(-MAX_TOTAL, MAX_TOTAL);
        SumPropagator::new(groups, total)
    }

    fn cage(&self, variables: &[Variable], sets: &[DigitSet]) -> Vec<Propagator> {
        if sets.is_empty() {
            return vec![Propagator::never()];
        } else if variables.is_empty() {
            return Vec::new();
        }
        let sets = sets.iter().copied().map(narrow).collect();
        vec![Propagator::Cage(CagePropagator::new(ids(variables), sets))]
    }

    fn family(&mut self, variables: &[Variable]) -> Option<Rc<SetFamily>> {
        let digit_count = self.variables.most_digits_of(variables);
        let make = || SetFamily::of_size(digit_count, variables.len()).map(Rc::new);
        self.families.entry((digit_count, variables.len())).or_insert_with(make).clone()
    }
}

/// Those of the grid, and the variables of layers that differ and have no digit to spare.
fn full_houses<const WORDS: usize>(model: &Model, peers: &Peers<WORDS>) -> Vec<BitSet<WORDS>> {
    let full = (0..peers.houses().len()).filter(|&house| model.houses.is_full(house));
    let mut houses = Vec::from_iter(full.map(|house| peers.houses()[house]));
    for variables in model.constraints.iter().map(Constraint::distinct_variables) {
        let house = BitSet::of(&variables);
        if house.len() > 2
            && house.len() == model.variables.most_digits_of(&variables)
            && houses.len() < MAX_FULL_HOUSES
            && !houses.contains(&house)
        {
            houses.push(house);
        }
    }
    houses
}

/// No graph has more nodes than the model has variables.
fn connected(area: &Connected) -> Propagator {
    let propagator: Box<dyn AreaPropagator> = match area.nodes.len() {
        ..=128 => Box::new(ConnectedPropagator::<2>::new(area)),
        129..=256 => Box::new(ConnectedPropagator::<4>::new(area)),
        _ => Box::new(ConnectedPropagator::<32>::new(area)),
    };
    Propagator::Area(propagator, 1 + area.nodes.len() as u64 / 8)
}

/// With 16 digits and 16 labels, no more than 256 cells can be split.
fn partition(regions: &Partition) -> Propagator {
    let propagator: Box<dyn AreaPropagator> = match regions.cells.len() {
        ..=128 => Box::new(PartitionPropagator::<2>::new(regions)),
        129..=256 => Box::new(PartitionPropagator::<4>::new(regions)),
        _ => return Propagator::never(),
    };
    Propagator::Area(propagator, 1 + (regions.cells.len() * regions.region_count()) as u64 / 12)
}

fn ids(variables: &[Variable]) -> Vec<VariableId> {
    VariableId::all(variables.iter().copied())
}
