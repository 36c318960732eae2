//! The branching heuristic. It learns from the search, and has no bearing on which solutions are found.
//!
//! A decision is made in a group of candidates of which exactly one is true: the digits of a
//! variable, or the places of a digit in a full house. The best group has few candidates, each of
//! which had a high impact when it was tried (Refalo 2004), in variables with a high dom/wdeg
//! weight, which counts their conflicts (Boussemart, Hemery, Lecoutre and Sais 2004).

use super::compiled::CompiledModel;
use super::domains::{Domain, MAX_DIGITS, VariableId, each_digit, has_several};
use super::propagator::Propagator;
use super::tuning::{
    COST_OF_A_DECISION, INCREMENT_GROWTH, LEARNING_RATE, MAX_INCREMENT, MIN_WEIGHT, MOST_BLAMED,
    PLACE_HANDICAP, UNTRIED, WEIGHT_FOR_A_CONSTRAINT, WEIGHT_FOR_A_DECISION,
};
use std::ops::Range;
use wide::{f32x8, i16x8, u16x8};

/// A cost for each digit. They are small whole numbers, so that a vector adds many at once.
#[derive(Clone, Copy, Default)]
struct Costs([u16x8; 2]);

/// The most that a candidate costs, so that a whole group fits in 15 bits.
const MAX_COST: f32 = (i16::MAX as usize / MAX_DIGITS) as f32;

impl Costs {
    fn of(self, digit: Domain) -> u16 {
        let digit = digit.trailing_zeros() as usize;
        self.0[digit / 8].as_array()[digit % 8]
    }

    /// Those of these digits, and 0 for the others.
    #[inline]
    fn only(self, digits: Domain) -> Costs {
        let low = u16x8::new([1, 2, 4, 8, 16, 32, 64, 128]);
        let keep = |costs: u16x8, bits: u16x8| costs & (u16x8::splat(digits) & bits).simd_eq(bits);
        Costs([keep(self.0[0], low), keep(self.0[1], low << 8)])
    }

    #[inline]
    fn plus(self, other: Costs) -> Costs {
        Costs([self.0[0] + other.0[0], self.0[1] + other.0[1]])
    }

    #[inline]
    fn sum(self) -> u16 {
        as_signed(self.0[0] + self.0[1]).reduce_add() as u16
    }

    /// Whether one is above 0 and below the bound.
    #[inline]
    fn has_one_below(self, bound: u16) -> bool {
        let margin = |costs: u16x8| {
            u16x8::splat(bound.saturating_sub(1)).saturating_sub(costs - u16x8::splat(1))
        };
        margin(self.0[0]) | margin(self.0[1]) != u16x8::ZERO
    }
}

#[inline]
fn as_signed(costs: u16x8) -> i16x8 {
    i16x8::new(costs.to_array().map(|cost| cost as i16))
}

/// That a variable holds a digit.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub variable: usize,
    /// As a domain of its own.
    pub digit: Domain,
}

pub(super) struct BranchingHeuristic<'a> {
    model: &'a CompiledModel,
    /// For each candidate, about what share of the search is left after it: 1 less its impact.
    remainders: Vec<[f32; MAX_DIGITS]>,
    /// The dom/wdeg weight of each variable.
    weights: Vec<f32>,
    /// What a conflict adds to a weight. It grows, so that old conflicts fade.
    increment: f32,
    /// By variable: what those two make each digit cost.
    costs: Vec<Costs>,
    /// The same for the open candidates alone, worked out afresh for each decision.
    open_costs: Vec<Costs>,
}

impl<'a> BranchingHeuristic<'a> {
    pub fn new(model: &'a CompiledModel) -> Self {
        let relations = model.supports.iter().map(|supports| supports.len() as f32);
        let mut weights =
            Vec::from_iter(relations.map(|count| 1.0 + WEIGHT_FOR_A_CONSTRAINT * count));
        for each in model.tiers.iter().flatten() {
            if !matches!(each.propagator, Propagator::Leftovers(_)) {
                for variable in &each.scope {
                    weights[variable.index()] +=
                        WEIGHT_FOR_A_CONSTRAINT * 2.0 / each.scope.len() as f32;
                }
            }
        }
        let mut heuristic = BranchingHeuristic {
            model,
            remainders: vec![[UNTRIED; MAX_DIGITS]; weights.len()],
            costs: vec![Costs::default(); weights.len()],
            open_costs: vec![Costs::default(); weights.len()],
            weights,
            increment: 1.0,
        };
        heuristic.rescale();
        heuristic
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
        self.price(decision.variable);
    }

    pub fn note_conflict(&mut self, scope: &[VariableId], last: Option<Decision>) {
        let share = self.increment * (MOST_BLAMED / scope.len() as f32).min(1.0);
        for variable in scope {
            self.weights[variable.index()] += share;
            self.price(variable.index());
        }
        if let Some(decision) = last {
            self.weights[decision.variable] += WEIGHT_FOR_A_DECISION * self.increment;
            self.price(decision.variable);
        }
        self.increment *= INCREMENT_GROWTH;
        if self.increment > MAX_INCREMENT {
            self.rescale();
        }
    }

    fn rescale(&mut self) {
        for variable in 0..self.weights.len() {
            self.weights[variable] = (self.weights[variable] / self.increment).max(MIN_WEIGHT);
            self.price(variable);
        }
        self.increment = 1.0;
    }

    fn price(&mut self, variable: usize) {
        let scale = (MAX_COST - 1.0) / (1.0 + COST_OF_A_DECISION)
            * (MIN_WEIGHT / self.weights[variable]).sqrt();
        let cost = |remainders: [f32; 8]| {
            let costs = (f32x8::new(remainders) + COST_OF_A_DECISION) * scale + 1.0;
            let costs = i16x8::from_i32x8_saturate(costs.fast_trunc_int());
            u16x8::new(costs.to_array().map(|cost| cost as u16))
        };
        let (halves, _) = self.remainders[variable].as_chunks();
        self.costs[variable] = Costs([cost(halves[0]), cost(halves[1])]);
    }

    /// The cheapest candidate of the cheapest group, unless every variable is placed. It turns to
    /// the helpers only once the counted variables are all placed. It also tells how many
    /// candidates the group has.
    pub fn decide(&mut self, domains: &[Domain]) -> Option<(Decision, usize)> {
        let counted = self.model.counted;
        let (variable, cost) = self
            .cheapest_variable(domains, 0..counted)
            .or_else(|| self.cheapest_variable(domains, counted..self.costs.len()))?;
        let cost_of = |decision: &Decision| self.costs[decision.variable].of(decision.digit);
        match self.cheapest_places((PLACE_HANDICAP * f32::from(cost)) as u16) {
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

    /// It also works out the open costs of these variables.
    fn cheapest_variable(
        &mut self,
        domains: &[Domain],
        among: Range<usize>,
    ) -> Option<(usize, u16)> {
        // A cost less 1, and then a variable. So a placed one comes last, and there is no branch.
        let mut best = u32::MAX;
        let costs = self.costs[among.clone()].iter().zip(&mut self.open_costs[among.clone()]);
        for ((costs, open_costs), (&digits, variable)) in
            costs.zip(domains[among.clone()].iter().zip(among))
        {
            *open_costs =
                costs.only(std::hint::select_unpredictable(has_several(digits), digits, 0));
            best = best.min(u32::from(open_costs.sum().wrapping_sub(1)) << 16 | variable as u32);
        }
        Some((usize::from(best as u16), ((best >> 16) as u16).checked_add(1)?))
    }

    /// The house and the digit whose places cost least, if that is less than `lowest`.
    fn cheapest_places(&self, mut lowest: u16) -> Option<(&'a [VariableId], Domain)> {
        let mut best = None;
        for house in &self.model.counted_houses {
            let costs = house.iter().map(|cell| self.open_costs[cell.index()]);
            let sums = costs.fold(Costs::default(), Costs::plus);
            // A digit that is placed costs nothing. Most houses fail this test.
            if sums.has_one_below(lowest) {
                for digit in each_digit(Domain::MAX) {
                    if (1..lowest).contains(&sums.of(digit)) {
                        best = Some((&house[..], digit));
                        lowest = sums.of(digit);
                    }
                }
            }
        }
        best
    }
}
