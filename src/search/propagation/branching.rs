//! The branching heuristic. It learns from the search, and has no bearing on which solutions are found.
//!
//! A decision is made in a group of candidates of which exactly one is true: the digits of a
//! variable, or the places of a digit in a full house. The best group has few candidates, each of
//! which had a high impact when it was tried (Refalo 2004), in variables with a high dom/wdeg
//! weight, which counts their conflicts (Boussemart, Hemery, Lecoutre and Sais 2004).

use super::compiled::PropagatorTables;
use super::domains::{Domain, MAX_DIGITS, VariableId, each_digit, has_several};
use super::propagator::Propagator;
use super::tuning::{
    COST_OF_A_DECISION, INCREMENT_GROWTH, LEARNING_RATE, MAX_INCREMENT, PLACE_HANDICAP, UNTRIED,
    WEIGHT_FOR_A_CONSTRAINT, WEIGHT_FOR_A_DECISION,
};
use std::ops::Range;

/// A number for each digit.
type ByDigit = [f32; MAX_DIGITS];

/// That a variable holds a digit.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub variable: usize,
    /// As a domain of its own.
    pub digit: Domain,
}

pub(super) struct BranchingHeuristic<'a> {
    tables: &'a PropagatorTables,
    /// For each candidate, about what share of the search is left after it: 1 less its impact.
    remainders: Vec<ByDigit>,
    /// The dom/wdeg weight of each variable.
    weights: Vec<f32>,
    /// What a conflict adds to a weight. It grows, so that old conflicts fade.
    increment: f32,
    /// The costs of each variable's candidates, worked out afresh for each decision.
    costs: Vec<ByDigit>,
}

impl<'a> BranchingHeuristic<'a> {
    pub fn new(tables: &'a PropagatorTables) -> Self {
        let relations = tables.watchers.iter().map(|watchers| watchers.supports.len() as f32);
        let mut weights =
            Vec::from_iter(relations.map(|count| 1.0 + WEIGHT_FOR_A_CONSTRAINT * count));
        for each in tables.tiers.iter().flatten() {
            if !matches!(each.propagator, Propagator::House(..) | Propagator::Leftovers(_)) {
                for variable in &each.scope {
                    weights[variable.index()] +=
                        WEIGHT_FOR_A_CONSTRAINT * 2.0 / each.scope.len() as f32;
                }
            }
        }
        BranchingHeuristic {
            tables,
            remainders: vec![[UNTRIED; MAX_DIGITS]; weights.len()],
            costs: vec![[0.0; MAX_DIGITS]; weights.len()],
            weights,
            increment: 1.0,
        }
    }

    /// Learns how many candidates a decision has ruled out, or that it has failed at once.
    pub fn note_impact(&mut self, decision: Decision, removed: Option<u32>) {
        // It halves for each 35 candidates. `exp` would do, but its last bit differs by platform.
        let square = |x: f32| x * x;
        let left = removed.map_or(0.0, |removed| square(square(200.0 / (200.0 + removed as f32))));
        let remainder =
            &mut self.remainders[decision.variable][decision.digit.trailing_zeros() as usize];
        let rate = if *remainder == UNTRIED { 1.0 } else { LEARNING_RATE };
        *remainder += rate * (left - *remainder);
    }

    pub fn note_conflict(&mut self, scope: &[VariableId], last: Option<Decision>) {
        for variable in scope {
            self.weights[variable.index()] += self.increment;
        }
        if let Some(decision) = last {
            self.weights[decision.variable] += WEIGHT_FOR_A_DECISION * self.increment;
        }
        self.increment *= INCREMENT_GROWTH;
        if self.increment > MAX_INCREMENT {
            for weight in &mut self.weights {
                *weight = (*weight / self.increment).max(1.0 / MAX_INCREMENT);
            }
            self.increment = 1.0;
        }
    }

    /// The cheapest candidate of the cheapest group, unless every variable is placed. It turns to
    /// the helpers only once the counted variables are all placed. It also tells how many
    /// candidates the group has.
    pub fn decide(&mut self, domains: &[Domain]) -> Option<(Decision, usize)> {
        let counted = self.tables.counted;
        let (variable, cost) = self
            .cheapest_variable(domains, 0..counted)
            .or_else(|| self.cheapest_variable(domains, counted..self.costs.len()))?;
        // The bits of positive floats are in the same order as they are.
        let cost_of = |decision: &Decision| {
            self.costs[decision.variable][decision.digit.trailing_zeros() as usize].to_bits()
        };
        match self.cheapest_places(PLACE_HANDICAP * cost) {
            Some((house, digit)) => {
                let places = house.iter().map(|cell| Decision { variable: cell.index(), digit });
                let places = places.filter(|place| domains[place.variable] & digit != 0);
                Some((places.clone().min_by_key(cost_of)?, places.count()))
            }
            None => {
                let digits =
                    each_digit(domains[variable]).map(|digit| Decision { variable, digit });
                Some((digits.min_by_key(cost_of)?, domains[variable].count_ones() as usize))
            }
        }
    }

    /// It also works out the costs of all the candidates of these variables.
    fn cheapest_variable(
        &mut self,
        domains: &[Domain],
        among: Range<usize>,
    ) -> Option<(usize, f32)> {
        let mut best = None;
        let mut lowest = f32::INFINITY;
        let open = self.costs[among.clone()].iter_mut().zip(&domains[among.clone()]);
        for (variable, (costs, &digits)) in among.zip(open) {
            if !has_several(digits) {
                *costs = [0.0; MAX_DIGITS];
                continue;
            }
            let scale = self.weights[variable].sqrt().recip();
            let remainders = &self.remainders[variable];
            *costs = std::array::from_fn(|digit| {
                let cost = (remainders[digit] + COST_OF_A_DECISION) * scale;
                if u32::from(digits) & 1 << digit != 0 { cost } else { 0.0 }
            });
            // Added in fours, which is an order that a vector can follow.
            let fours: [f32; 4] =
                std::array::from_fn(|i| costs[i] + costs[i + 4] + costs[i + 8] + costs[i + 12]);
            let cost = fours.iter().sum();
            if cost < lowest {
                best = Some(variable);
                lowest = cost;
            }
        }
        Some((best?, lowest))
    }

    /// The house and the digit whose places cost least, if that is less than `lowest`.
    fn cheapest_places(&self, mut lowest: f32) -> Option<(&'a [VariableId], Domain)> {
        let mut best = None;
        for house in &self.tables.counted_houses {
            let mut sums: ByDigit = [0.0; MAX_DIGITS];
            for cell in house {
                let costs = &self.costs[cell.index()];
                sums = std::array::from_fn(|digit| sums[digit] + costs[digit]);
            }
            // A digit that is placed costs nothing. Most houses fail this test, which has no branch.
            if sums.iter().fold(false, |any, &sum| any | (sum > 0.0) & (sum < lowest)) {
                for (digit, &sum) in sums.iter().enumerate() {
                    if sum > 0.0 && sum < lowest {
                        best = Some((&house[..], 1 << digit));
                        lowest = sum;
                    }
                }
            }
        }
        best
    }
}
