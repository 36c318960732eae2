//! The forms that a sum can take: sets of digits, a relation, groups, or an automaton.

use crate::grid::{BitSet, Digit, DigitSet};
use crate::model::{Automaton, Linear, Peers, State, Variable};
use std::collections::BTreeMap;

/// Variables of a sum that all differ and have one weight.
pub(crate) struct Group {
    /// In rising order.
    pub variables: Vec<Variable>,
    pub weight: i64,
}

/// A set of digits that is being chosen, from the highest down.
struct Partial {
    chosen: DigitSet,
    /// How many more digits are wanted, what they must make, and the highest that is left.
    count: i64,
    rest: i64,
    top: i64,
}

impl Linear {
    /// The sets of different digits that have a digit for each term and make the total, unless
    /// there are more than `most`. Every weight must be 1.
    pub fn combinations(&self, digit_count: usize, most: usize) -> Option<Vec<DigitSet>> {
        debug_assert!(self.has_unit_weights());
        let mut sets = Vec::new();
        let mut open = vec![Partial {
            chosen: DigitSet::EMPTY,
            count: self.terms.len() as i64,
            rest: self.total,
            top: digit_count as i64,
        }];
        while let Some(Partial { chosen, count, rest, top }) = open.pop() {
            let least = count * (count + 1) / 2;
            if count > top || rest < least || rest > least + count * (top - count) {
                continue;
            } else if count == 0 && sets.len() == most {
                return None;
            } else if count == 0 {
                sets.push(chosen);
            } else {
                let with_top = chosen | DigitSet::single(top as Digit);
                open.push(Partial {
                    chosen: with_top,
                    count: count - 1,
                    rest: rest - top,
                    top: top - 1,
                });
                open.push(Partial { chosen, count, rest, top: top - 1 });
            }
        }
        Some(sets)
    }

    /// A sum of two terms as a relation, which does not ask that they differ.
    pub fn as_pair(&self) -> Option<([Variable; 2], impl Fn(Digit, Digit) -> bool + use<>)> {
        let [(a, weight_of_a), (b, weight_of_b)] = self.terms[..] else { return None };
        let total = self.total;
        Some(([a, b], move |x, y| weight_of_a * i64::from(x) + weight_of_b * i64::from(y) == total))
    }

    /// Splits the terms into groups, in order of weight. Digits that differ have a narrower range
    /// of sums. With no peers to go by, each term is a group.
    pub fn groups<const WORDS: usize>(&self, peers: Option<&Peers<WORDS>>) -> Vec<Group> {
        let mut by_weight: BTreeMap<i64, Vec<usize>> = BTreeMap::new();
        for &(variable, weight) in &self.terms {
            by_weight.entry(weight).or_default().push(variable.index());
        }
        let mut groups = Vec::new();
        for (weight, indices) in by_weight {
            let Some(peers) = peers else {
                let alone = |index| Group { variables: vec![Variable::at(index)], weight };
                groups.extend(indices.into_iter().map(alone));
                continue;
            };
            let all = BitSet::of(&indices);
            for part in if self.is_distinct { vec![all] } else { peers.groups(all) } {
                groups.push(Group { variables: part.iter().map(Variable::at).collect(), weight });
            }
        }
        groups
    }

    /// The automaton whose state is the total so far. It refuses as soon as the remaining terms
    /// cannot make up the rest. It does not ask that the digits differ.
    pub fn running_totals(&self, digit_count: usize) -> Automaton {
        let weights = Vec::from_iter(self.terms.iter().map(|&(_, weight)| weight));
        let total = self.total;
        // What the terms from each position on can add.
        let mut reach = vec![0..=0; weights.len() + 1];
        for (position, &weight) in weights.iter().enumerate().rev() {
            let extreme = weight * digit_count as i64;
            let later = &reach[position + 1];
            reach[position] =
                later.start() + weight.min(extreme)..=later.end() + weight.max(extreme);
        }
        let step = move |position: usize, so_far: State, digit: Digit, next: &mut Vec<State>| {
            let so_far = so_far + weights[position] * i64::from(digit);
            next.extend(reach[position + 1].contains(&(total - so_far)).then_some(so_far));
        };
        Automaton::new(0, step, move |state| state == total)
    }
}
