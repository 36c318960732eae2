//! The pairs and groups of cells that variant rules speak of.

use crate::puzzle::{Cell, Rule, Rules, Shape};
use std::collections::HashSet;

/// Rows down and columns across. Each list has one of every two opposite moves.
type Moves = &'static [(isize, isize)];

const NEIGHBOURS: Moves = &[(0, 1), (1, 0)];
pub(super) const KNIGHT_MOVES: Moves = &[(1, -2), (1, 2), (2, -1), (2, 1)];
/// A king's other moves stay in a row or column, where digits differ anyway.
pub(super) const DIAGONAL_STEPS: Moves = &[(1, -1), (1, 1)];

pub(super) fn apart(shape: Shape, moves: Moves) -> impl Iterator<Item = [Cell; 2]> {
    let targets =
        move |from| moves.iter().filter_map(move |&step| Some([from, shape.step(from, step)?]));
    shape.cells().flat_map(targets)
}

/// Each cell of a line with the next.
pub(super) fn along(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.windows(2).map(|pair| [pair[0], pair[1]])
}

/// The neighbours that have no such mark between them.
pub(super) fn unmarked(
    rules: &Rules,
    is_mark: impl Fn(&Rule) -> bool,
) -> impl Iterator<Item = [Cell; 2]> {
    let marks = rules.variants().iter().filter(|rule| is_mark(rule)).map(Rule::cells);
    let marked: HashSet<[Cell; 2]> =
        marks.map(|ends| [ends[0].min(ends[1]), ends[0].max(ends[1])]).collect();
    apart(rules.shape(), NEIGHBOURS).filter(move |pair| !marked.contains(pair))
}

/// A marked cell with each neighbour that lacks the same mark.
pub(super) fn border(
    rules: &Rules,
    cell: Cell,
    mark: fn(Cell) -> Rule,
) -> impl Iterator<Item = [Cell; 2]> {
    let steps = NEIGHBOURS.iter().flat_map(|&(down, across)| [(down, across), (-down, -across)]);
    let neighbours = steps.filter_map(move |step| rules.shape().step(cell, step));
    neighbours
        .filter(move |&other| !rules.variants().contains(&mark(other)))
        .map(move |other| [cell, other])
}

pub(super) fn disjoint_groups(rules: &Rules) -> impl Iterator<Item = Vec<Cell>> {
    let shape = rules.shape();
    (0..shape.side())
        .map(move |k| rules.blocks().iter().map(|cells| shape.cell(cells[k])).collect())
}

/// The blocks that lie one cell from each other and from the edges.
pub(super) fn windows(shape: Shape) -> impl Iterator<Item = Vec<Cell>> {
    let size = shape.side().isqrt();
    let starts = (1..shape.side()).step_by(size + 1);
    let corners =
        starts.clone().flat_map(move |row| starts.clone().map(move |column| (row, column)));
    corners.map(move |(row, column)| {
        (0..size * size).map(|i| Cell::new(row + i / size, column + i % size)).collect()
    })
}
