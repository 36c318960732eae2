//! Hidden skyscrapers: the clue is the first digit of a line that a taller one hides.

use super::kit::*;
use crate::grid::Digit;

pub(super) struct HiddenSkyscraper<'a> {
    pub cells: &'a [Cell],
    pub digit: &'a Digit,
}

impl Definition for HiddenSkyscraper<'_> {
    fn name(&self) -> &'static str {
        "hidden skyscraper clue"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let shape = rules.shape();
        fault_in_view(self.cells, shape).or(fault_in_digits(&[*self.digit], shape))
    }

    fn lower(&self, to: &mut Lowering) {
        // Until a digit is hidden, the state is the tallest so far.
        const FOUND: i64 = -1;
        let clue = i64::from(*self.digit);
        let step = move |tallest, digit| match tallest {
            FOUND => (digit != clue).then_some(FOUND),
            _ if digit == clue => (tallest > clue).then_some(FOUND),
            _ => (digit > tallest).then_some(digit),
        };
        to.automaton(self.cells, 0, step, |state| state == FOUND);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |heights| {
            heights
                .windows(2)
                .find(|pair| pair[1] < pair[0])
                .is_some_and(|pair| pair[1] == u32::from(*self.digit))
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.outside(self.cells, Figure::Solid(Frame::Square, Colour::GREY), self.digit);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::HiddenSkyscraper { cells: random.view(), digit: random.digit() }
    }
}
