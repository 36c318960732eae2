//! Rules on the digits that houses lack, where there are more digits than a house has cells.

use super::kit::*;
use std::collections::BTreeSet;

/// The lists of the digits that the rows, the columns and the regions lack.
pub(crate) const LACKING_LAYERS: [&str; 3] = ["row_lacks", "column_lacks", "region_lacks"];

pub(super) struct Doppelganger;

/// The rows, the columns and the regions, each with the cell that has the digit that it lacks.
fn houses_with_lacks(rules: &Rules) -> Vec<Vec<(Vec<Cell>, Cell)>> {
    let side = rules.shape().side();
    let lines = Vec::from_iter(rules.layout().lines().into_iter().map(|line| line.cells));
    let kinds = [&lines[..side], &lines[side..], rules.region_cells()];
    let with_lacks = |(houses, name): (&[Vec<Cell>], &str)| {
        Some(houses.iter().cloned().zip(rules.layout().layer_named(name)?.cells()).collect())
    };
    kinds
        .into_iter()
        .zip(LACKING_LAYERS)
        .filter(|(houses, _)| !houses.is_empty())
        .filter_map(with_lacks)
        .collect()
}

/// The cells that have the digits which the houses of this cell lack.
fn lacks_at(cell: Cell, kinds: &[Vec<(Vec<Cell>, Cell)>]) -> Vec<Cell> {
    kinds
        .iter()
        .flatten()
        .filter(|(house, _)| house.contains(&cell))
        .map(|&(_, lack)| lack)
        .collect()
}

impl Definition for Doppelganger {
    fn name(&self) -> &'static str {
        "doppelganger rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn layers(&self, rules: &Rules) -> Result<Vec<Layer>, PuzzleError> {
        let shape = rules.shape();
        let lengths = [shape.rows(), shape.columns(), rules.region_cells().len()];
        let lists = LACKING_LAYERS.into_iter().zip(lengths).filter(|&(_, length)| length > 0);
        lists.map(|(name, length)| Layer::list(name, length, shape.values())).collect()
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let layout = rules.layout();
        let shape = rules.shape();
        let side = shape.side();
        let is_own =
            |own: &Layer| layout.layers().iter().any(|it| it == own || *it == own.helper());
        if shape.rows() != shape.columns()
            || shape.values() != (0..=side as u32)
            || shape.house_size() != side
        {
            Some("needs an n by n grid with the digits 0 to n")
        } else if layout.has_holes() || !layout.has_lines() || layout.corners().len() > 1 {
            Some("needs one whole grid, with no repeats in a row or a column")
        } else if !self.layers(rules).ok()?.iter().all(is_own) {
            Some("needs its layers to be lists of the grid's digits, one for each house")
        } else {
            fault_in_size(layout)
        }
    }

    fn must_always_hold(&self) -> bool {
        true
    }

    fn lower(&self, to: &mut Lowering) {
        let kinds = houses_with_lacks(to.rules);
        for houses in &kinds {
            for (house, lack) in houses {
                to.allow(*lack, |value| value != 0);
                to.distinct(&[&house[..], &[*lack]].concat());
            }
            to.distinct(&Vec::from_iter(houses.iter().map(|&(_, lack)| lack)));
        }
        // The state is the first of the two lacking digits, or a flag.
        const START: i64 = -1;
        const AT_ZERO: i64 = -2;
        const FREE: i64 = -3;
        let step = |state, value| match state {
            START => Some(if value == 0 { AT_ZERO } else { FREE }),
            AT_ZERO => Some(value),
            first => (first != value).then_some(FREE),
        };
        let differ_at_zero = machine(START, step, |_| true);
        for cell in to.shape().cells() {
            let lacks = lacks_at(cell, &kinds);
            for (first, second) in pairs_of_places(lacks.len()) {
                to.accepted_by(&[cell, lacks[first], lacks[second]], &differ_at_zero);
            }
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let kinds = houses_with_lacks(grid.rules);
        let mut breaches = Vec::new();
        for houses in &kinds {
            for (house, lack) in houses {
                breaches.extend(grid.test(house, |values| values.contains(&0)));
                let with_lack = [&[*lack], &house[..]].concat();
                breaches.extend(grid.test(&with_lack, |values| !values[1..].contains(&values[0])));
            }
            breaches
                .extend(grid.repeats_among(&Vec::from_iter(houses.iter().map(|&(_, lack)| lack))));
        }
        for zero in grid.shape().cells().filter(|&cell| grid.value(cell) == Some(0)) {
            breaches.extend(grid.repeats_among(&lacks_at(zero, &kinds)));
        }
        breaches
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::Doppelganger
    }
}

/// It admits a 6x6 or a 9x9 with 12 digits.
const MAX_CELLS_IN_ALL_SETS: usize = 40_000;

pub(super) struct SameDigits;

fn largest_houses(rules: &Rules) -> Vec<Vec<Cell>> {
    let lines = rules.layout().lines().into_iter().map(|line| line.cells);
    let mut houses = Vec::from_iter(lines.chain(rules.region_cells().iter().cloned()));
    let most = houses.iter().map(Vec::len).max();
    houses.retain(|house| Some(house.len()) == most);
    houses
}

impl Definition for SameDigits {
    fn name(&self) -> &'static str {
        "same-digits rule"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn lower(&self, to: &mut Lowering) {
        let houses = largest_houses(to.rules);
        let range = to.shape().digits();
        if houses.len() < 2 || houses[0].len() == range.count {
            return;
        }
        let cells = without_repeats(houses.concat());
        // Each digit is in every house, or in none.
        for digit in range.values() {
            to.either([true, false], |is_used, to| {
                if is_used {
                    for house in &houses {
                        to.contain(house, &[digit as Digit], Surplus::Allowed);
                    }
                } else {
                    for &cell in &cells {
                        to.allow(cell, |other| other != digit);
                    }
                }
            });
        }
        // This adds only that the rest are ruled out as soon as enough digits are in use.
        if fault_in_range(&cells, to.layout()).is_none() {
            let sets = Vec::from_iter(sets_of(houses[0].len(), range));
            if sets.len() * cells.len() <= MAX_CELLS_IN_ALL_SETS {
                to.either(sets, |set, to| {
                    for &cell in &cells {
                        to.allow(cell, |digit| set.contains(&digit));
                    }
                });
            }
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let houses = largest_houses(grid.rules);
        let set_of = |house: &[Cell]| grid.digits(house).map(BTreeSet::from_iter);
        let mut full = houses.iter().filter(|house| set_of(house).is_some());
        let Some(first) = full.next() else { return Vec::new() };
        full.filter(|house| set_of(house) != set_of(first)).cloned().collect()
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::SameDigits
    }
}
