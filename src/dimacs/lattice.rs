//! The cell variables of a formula as a cube, before it is known which axis is the row, which the
//! column and which the digit; and what the clauses say along each axis.

use super::{VariableTable, clusters};
use crate::deadline::{Deadline, TimedOut};
use crate::sat::Cnf;
use std::collections::{HashMap, HashSet};

/// A place in the cube, each coordinate counted from 0.
pub(super) type CubePoint = [usize; 3];

/// The variable at a point is `first`, plus each coordinate times its stride.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lattice {
    pub side: usize,
    pub first: usize,
    /// The longest comes first.
    pub strides: [usize; 3],
}

impl Lattice {
    /// Three digits in this radix, from this variable on.
    pub fn positional(side: usize, radix: usize, first: usize) -> Lattice {
        Lattice { side, first, strides: [radix * radix, radix, 1] }
    }

    /// The one that starts as these variables do, which are in rising order.
    pub fn starting_as(variables: &[usize], side: usize) -> Option<Lattice> {
        let first = *variables.first()?;
        let stride = |place: usize| Some(variables.get(place)? - first);
        Some(Lattice { side, first, strides: [stride(side * side)?, stride(side)?, stride(1)?] })
    }
}

/// Cell variables that the formula ties together: those of a clause whose literals have one sign,
/// or those of a cluster.
pub(super) struct VariableGroup {
    pub points: Vec<CubePoint>,
}

impl VariableGroup {
    /// The coordinate on this axis, if all the points have the same.
    pub fn level(&self, axis: usize) -> Option<usize> {
        let level = self.points[0][axis];
        self.points.iter().all(|point| point[axis] == level).then_some(level)
    }
}

/// The lines of the cube along one axis. Those along the digits are the cells.
#[derive(Clone, Copy, Default)]
pub(super) struct AxisLines {
    /// How many have clauses of their own, of any kind.
    pub stated: usize,
    /// How many have a clause that asks for at least one.
    pub positive: usize,
}

/// What the clauses say of the cube.
pub(super) struct ClauseCensus {
    pub lines: [AxisLines; 3],
    /// The groups that lie in no line, as those of a block do.
    pub off_line: Vec<VariableGroup>,
    /// The positive unit clauses.
    pub units: Vec<CubePoint>,
}

/// What is said of one line.
#[derive(Default)]
struct LineCensus {
    pairs: usize,
    is_whole: bool,
    is_positive: bool,
}

impl ClauseCensus {
    /// The axes are the table's row, column and digit.
    pub fn of(
        formula: &Cnf,
        table: &VariableTable,
        side: usize,
        deadline: &Deadline,
    ) -> Result<ClauseCensus, TimedOut> {
        let point = |index: usize| [index / side / side, index / side % side, index % side];
        let mut census =
            ClauseCensus { lines: Default::default(), off_line: Vec::new(), units: Vec::new() };
        let mut tallies: HashMap<(usize, CubePoint), LineCensus> = HashMap::new();
        for (indices, is_positive) in groups(formula, table, deadline)? {
            deadline.check()?;
            let group = VariableGroup { points: indices.into_iter().map(point).collect() };
            let mut axes = (0..3).filter(|&axis| group.level(axis).is_none());
            match (axes.next(), axes.next()) {
                (None, _) => census.units.extend(group.points.iter().filter(|_| is_positive)),
                (Some(axis), None) => {
                    let mut start = group.points[0];
                    start[axis] = 0;
                    let tally = tallies.entry((axis, start)).or_default();
                    tally.pairs += usize::from(group.points.len() == 2 && !is_positive);
                    tally.is_whole |= group.points.len() == side;
                    tally.is_positive |= group.points.len() == side && is_positive;
                }
                _ => census.off_line.push(group),
            }
        }
        for ((axis, _), tally) in tallies {
            let is_stated = tally.is_whole || tally.pairs == side * (side - 1) / 2;
            census.lines[axis].stated += usize::from(is_stated);
            census.lines[axis].positive += usize::from(tally.is_positive);
        }
        Ok(census)
    }
}

/// Each group once: its candidates, counted from 0, and whether it is a positive clause.
fn groups(
    formula: &Cnf,
    table: &VariableTable,
    deadline: &Deadline,
) -> Result<HashSet<(Vec<usize>, bool)>, TimedOut> {
    let candidates = |clauses: &[usize]| {
        let lits = clauses.iter().flat_map(|&index| formula.clause(index));
        let mut indices =
            Vec::from_iter(lits.filter_map(|lit| Some(table.dense(lit.variable())? - 1)));
        indices.sort_unstable();
        indices.dedup();
        indices
    };
    let parts = clusters::split(formula, |variable| table.dense(variable).is_none(), deadline)?;
    let mut groups = HashSet::new();
    for index in parts.plain {
        deadline.check()?;
        let clause = formula.clause(index);
        let positives = clause.iter().filter(|lit| lit.is_positive()).count();
        if positives == 0 || positives == clause.len() {
            groups.insert((candidates(&[index]), positives > 0));
        }
    }
    groups.extend(parts.clusters.iter().map(|cluster| (candidates(cluster), false)));
    groups.retain(|(indices, _)| !indices.is_empty());
    Ok(groups)
}
