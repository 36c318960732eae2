//! Constraints on areas: cells that hang together, and regions that are to be found.

use super::Variable;
use crate::grid::DigitSet;
use std::collections::VecDeque;
use std::sync::Arc;

/// A graph: for each node, those that it is joined to.
pub(crate) type Neighbours = Arc<[Vec<usize>]>;

/// The nodes that are on form one connected part of a graph, and there is at least one.
#[derive(Clone)]
pub(crate) struct Connected {
    /// A node is on when its variable holds one of these digits. Nodes may share a variable.
    pub nodes: Vec<(Variable, DigitSet)>,
    pub neighbours: Neighbours,
    /// How many are on, if that is known.
    pub size: Option<usize>,
}

/// The labels split the cells into connected regions of one size, in which no digit repeats.
///
/// The regions are labelled from 1 in the order of their first cells, so each partition has just
/// one labelling.
#[derive(Clone)]
pub(crate) struct Partition {
    /// Both are by node, in reading order.
    pub cells: Vec<Variable>,
    pub labels: Vec<Variable>,
    pub neighbours: Neighbours,
    /// It divides the number of cells.
    pub size: usize,
}

impl Partition {
    pub fn region_count(&self) -> usize {
        self.cells.len() / self.size
    }

    /// The fewest steps from one node to each, or `usize::MAX` if it cannot be reached.
    pub fn distances_from(&self, start: usize) -> Vec<usize> {
        let mut distances = vec![usize::MAX; self.cells.len()];
        distances[start] = 0;
        let mut queue = VecDeque::from([start]);
        while let Some(node) = queue.pop_front() {
            for &next in &self.neighbours[node] {
                if distances[next] == usize::MAX {
                    distances[next] = distances[node] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }
}

/// Along each arm, the variables that equal the anchor make a run from its start. The digit of
/// `count`, plus `offset`, is the length of all the runs together.
#[derive(Clone)]
pub(crate) struct Runs {
    pub count: Variable,
    pub offset: i64,
    /// It has the same range as every variable of the arms, and is in no run itself.
    pub anchor: Variable,
    pub arms: Vec<Vec<Variable>>,
}
