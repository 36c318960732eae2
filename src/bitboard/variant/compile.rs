//! Each kind of constraint as propagators.

use super::automaton::Graph;
use super::cage::Cage;
use super::family::{Family, MAX_SETS};
use super::program::narrow;
use super::propagator::{Propagator, Support};
use super::state::{CellId, Digits, UnionTable, ids};
use super::sum::{Group, Sum};
use crate::puzzle::{CellSet, Constraint, Digit, DigitSet, Linear, Peers, Variable};
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;

/// No sum of digits comes near this, so a total beyond it can be cut down to it.
const MAX_TOTAL: i64 = 1 << 28;

pub(super) struct Compiler<'a> {
    side: usize,
    peers: &'a Peers,
    /// The most groups in a sum, and the most nodes in an automaton.
    pub most_groups: usize,
    pub most_nodes: usize,
    /// The families of all the sets of a size, and the tables of relations. Sharing them keeps
    /// them in the cache.
    families: HashMap<usize, Option<Rc<Family>>>,
    relations: HashMap<[Digits; 16], Rc<UnionTable<Digits>>>,
    /// By the address of an automaton's steps, and the length of its line.
    graphs: HashMap<(usize, usize), Option<Rc<Graph>>>,
}

impl<'a> Compiler<'a> {
    pub fn new(side: usize, peers: &'a Peers) -> Self {
        let (families, relations, graphs) = Default::default();
        Compiler { side, peers, most_groups: 0, most_nodes: 0, families, relations, graphs }
    }

    /// A constraint `is_certain` unless it is in an alternative. Only then are the cells that it
    /// keeps different peers. It is `None` if the constraint is too large.
    pub fn compile(
        &mut self,
        constraint: &Constraint,
        is_certain: bool,
    ) -> Option<Vec<Propagator>> {
        Some(match constraint {
            Constraint::Distinct(cells)
                if is_certain && (cells.len() <= 2 || cells.len() == self.side) =>
            {
                vec![]
            }
            Constraint::Distinct(cells) => vec![Propagator::Distinct(ids(cells.iter().copied()))],
            Constraint::Allowed(cell, digits) => {
                vec![Propagator::Allowed(*cell as CellId, narrow(*digits))]
            }
            Constraint::Pair(cells, relation) => self.pair(*cells, &**relation),
            Constraint::Linear(sum) => self.linear(sum)?,
            Constraint::OneOfSets(cells, sets) => vec![self.cage(CellSet::of(cells), sets)?],
            Constraint::Automaton(cells, automaton) => {
                let key = (Arc::as_ptr(&automaton.step).addr(), cells.len());
                let unroll = || Graph::new(cells.len(), automaton, self.side).map(Rc::new);
                let graph = self.graphs.entry(key).or_insert_with(unroll).clone()?;
                self.most_nodes = self.most_nodes.max(graph.nodes);
                vec![Propagator::Automaton(ids(cells.iter().copied()), graph)]
            }
            Constraint::Either(alternatives) => {
                let mut compiled = Vec::new();
                for constraints in alternatives {
                    let mut propagators = Vec::new();
                    for constraint in constraints {
                        propagators.extend(self.compile(constraint, false)?);
                    }
                    compiled.push(propagators);
                }
                vec![Propagator::Either(compiled)]
            }
        })
    }

    fn pair(
        &mut self,
        [a, b]: [Variable; 2],
        holds: impl Fn(Digit, Digit) -> bool,
    ) -> Vec<Propagator> {
        let (side, must_differ) = (self.side, self.peers.of(a).contains(b));
        let (mut of_a, mut of_b) = ([0; 16], [0; 16]);
        for (x, y) in (0..side).flat_map(|x| (0..side).map(move |y| (x, y))) {
            if holds(x as Digit + 1, y as Digit + 1) && !(must_differ && x == y) {
                of_a[x] |= 1 << y;
                of_b[y] |= 1 << x;
            }
        }
        let mut support = |from: Variable, to: Variable, partners: [Digits; 16]| {
            let table =
                self.relations.entry(partners).or_insert_with(|| UnionTable::new(&partners).into());
            Propagator::Support(Support {
                from: from as CellId,
                to: to as CellId,
                partners: table.clone(),
            })
        };
        vec![support(a, b, of_a), support(b, a, of_b)]
    }

    fn linear(&mut self, sum: &Linear) -> Option<Vec<Propagator>> {
        let cells = CellSet::of(&sum.variables());
        let is_cage = sum.is_distinct
            || sum.terms.iter().all(|&(_, weight)| weight == 1) && self.peers.all_differ(cells);
        if is_cage
            && !cells.is_empty()
            && let Some(sets) = sum.combinations(self.side as Digit, MAX_SETS)
        {
            return Some(vec![self.cage(cells, &sets)?]);
        } else if let ([(a, of_a), (b, of_b)], false) = (&sum.terms[..], is_cage) {
            return Some(
                self.pair([*a, *b], |x, y| of_a * i64::from(x) + of_b * i64::from(y) == sum.total),
            );
        }
        let mut by_weight: BTreeMap<i64, CellSet> = BTreeMap::new();
        for &(cell, weight) in &sum.terms {
            by_weight.entry(weight).or_default().insert(cell);
        }
        let mut groups = Vec::new();
        for (weight, cells) in by_weight {
            for group in self.peers.groups(cells) {
                // Above 9x9, only the smallest sizes have few enough sets for a family.
                let size = if self.family(group.len()).is_some() { group.len() } else { 2 };
                for cells in ids(group.iter()).chunks(size) {
                    groups.push(Group {
                        cells: cells.to_vec(),
                        weight: weight as i32,
                        family: self.family(cells.len())?,
                    });
                }
            }
        }
        self.most_groups = self.most_groups.max(groups.len());
        let total = sum.total.clamp(-MAX_TOTAL, MAX_TOTAL) as i32;
        let distinct = sum.is_distinct.then(|| Propagator::Distinct(ids(cells.iter())));
        Some([Propagator::Sum(Sum { groups, total })].into_iter().chain(distinct).collect())
    }

    fn cage(&mut self, cells: CellSet, sets: &[DigitSet]) -> Option<Propagator> {
        let sets: Vec<Digits> = sets.iter().copied().map(narrow).collect();
        let family = match self.family(cells.len()) {
            Some(family) => family,
            None if sets.len() <= MAX_SETS => Family::new(self.side, sets.clone()).into(),
            None => return None,
        };
        let peers = self.peers;
        let houses = peers.houses().iter().filter(|&&house| (cells - house).is_empty());
        Some(Propagator::Cage(Cage {
            cells: ids(cells.iter()),
            sets: family.those(|set| sets.contains(&set)),
            family,
            onlookers: ids(peers.common(cells).iter()),
            house_rests: houses.map(|&house| ids((house - cells).iter())).collect(),
        }))
    }

    /// All the sets of this many digits, unless there are too many.
    fn family(&mut self, size: usize) -> Option<Rc<Family>> {
        let side = self.side;
        let make = || {
            let count =
                (0..size.min(side)).fold(1, |count, taken| count * (side - taken) / (taken + 1));
            let all = (0..1u32 << side).filter(|set| set.count_ones() as usize == size);
            (count <= MAX_SETS)
                .then(|| Family::new(side, all.map(|set| set as Digits).collect()).into())
        };
        self.families.entry(size).or_insert_with(make).clone()
    }
}
