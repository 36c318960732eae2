//! Areas with no repeats: killer cages, and extra regions.

use super::kit::*;

pub(super) struct Cage<'a> {
    pub cells: &'a [Cell],
    pub sum: &'a Option<u32>,
}

impl Definition for Cage<'_> {
    fn name(&self) -> &'static str {
        "cage"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        fault_in_area(self.cells)
    }

    fn lower(&self, to: &mut Lowering) {
        match *self.sum {
            Some(sum) => to.distinct_sum(self.cells, sum),
            None => to.distinct(self.cells),
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let wrong_sum =
            grid.test(self.cells, |digits| self.sum.is_none_or(|sum| total(digits) == sum));
        if wrong_sum.is_empty() { grid.repeats_among(self.cells) } else { wrong_sum }
    }

    fn marks(&self, to: &mut Sketch) {
        to.cage(self.cells, self.sum.map_or(String::new(), |sum| sum.to_string()));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let cells = random.cells(1..=5);
        let sum = (random.number(0..=3) > 0).then(|| random.total(cells.len()));
        Rule::Cage { cells, sum }
    }
}

pub(super) struct ExtraRegion<'a> {
    pub cells: &'a [Cell],
}

impl Definition for ExtraRegion<'_> {
    fn name(&self) -> &'static str {
        "extra region"
    }

    fn place(&self) -> Place {
        Place::At(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        fault_in_area(self.cells)
    }

    fn lower(&self, to: &mut Lowering) {
        to.distinct(self.cells);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.repeats_among(self.cells)
    }

    fn marks(&self, to: &mut Sketch) {
        to.shade(self.cells);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::ExtraRegion { cells: random.cells(2..=random.shape.digit_count()) }
    }
}
