//! XV marks: neighbours that sum to 10 or 5.

use super::kit::*;

/// The sum of a mark that has no letter.
const UNLETTERED: u32 = 0;

pub(super) struct Xv<'a> {
    pub cells: &'a [Cell; 2],
    pub sum: &'a u32,
}

impl Definition for Xv<'_> {
    fn name(&self) -> &'static str {
        "XV mark"
    }

    fn place(&self) -> Place {
        Place::Between(*self.cells)
    }

    fn lower(&self, to: &mut Lowering) {
        if *self.sum != UNLETTERED {
            to.sum(self.cells, *self.sum);
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| *self.sum == UNLETTERED || total(digits) == *self.sum)
    }

    fn marks(&self, to: &mut Sketch) {
        let text = match *self.sum {
            10 => "X".into(),
            5 => "V".into(),
            UNLETTERED => "?".into(),
            sum => sum.to_string(),
        };
        to.badge(self.cells, Figure::Bare, text);
    }

    fn usual_number(&self, _: Shape) -> Option<u32> {
        Some(10)
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Xv { cells: random.neighbours(), sum: 5 * random.number(0..=2) }
    }
}

pub(super) struct NegativeXv;

impl Definition for NegativeXv {
    fn name(&self) -> &'static str {
        "negative XV rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn lower(&self, to: &mut Lowering) {
        to.relate(to.unmarked_neighbours(is_mark), |a, b| a + b != 5 && a + b != 10);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test_unmarked(is_mark, |a, b| ![5, 10].contains(&(a + b)))
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::NegativeXv
    }
}

fn is_mark(rule: &Rule) -> bool {
    matches!(rule, Rule::Xv { .. })
}
