//! The setter's own relation on pairs, as a table.

use super::kit::*;
use crate::grid::{BitSet, MAX_SIDE};

/// A set of face values, which run from 0 to the largest side.
type Values = BitSet<{ MAX_SIDE / 64 + 1 }>;

/// Each two cells cost a constraint.
const MAX_CELLS_IN_ALL_PAIRS: usize = 100;

pub(super) struct Relation<'a> {
    pub cells: &'a [Cell],
    pub pairs: &'a [[Digit; 2]],
    pub all: &'a bool,
}

impl Definition for Relation<'_> {
    fn name(&self) -> &'static str {
        "relation"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let digit_count = range_of(self.cells, rules.layout()).count;
        if self.cells.len() < 2 {
            Some("needs two cells")
        } else if *self.all && self.cells.len() > MAX_CELLS_IN_ALL_PAIRS {
            Some("is over the limit of 100 cells for all pairs")
        } else {
            let most = digit_count.max(rules.shape().digit_count()).pow(2);
            (self.pairs.len() > most).then_some("lists more pairs than there are")
        }
    }

    fn listed_digits(&self, _: &Layout) -> Vec<Digit> {
        self.pairs.concat()
    }

    fn lower(&self, to: &mut Lowering) {
        let range = to.range_of(self.cells);
        let mut partners = vec![Values::EMPTY; range.highest() as usize + 1];
        for &[a, b] in self.pairs {
            partners[usize::from(a)].insert(b.into());
        }
        let holds = move |a: u32, b: u32| partners[a as usize].contains(b as usize);
        if !self.all {
            return to.relate_along(self.cells, holds);
        }
        // Where no digit goes with itself, the sets of digits that fit say more than the pairs alone.
        if fault_in_set(self.cells, to.layout()).is_none()
            && range.count <= 9
            && range.values().all(|digit| !holds(digit, digit))
        {
            let fit = |a, b| a == b || holds(a, b) || holds(b, a);
            to.distinct_with(self.cells, |digits| {
                digits.iter().all(|&a| digits.iter().all(|&b| fit(a, b)))
            });
        }
        let with_later =
            |(index, &a): (usize, &Cell)| self.cells[index + 1..].iter().map(move |&b| [a, b]);
        to.relate(self.cells.iter().enumerate().flat_map(with_later), holds);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let is_listed =
            |a: u32, b: u32| self.pairs.iter().any(|pair| pair.map(u32::from) == [a, b]);
        if *self.all {
            grid.test_all_pairs(self.cells, is_listed)
        } else {
            grid.test_steps(self.cells, is_listed)
        }
    }

    fn marks(&self, to: &mut Sketch) {
        to.traced_words(self.cells);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let mut pairs: Vec<[Digit; 2]> = (0..random.shape.digit_count().pow(2))
            .map(|_| [random.digit(), random.digit()])
            .collect();
        if random.rng.bool() {
            pairs.retain(|[a, b]| a != b);
        }
        Rule::Relation { cells: random.line(2..=3), pairs, all: random.rng.bool() }
    }
}
