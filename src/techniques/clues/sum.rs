//! What a sum allows. Its cells are taken in groups that must differ, and so can make less.

use super::DigitWord;
use super::fillings::{Fillings, total_of};
use crate::bits::set_bits;

/// Cells that all differ, and have the same weight.
pub(super) struct SumGroup {
    pub cells: Vec<usize>,
    pub weight: i64,
}

pub(super) struct SumFilter {
    pub groups: Vec<SumGroup>,
    pub total: i64,
}

/// What a group can add to the sum.
struct GroupAmounts<'a> {
    /// There are none for a single cell, whose digit may be too high for them.
    fillings: Option<Fillings<'a>>,
    amounts: Vec<i64>,
    least: i64,
}

impl SumFilter {
    pub fn narrow(&self, domains: &mut [DigitWord]) -> bool {
        if let [SumGroup { cells, weight }] = &self.groups[..]
            && cells.len() > 1
        {
            let fillings = Fillings::new(cells, domains);
            return fillings.restrict(domains, |set| weight * total_of(set) == self.total);
        }
        let shares = self.groups.iter().map(|group| group.share(domains));
        let Some(mut shares) = shares.collect::<Option<Vec<GroupAmounts>>>() else { return false };
        let spare = self.total - shares.iter().map(|share| share.least).sum::<i64>();
        let sizes = Vec::from_iter(shares.iter().map(|share| share.amounts.len()));
        match spare {
            ..0 => return false,
            0..128 => match_amounts(&mut shares, spare),
            _ => bound_amounts(&mut shares, spare),
        }
        let is_possible = !shares.is_empty() || spare == 0;
        for ((group, share), size) in self.groups.iter().zip(shares).zip(sizes) {
            let accepts =
                |set| share.amounts.binary_search(&(group.weight * total_of(set))).is_ok();
            match share.fillings {
                _ if share.amounts.is_empty() => return false,
                _ if share.amounts.len() == size => {}
                Some(fillings) => _ = fillings.restrict(domains, accepts),
                None => {
                    let singles = set_bits(domains[group.cells[0]]).map(|bit| 1 << bit);
                    domains[group.cells[0]] = singles.filter(|&single| accepts(single)).sum();
                }
            }
        }
        is_possible
    }
}

impl SumGroup {
    fn share(&self, domains: &[DigitWord]) -> Option<GroupAmounts<'_>> {
        let fillings = (self.cells.len() > 1).then(|| Fillings::new(&self.cells, domains));
        let mut amounts: Vec<i64> = match &fillings {
            Some(fillings) => fillings.sets().map(|set| self.weight * total_of(set)).collect(),
            None => set_bits(domains[self.cells[0]])
                .map(|bit| self.weight * total_of(1 << bit))
                .collect(),
        };
        amounts.sort_unstable();
        amounts.dedup();
        Some(GroupAmounts { fillings, least: *amounts.first()?, amounts })
    }
}

/// Keeps each amount with which the other shares can use up exactly what is spare over the least.
/// A set of amounts is a bit for each, so that adding to them all is a shift.
fn match_amounts(shares: &mut [GroupAmounts], spare: i64) {
    let mut reached = vec![1u128];
    for share in shares.iter_mut() {
        share.amounts.retain(|amount| amount - share.least <= spare);
        let before = reached[reached.len() - 1];
        reached.push(
            share.amounts.iter().fold(0, |all, amount| all | before << (amount - share.least)),
        );
    }
    let mut wanted = 1u128 << spare;
    for (index, share) in shares.iter_mut().enumerate().rev() {
        share.amounts.retain(|amount| reached[index] << (amount - share.least) & wanted != 0);
        wanted = share.amounts.iter().fold(0, |all, amount| all | wanted >> (amount - share.least));
    }
}

/// Keeps each amount that leaves the other shares something between their least and their most.
fn bound_amounts(shares: &mut [GroupAmounts], spare: i64) {
    let range = |share: &GroupAmounts| share.amounts[share.amounts.len() - 1] - share.least;
    let all: i64 = shares.iter().map(range).sum();
    for share in shares {
        let others = all - range(share);
        share.amounts.retain(|amount| (spare - others..=spare).contains(&(amount - share.least)));
    }
}
