//! Lunchboxes: sandwiches along any line, whose crusts are its own lowest and highest digit.

use super::kit::*;

pub(super) struct Lunchbox<'a> {
    pub cells: &'a [Cell],
    pub sum: &'a u32,
}

/// The places of the two crusts along the line, and their digits in either order.
struct Crusts {
    first: usize,
    last: usize,
    low: u32,
    high: u32,
}

impl Definition for Lunchbox<'_> {
    fn name(&self) -> &'static str {
        "lunchbox"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        fault_in_set(self.cells, rules.layout())
            .or((self.cells.len() < 2).then_some("needs two cells"))
    }

    fn lower(&self, to: &mut Lowering) {
        let line = self.cells;
        let sum = *self.sum;
        let range = to.range_of(line);
        to.distinct(line);
        let mut cases = Vec::new();
        for (first, last) in pairs_of_places(line.len()) {
            let length = (last - first - 1) as u32;
            let steps = length * (length + 1) / 2;
            for low in range.values() {
                for high in low + line.len() as u32 - 1..=range.highest() {
                    if (length * low + steps..=length * high - steps).contains(&sum) {
                        cases.push(Crusts { first, last, low, high });
                    }
                }
            }
        }
        to.either(cases, |Crusts { first, last, low, high }, to| {
            for (place, &cell) in line.iter().enumerate() {
                if place == first || place == last {
                    to.allow(cell, |digit| digit == low || digit == high);
                } else {
                    to.allow(cell, |digit| low < digit && digit < high);
                }
            }
            if first + 1 < last {
                to.distinct_sum(&line[first + 1..last], sum);
            }
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let wrong_sum = grid.test(self.cells, |digits| {
            let crusts = [digits.iter().min(), digits.iter().max()];
            digits.split(|digit| crusts.contains(&Some(digit))).nth(1).map(total) == Some(*self.sum)
        });
        if wrong_sum.is_empty() { grid.repeats_among(self.cells) } else { wrong_sum }
    }

    fn marks(&self, to: &mut Sketch) {
        to.cage(self.cells, format!("L{}", self.sum));
        // A cage shows no order, so its cells are taken to be in reading order or its reverse.
        if !self.cells.is_sorted() && !self.cells.iter().rev().is_sorted() {
            to.words();
        }
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Lunchbox { cells: random.cells(2..=4), sum: random.number(0..=random.top()) }
    }
}
