//! The variables of a model: the cells, and any others.

use crate::grid::{DigitRange, DigitSet, Shape};
use std::ops::{Index, IndexMut};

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
#[derive(Clone, Debug)]
pub(crate) struct Variables {
    /// It gives the cells their names.
    shape: Shape,
    pub others: Vec<OtherVariable>,
    /// So many, from the first, tell one solution from another. The rest are helpers.
    pub counted: usize,
    /// Every domain is a part of this range.
    pub digits: DigitRange,
}

/// A variable that is not a cell.
#[derive(Clone, Debug)]
pub(crate) struct OtherVariable {
    pub name: String,
    pub domain: DigitSet,
}

impl Variables {
    /// The cells of a grid, and no others.
    pub fn cells_of(shape: Shape) -> Variables {
        Variables { shape, others: Vec::new(), counted: shape.cell_count(), digits: shape.digits() }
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

    /// What notes and messages call it: `r1c1`.
    pub fn name(&self, variable: Variable) -> String {
        match variable.index().checked_sub(self.cell_count()) {
            None => self.shape.cell(variable.index()).to_string(),
            Some(other) => self.others[other].name.clone(),
        }
    }
}
