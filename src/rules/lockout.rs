//! Lockout lines: the inner digits stay out of the range between the two ends.

use super::kit::*;

pub(super) struct Lockout<'a> {
    pub cells: &'a [Cell],
    pub gap: &'a u32,
}

impl Definition for Lockout<'_> {
    fn name(&self) -> &'static str {
        "lockout line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        (self.cells.len() < 2).then_some("needs two ends")
    }

    fn lower(&self, to: &mut Lowering) {
        let &[first, ref inner @ .., last] = self.cells else { return };
        // The ends are read first. The state has them as two digits in this base, the higher in front.
        // Those count from 1, so that 0 is free to mean none.
        let range = to.range_of(self.cells);
        let base = range.count as i64 + 1;
        let gap = i64::from(*self.gap).max(1);
        let step = move |state: i64, value: i64| {
            let digit = value - range.offset();
            match (state / base, state % base) {
                (0, 0) => Some(digit),
                (0, end) => {
                    ((end - digit).abs() >= gap).then_some(end.max(digit) * base + end.min(digit))
                }
                (high, low) => (digit < low || high < digit).then_some(state),
            }
        };
        to.automaton(&[&[first, last], inner].concat(), 0, step, |_| true);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            let a = digits[0];
            let b = digits[digits.len() - 1];
            let is_locked_out = |digit| (a.min(b)..=a.max(b)).contains(digit);
            a != b
                && a.abs_diff(b) >= *self.gap
                && !digits[1..digits.len() - 1].iter().any(is_locked_out)
        })
    }

    fn marks(&self, to: &mut Sketch) {
        let gap = unless_usual(*self.gap, to.shape.digit_count() as u32 / 2);
        to.labelled_line(self.cells, Pen(Colour::DARK_BLUE, Texture::Thin), gap);
        for end in [self.cells[0], self.cells[self.cells.len() - 1]] {
            to.symbol(end, Figure::Hollow(Frame::Diamond, Colour::DARK_BLUE));
        }
    }

    fn usual_number(&self, shape: Shape) -> Option<u32> {
        Some(shape.digit_count() as u32 / 2)
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Lockout { cells: random.line(2..=4), gap: random.number(0..=random.top() / 2) }
    }
}
