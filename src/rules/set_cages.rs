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
        fault_in_set(self.cells, rules.layout())
    }

    fn lower(&self, to: &mut Lowering) {
        to.distinct_with(self.cells, |digits| {
            let mut sums: Vec<u32> = Vec::new();
            for &digit in digits {
                sums = sums.iter().flat_map(|&sum| [sum, sum + digit]).chain([digit]).collect();
                sums.sort_unstable();
                sums.dedup();
            }
            !sums.contains(self.sum)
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
        fault_in_set(self.cells, rules.layout())
            .or((self.cells.len() % 2 == 1).then_some("needs an even number of cells"))
    }

    fn lower(&self, to: &mut Lowering) {
        let range = to.range_of(self.cells);
        let twice_middle = range.lowest + range.highest();
        let half = self.cells.len() / 2;
        to.distinct_with(self.cells, |digits| {
            let count =
                |test: &dyn Fn(u32) -> bool| digits.iter().filter(|&&digit| test(digit)).count();
            [
                count(&|digit| digit % 2 == 0),
                count(&|digit| 2 * digit < twice_middle),
                count(&|digit| 2 * digit > twice_middle),
            ] == [half; 3]
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let range = range_of(self.cells, grid.layout());
        let uneven = grid.test(self.cells, |digits| {
            let height =
                |&digit: &u32| (digit - range.lowest).cmp(&(range.highest() - digit)) as i32;
            let heights = Vec::from_iter(digits.iter().map(height));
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
