//! Sums in which digits may repeat, and may count several times or negatively.

use super::kit::*;

/// It admits the places of a number of four digits.
const MAX_WEIGHT: i32 = 1000;

pub(super) struct Sum<'a> {
    pub cells: &'a [Cell],
    pub sum: &'a i32,
    pub weights: &'a [i32],
}

impl Definition for Sum<'_> {
    fn name(&self) -> &'static str {
        "sum"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        if !self.weights.is_empty() && self.weights.len() != self.cells.len() {
            Some("needs a weight for each cell")
        } else {
            self.weights
                .iter()
                .any(|weight| !(-MAX_WEIGHT..=MAX_WEIGHT).contains(weight))
                .then_some("has a weight outside -1000 to 1000")
        }
    }

    fn lower(&self, to: &mut Lowering) {
        let weights =
            self.weights.iter().map(|&weight| i64::from(weight)).chain(std::iter::repeat(1));
        to.weighted_sum(self.cells.iter().copied().zip(weights), i64::from(*self.sum));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            let term = |place: usize| {
                i64::from(digits[place])
                    * self.weights.get(place).map_or(1, |&weight| weight.into())
            };
            (0..digits.len()).map(term).sum::<i64>() == i64::from(*self.sum)
        })
    }

    fn marks(&self, to: &mut Sketch) {
        if self.weights.iter().all(|&weight| weight == 1) && fault_in_area(self.cells).is_none() {
            to.cage(self.cells, format!("Σ{}", self.sum));
        }
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let cells = random.line(1..=4);
        let weights: Vec<i32> = cells.iter().map(|_| random.rng.i32(-2..=3)).collect();
        if random.rng.bool() {
            return Rule::Sum { sum: random.total(cells.len()) as i32, cells, weights: Vec::new() };
        }
        let sum = weights.iter().map(|weight| weight * i32::from(random.digit())).sum();
        Rule::Sum { sum, cells, weights }
    }
}
