//! Sums, taken as a few groups of different digits, each of which holds one set of a family.

use super::domains::{DigitCensus, Domains, VariableId};
use super::family::{SetFamily, Sets};
use crate::model::Peers;
use std::rc::Rc;

/// Variables that all differ, and have the same weight in a sum.
pub(super) struct SumGroup {
    pub variables: Vec<VariableId>,
    pub weight: i32,
    /// Every set of as many digits as there are variables.
    pub family: Rc<SetFamily>,
}

pub(super) struct SumPropagator {
    pub groups: Vec<SumGroup>,
    pub total: i32,
}

/// What one run of the propagator knows of a group whose sum is still open.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenGroup {
    sets: Sets,
    census: DigitCensus,
    least: i32,
    most: i32,
    index: usize,
}

impl SumPropagator {
    /// `open` is room for a note on each group.
    #[inline]
    pub fn propagate<const WORDS: usize>(
        &self,
        domains: &mut Domains<WORDS>,
        open: &mut [OpenGroup],
        peers: &Peers<WORDS>,
    ) -> bool {
        // How far the total is above the least that the groups can make, and below the most.
        let mut above = self.total;
        let mut below = -self.total;
        let mut count = 0;
        let mut widest = 0;
        for (index, group) in self.groups.iter().enumerate() {
            let (sets, census) = group.family.fitting(domains, &group.variables);
            if sets == 0 {
                return false;
            }
            let (least, most) = group.family.sum_range(sets);
            let at_least = least * group.weight;
            let at_most = most * group.weight;
            above -= at_least.min(at_most);
            below += at_least.max(at_most);
            widest = widest.max((at_least - at_most).abs());
            open[count] = OpenGroup { sets, census, least, most, index };
            count += usize::from(least < most);
        }
        if above < 0 || below < 0 {
            return false;
        }
        match &open[..count] {
            [first, second] => self.match_sums(domains, [first, second], above, peers),
            _ if widest <= above.min(below) => true,
            open => open.iter().all(|group| self.bound(domains, group, above, below, peers)),
        }
    }

    /// A group can rise from its least, or fall from its most, only as far as the others can
    /// make up for.
    #[inline]
    fn bound<const WORDS: usize>(
        &self,
        domains: &mut Domains<WORDS>,
        open: &OpenGroup,
        above: i32,
        below: i32,
        peers: &Peers<WORDS>,
    ) -> bool {
        let SumGroup { variables, weight, family } = &self.groups[open.index];
        let (rise, fall) = match *weight {
            1 => (above, below),
            -1 => (below, above),
            2.. => (above / weight, below / weight),
            _ => (below / -weight, above / -weight),
        };
        let sets = open.sets & family.with_sum_in(open.most - fall, open.least + rise);
        sets == open.sets
            || sets != 0 && family.restrict(domains, variables, sets, open.census, peers)
    }

    /// With two groups left, each sum of one needs exactly one sum of the other.
    #[inline]
    fn match_sums<const WORDS: usize>(
        &self,
        domains: &mut Domains<WORDS>,
        open: [&OpenGroup; 2],
        above: i32,
        peers: &Peers<WORDS>,
    ) -> bool {
        let [a, b] = open.map(|open| &self.groups[open.index]);
        let lowest = |group: &SumGroup, open: &OpenGroup| {
            (open.least * group.weight).min(open.most * group.weight)
        };
        let total = above + lowest(a, open[0]) + lowest(b, open[1]);
        let mut kept_of_a = 0;
        let mut kept_of_b = 0;
        for sum in open[0].least..=open[0].most {
            let rest = total - sum * a.weight;
            let partner = if b.weight.abs() == 1 { rest * b.weight } else { rest / b.weight };
            let of_a = open[0].sets & a.family.with_sum_in(sum, sum);
            let of_b = open[1].sets & b.family.with_sum_in(partner, partner);
            let is_match = (of_a != 0) & (of_b != 0) & (partner * b.weight == rest);
            let mask = Sets::from(is_match).wrapping_neg();
            kept_of_a |= of_a & mask;
            kept_of_b |= of_b & mask;
        }
        let mut restrict = |group: &SumGroup, open: &OpenGroup, sets: Sets| {
            sets == open.sets
                || group.family.restrict(domains, &group.variables, sets, open.census, peers)
        };
        kept_of_a != 0 && restrict(a, open[0], kept_of_a) && restrict(b, open[1], kept_of_b)
    }
}
