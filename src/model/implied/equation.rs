//! Sums as sets of cells, and the choice of those that are worth a solver's time.

use super::Area;
use crate::model::{CellSet, Constraint, Linear, Model, Peers, Variable};
use std::collections::HashSet;

/// Each sum costs a solver time at every step, so only this many are kept, the shortest.
const MAX_SUMS: usize = 48;
/// A sum of so few cells soon has just one left open.
const SHORT: usize = 4;
/// A longer one is no use however tight it is, and takes long to judge.
const MAX_CELLS: usize = 16;
/// A sum is tight if its total is within this many hundredths of an end of its range.
const TIGHT_PERCENT: i64 = 25;

/// The digits of some cells, less those of others, make a total.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Equation {
    pub plus: CellSet,
    pub minus: CellSet,
    pub total: i64,
}

/// How much an equation leaves open.
#[derive(Clone, Copy)]
pub(super) struct Freedom {
    pub groups: usize,
    /// From the least that the cells could make to the most.
    pub range: i64,
    /// From the total to the nearer end of that range.
    pub slack: i64,
}

/// The implied sums that are worth keeping.
pub(super) struct Collector<'a> {
    digit_count: i64,
    pub peers: &'a Peers,
    /// The puzzle's own sums in which every weight is 1.
    pub areas: Vec<Area>,
    met: HashSet<Equation>,
    /// The shortest so far, in order of length.
    kept: Vec<Linear>,
}

impl<'a> Collector<'a> {
    pub fn new(model: &Model, peers: &'a Peers) -> Self {
        let mut areas = Vec::new();
        for constraint in model.constraints {
            if let Constraint::Linear(sum) = constraint
                && sum.has_unit_weights()
            {
                areas.push(Area { cells: CellSet::of(&sum.variables()), total: sum.total });
            }
        }
        let met = areas.iter().map(|&area| area.into()).collect();
        Collector { digit_count: model.digit_count() as i64, peers, areas, met, kept: Vec::new() }
    }

    pub fn freedom(&self, equation: Equation) -> Freedom {
        let mut groups = 0;
        let mut least = 0;
        let mut most = 0;
        for (cells, sign) in [(equation.plus, 1), (equation.minus, -1)] {
            for group in self.peers.groups(cells) {
                let size = group.len() as i64;
                let low = sign * size * (size + 1) / 2;
                let high = sign * size * (self.digit_count + 1) - low;
                groups += 1;
                least += low.min(high);
                most += low.max(high);
            }
        }
        let slack = (equation.total - least).min(most - equation.total);
        Freedom { groups, range: most - least, slack }
    }

    /// Keeps an equation that is new, if it is short or tight enough to rule anything out.
    pub fn offer(&mut self, equation: Equation) {
        let size = (equation.plus | equation.minus).len();
        let says_nothing = size == 0 && equation.total == 0;
        let has_room = self.kept.get(MAX_SUMS - 1).is_none_or(|last| size < last.terms.len());
        if size <= MAX_CELLS && has_room && !says_nothing && self.is_new_and_useful(equation, size)
        {
            self.keep(equation.into());
        }
    }

    fn is_new_and_useful(&mut self, equation: Equation, size: usize) -> bool {
        let Equation { plus, minus, total } = equation;
        let is_cage = (plus.is_empty() || minus.is_empty()) && self.peers.all_differ(plus | minus);
        // Most totals are too near the mean to be tight, which is quicker to see than the groups.
        let twice_mean = (plus.len() as i64 - minus.len() as i64) * (self.digit_count + 1);
        let is_far_out = 3 * (2 * total - twice_mean).abs() > size as i64 * self.digit_count;
        let is_hopeless = size > SHORT + 1 && !is_far_out && !is_cage;
        if is_hopeless || !self.met.insert(equation.normalised()) {
            return false;
        } else if size <= SHORT || is_cage {
            return true;
        } else if !is_far_out && !self.may_be_two_groups(equation) {
            return false;
        }
        let Freedom { groups, range, slack } = self.freedom(equation);
        size == SHORT + 1 && groups == 2 || 100 * slack < TIGHT_PERCENT * range
    }

    /// It is false if it finds three cells of which no two can be in one group.
    fn may_be_two_groups(&self, Equation { plus, minus, .. }: Equation) -> bool {
        let mut rest = plus | minus;
        for _ in 0..2 {
            let Some(cell) = rest.iter().next() else { break };
            let side = if plus.contains(cell) { plus } else { minus };
            rest = rest - CellSet::single(cell) - (self.peers.of(cell) & side);
        }
        rest.is_empty()
    }

    pub fn keep(&mut self, mut sum: Linear) {
        let is_plain = !sum.terms.is_empty() && sum.has_unit_weights();
        sum.is_distinct = is_plain && self.peers.all_differ(CellSet::of(&sum.variables()));
        if !self.kept.contains(&sum) {
            let place = self.kept.partition_point(|kept| kept.terms.len() <= sum.terms.len());
            self.kept.insert(place, sum);
            self.kept.truncate(MAX_SUMS);
        }
    }

    pub fn into_constraints(self) -> impl Iterator<Item = Constraint> + use<> {
        self.kept.into_iter().map(Constraint::Linear)
    }
}

impl From<Equation> for Linear {
    fn from(equation: Equation) -> Linear {
        let Equation { plus, minus, total } = equation.normalised();
        let terms =
            |cells: CellSet, weight| cells.iter().map(move |cell| (Variable::at(cell), weight));
        Linear {
            terms: terms(plus, 1).chain(terms(minus, -1)).collect(),
            total,
            is_distinct: false,
        }
    }
}

impl From<Area> for Equation {
    fn from(Area { cells, total }: Area) -> Equation {
        Equation { plus: cells, minus: CellSet::EMPTY, total }
    }
}

impl Equation {
    /// Takes an area away from both sides, unless a cell would then be subtracted twice.
    pub fn subtract(&mut self, area: Area) {
        if (area.cells & self.minus).is_empty() {
            self.minus |= area.cells - self.plus;
            self.plus = self.plus - area.cells;
            self.total -= area.total;
        }
    }

    /// The same equation, with its first cell on the plus side.
    fn normalised(self) -> Equation {
        match (self.plus | self.minus).iter().next() {
            Some(first) if self.minus.contains(first) => {
                Equation { plus: self.minus, minus: self.plus, total: -self.total }
            }
            _ => self,
        }
    }
}
