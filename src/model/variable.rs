//! The variables of a model: the cells, and any others.

use crate::grid::{Cell, DigitRange, Layout, Shape};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// Something whose digit is to be found. It indexes any list that has an entry for each variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Variable(usize);

impl Variable {
    /// The variable with this index. The cells come first, so a cell's index is its variable's.
    pub const fn at(index: usize) -> Variable {
        Variable(index)
    }

    pub const fn index(self) -> usize {
        self.0
    }

    pub fn indices(variables: &[Variable]) -> Vec<usize> {
        variables.iter().map(|variable| variable.index()).collect()
    }
}

impl From<Variable> for usize {
    fn from(variable: Variable) -> usize {
        variable.index()
    }
}

impl<T> Index<Variable> for Vec<T> {
    type Output = T;

    fn index(&self, variable: Variable) -> &T {
        &self[variable.index()]
    }
}

impl<T> IndexMut<Variable> for Vec<T> {
    fn index_mut(&mut self, variable: Variable) -> &mut T {
        &mut self[variable.index()]
    }
}

/// All the variables of a model: the cells in reading order, then the others that are part of a
/// solution, and then the helpers.
///
/// The digits of each count from 1 in its own range. So two variables have the same value when
/// they have the same digit only if their ranges start alike, as those of a `Distinct` do.
#[derive(Clone, Debug)]
pub(crate) struct Variables {
    /// It gives the cells their names.
    shape: Shape,
    pub others: Arc<[OtherVariable]>,
    /// Those that are not there. Each has the digit 1, and is in no house or constraint.
    pub holes: Arc<[Variable]>,
    /// So many, from the first, tell one solution from another. The rest are helpers.
    pub counted: usize,
    /// The range of the cells.
    pub digits: DigitRange,
}

/// A variable that is not a cell of the grid.
#[derive(Clone, Debug)]
pub(crate) struct OtherVariable {
    pub cell: Cell,
    pub digits: DigitRange,
}

impl Variables {
    pub fn of(layout: &Layout) -> Variables {
        let shape = layout.shape();
        let others = layout.layers().iter().flat_map(|layer| {
            layer.cells().map(|cell| OtherVariable { cell, digits: layer.digits })
        });
        let holes = layout.variables().enumerate().filter(|&(_, cell)| layout.is_hole(cell));
        Variables {
            shape,
            others: others.collect(),
            holes: holes.map(|(index, _)| Variable(index)).collect(),
            counted: layout.counted(),
            digits: shape.digits(),
        }
    }

    /// The cells of a whole grid, and no others.
    pub fn cells_of(shape: Shape) -> Variables {
        Variables::of(&Layout::new(shape))
    }

    pub fn cell_count(&self) -> usize {
        self.shape.cell_count()
    }

    pub fn count(&self) -> usize {
        self.cell_count() + self.others.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Variable> + Clone + use<> {
        (0..self.count()).map(Variable)
    }

    pub fn is_cell(&self, variable: Variable) -> bool {
        variable.index() < self.cell_count()
    }

    fn other(&self, variable: Variable) -> Option<&OtherVariable> {
        Some(&self.others[variable.index().checked_sub(self.cell_count())?])
    }

    pub fn digits_of(&self, variable: Variable) -> DigitRange {
        self.other(variable).map_or(self.digits, |other| other.digits)
    }

    /// The most digits that any of these variables has.
    pub fn most_digits_of(&self, variables: &[Variable]) -> usize {
        variables.iter().map(|&variable| self.digits_of(variable).count).fold(1, usize::max)
    }

    /// The most digits that any variable has.
    pub fn most_digits(&self) -> usize {
        self.others.iter().map(|other| other.digits.count).fold(self.digits.count, usize::max)
    }

    /// The cell of the grid or of a layer that it stands for.
    pub fn cell(&self, variable: Variable) -> Cell {
        self.other(variable).map_or_else(|| self.shape.cell(variable.index()), |other| other.cell)
    }

    /// What notes and messages call it: `r1c1`.
    pub fn name(&self, variable: Variable) -> String {
        self.cell(variable).to_string()
    }
}
