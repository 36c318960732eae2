//! The geometry of sets of cells: their pieces, their outlines, and how cells lie to each other.

use super::scene::{Outline, Point, point};
use crate::grid::{Cell, Layout, Shape};
use std::collections::BTreeSet;

/// Rows down and columns to the right. Also a place that may be outside the grid.
pub(crate) type Offset = (isize, isize);

pub(crate) const HEADINGS: [Offset; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub(crate) fn place(cell: Cell) -> Offset {
    (cell.row as isize, cell.column as isize)
}

pub(crate) fn offset(from: Cell, to: Cell) -> Offset {
    (to.row as isize - from.row as isize, to.column as isize - from.column as isize)
}

pub(super) fn as_point((down, right): Offset) -> Point {
    point(right as f32, down as f32)
}

/// The cell itself, or the one beneath it if it is in a layer that lies over the grid.
pub(crate) fn cell_under(cell: Cell, layout: &Layout) -> Option<Cell> {
    let lies_over = |name| layout.layer(name).is_some_and(|layer| layer.lies_over(layout.shape()));
    cell.position().filter(|_| cell.layer().is_none_or(lies_over))
}

/// Whether a king could step from one to the other.
pub(crate) fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)) == 1
}

/// Whether each cell touches the next.
pub(crate) fn is_unbroken(cells: &[Cell]) -> bool {
    cells.windows(2).all(|pair| touch(pair[0], pair[1]))
}

/// The cells from this one to the edge of the grid.
pub(crate) fn ray(first: Cell, heading: Offset, shape: Shape) -> Vec<Cell> {
    std::iter::successors(Some(first), |&cell| shape.step(cell, heading)).collect()
}

/// Whether the cells are all those around one edge, or around one corner.
pub(crate) fn meet(cells: &[Cell]) -> bool {
    let all_touch = || (0..4).all(|i| (0..i).all(|j| touch(cells[i], cells[j])));
    match *cells {
        [a, b] => HEADINGS.contains(&offset(a, b)),
        [_, _, _, _] => all_touch(),
        _ => false,
    }
}

/// The direction of cells that run straight from one edge of the grid to another.
pub(crate) fn heading_across(cells: &[Cell], shape: Shape) -> Option<Offset> {
    let &first = cells.first()?;
    let &last = cells.last()?;
    let crosses = |&(down, right): &Offset| {
        cells.windows(2).all(|pair| offset(pair[0], pair[1]) == (down, right))
            && shape.step(first, (-down, -right)).is_none()
            && shape.step(last, (down, right)).is_none()
    };
    HEADINGS.into_iter().chain([(1, 1), (1, -1), (-1, 1), (-1, -1)]).find(crosses)
}

/// The groups of cells that hang together by their edges, each in reading order.
pub(crate) fn pieces(cells: &[Cell], shape: Shape) -> Vec<Vec<Cell>> {
    let mut left: BTreeSet<Cell> = cells.iter().copied().collect();
    let mut pieces = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut piece = vec![first];
        let mut done = 0;
        while let Some(&cell) = piece.get(done) {
            let neighbours = HEADINGS.iter().filter_map(|&step| shape.step(cell, step));
            piece.extend(neighbours.filter(|next| left.remove(next)));
            done += 1;
        }
        piece.sort_unstable();
        pieces.push(piece);
    }
    pieces
}

/// The border of the cells, drawn `inset` inside them.
pub(super) fn outline(cells: &[Cell], inset: f32) -> Outline {
    // Each edge of the border is its first corner and its heading, with the inside on its right.
    let inside: BTreeSet<Offset> = cells.iter().copied().map(place).collect();
    let mut edges = BTreeSet::new();
    for &(row, column) in &inside {
        let corners = [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)];
        for (heading, corner) in corners.into_iter().enumerate() {
            let (down, right) = HEADINGS[(heading + 3) % 4];
            if !inside.contains(&(row + down, column + right)) {
                edges.insert((corner, heading));
            }
        }
    }
    let mut unwalked = edges.clone();
    let mut loops = Vec::new();
    while let Some(&(mut corner, mut heading)) = unwalked.first() {
        let mut points = Vec::new();
        while unwalked.remove(&(corner, heading)) {
            let (row, column) = corner;
            let (down, right) = HEADINGS[heading];
            corner = (row + down, column + right);
            // Turning right first keeps apart cells that share only a corner.
            let mut turns = [1, 0, 3].into_iter().map(|turn| (heading + turn) % 4);
            let next = turns.find(|&next| edges.contains(&(corner, next))).expect("borders close");
            if next != heading {
                let inward = (as_point(HEADINGS[heading]) + as_point(HEADINGS[next])).turned();
                points.push(as_point(corner) + inward * inset);
            }
            heading = next;
        }
        loops.push(points);
    }
    Outline::Closed(loops)
}
