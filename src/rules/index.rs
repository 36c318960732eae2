//! Digits that say where another digit is.

use super::kit::*;
use crate::grid::Digit;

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

    fn lower(&self, to: &mut Lowering) {
        lower_index(to, *self.cell, &column_of(*self.cell, to.shape()));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        check_index(grid, *self.cell, &column_of(*self.cell, grid.shape()))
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

    fn lower(&self, to: &mut Lowering) {
        lower_index(to, *self.cell, &row_of(*self.cell, to.shape()));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        check_index(grid, *self.cell, &row_of(*self.cell, grid.shape()))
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

    fn lower(&self, to: &mut Lowering) {
        lower_index(to, *self.cell, &region_of(*self.cell, to.rules));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        check_index(grid, *self.cell, &region_of(*self.cell, grid.rules))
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
        let shape = rules.shape();
        fault_in_view(self.cells, shape).or(fault_in_digits(&[*self.digit], shape))
    }

    fn lower(&self, to: &mut Lowering) {
        point_at(to, self.cells[0], self.cells, u32::from(*self.digit));
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| digits[digits[0] as usize - 1] == u32::from(*self.digit))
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
        to.either((1..=to.top()).zip(targets), |(distance, &target), to| {
            to.allow(pointer, |digit| digit == distance);
            to.relate([[value, target]], |a, b| a == b);
        });
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        grid.test(self.cells, |digits| digits.get(1 + digits[1] as usize) == Some(&digits[0]))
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

fn row_of(cell: Cell, shape: Shape) -> Vec<Cell> {
    shape.cells().filter(|other| other.row == cell.row).collect()
}

fn column_of(cell: Cell, shape: Shape) -> Vec<Cell> {
    shape.cells().filter(|other| other.column == cell.column).collect()
}

/// It is empty if the cell is in no region, and then has nothing to index.
fn region_of(cell: Cell, rules: &Rules) -> Vec<Cell> {
    let region = rules.region_of(cell);
    rules
        .shape()
        .cells()
        .filter(|&other| region.is_some() && rules.region_of(other) == region)
        .collect()
}

fn lower_index(to: &mut Lowering, cell: Cell, house: &[Cell]) {
    if let Some(place) = house.iter().position(|&other| other == cell) {
        point_at(to, cell, house, place as u32 + 1);
    }
}

/// The pointer gives the place of the digit in a house. It has only one, so this holds both ways.
fn point_at(to: &mut Lowering, pointer: Cell, house: &[Cell], digit: u32) {
    for (place, &target) in (1..).zip(house) {
        to.relate([[pointer, target]], move |a, b| (a == place) == (b == digit));
    }
}

fn check_index(grid: &Inspection, cell: Cell, house: &[Cell]) -> Breaches {
    let named = |digit: Digit| house.get(usize::from(digit) - 1).copied();
    let Some(target) = grid.grid.get(cell).and_then(named) else { return Vec::new() };
    grid.test(&[cell, target], |digits| named(digits[1] as Digit) == Some(cell))
}
