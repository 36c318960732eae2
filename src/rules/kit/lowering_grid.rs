//! The words in which a rule speaks of the whole grid: its houses, and the moves between its cells.

use super::{Lowering, within};
use crate::grid::{Cell, HouseKind};
use crate::rules::Rule;
use std::collections::HashSet;

impl Lowering<'_, '_> {
    /// In each grid, the cells at these places hold different digits. Holes are passed over.
    pub fn distinct_in_each_grid(&mut self, places: &[Cell]) {
        let layout = self.layout();
        for &corner in layout.corners() {
            let cells = places.iter().map(|&place| within(corner, place));
            self.distinct(&Vec::from_iter(cells.filter(|&cell| !layout.is_hole(cell))));
        }
    }

    /// The cells in order of their rows, of their columns, and of their regions. Each comes with
    /// whether it begins a new house, as a cell that is listed again or is in none does too.
    pub fn house_by_house(&self, cells: &[Cell]) -> Vec<Vec<(Cell, bool)>> {
        let in_order_of = |kind| {
            let house_of = |cell| self.house_of(cell, kind);
            let mut cells = cells.to_vec();
            cells.sort_by_key(|&cell| (house_of(cell), cell));
            let are_apart = |&a: &Cell, &b: &Cell| {
                a != b && house_of(a).is_some() && house_of(a) == house_of(b)
            };
            let mut order = Vec::new();
            for house in cells.chunk_by(are_apart) {
                order.extend(house.iter().map(|&cell| (cell, cell == house[0])));
            }
            order
        };
        let mut orders =
            [HouseKind::Row, HouseKind::Column, HouseKind::Block].map(in_order_of).to_vec();
        orders.dedup();
        orders
    }

    fn house_of(&self, cell: Cell, kind: HouseKind) -> Option<usize> {
        let houses = self.rules.houses();
        let index = self.shape().contains(cell).then(|| self.shape().index(cell))?;
        houses.plain_of(index).find(|&house| houses.name(house).kind == kind)
    }

    /// Every two cells that are one of these moves apart, in rows down and columns across.
    pub fn pairs_apart(&self, moves: &[(isize, isize)]) -> Vec<[Cell; 2]> {
        let layout = self.layout();
        let targets =
            |from| moves.iter().filter_map(move |&step| Some([from, layout.step(from, step)?]));
        layout.cells().flat_map(targets).collect()
    }

    /// Every two cells that are so far apart along a row or a column, unless a house already keeps
    /// their digits different.
    pub fn free_pairs_in_line(&self, distance: isize) -> Vec<[Cell; 2]> {
        let shape = self.shape();
        let houses = self.rules.houses();
        let mut pairs = self.pairs_apart(&[(0, distance), (distance, 0)]);
        pairs.retain(|&[a, b]| !houses.share_plain_house(shape.index(a), shape.index(b)));
        pairs
    }

    /// The neighbours that have no such mark between them.
    pub fn unmarked_neighbours(&self, is_mark: fn(&Rule) -> bool) -> Vec<[Cell; 2]> {
        let marks = self.rules.variants().iter().filter(|rule| is_mark(rule)).map(Rule::cells);
        let marked: HashSet<[Cell; 2]> =
            marks.map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]).collect();
        let mut pairs = self.pairs_apart(&[(0, 1), (1, 0)]);
        pairs.retain(|pair| !marked.contains(pair));
        pairs
    }
}
