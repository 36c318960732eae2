//! Chaos construction: the regions are to be found, and clues count the cells of one.

use super::kit::*;
use crate::grid::ORTHOGONAL;
use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

/// The layer that numbers the regions. It counts from the grid's lowest digit.
pub(crate) const REGION_LAYER: &str = "region";
const MAX_CELLS: usize = 256;

const KINGS_STEPS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

fn labels(layout: &Layout) -> &Layer {
    layout.layer_named(REGION_LAYER).expect("the rule has been validated")
}

fn labels_of(cells: &[Cell], layout: &Layout) -> Vec<Cell> {
    let name = labels(layout).name;
    cells.iter().map(|cell| cell.in_layer(name)).collect()
}

pub(super) struct Chaos;

impl Definition for Chaos {
    fn name(&self) -> &'static str {
        "chaos construction"
    }

    fn place(&self) -> Place {
        Place::Everywhere
    }

    fn layers(&self, rules: &Rules) -> Result<Vec<Layer>, PuzzleError> {
        let shape = rules.shape();
        let cells = rules.layout().cells().count();
        if cells > MAX_CELLS {
            return Err(PuzzleError(format!(
                "chaos construction is for grids of up to {MAX_CELLS} cells"
            )));
        }
        let lowest = shape.digits().lowest;
        let count = cells.div_ceil(shape.house_size()) as u32;
        Ok(vec![Layer::over(shape, REGION_LAYER, lowest..=lowest + count - 1)?])
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let shape = rules.shape();
        let cells = rules.layout().cells().count();
        let fits = |layer: &Layer| {
            layer.lies_over(shape) && layer.digits.count >= cells / shape.house_size()
        };
        if !cells.is_multiple_of(shape.house_size()) {
            Some("needs a region size that divides the number of cells")
        } else if shape.house_size() > shape.digit_count() {
            Some("has regions with more cells than there are digits")
        } else {
            (!rules.layout().layer_named(REGION_LAYER).is_some_and(fits))
                .then_some("needs the layer region to have a value for each region, and a cell for each of the grid's")
        }
    }

    fn must_always_hold(&self) -> bool {
        true
    }

    fn lower(&self, to: &mut Lowering) {
        let cells = Vec::from_iter(to.layout().cells());
        let labels = labels_of(&cells, to.layout());
        let size = to.shape().house_size();
        let range = to.range_of(&labels);
        let last = range.value((cells.len() / size) as Digit);
        if last < range.highest() {
            for &label in &labels {
                to.allow(label, |value| value <= last);
            }
        }
        to.partition(&cells, &labels, size);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let layout = grid.layout();
        let layer = labels(layout);
        let mut regions: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
        for cell in layout.cells() {
            if let Some(label) = grid.value(cell.in_layer(layer.name)) {
                regions.entry(label).or_default().push(cell);
            }
        }
        let mut breaches =
            Vec::from_iter(regions.values().flat_map(|cells| grid.repeats_among(cells)));
        if grid.digits(&Vec::from_iter(layout.cells_of(layer))).is_none() {
            return breaches;
        }
        let mut firsts = Vec::from_iter(regions.values().map(|cells| cells[0]));
        firsts.sort_unstable();
        for (label, cells) in regions {
            let is_in_order = firsts.get((label - layer.digits.lowest) as usize) == Some(&cells[0]);
            let is_whole = parts(&cells, |cell| layout.neighbours(cell).collect()).len() == 1;
            if !is_in_order || !is_whole || cells.len() != grid.shape().house_size() {
                breaches.push(labels_of(&cells, layout));
            }
        }
        breaches
    }

    #[cfg(test)]
    fn example(_: &mut Sampler) -> Rule {
        Rule::Chaos
    }
}

pub(super) struct ChaosArrow<'a> {
    pub cell: &'a Cell,
    pub arms: &'a [Vec<Cell>],
    pub offset: &'a u32,
}

impl ChaosArrow<'_> {
    /// Those that are listed, or else the four that go straight from the cell.
    fn arms(&self, layout: &Layout) -> Vec<Vec<Cell>> {
        let ray = |step| successors(Some(*self.cell), |&cell| layout.step(cell, step)).collect();
        if self.arms.is_empty() { ORTHOGONAL.map(ray).into() } else { self.arms.to_vec() }
    }
}

impl Definition for ChaosArrow<'_> {
    fn name(&self) -> &'static str {
        "chaos arrow"
    }

    fn place(&self) -> Place {
        Place::At([vec![*self.cell], self.arms.concat()].concat())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let arms = self.arms(rules.layout());
        if arms.iter().any(|arm| arm.is_empty() || arm.first() != arms[0].first()) {
            Some("needs arms that all start in one cell")
        } else if arms.iter().any(|arm| arm[1..].contains(&arm[0])) {
            Some("has an arm that comes back to its start")
        } else {
            fault_in_counted_cells(&arms.concat(), rules)
        }
    }

    fn lower(&self, to: &mut Lowering) {
        let layout = to.layout();
        let arms = Vec::from_iter(self.arms(layout).iter().map(|arm| labels_of(arm, layout)));
        let beyond_start = Vec::from_iter(arms.iter().map(|arm| arm[1..].to_vec()));
        to.runs(*self.cell, i64::from(*self.offset) - 1, arms[0][0], &beyond_start);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let arms = self.arms(grid.layout());
        let cells = [vec![*self.cell], labels_of(&arms.concat(), grid.layout())].concat();
        grid.test(&cells, |values| {
            let mut labels = values[1..].iter();
            let mut seen = 1;
            for arm in &arms {
                let along = Vec::from_iter(labels.by_ref().take(arm.len()));
                seen += along.iter().take_while(|&&label| label == along[0]).count() - 1;
            }
            seen as u64 == u64::from(values[0]) + u64::from(*self.offset)
        })
    }

    fn marks(&self, to: &mut Sketch) {
        let cell = *self.cell;
        let shape = to.shape;
        let ray = |step| Vec::from_iter(successors(Some(cell), |&cell| shape.step(cell, step)));
        let rays = KINGS_STEPS.map(ray);
        let mut arms =
            if self.arms.is_empty() { ORTHOGONAL.map(ray).into() } else { self.arms.to_vec() };
        arms.retain(|arm| *arm != [cell]);
        let (straight, others): (Vec<_>, Vec<_>) = arms.iter().partition(|arm| rays.contains(arm));
        let tip = if *self.offset == 0 { Tip::Arrow } else { Tip::HollowArrow };
        to.pointers(cell, straight.iter().map(|arm| arm[1]).collect(), tip);
        for arm in &others {
            to.line(arm, Pen(Colour::TEAL, Texture::Arrow));
        }
        match *self.offset {
            0 => to.caption("Its own cell counts once."),
            1 => to.caption("Its own cell does not count."),
            _ => to.words(),
        }
        if straight.is_empty() || !others.is_empty() {
            to.symbol(cell, Figure::Hollow(Frame::Square, Colour::TEAL));
            to.words();
        }
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let line = random.line(2..=4);
        let arms = if random.rng.bool() { Vec::new() } else { vec![line.clone()] };
        Rule::ChaosArrow { cell: line[0], arms, offset: random.number(0..=1) }
    }
}

pub(super) struct ChaosCount<'a> {
    pub cell: &'a Cell,
    pub cells: &'a [Cell],
    pub offset: &'a u32,
}

impl ChaosCount<'_> {
    /// Those that are listed, or else the cell and the eight around it.
    fn counted(&self, layout: &Layout) -> Vec<Cell> {
        if !self.cells.is_empty() {
            return self.cells.to_vec();
        }
        let steps = [0, -1, 1].into_iter().flat_map(|down| [(down, 0), (down, -1), (down, 1)]);
        steps.filter_map(|step| layout.step(*self.cell, step)).collect()
    }
}

impl Definition for ChaosCount<'_> {
    fn name(&self) -> &'static str {
        "chaos count"
    }

    fn place(&self) -> Place {
        Place::At([&[*self.cell], self.cells].concat())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        fault_in_counted_cells(&self.counted(rules.layout()), rules)
    }

    fn lower(&self, to: &mut Lowering) {
        let labels = labels_of(&self.counted(to.layout()), to.layout());
        let others = labels.iter().filter(|&&label| label != labels[0]);
        let each_alone = Vec::from_iter(others.map(|&label| vec![label]));
        let certain = (labels.len() - each_alone.len()) as i64;
        to.runs(*self.cell, i64::from(*self.offset) - certain, labels[0], &each_alone);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let labels = labels_of(&self.counted(grid.layout()), grid.layout());
        grid.test(&[vec![*self.cell], labels].concat(), |values| {
            let same = values[1..].iter().filter(|&&label| label == values[1]).count();
            same as u64 == u64::from(values[0]) + u64::from(*self.offset)
        })
    }

    fn marks(&self, to: &mut Sketch) {
        let cell = *self.cell;
        let frame = if *self.offset == 0 { Frame::Circle } else { Frame::Diamond };
        let ring = Figure::Hollow(frame, Colour::TEAL);
        let around =
            BTreeSet::from_iter(KINGS_STEPS.iter().filter_map(|&it| to.shape.step(cell, it)));
        let others = BTreeSet::from_iter(self.cells.iter().skip(1).copied());
        let starts_here = self.cells.first() == Some(&cell) && others.len() + 1 == self.cells.len();
        if self.cells.is_empty() || starts_here && others == around {
            to.symbol(cell, ring);
            to.caption("Its cells are its own, which is the first, and all that touch it.");
        } else if starts_here && !others.is_empty() && others.is_subset(&around) {
            to.symbol(cell, ring);
            to.pointers(cell, others.into_iter().collect(), Tip::Dot);
            to.caption("Its cells are its own, which is the first, and those that its dots face.");
        } else {
            to.symbol(cell, Figure::Solid(frame, Colour::TEAL));
            to.words();
        }
        match *self.offset {
            0 => {}
            1 => to.caption("The first does not count."),
            _ => to.words(),
        }
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        let cells = if random.rng.bool() { Vec::new() } else { random.cells(2..=6) };
        Rule::ChaosCount { cell: random.cell(), cells, offset: random.number(0..=1) }
    }
}

fn fault_in_counted_cells(cells: &[Cell], rules: &Rules) -> Option<&'static str> {
    match rules.layout().layer_named(REGION_LAYER) {
        _ if fault_off_grid(cells).is_some() => {
            Some("must count cells of the grid, and not of a layer")
        }
        None => Some("needs regions that are to be found; add the rule chaos"),
        Some(layer) => (!layer.lies_over(rules.shape()))
            .then_some("needs the layer region to have a cell for each of the grid's"),
    }
}
