//! Arrows: the shaft sums to the number in the bulb.

use super::kit::*;

/// A longer bulb would be a number that no arrow in a 9x9 grid can reach.
const MAX_BULB_CELLS: usize = 3;

pub(super) struct Arrow<'a> {
    pub bulb: &'a [Cell],
    pub shaft: &'a [Cell],
}

impl Definition for Arrow<'_> {
    fn name(&self) -> &'static str {
        "arrow"
    }

    fn place(&self) -> Place {
        Place::From([self.bulb, self.shaft].concat())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let layout = rules.layout();
        let is_large = layout.grid_shape().side() > 9 && range_of(self.bulb, layout).highest() > 9;
        if self.bulb.is_empty() || self.shaft.is_empty() {
            Some("needs a bulb and a shaft")
        } else if self.bulb.len() > MAX_BULB_CELLS {
            Some("has a bulb of more than 3 cells")
        } else if self.bulb.len() > 1 && is_large {
            Some("has a bulb of several cells, which is no decimal number above 9x9")
        } else {
            None
        }
    }

    fn lower(&self, to: &mut Lowering) {
        for &cell in &self.bulb[1..] {
            if to.range_of(&[cell]).highest() > 9 {
                to.allow(cell, |digit| digit <= 9);
            }
        }
        let shaft = self.shaft.iter().map(|&cell| (cell, 1));
        let bulb = self.bulb.iter().rev().zip(0..).map(|(&cell, place)| (cell, -10i64.pow(place)));
        to.weighted_sum(shaft.chain(bulb), 0);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.place().cells(), |digits| {
            let (bulb, shaft) = digits.split_at(self.bulb.len());
            let is_decimal = bulb.iter().skip(1).all(|&digit| digit < 10);
            is_decimal && bulb.iter().fold(0, |number, digit| 10 * number + digit) == total(shaft)
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.arrow(self.bulb, self.shaft);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        if random.shape.digit_count() <= 9 && random.number(0..=2) == 0 {
            Rule::Arrow { bulb: random.cells(2..=2), shaft: random.line(4..=7) }
        } else {
            Rule::Arrow { bulb: random.cells(1..=1), shaft: random.line(1..=3) }
        }
    }
}
