//! Digits that count other digits.

use super::kit::*;
use crate::model::Tally;
use std::collections::HashSet;

pub(super) struct CountDistinct<'a> {
    pub cell: &'a Cell,
    pub cells: &'a [Cell],
}

impl Definition for CountDistinct<'_> {
    fn name(&self) -> &'static str {
        "distinct count"
    }

    fn place(&self) -> Place {
        Place::At([&[*self.cell], self.cells].concat())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        fault_in_range(self.cells, rules.layout())
    }

    fn lower(&self, to: &mut Lowering) {
        // The counting cell is read last. Until then, the state has a bit for each digit met.
        let last = self.cells.len();
        let lowest = i64::from(to.range_of(self.cells).lowest);
        let step = move |place, met: i64, digit: i64, next: &mut Vec<i64>| {
            if place < last {
                next.push(met | 1 << (digit - lowest));
            } else if i64::from(met.count_ones()) == digit {
                next.push(0);
            }
        };
        to.accepted_by(
            &[self.cells, &[*self.cell]].concat(),
            &branching_machine(0, step, |_| true),
        );
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.place().cells(), |digits| {
            digits[1..].iter().collect::<HashSet<_>>().len() == digits[0] as usize
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.symbol(*self.cell, Figure::Hollow(Frame::Square, Colour::TEAL));
        to.cage(self.cells, "#");
        to.words_unless_alone();
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::CountDistinct { cell: random.cell(), cells: random.cells(1..=5) }
    }
}

pub(super) struct CountingCircles<'a> {
    pub cells: &'a [Cell],
}

impl Definition for CountingCircles<'_> {
    fn name(&self) -> &'static str {
        "counting circles"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        fault_in_range(self.cells, rules.layout()).or(fault_in_area(self.cells))
    }

    fn lower(&self, to: &mut Lowering) {
        // A 0 would deny itself.
        let values = to.range_of(self.cells).values().filter(|&value| value > 0);
        let values = Vec::from_iter(values.map(|value| value as Digit));
        // A digit comes once at most in a house, so counting house by house shows sooner that it falls short.
        for order in to.house_by_house(self.cells) {
            let (cells, firsts): (Vec<Cell>, Vec<bool>) = order.into_iter().unzip();
            for digit in values.iter().copied().map(i64::from) {
                let is_right = move |count| count == 0 || count == digit;
                let times = digit as usize..=digit as usize;
                let tallies = vec![Tally { digit: digit as Digit, times, may_be_absent: true }];
                let counter = counter(digit, firsts.clone(), |_| 1, 0..=digit, is_right);
                to.accepted_by(&cells, &Machine { tallies, ..counter });
            }
        }
        // The digits in use add up to the number of circles.
        let in_use = sets_with_sum(self.cells.len(), &values);
        to.either(in_use, |digits, to| {
            for &cell in self.cells {
                to.allow(cell, |digit| digits.contains(&(digit as Digit)));
            }
            for &digit in &digits {
                to.contain(self.cells, &vec![digit; digit.into()], Surplus::Forbidden);
            }
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            digits.iter().all(|&digit| times(digits, digit as Digit) == digit as usize)
        })
    }

    fn marks(&self, to: &mut Sketch) {
        for &cell in self.cells {
            to.symbol(cell, Figure::Hollow(Frame::Circle, Colour::DARK_BLUE));
        }
        to.words_unless_alone();
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::CountingCircles { cells: random.cells(1..=6) }
    }
}

/// The sets of these digits that make the sum.
fn sets_with_sum(sum: usize, digits: &[Digit]) -> Vec<Vec<Digit>> {
    if sum == 0 {
        return vec![Vec::new()];
    }
    let mut sets = Vec::new();
    for (place, &last) in digits.iter().enumerate() {
        if let Some(rest) = sum.checked_sub(last.into()) {
            let rests = sets_with_sum(rest, &digits[..place]);
            sets.extend(rests.into_iter().map(|rest| [rest, vec![last]].concat()));
        }
    }
    sets
}
