//! Sums, taken as lone terms and a few groups of different digits, each of which holds one set of
//! a family.

use super::domains::{Domain, Domains, MAX_DIGITS, VariableId};
use super::family::{SetFamily, Sets};
use super::propagator::PropagatorContext;
use crate::search::lanes::Lanes;
use std::rc::Rc;

/// Variables that all differ, and have the same weight in a sum.
pub(super) struct SumGroup {
    pub variables: Vec<VariableId>,
    pub weight: i32,
    /// Every set of as many digits as there are variables.
    pub family: Rc<SetFamily>,
}

pub(super) struct SumPropagator {
    /// Those of one variable come first.
    pub groups: Vec<SumGroup>,
    /// The variable and the weight of each of those, which need no tables.
    lone: Vec<(VariableId, i32)>,
    total: i32,
}

/// What one run of the propagator knows of a group whose sum is still open.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenGroup {
    sets: Sets,
    least: i32,
    most: i32,
    index: usize,
}

/// How far the total is above the least that the groups can make, and below the most.
#[derive(Clone, Copy)]
struct Slack {
    above: i32,
    below: i32,
}

impl Slack {
    /// Counts a group in, and gives the width of what it can make.
    #[inline(always)]
    fn take(&mut self, least: i32, most: i32, weight: i32) -> i32 {
        let lowest = (least * weight).min(most * weight);
        let highest = (least * weight).max(most * weight);
        self.above -= lowest;
        self.below += highest;
        highest - lowest
    }

    /// A group can rise from its least, or fall from its most, only as far as the others can
    /// make up for.
    #[inline(always)]
    fn bounds(self, group: &OpenGroup, weight: i32) -> (i32, i32) {
        let mut rise = if weight > 0 { self.above } else { self.below };
        let mut fall = self.above + self.below - rise;
        if weight.abs() > 1 {
            rise /= weight.abs();
            fall /= weight.abs();
        }
        (group.least.max(group.most - fall), group.most.min(group.least + rise))
    }
}

impl SumPropagator {
    pub fn new(mut groups: Vec<SumGroup>, total: i32) -> SumPropagator {
        groups.sort_by_key(|group| group.variables.len());
        let lone = groups.iter().filter(|group| group.variables.len() == 1);
        let lone = lone.map(|group| (group.variables[0], group.weight)).collect();
        SumPropagator { groups, lone, total }
    }

    #[inline(always)]
    pub fn propagate<V: Lanes>(
        &self,
        domains: &mut Domains,
        context: &mut PropagatorContext,
    ) -> bool {
        let mut slack = Slack { above: self.total, below: -self.total };
        let open = &mut context.groups[..=self.groups.len()];
        let mut count = 0;
        let mut widest = 0;
        for (index, &(variable, weight)) in self.lone.iter().enumerate() {
            let digits = domains[variable];
            if digits == 0 {
                return false;
            }
            let least = digits.trailing_zeros() as i32 + 1;
            let most = MAX_DIGITS as i32 - digits.leading_zeros() as i32;
            widest = widest.max(slack.take(least, most, weight));
            // The sets of one digit are in the order of the digits.
            open[count] = OpenGroup { sets: digits.into(), least, most, index };
            count += usize::from(least < most);
        }
        let open_and_lone = count;
        for (index, group) in self.groups.iter().enumerate().skip(self.lone.len()) {
            let sets = group.family.fitting(domains, &group.variables);
            if sets == 0 {
                return false;
            }
            let (least, most) = group.family.sum_range(sets);
            widest = widest.max(slack.take(least, most, group.weight));
            open[count] = OpenGroup { sets, least, most, index };
            count += usize::from(least < most);
        }
        if slack.above < 0 || slack.below < 0 {
            return false;
        } else if count == 2 {
            let open = [open[0], open[1]];
            return self.match_sums::<V>(domains, open, slack, context);
        } else if widest <= slack.above.min(slack.below) {
            return true;
        }
        for open in &open[..open_and_lone] {
            let (variable, weight) = self.lone[open.index];
            let (least, most) = slack.bounds(open, weight);
            domains[variable] &=
                Domain::MAX << (least - 1) & Domain::MAX >> (MAX_DIGITS as i32 - most);
        }
        for place in open_and_lone..count {
            let open = context.groups[place];
            let SumGroup { variables, weight, family } = &self.groups[open.index];
            let (least, most) = slack.bounds(&open, *weight);
            let sets = open.sets & family.with_sum_in(least, most);
            if sets != open.sets && !family.restrict::<V>(domains, variables, sets, context) {
                return false;
            }
        }
        true
    }

    /// With two groups left, each sum of one needs exactly one sum of the other.
    #[inline(always)]
    fn match_sums<V: Lanes>(
        &self,
        domains: &mut Domains,
        [first, second]: [OpenGroup; 2],
        slack: Slack,
        context: &mut PropagatorContext,
    ) -> bool {
        let a = &self.groups[first.index];
        let b = &self.groups[second.index];
        let lowest = |group: &SumGroup, open: &OpenGroup| {
            (open.least * group.weight).min(open.most * group.weight)
        };
        let total = slack.above + lowest(a, &first) + lowest(b, &second);
        let (least, most) = slack.bounds(&first, a.weight);
        let mut kept_of_a = 0;
        let mut kept_of_b = 0;
        for sum in least..most + 1 {
            let rest = total - sum * a.weight;
            let partner = if b.weight.abs() == 1 { rest * b.weight } else { rest / b.weight };
            let of_a = first.sets & a.family.with_sum(sum);
            let of_b = second.sets & b.family.with_sum(partner);
            let is_match = (of_a != 0) & (of_b != 0) & (partner * b.weight == rest);
            let mask = Sets::from(is_match).wrapping_neg();
            kept_of_a |= of_a & mask;
            kept_of_b |= of_b & mask;
        }
        for (group, open, sets) in [(a, first, kept_of_a), (b, second, kept_of_b)] {
            if let [variable] = group.variables[..] {
                domains[variable] = sets as Domain;
            } else if sets != open.sets
                && !group.family.restrict::<V>(domains, &group.variables, sets, context)
            {
                return false;
            }
        }
        kept_of_a != 0
    }
}
