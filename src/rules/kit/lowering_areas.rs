//! The words in which a rule speaks of areas.

use super::Lowering;
use crate::grid::Cell;
use crate::model::{Connected, Constraint, Neighbours, Partition, Runs};
use std::collections::HashMap;

impl Lowering<'_, '_> {
    /// The cells whose values are chosen make one area, which is not empty.
    pub fn connected(
        &mut self,
        cells: &[Cell],
        is_chosen: impl Fn(u32) -> bool,
        size: Option<usize>,
    ) {
        if size.is_some_and(|size| size > cells.len()) {
            return self.never();
        }
        let node = |&cell: &Cell| {
            (self.variable(cell), self.layout().digits_of(cell).matching(&is_chosen))
        };
        let nodes = cells.iter().map(node).collect();
        let neighbours = self.graph_of(cells);
        self.push(Constraint::Connected(Connected { nodes, neighbours, size }));
    }

    /// The steps that are taken hang together, and there is at least one. Each is a cell, the bit of
    /// its value that says that the step is taken, and the two cells that it joins.
    pub fn connected_steps(&mut self, steps: &[(Cell, u32, [Cell; 2])]) {
        if steps.is_empty() {
            return self.never();
        }
        let mut steps_at: HashMap<Cell, Vec<usize>> = HashMap::new();
        let mut nodes = Vec::new();
        for (step, &(cell, bit, ends)) in steps.iter().enumerate() {
            let taken = self.layout().digits_of(cell).matching(|value| value & bit != 0);
            nodes.push((self.variable(cell), taken));
            for end in ends {
                steps_at.entry(end).or_default().push(step);
            }
        }
        let meeting = |(step, (.., ends)): (usize, &(Cell, u32, [Cell; 2]))| {
            ends.iter()
                .flat_map(|end| &steps_at[end])
                .copied()
                .filter(|&other| other != step)
                .collect()
        };
        let neighbours = steps.iter().enumerate().map(meeting).collect();
        self.push(Constraint::Connected(Connected { nodes, neighbours, size: None }));
    }

    /// The labels split the cells into connected regions of this size with no repeats, and number
    /// those in the order of their first cells.
    pub fn partition(&mut self, cells: &[Cell], labels: &[Cell], size: usize) {
        let partition = Partition {
            cells: self.variables(cells),
            labels: self.variables(labels),
            neighbours: self.graph_of(cells),
            size,
        };
        self.push(Constraint::Partition(partition.into()));
    }

    /// Along each arm, the cells that equal the anchor make a run from its start. The value of
    /// `count`, plus the offset, is the length of all the runs together.
    pub fn runs(&mut self, count: Cell, offset: i64, anchor: Cell, arms: &[Vec<Cell>]) {
        self.push(Constraint::Runs(Runs {
            count: self.variable(count),
            offset: offset + self.layout().digits_of(count).offset(),
            anchor: self.variable(anchor),
            arms: arms
                .iter()
                .filter(|arm| !arm.is_empty())
                .map(|arm| self.variables(arm))
                .collect(),
        }));
    }

    fn graph_of(&self, cells: &[Cell]) -> Neighbours {
        let nodes: HashMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
        let around = |&cell: &Cell| {
            self.layout().neighbours(cell).filter_map(|it| nodes.get(&it)).copied().collect()
        };
        cells.iter().map(around).collect()
    }
}
