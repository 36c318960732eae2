//! Sum lines: the line falls into stretches that each make the sum.

use super::kit::*;

/// A closed line has a case for each total that it could start from.
const MAX_SUM: u32 = 200;

pub(super) struct SumLine<'a> {
    pub cells: &'a [Cell],
    pub sum: &'a u32,
    pub closed: &'a bool,
}

impl Definition for SumLine<'_> {
    fn name(&self) -> &'static str {
        "sum line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        (!(1..=MAX_SUM).contains(self.sum)).then_some("needs a sum from 1 to 200")
    }

    fn lower(&self, to: &mut Lowering) {
        // The state is the total of the stretch under way. Around a loop, it must come back to itself.
        let sum = i64::from(*self.sum);
        to.either(0..if *self.closed { sum } else { 1 }, |start, to| {
            let step = move |total, digit| (total + digit <= sum).then_some((total + digit) % sum);
            to.automaton(self.cells, start, step, move |total| total == start);
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            let can_be_cut_from = |start: usize| {
                let round = [&digits[start..], &digits[..start]].concat();
                let totals: Vec<u32> = (1..=round.len()).map(|end| total(&round[..end])).collect();
                let stretches = total(digits).div_ceil(*self.sum);
                (1..=stretches).all(|count| totals.contains(&(count * self.sum)))
            };
            (0..if *self.closed { digits.len() } else { 1 }).any(can_be_cut_from)
        })
    }

    fn marks(&self, to: &mut Sketch) {
        let mut path = self.cells.to_vec();
        path.extend(self.closed.then_some(path[0]));
        to.labelled_line(&path, Pen(Colour::BROWN, Texture::Beaded), self.sum);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::SumLine {
            cells: random.line(2..=5),
            sum: random.number(3..=10),
            closed: random.rng.bool(),
        }
    }
}
