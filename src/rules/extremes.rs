//! Cells marked as below, or above, their neighbours.

use super::kit::*;

pub(super) struct Minimum<'a> {
    pub cell: &'a Cell,
}

impl Definition for Minimum<'_> {
    fn name(&self) -> &'static str {
        "minimum"
    }

    fn place(&self) -> Place {
        Place::At(vec![*self.cell])
    }

    fn lower(&self, to: &mut Lowering) {
        to.relate(border(to.rules, *self.cell, |cell| Rule::Minimum { cell }), |a, b| a < b);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        test_around(grid, *self.cell, |cell| Rule::Minimum { cell }, |own, other| own < other)
    }

    fn marks(&self, to: &mut Sketch) {
        to.symbol(*self.cell, Figure::Pit);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Minimum { cell: random.cell() }
    }
}

pub(super) struct Maximum<'a> {
    pub cell: &'a Cell,
}

impl Definition for Maximum<'_> {
    fn name(&self) -> &'static str {
        "maximum"
    }

    fn place(&self) -> Place {
        Place::At(vec![*self.cell])
    }

    fn lower(&self, to: &mut Lowering) {
        to.relate(border(to.rules, *self.cell, |cell| Rule::Maximum { cell }), |a, b| a > b);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        test_around(grid, *self.cell, |cell| Rule::Maximum { cell }, |own, other| own > other)
    }

    fn marks(&self, to: &mut Sketch) {
        to.symbol(*self.cell, Figure::Peak);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Maximum { cell: random.cell() }
    }
}

/// The marked cell with each neighbour that lacks the same mark.
fn border(rules: &Rules, cell: Cell, mark: fn(Cell) -> Rule) -> Vec<[Cell; 2]> {
    let mut pairs = Vec::new();
    for step in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
        if let Some(other) = rules.layout().step(cell, step)
            && !rules.variants().contains(&mark(other))
        {
            pairs.push([cell, other]);
        }
    }
    pairs
}

fn test_around(
    grid: &Inspection,
    cell: Cell,
    mark: fn(Cell) -> Rule,
    holds: fn(u32, u32) -> bool,
) -> Breaches {
    let neighbours = grid.layout().neighbours(cell);
    let mut breaches = grid.test_pairs(neighbours.map(|other| (cell, other)), holds);
    breaches.retain(|pair| !grid.rules.variants().contains(&mark(pair[1])));
    breaches
}
