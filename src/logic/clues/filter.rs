//! What each kind of constraint allows of its cells' candidates.
//!
//! A filter removes only digits with which its constraint cannot hold, and says false only if it
//! cannot hold at all. It numbers the cells from 0, as its clue lists them.

use super::Digits;
use super::fillings::{Fillings, MAX_DIGITS, bits};
use super::sum::{Group, Sum};
use crate::logic::Board;
use crate::puzzle::{Automaton, Bits, CellSet, Constraint, Digit, DigitSet, Linear, State};
use std::collections::{BTreeMap, HashMap};

/// An automaton that takes more steps than this to unroll gives no steps of its own.
const MAX_STEPS_TO_UNROLL: usize = 1 << 20;

pub(super) enum Filter {
    Allowed(usize, Digits),
    /// For each digit of the first cell, those of the second that go with it.
    Pair([usize; 2], Vec<Digits>),
    /// The cells differ, and hold one of the sets if any are listed.
    Distinct(Vec<usize>, Option<Vec<Digits>>),
    Sum(Sum),
    Paths(Paths),
    All(Vec<Filter>),
    Either(Vec<Filter>),
}

/// From one numbered state, by a digit, to another.
type Move = (usize, Digits, usize);

/// An unrolled automaton: each cell, with its moves.
pub(super) struct Paths {
    layers: Vec<(usize, Vec<Move>)>,
    states: usize,
}

impl Filter {
    pub fn narrow(&self, domains: &mut [Digits]) -> bool {
        match self {
            Filter::Allowed(cell, digits) => {
                domains[*cell] &= digits;
                domains[*cell] != 0
            }
            Filter::Pair([a, b], partners) => {
                let (mut of_a, mut of_b) = (0, 0);
                for bit in bits(domains[*a]).filter(|&bit| partners[bit] & domains[*b] != 0) {
                    (of_a, of_b) = (of_a | 1 << bit, of_b | partners[bit]);
                }
                (domains[*a], domains[*b]) = (of_a, of_b & domains[*b]);
                of_a != 0
            }
            Filter::Distinct(cells, sets) => Fillings::new(cells, domains)
                .restrict(domains, |set| sets.as_ref().is_none_or(|sets| sets.contains(&set))),
            Filter::Sum(sum) => sum.narrow(domains),
            Filter::Paths(paths) => paths.narrow(domains),
            Filter::All(filters) => loop {
                let before = count(domains);
                if !filters.iter().all(|filter| filter.narrow(domains)) {
                    break false;
                } else if count(domains) == before {
                    break true;
                }
            },
            Filter::Either(alternatives) => {
                let (mut trial, mut possible) = (domains.to_vec(), vec![0; domains.len()]);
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

pub(super) fn count(domains: &[Digits]) -> u32 {
    domains.iter().map(|digits| digits.count_ones()).sum()
}

impl Paths {
    fn narrow(&self, domains: &mut [Digits]) -> bool {
        let (mut is_reached, mut leads_on) = (vec![false; self.states], vec![false; self.states]);
        is_reached[0] = true;
        for (cell, steps) in &self.layers {
            for &(from, digit, to) in steps {
                is_reached[to] |= is_reached[from] && domains[*cell] & digit != 0;
            }
        }
        for (index, (cell, steps)) in self.layers.iter().enumerate().rev() {
            let (is_last, mut supported) = (index + 1 == self.layers.len(), 0);
            for &(from, digit, to) in steps {
                if is_reached[from] && domains[*cell] & digit != 0 && (is_last || leads_on[to]) {
                    (leads_on[from], supported) = (true, supported | digit);
                }
            }
            domains[*cell] = supported;
        }
        leads_on[0] || self.layers.is_empty()
    }
}

/// Makes the filters of one clue.
pub(super) struct Compiler<'a> {
    pub board: &'a Board<'a>,
    /// The clue's cells, in reading order.
    pub cells: &'a [usize],
}

impl Compiler<'_> {
    pub fn all<'c>(&self, constraints: impl IntoIterator<Item = &'c Constraint>) -> Filter {
        let mut filters = Vec::from_iter(constraints.into_iter().map(|one| self.filter(one)));
        if filters.len() == 1 { filters.remove(0) } else { Filter::All(filters) }
    }

    fn filter(&self, constraint: &Constraint) -> Filter {
        match constraint {
            Constraint::Allowed(cell, digits) => {
                Filter::Allowed(self.local(*cell), u64::narrow(*digits))
            }
            Constraint::Pair([a, b], holds) => {
                let (digits, must_differ) = (1..=self.side() as Digit, self.board.sees(*a, *b));
                let partners = |x| {
                    digits.clone().filter(|&y| holds(x, y) && !(must_differ && x == y)).collect()
                };
                let partners = digits.clone().map(|x| u64::narrow(partners(x)));
                Filter::Pair([self.local(*a), self.local(*b)], partners.collect())
            }
            Constraint::Distinct(cells) if self.is_small() => {
                Filter::Distinct(self.locals(cells), None)
            }
            Constraint::OneOfSets(cells, sets) if self.is_small() => Filter::Distinct(
                self.locals(cells),
                Some(sets.iter().copied().map(u64::narrow).collect()),
            ),
            Constraint::Distinct(_) => Filter::All(Vec::new()),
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

    fn sum(&self, sum: &Linear) -> Sum {
        let mut by_weight: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for &(cell, weight) in &sum.terms {
            by_weight.entry(weight).or_default().push(cell);
        }
        let mut groups = Vec::new();
        for (weight, cells) in by_weight {
            let parts: Vec<Vec<usize>> = match self.board.peers() {
                Some(_) if sum.is_distinct => vec![cells],
                Some(peers) => {
                    let parts = peers.groups(CellSet::of(&cells)).into_iter();
                    parts.map(|part| part.iter().collect()).collect()
                }
                None => cells.into_iter().map(|cell| vec![cell]).collect(),
            };
            groups.extend(parts.iter().map(|cells| Group { cells: self.locals(cells), weight }));
        }
        Sum { groups, total: sum.total }
    }

    fn paths(&self, cells: &[usize], automaton: &Automaton) -> Option<Paths> {
        let domains: Vec<DigitSet> =
            cells.iter().map(|&cell| self.board.domain(cell).widen()).collect();
        let mut numbers = HashMap::from([((0, automaton.start), 0)]);
        let mut number = |position: usize, state: State| {
            let next = numbers.len();
            *numbers.entry((position, state)).or_insert(next)
        };
        let mut layers = Vec::new();
        for (position, edges) in automaton.unroll(&domains, MAX_STEPS_TO_UNROLL)?.iter().enumerate()
        {
            let steps = edges.iter().map(|edge| {
                (number(position, edge.from), 1 << (edge.digit - 1), number(position + 1, edge.to))
            });
            layers.push((self.local(cells[position]), steps.collect()));
        }
        Some(Paths { layers, states: numbers.len() })
    }

    fn side(&self) -> usize {
        self.board.houses.side()
    }

    fn is_small(&self) -> bool {
        self.side() <= MAX_DIGITS
    }

    fn local(&self, cell: usize) -> usize {
        self.cells.partition_point(|&other| other < cell)
    }

    fn locals(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().map(|&cell| self.local(cell)).collect()
    }
}
