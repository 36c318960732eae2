//! The words in which a rule checks a grid. They share nothing with those of lowering.

use crate::grid::{Cell, Digit, Grid, Layout, Shape};
use crate::rules::{Rule, Rules};
use std::collections::{BTreeMap, HashSet};

/// The groups of cells that break a rule.
pub(in crate::rules) type Breaches = Vec<Vec<Cell>>;

/// A grid under check. A group with a blank in it is given the benefit of the doubt.
pub(in crate::rules) struct Inspection<'a> {
    pub rules: &'a Rules,
    pub grid: &'a Grid,
}

pub(in crate::rules) fn total(digits: &[u32]) -> u32 {
    digits.iter().sum()
}

/// How often the digit is among these.
pub(in crate::rules) fn times(digits: &[impl Copy + Into<u32>], digit: Digit) -> usize {
    digits.iter().filter(|&&other| other.into() == u32::from(digit)).count()
}

impl Inspection<'_> {
    pub fn shape(&self) -> Shape {
        self.rules.shape()
    }

    pub fn layout(&self) -> &Layout {
        self.rules.layout()
    }

    /// The face value in a cell, unless it is blank.
    pub fn value(&self, cell: Cell) -> Option<u32> {
        self.grid.value(cell)
    }

    /// The face values in the cells, unless one is blank.
    pub fn digits(&self, cells: &[Cell]) -> Option<Vec<u32>> {
        cells.iter().map(|&cell| self.value(cell)).collect()
    }

    /// Tests the digits of the cells together.
    pub fn test(&self, cells: &[Cell], holds: impl Fn(&[u32]) -> bool) -> Breaches {
        match self.digits(cells) {
            Some(digits) if !holds(&digits) => vec![cells.to_vec()],
            _ => Vec::new(),
        }
    }

    /// Tests the digits of each pair.
    pub fn test_pairs(
        &self,
        pairs: impl IntoIterator<Item = (Cell, Cell)>,
        holds: impl Fn(u32, u32) -> bool,
    ) -> Breaches {
        let fails = |&(a, b): &(Cell, Cell)| match (self.value(a), self.value(b)) {
            (Some(first), Some(second)) => !holds(first, second),
            _ => false,
        };
        pairs.into_iter().filter(fails).map(|(a, b)| vec![a, b]).collect()
    }

    /// Tests each cell of a line with the next.
    pub fn test_steps(&self, line: &[Cell], holds: impl Fn(u32, u32) -> bool) -> Breaches {
        self.test_pairs(line.iter().copied().zip(line.iter().copied().skip(1)), holds)
    }

    /// Tests each cell with every later one.
    pub fn test_all_pairs(&self, cells: &[Cell], holds: impl Fn(u32, u32) -> bool) -> Breaches {
        let pairs = (0..cells.len())
            .flat_map(|later| (0..later).map(move |first| (cells[first], cells[later])));
        self.test_pairs(pairs, holds)
    }

    /// Tests every two cells that are one of these moves apart.
    pub fn test_moves(
        &self,
        moves: &[(isize, isize)],
        holds: impl Fn(u32, u32) -> bool,
    ) -> Breaches {
        let layout = self.layout();
        let pairs = layout.cells().flat_map(|from| {
            moves.iter().filter_map(move |&step| Some((from, layout.step(from, step)?)))
        });
        self.test_pairs(pairs, holds)
    }

    /// Tests every two neighbours that have no such mark between them.
    pub fn test_unmarked(
        &self,
        is_mark: fn(&Rule) -> bool,
        holds: impl Fn(u32, u32) -> bool,
    ) -> Breaches {
        let marks = self.rules.variants().iter().filter(|rule| is_mark(rule));
        let marked: HashSet<Vec<Cell>> = marks.map(Rule::cells).collect();
        let mut pairs = self.test_moves(&[(0, 1), (1, 0)], holds);
        pairs.retain(|pair| !marked.contains(pair) && !marked.contains(&vec![pair[1], pair[0]]));
        pairs
    }

    /// The cells that share a digit.
    pub fn repeats_among(&self, cells: &[Cell]) -> Breaches {
        let mut holders: BTreeMap<u32, Vec<Cell>> = BTreeMap::new();
        for &cell in cells {
            if let Some(digit) = self.value(cell) {
                holders.entry(digit).or_default().push(cell);
            }
        }
        holders.into_values().filter(|cells| cells.len() > 1).collect()
    }

    /// The repeats within groups of each grid, given the group of each place in a grid.
    pub fn repeats_within<G: Ord>(&self, group_of: impl Fn(Cell) -> Option<G>) -> Breaches {
        let mut groups: BTreeMap<(Cell, G), Vec<Cell>> = BTreeMap::new();
        for cell in self.layout().cells() {
            for corner in self.layout().grids_at(cell) {
                let place = Cell::new(cell.row - corner.row, cell.column - corner.column);
                if let Some(group) = group_of(place) {
                    groups.entry((corner, group)).or_default().push(cell);
                }
            }
        }
        groups.values().flat_map(|cells| self.repeats_among(cells)).collect()
    }
}
