//! Kropki dots, and the rules that speak of neighbours with no dot between them.

use super::kit::*;
use std::collections::BTreeSet;

pub(super) struct Difference<'a> {
    pub cells: &'a [Cell; 2],
    pub value: &'a u32,
}

impl Definition for Difference<'_> {
    fn name(&self) -> &'static str {
        "difference dot"
    }

    fn place(&self) -> Place {
        Place::Between(*self.cells)
    }

    fn lower(&self, to: &mut Lowering) {
        let value = *self.value;
        to.relate([*self.cells], move |a, b| a.abs_diff(b) == value);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| digits[0].abs_diff(digits[1]) == *self.value)
    }

    fn marks(&self, to: &mut Sketch) {
        let dot = Figure::Hollow(Frame::Circle, Colour::BLACK);
        to.badge(self.cells, dot, unless_usual(*self.value, 1));
    }

    fn usual_number(&self, _: Shape) -> Option<u32> {
        Some(1)
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Difference { cells: random.neighbours(), value: random.number(0..=3) }
    }
}

pub(super) struct Ratio<'a> {
    pub cells: &'a [Cell; 2],
    pub value: &'a u32,
}

impl Definition for Ratio<'_> {
    fn name(&self) -> &'static str {
        "ratio dot"
    }

    fn place(&self) -> Place {
        Place::Between(*self.cells)
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        (*self.value == 0).then_some("has the value 0")
    }

    fn lower(&self, to: &mut Lowering) {
        let value = *self.value;
        to.relate([*self.cells], move |a, b| are_in_ratio(a, b, value));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| has_quotient(digits[0], digits[1], *self.value))
    }

    fn marks(&self, to: &mut Sketch) {
        let dot = Figure::Solid(Frame::Circle, Colour::BLACK);
        to.badge(self.cells, dot, unless_usual(*self.value, 2));
    }

    fn usual_number(&self, _: Shape) -> Option<u32> {
        Some(2)
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Ratio { cells: random.neighbours(), value: random.number(1..=4) }
    }
}

pub(super) struct NonConsecutive;

impl Definition for NonConsecutive {
    fn name(&self) -> &'static str {
        "non-consecutive rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn lower(&self, to: &mut Lowering) {
        to.relate(to.unmarked_neighbours(is_dot), |a, b| a.abs_diff(b) != 1);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test_unmarked(is_dot, |a, b| a != b + 1 && b != a + 1)
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::NonConsecutive
    }
}

pub(super) struct NegativeRatio;

impl Definition for NegativeRatio {
    fn name(&self) -> &'static str {
        "negative ratio rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn lower(&self, to: &mut Lowering) {
        let ratios = ratios_in_use(to.rules);
        to.relate(to.unmarked_neighbours(is_dot), move |a, b| {
            !ratios.iter().any(|&ratio| are_in_ratio(a, b, ratio))
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let ratios = ratios_in_use(grid.rules);
        grid.test_unmarked(is_dot, |a, b| ratios.iter().all(|&ratio| !has_quotient(a, b, ratio)))
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::NegativeRatio
    }
}

fn is_dot(rule: &Rule) -> bool {
    matches!(rule, Rule::Difference { .. } | Rule::Ratio { .. })
}

/// The values of the ratio dots, or 2 if there are none.
fn ratios_in_use(rules: &Rules) -> BTreeSet<u32> {
    let mut ratios = BTreeSet::new();
    for rule in rules.variants() {
        if let Rule::Ratio { value, .. } = rule {
            ratios.insert(*value);
        }
    }
    if ratios.is_empty() { BTreeSet::from([2]) } else { ratios }
}

fn are_in_ratio(a: u32, b: u32, ratio: u32) -> bool {
    a.saturating_mul(ratio) == b || b.saturating_mul(ratio) == a
}

/// Whether the larger of two digits over the smaller is just this. Two zeros are in every ratio.
fn has_quotient(a: u32, b: u32, quotient: u32) -> bool {
    let low = a.min(b);
    let high = a.max(b);
    high.is_multiple_of(low) && high.checked_div(low).is_none_or(|found| found == quotient)
}
