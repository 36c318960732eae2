//! What each kind of constraint allows of its cells' candidates.
//!
//! A filter removes only digits with which its constraint cannot hold, and says false only if it
//! cannot hold at all. It numbers the cells from 0, as its clue lists them.

use super::fillings::{Fillings, MAX_DIGITS};
use super::sum::{SumFilter, SumGroup};
use super::{CompiledClues, DigitWord};
use crate::bits::set_bits;
use crate::grid::{Bits, DigitSet};
use crate::model::compile::{LayeredGraph, PairTable};
use crate::model::{Automaton, Constraint, Linear, Variable};
use crate::search::propagation::LoneArea;
use crate::techniques::Board;
use std::sync::atomic::Ordering::Relaxed;

/// An automaton that takes more steps than this to unroll gives no steps of its own.
const MAX_STEPS_TO_UNROLL: usize = 1 << 20;
/// Nor does one that comes after so many edges of others, which take 50 MB.
const MAX_EDGES: usize = 1 << 22;

pub(super) enum Filter {
    Allowed(usize, DigitWord),
    /// For each digit of the first cell, those of the second that go with it.
    Pair([usize; 2], Vec<DigitWord>),
    /// The cells differ, and hold one of the sets if any are listed.
    Distinct(Vec<usize>, Option<Vec<DigitWord>>),
    Sum(SumFilter),
    Paths(PathFilter),
    /// A connected area, regions or runs, and the cells of its variables.
    Area(LoneArea, Vec<usize>),
    All(Vec<Filter>),
    Either(Vec<Filter>),
}

/// An unrolled automaton, and the cell that each of its layers reads.
pub(super) struct PathFilter {
    graph: LayeredGraph,
    cells: Vec<usize>,
}

impl Filter {
    pub fn narrow(&self, domains: &mut [DigitWord]) -> bool {
        match self {
            Filter::Allowed(cell, digits) => {
                domains[*cell] &= digits;
                domains[*cell] != 0
            }
            Filter::Pair([a, b], partners) => {
                let mut of_a = 0;
                let mut of_b = 0;
                for bit in set_bits(domains[*a]).filter(|&bit| partners[bit] & domains[*b] != 0) {
                    of_a |= 1 << bit;
                    of_b |= partners[bit];
                }
                domains[*a] = of_a;
                domains[*b] &= of_b;
                of_a != 0
            }
            Filter::Distinct(cells, sets) => Fillings::new(cells, domains)
                .restrict(domains, |set| sets.as_ref().is_none_or(|sets| sets.contains(&set))),
            Filter::Sum(sum) => sum.narrow(domains),
            Filter::Paths(paths) => paths.narrow(domains),
            Filter::Area(area, cells) => area.narrow(cells, domains),
            Filter::All(filters) => loop {
                let before = count(domains);
                if !filters.iter().all(|filter| filter.narrow(domains)) {
                    break false;
                } else if count(domains) == before {
                    break true;
                }
            },
            Filter::Either(alternatives) => {
                let mut trial = domains.to_vec();
                let mut possible = vec![0; domains.len()];
                let mut is_possible = false;
                for alternative in alternatives {
                    trial.copy_from_slice(domains);
                    if alternative.narrow(&mut trial) {
                        is_possible = true;
                        for (possible, digits) in possible.iter_mut().zip(&trial) {
                            *possible |= digits;
                        }
                    }
                }
                domains.copy_from_slice(&possible);
                is_possible
            }
        }
    }

    /// Whether all that it asks is that some cells be above others.
    pub fn is_ordering(&self) -> bool {
        match self {
            Filter::Pair(_, partners) => {
                let below = |bit: usize| (1 << bit) - 1;
                let digits = || partners.iter().enumerate();
                digits().all(|(bit, partners)| partners & below(bit) == 0)
                    || digits().all(|(bit, &partners)| partners >> bit <= 1)
            }
            Filter::All(filters) | Filter::Either(filters) => {
                filters.iter().all(Filter::is_ordering)
            }
            _ => false,
        }
    }
}

pub(super) fn count(domains: &[DigitWord]) -> u32 {
    domains.iter().map(|digits| digits.count_ones()).sum()
}

impl PathFilter {
    fn narrow(&self, domains: &mut [DigitWord]) -> bool {
        let LayeredGraph { layers, states } = &self.graph;
        let Some(last) = layers.last() else { return true };
        let mut is_reached = vec![false; states.len()];
        is_reached[0] = true;
        for (layer, &cell) in layers.iter().zip(&self.cells) {
            for edge in &layer.edges {
                let is_open = domains[cell] >> (edge.digit - 1) & 1 == 1;
                is_reached[edge.to as usize] |= is_open && is_reached[edge.from as usize];
            }
        }
        let mut leads_on = vec![false; states.len()];
        leads_on[last.targets.clone()].fill(true);
        for (layer, &cell) in layers.iter().zip(&self.cells).rev() {
            let mut supported = 0;
            for edge in &layer.edges {
                let digit = domains[cell] & 1 << (edge.digit - 1);
                if digit != 0 && is_reached[edge.from as usize] && leads_on[edge.to as usize] {
                    leads_on[edge.from as usize] = true;
                    supported |= digit;
                }
            }
            domains[cell] = supported;
        }
        leads_on[0]
    }
}

/// Makes the filters of one clue.
pub(super) struct FilterBuilder<'a> {
    pub board: &'a Board<'a>,
    /// The clue's cells, in reading order.
    pub cells: &'a [usize],
}

impl FilterBuilder<'_> {
    pub fn all<'c>(&self, constraints: impl IntoIterator<Item = &'c Constraint>) -> Filter {
        let mut filters = Vec::from_iter(constraints.into_iter().map(|one| self.filter(one)));
        if filters.len() == 1 { filters.remove(0) } else { Filter::All(filters) }
    }

    fn filter(&self, constraint: &Constraint) -> Filter {
        match constraint {
            _ if self.board.clues.deadline.has_passed() => Filter::All(Vec::new()),
            Constraint::Allowed(cell, digits) => {
                Filter::Allowed(self.local(*cell), u64::narrow(*digits))
            }
            Constraint::Pair([a, b], holds) => {
                let must_differ = self.board.sees(a.index(), b.index());
                let digits =
                    [a, b].map(|cell| self.board.digits_of(self.board.cell(cell.index())).all());
                let table = PairTable::new(digits, must_differ, &**holds);
                let partners = table.forward.into_iter().map(u64::narrow).collect();
                Filter::Pair([self.local(*a), self.local(*b)], partners)
            }
            Constraint::Distinct(cells) if self.is_small(cells) => {
                Filter::Distinct(self.locals(cells), None)
            }
            Constraint::OneOfSets(cells, sets) if self.is_small(cells) => Filter::Distinct(
                self.locals(cells),
                Some(sets.iter().copied().map(u64::narrow).collect()),
            ),
            Constraint::Distinct(_) => Filter::All(Vec::new()),
            Constraint::Connected(_) | Constraint::Partition(_) | Constraint::Runs(_) => {
                let cells = constraint.variables();
                let area = LoneArea::of(constraint).filter(|_| self.is_small(&cells));
                area.map_or(Filter::All(Vec::new()), |area| Filter::Area(area, self.locals(&cells)))
            }
            Constraint::OneOfSets(cells, sets) => {
                let within = |&set| {
                    let allowed = |&cell| Filter::Allowed(self.local(cell), u64::narrow(set));
                    Filter::All(cells.iter().map(allowed).collect())
                };
                Filter::Either(sets.iter().map(within).collect())
            }
            Constraint::Linear(sum) => Filter::Sum(self.sum(sum)),
            Constraint::Automaton(cells, automaton) => {
                self.paths(cells, automaton).map_or(Filter::All(Vec::new()), Filter::Paths)
            }
            Constraint::Either(alternatives) => Filter::Either(
                alternatives.iter().map(|constraints| self.all(constraints)).collect(),
            ),
        }
    }

    fn sum(&self, sum: &Linear) -> SumFilter {
        let cells = sum.variables();
        let mut groups = Vec::new();
        if sum.is_distinct && self.is_small(&cells) && !cells.is_empty() {
            let mut cells = self.locals(&cells);
            cells.sort_unstable();
            return SumFilter { groups: vec![SumGroup { cells, weight: 1 }], total: sum.total };
        }
        // Peers know the cells of the grid alone.
        let is_in_grid = |&(cell, _): &(Variable, i64)| self.board.are_in_grid(&[cell.index()]);
        let (in_grid, in_layers) = sum.terms.iter().copied().partition(is_in_grid);
        for (terms, peers) in [(in_grid, self.board.peers()), (in_layers, None)] {
            for group in (Linear { terms, ..*sum }).groups(peers) {
                groups
                    .push(SumGroup { cells: self.locals(&group.variables), weight: group.weight });
            }
        }
        SumFilter { groups, total: sum.total }
    }

    fn paths(&self, cells: &[Variable], automaton: &Automaton) -> Option<PathFilter> {
        let CompiledClues { deadline, edge_count, .. } = &self.board.clues;
        let max_steps = MAX_STEPS_TO_UNROLL.min(MAX_EDGES.saturating_sub(edge_count.load(Relaxed)));
        let domains: Vec<DigitSet> =
            cells.iter().map(|&cell| self.board.domain(cell.index()).widen()).collect();
        let graph = LayeredGraph::new(automaton, &domains, max_steps, deadline).ok()?;
        edge_count.fetch_add(graph.layers.iter().map(|layer| layer.edges.len()).sum(), Relaxed);
        Some(PathFilter { graph, cells: self.locals(cells) })
    }

    fn is_small(&self, cells: &[Variable]) -> bool {
        self.board.most_digits_of(&Variable::indices(cells)) <= MAX_DIGITS
    }

    fn local(&self, cell: Variable) -> usize {
        self.cells.partition_point(|&other| other < cell.index())
    }

    fn locals(&self, cells: &[Variable]) -> Vec<usize> {
        cells.iter().map(|&cell| self.local(cell)).collect()
    }
}
