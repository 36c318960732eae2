//! Skyscrapers: digits are heights, and the clue counts those that no taller one hides.
//! A height of 0 is never seen.

use super::kit::*;

pub(super) struct Skyscraper<'a> {
    pub cells: &'a [Cell],
    pub count: &'a u32,
}

impl Definition for Skyscraper<'_> {
    fn name(&self) -> &'static str {
        "skyscraper clue"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        fault_in_view(self.cells, rules.layout())
    }

    fn lower(&self, to: &mut Lowering) {
        // The state has three digits in this base: the cells passed, those seen, and the tallest.
        let base = i64::from(to.shape().digits().highest()) + 1;
        let lowest = i64::from(to.shape().digits().lowest);
        let may_repeat = !to.layout().has_lines();
        let count = i64::from(*self.count);
        let step = move |state: i64, digit: i64| {
            let passed = state / base / base;
            let seen = state / base % base;
            let tallest = state % base;
            let seen = seen + i64::from(digit > tallest);
            let next = tallest.max(digit);
            // Where no height comes twice, the tallest rises at least as fast as the cells pass.
            let has_repeat = passed > 0 && digit == tallest || next < lowest + passed;
            let is_possible = (may_repeat || !has_repeat) && seen <= count;
            is_possible.then_some(((passed + 1) * base + seen) * base + next)
        };
        to.automaton(self.cells, 0, step, move |state| state / base % base == count);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |heights| {
            let is_seen =
                |&index: &usize| heights[..index].iter().chain(&[0]).all(|&h| h < heights[index]);
            (0..heights.len()).filter(is_seen).count() == *self.count as usize
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.outside(self.cells, Figure::Hollow(Frame::Square, Colour::DARK_GREY), self.count);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Skyscraper { cells: random.view(), count: random.number(0..=5) }
    }
}
