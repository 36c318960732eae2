//! Hidden skyscrapers: the clue is the first digit of a line that a taller one hides.

use super::kit::*;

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
        fault_in_view(self.cells, rules.layout())
    }

    fn listed_digits(&self, _: &Layout) -> Vec<Digit> {
        vec![*self.digit]
    }

    fn lower(&self, to: &mut Lowering) {
        // Until a digit is hidden, the state is the tallest so far.
        const FOUND: i64 = -1;
        const START: i64 = -2;
        let clue = i64::from(*self.digit);
        let may_repeat = !to.layout().has_lines();
        let step = move |tallest, digit| match tallest {
            FOUND => (may_repeat || digit != clue).then_some(FOUND),
            _ if digit < tallest => (digit == clue).then_some(FOUND),
            _ => (may_repeat || digit != clue && digit != tallest).then_some(digit),
        };
        to.automaton(self.cells, START, step, |state| state == FOUND);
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
