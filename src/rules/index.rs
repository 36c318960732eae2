//! Digits that say where another digit is.

use super::kit::*;

pub(super) struct RowIndex<'a> {
    pub cell: &'a Cell,
}

impl Definition for RowIndex<'_> {
    fn name(&self) -> &'static str {
        "row index"
    }

    fn place(&self) -> Place {
        Place::At(vec![*self.cell])
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        fault_off_grid(&[*self.cell])
    }

    fn lower(&self, to: &mut Lowering) {
        let may_repeat = !to.layout().has_lines();
        lower_index(to, *self.cell, &columns_through(*self.cell, to.layout()), may_repeat);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        check_index(grid, *self.cell, &columns_through(*self.cell, grid.layout()))
    }

    fn marks(&self, to: &mut Sketch) {
        to.symbol(*self.cell, Figure::Solid(Frame::Square, Colour::BLUE));
        to.label(*self.cell, "row");
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::RowIndex { cell: random.cell() }
    }
}

pub(super) struct ColumnIndex<'a> {
    pub cell: &'a Cell,
}

impl Definition for ColumnIndex<'_> {
    fn name(&self) -> &'static str {
        "column index"
    }

    fn place(&self) -> Place {
        Place::At(vec![*self.cell])
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        fault_off_grid(&[*self.cell])
    }

    fn lower(&self, to: &mut Lowering) {
        let may_repeat = !to.layout().has_lines();
        lower_index(to, *self.cell, &rows_through(*self.cell, to.layout()), may_repeat);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        check_index(grid, *self.cell, &rows_through(*self.cell, grid.layout()))
    }

    fn marks(&self, to: &mut Sketch) {
        to.symbol(*self.cell, Figure::Solid(Frame::Square, Colour::PINK));
        to.label(*self.cell, "col");
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::ColumnIndex { cell: random.cell() }
    }
}

pub(super) struct BlockIndex<'a> {
    pub cell: &'a Cell,
}

impl Definition for BlockIndex<'_> {
    fn name(&self) -> &'static str {
        "block index"
    }

    fn place(&self) -> Place {
        Place::At(vec![*self.cell])
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let cells = [*self.cell];
        fault_off_grid(&cells).or(fault_in_regions(rules)).or(fault_in_membership(&cells, rules))
    }

    fn lower(&self, to: &mut Lowering) {
        lower_index(to, *self.cell, &regions_around(*self.cell, to.rules), false);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        check_index(grid, *self.cell, &regions_around(*self.cell, grid.rules))
    }

    fn marks(&self, to: &mut Sketch) {
        to.symbol(*self.cell, Figure::Solid(Frame::Square, Colour::YELLOW));
        to.label(*self.cell, "box");
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::BlockIndex { cell: random.cell() }
    }
}

pub(super) struct NumberedRoom<'a> {
    pub cells: &'a [Cell],
    pub digit: &'a Digit,
}

impl Definition for NumberedRoom<'_> {
    fn name(&self) -> &'static str {
        "numbered room"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        fault_in_view(self.cells, rules.layout())
    }

    fn listed_digits(&self, _: &Layout) -> Vec<Digit> {
        vec![*self.digit]
    }

    fn lower(&self, to: &mut Lowering) {
        let may_repeat = !to.layout().has_lines();
        point_at(to, self.cells[0], self.cells, u32::from(*self.digit), may_repeat);
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| nth(digits, digits[0]) == Some(u32::from(*self.digit)))
    }

    fn marks(&self, to: &mut Sketch) {
        to.outside(self.cells, Figure::Solid(Frame::Circle, Colour::GREY), self.digit);
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::NumberedRoom { cells: random.view(), digit: random.digit() }
    }
}

pub(super) struct ValueIndex<'a> {
    pub cells: &'a [Cell],
}

impl Definition for ValueIndex<'_> {
    fn name(&self) -> &'static str {
        "value index"
    }

    fn place(&self) -> Place {
        Place::From(self.cells.to_vec())
    }

    fn fault(&self, _: &Rules) -> Option<&'static str> {
        (self.cells.len() < 3).then_some("needs three cells")
    }

    fn lower(&self, to: &mut Lowering) {
        let &[value, pointer, ref targets @ ..] = self.cells else { return };
        let farthest = to.range_of(&[pointer]).highest();
        to.either((1..=farthest).zip(targets), |(distance, &target), to| {
            to.allow(pointer, |digit| digit == distance);
            to.relate([[value, target]], |a, b| a == b);
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| nth(&digits[2..], digits[1]) == Some(digits[0]))
    }

    fn marks(&self, to: &mut Sketch) {
        to.line(self.cells, Pen(Colour::DARK_GREY, Texture::Arrow));
        to.symbol(self.cells[0], Figure::Hollow(Frame::Square, Colour::DARK_GREY));
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::ValueIndex { cells: random.line(3..=6) }
    }
}

/// The row of a cell in each grid that has it. Holes keep their places, as they do below.
fn rows_through(cell: Cell, layout: &Layout) -> Vec<Vec<Cell>> {
    layout.grids_at(cell).map(|corner| row_of(cell, corner, layout)).collect()
}

fn columns_through(cell: Cell, layout: &Layout) -> Vec<Vec<Cell>> {
    layout.grids_at(cell).map(|corner| column_of(cell, corner, layout)).collect()
}

/// A cell that is in no region has nothing to index.
fn regions_around(cell: Cell, rules: &Rules) -> Vec<Vec<Cell>> {
    let Some((rows, columns)) = rules.shape().block() else {
        return Vec::from_iter(rules.region_of(cell).map(|it| rules.region_cells()[it].clone()));
    };
    let block_in = |corner: Cell| {
        let top = cell.row - (cell.row - corner.row) % rows;
        let left = cell.column - (cell.column - corner.column) % columns;
        (0..rows * columns).map(|it| Cell::new(top + it / columns, left + it % columns)).collect()
    };
    rules.layout().grids_at(cell).map(block_in).collect()
}

fn lower_index(to: &mut Lowering, cell: Cell, houses: &[Vec<Cell>], may_repeat: bool) {
    for house in houses {
        let place = house.iter().take_while(|&&other| other != cell).count();
        point_at(to, cell, house, place as u32 + 1, may_repeat);
    }
}

/// The pointer gives a place of the digit in a house. Where it can have only one, this holds both ways.
fn point_at(to: &mut Lowering, pointer: Cell, house: &[Cell], digit: u32, may_repeat: bool) {
    let layout = to.layout();
    let targets = (1..).zip(house).filter(|&(_, &target)| !layout.is_hole(target));
    let is_place = |value| targets.clone().any(|(place, _)| place == value);
    if !to.range_of(&[pointer]).values().all(is_place) {
        to.allow(pointer, is_place);
    }
    for (place, &target) in targets {
        let fits = move |a, b| if a == place { b == digit } else { may_repeat || b != digit };
        to.relate([[pointer, target]], fits);
    }
}

fn check_index(grid: &Inspection, cell: Cell, houses: &[Vec<Cell>]) -> Breaches {
    let Some(place) = grid.value(cell) else { return Vec::new() };
    let check = |house: &Vec<Cell>| match nth(house, place) {
        Some(target) if grid.layout().contains(target) => {
            grid.test(&[cell, target], |digits| nth(house, digits[1]) == Some(cell))
        }
        _ => vec![vec![cell]],
    };
    houses.iter().flat_map(check).collect()
}

/// The item at a place that is counted from 1.
fn nth<T: Copy>(items: &[T], place: u32) -> Option<T> {
    items.get((place as usize).checked_sub(1)?).copied()
}
