//! Groups of cells that all have the same sum: listed outright, or cut from a line.

use super::kit::*;
use std::collections::HashSet;

pub(super) struct EqualSums<'a> {
    pub groups: &'a [Vec<Cell>],
}

impl Definition for EqualSums<'_> {
    fn name(&self) -> &'static str {
        "equal-sums rule"
    }

    fn place(&self) -> Place {
        Place::At(self.groups.concat())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        self.groups.iter().any(Vec::is_empty).then_some("has a group with no cells")
    }

    fn lower(&self, to: &mut Lowering) {
        to.equal_sums(self.groups);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(&self.groups.concat(), |mut digits| {
            let mut sums = HashSet::new();
            for group in self.groups {
                let (own, rest) = digits.split_at(group.len());
                sums.insert(total(own));
                digits = rest;
            }
            sums.len() == 1
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.areas(self.groups, "Σ=");
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::EqualSums { groups: (0..random.number(2..=3)).map(|_| random.cells(1..=3)).collect() }
    }
}

pub(super) struct RegionSumLine<'a> {
    pub cells: &'a [Cell],
}

impl Definition for RegionSumLine<'_> {
    fn name(&self) -> &'static str {
        "region sum line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let layout = rules.layout();
        if rules.has_chaos() {
            Some("cannot go by regions that are to be found")
        } else if layout.corners().len() > 1 && layout.blocks().len() > rules.region_cells().len() {
            Some("needs each cell to be in one region, but the blocks of the grids cross")
        } else {
            fault_off_grid(self.cells).or(fault_in_membership(self.cells, rules))
        }
    }

    fn lower(&self, to: &mut Lowering) {
        let region = |cell: &Cell| to.rules.region_of(*cell);
        let inside: Vec<Cell> =
            self.cells.iter().copied().filter(|cell| region(cell).is_some()).collect();
        let stretches: Vec<_> =
            inside.chunk_by(|a, b| region(a) == region(b)).map(<[Cell]>::to_vec).collect();
        to.equal_sums(&stretches);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            let mut stretches: Vec<(usize, u32)> = Vec::new();
            for (&cell, &digit) in self.cells.iter().zip(digits) {
                match (grid.rules.region_of(cell), stretches.last_mut()) {
                    (Some(region), Some((last, sum))) if region == *last => *sum += digit,
                    (Some(region), _) => stretches.push((region, digit)),
                    (None, _) => {}
                }
            }
            stretches.is_sorted_by(|(_, sum), (_, next)| sum == next)
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.line(self.cells, Pen(Colour::BLUE, Texture::Edged));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::RegionSumLine { cells: random.line(3..=6) }
    }
}

pub(super) struct Zipper<'a> {
    pub cells: &'a [Cell],
}

impl Definition for Zipper<'_> {
    fn name(&self) -> &'static str {
        "zipper line"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn lower(&self, to: &mut Lowering) {
        let mut groups = Vec::new();
        let mut rest = self.cells;
        while let [first, inner @ .., last] = rest {
            groups.push(vec![*first, *last]);
            rest = inner;
        }
        groups.extend(rest.first().map(|&middle| vec![middle]));
        to.equal_sums(&groups);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| {
            let last = digits.len() - 1;
            let sum = |place: usize| {
                digits[place] + if 2 * place == last { 0 } else { digits[last - place] }
            };
            (0..=last).all(|place| sum(place) == sum(0))
        })
    }

    fn marks(&self, to: &mut Sketch) {
        to.line(self.cells, Pen(Colour::LILAC, Texture::Barred));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Zipper { cells: random.line(1..=6) }
    }
}

pub(super) struct DoubleArrow<'a> {
    pub cells: &'a [Cell],
}

impl Definition for DoubleArrow<'_> {
    fn name(&self) -> &'static str {
        "double arrow"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        (self.cells.len() < 3).then_some("needs two ends and a cell between them")
    }

    fn lower(&self, to: &mut Lowering) {
        let &[first, ref inner @ .., last] = self.cells else { return };
        to.equal_sums(&[vec![first, last], inner.to_vec()]);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| 2 * (digits[0] + digits[digits.len() - 1]) == total(digits))
    }

    fn marks(&self, to: &mut Sketch) {
        let ring = Figure::Hollow(Frame::Circle, Colour::DARK_GREY);
        to.capped_line(self.cells, Pen(Colour::DARK_GREY, Texture::Double), ring);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::DoubleArrow { cells: random.line(3..=5) }
    }
}
