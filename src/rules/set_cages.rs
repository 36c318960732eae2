//! Cages with no repeats whose clue is not their sum.

use super::kit::*;

pub(super) struct Rellik<'a> {
    pub cells: &'a [Cell],
    pub sum: &'a u32,
}

impl Definition for Rellik<'_> {
    fn name(&self) -> &'static str {
        "rellik cage"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let shape = rules.shape();
        fault_in_set(self.cells, shape)
    }

    fn lower(&self, to: &mut Lowering) {
        to.distinct_with(self.cells, |digits| {
            let sums = digits.iter().fold(vec![0], |sums, digit| {
                let mut more: Vec<u32> = sums.iter().flat_map(|sum| [*sum, sum + digit]).collect();
                more.sort_unstable();
                more.dedup();
                more
            });
            !sums[1..].contains(self.sum)
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let makes_the_sum = grid.test(self.cells, |digits| {
            let sum_of = |choice: u32| {
                (0..digits.len()).map(|place| digits[place] * (choice >> place & 1)).sum::<u32>()
            };
            (1..1 << digits.len()).all(|choice| sum_of(choice) != *self.sum)
        });
        [makes_the_sum, grid.repeats_among(self.cells)].concat()
    }

    fn marks(&self, to: &mut Sketch) {
        to.cage(self.cells, format!("≠{}", self.sum));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Rellik { cells: random.cells(1..=3), sum: random.number(0..=2 * random.top()) }
    }
}

pub(super) struct Equality<'a> {
    pub cells: &'a [Cell],
}

impl Definition for Equality<'_> {
    fn name(&self) -> &'static str {
        "equality cage"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let shape = rules.shape();
        fault_in_set(self.cells, shape)
            .or((self.cells.len() % 2 == 1).then_some("needs an even number of cells"))
    }

    fn lower(&self, to: &mut Lowering) {
        let top = to.top();
        let half = self.cells.len() / 2;
        to.distinct_with(self.cells, |digits| {
            let count =
                |test: &dyn Fn(u32) -> bool| digits.iter().filter(|&&digit| test(digit)).count();
            [
                count(&|digit| digit % 2 == 0),
                count(&|digit| 2 * digit <= top),
                count(&|digit| 2 * digit > top + 1),
            ] == [half; 3]
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let uneven = grid.test(self.cells, |digits| {
            let heights: Vec<i32> = digits
                .iter()
                .map(|&digit| (2 * digit as i32 - grid.shape().digit_count() as i32 - 1).signum())
                .collect();
            let odd = digits.iter().filter(|&digit| digit % 2 == 1).count();
            2 * odd == digits.len() && !heights.contains(&0) && heights.iter().sum::<i32>() == 0
        });
        [uneven, grid.repeats_among(self.cells)].concat()
    }

    fn marks(&self, to: &mut Sketch) {
        to.cage(self.cells, "=");
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let size = 2 * random.rng.usize(1..=2);
        Rule::Equality { cells: random.cells(size..=size) }
    }
}
