//! Quadruples: digits that must appear around a corner.

use super::kit::*;
use crate::puzzle::Digit;

pub(super) struct Quadruple<'a> {
    pub cells: &'a [Cell],
    pub digits: &'a [Digit],
}

impl Definition for Quadruple<'_> {
    fn name(&self) -> &'static str {
        "quadruple"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, shape: Shape) -> Option<&'static str> {
        if has_repeats(self.cells) {
            Some("names a cell twice")
        } else if self.digits.iter().any(|&digit| digit == 0 || usize::from(digit) > shape.side()) {
            Some("lists a digit that is out of range")
        } else {
            None
        }
    }

    fn lower(&self, to: &mut Lowering) {
        let mut listed: Vec<u32> = self.digits.iter().map(|&digit| digit.into()).collect();
        listed.sort_unstable();
        for run in listed.chunk_by(|a, b| a == b) {
            // The state counts the appearances still owed.
            let wanted = i64::from(run[0]);
            let step = move |owed: i64, digit| Some((owed - i64::from(digit == wanted)).max(0));
            to.automaton(self.cells, run.len() as i64, step, |owed| owed == 0);
        }
        if listed.len() == self.cells.len() {
            for &cell in self.cells {
                to.allow(cell, |digit| listed.contains(&digit));
            }
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |found| {
            let listed = |digit: Digit| self.digits.iter().filter(|&&other| other == digit).count();
            let placed =
                |digit: Digit| found.iter().filter(|&&other| other == u32::from(digit)).count();
            self.digits.iter().all(|&digit| placed(digit) >= listed(digit))
        })
    }

    fn marks(&self, to: &mut Sketch) {
        let digits = Vec::from_iter(self.digits.iter().map(Digit::to_string)).join(" ");
        to.badge(self.cells, Figure::Hollow(Frame::Circle, Colour::BLACK), digits);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let digits =
            (0..random.number(1..=4)).map(|_| random.number(1..=random.top()) as Digit).collect();
        Rule::Quadruple { cells: random.cells(4..=4), digits }
    }
}
