//! Finds the transform that gives the least equivalent grid.
//!
//! It fixes one row at a time, and follows only the choices that tie for the least row. Columns
//! that have been blank so far all tie, so their order is left open until a row tells them apart.

use super::{Grid, Shape, Transform};
use std::array::from_fn;

/// A row is compared as one number, of four bits a cell.
pub(crate) const MAX_SIDE: usize = 9;

type GridLine = [u8; MAX_SIDE];

/// The choices so far.
#[derive(Clone, Copy)]
struct Choices {
    is_transposed: bool,
    /// For each place, the line of the source that goes there.
    rows: GridLine,
    columns: GridLine,
    /// For each digit, its new name, or 0 if it has not appeared.
    labels: [u8; MAX_SIDE + 1],
    label_count: u8,
    /// The places of the columns that have had a digit. In a stack they come last, as do the
    /// stacks that have any.
    pinned: u16,
}

struct LeastSearch {
    /// The grid, and its transpose.
    views: [[GridLine; MAX_SIDE]; 2],
    side: usize,
    band: usize,
    stack: usize,
    /// The least rows found so far.
    least: [u64; MAX_SIDE],
    /// For each row being tried, the choices that tie. Those of the latest start at `first_tie`.
    ties: Vec<Choices>,
    first_tie: usize,
    /// The row being fixed, and the digits of its source.
    depth: usize,
    source: GridLine,
    winner: Choices,
}

/// The blocks have `band` rows and `stack` columns.
pub(crate) fn least_transform(grid: &Grid, (band, stack): (usize, usize)) -> Transform {
    let side = band * stack;
    let mut views = [[[0; MAX_SIDE]; MAX_SIDE]; 2];
    for (row, digits) in grid.rows().enumerate() {
        for (column, &digit) in digits.iter().enumerate() {
            views[0][row][column] = digit as u8;
            views[1][column][row] = digit as u8;
        }
    }
    let order = from_fn(|place| place as u8);
    let root = Choices {
        is_transposed: false,
        rows: order,
        columns: order,
        labels: [0; MAX_SIDE + 1],
        label_count: 0,
        pinned: 0,
    };
    let mut search = LeastSearch {
        views,
        side,
        band,
        stack,
        least: [u64::MAX; MAX_SIDE],
        ties: Vec::with_capacity(64),
        first_tie: 0,
        depth: 0,
        source: order,
        winner: root,
    };
    let roots = [root, Choices { is_transposed: true, ..root }];
    search.descend(&roots[..if band == stack { 2 } else { 1 }], 0);
    search.winner.into_transform(grid.shape())
}

impl LeastSearch {
    fn descend(&mut self, parents: &[Choices], depth: usize) {
        if depth == self.side {
            self.winner = parents[0];
            return;
        }
        let first = self.ties.len();
        self.first_tie = first;
        self.depth = depth;
        // A band starts with any row that is left, and goes on with its own.
        let in_band = depth % self.band;
        let end = if in_band == 0 { self.side } else { depth - in_band + self.band };
        for parent in parents {
            for place in depth..end {
                let mut choices = *parent;
                let offset = if in_band == 0 { place % self.band } else { place - depth };
                swap_runs(&mut choices.rows, depth, place - offset, self.band);
                choices.rows.swap(depth, depth + offset);
                self.source = self.views[usize::from(choices.is_transposed)]
                    [usize::from(choices.rows[depth])];
                self.fill_stack(choices, 0, 0);
            }
        }
        for tie in first..self.ties.len() {
            self.descend(&[self.ties[tie]], depth + 1);
        }
        self.ties.truncate(first);
    }

    /// Chooses the stack that starts at `place`. `prefix` is the row up to there.
    fn fill_stack(&mut self, mut choices: Choices, place: usize, prefix: u64) {
        if place == self.side {
            return self.finish_row(choices, prefix);
        }
        let first_pinned = (choices.pinned >> place).trailing_zeros() as usize + place;
        let width = self.stack;
        let end = first_pinned.min(self.side);
        if place + width > end {
            return self.fill_cells(choices, place, place + width, prefix);
        }
        let loose = (place..=end - width).step_by(width);
        let is_blank =
            |&start: &usize| (start..start + width).all(|at| self.digit(&choices, at) == 0);
        if let Some(blank) = loose.clone().find(is_blank) {
            swap_runs(&mut choices.columns, place, blank, width);
            return self.fill_stack(choices, place + width, prefix << (4 * width));
        }
        for other in loose {
            let mut choices = choices;
            swap_runs(&mut choices.columns, place, other, width);
            self.fill_cells(choices, place, place + width, prefix);
        }
    }

    /// Chooses the columns from `start` to the `end` of their stack.
    fn fill_cells(&mut self, mut choices: Choices, start: usize, end: usize, mut prefix: u64) {
        for place in start..end {
            let loose = place..end.min((choices.pinned >> place).trailing_zeros() as usize + place);
            if loose.len() > 1 {
                let label = |at: usize| choices.label(self.digit(&choices, at));
                let first = loose.clone().min_by_key(|&at| label(at)).unwrap_or(place);
                let least = label(first);
                // Two new digits tie in this row, and a later one decides.
                for rival in (first + 1..loose.end).filter(|_| least != 0) {
                    if choices.label(self.digit(&choices, rival)) == least {
                        let mut choices = choices;
                        choices.columns.swap(place, rival);
                        if let Some(prefix) = self.append(&mut choices, place, prefix) {
                            self.fill_cells(choices, place + 1, end, prefix);
                        }
                    }
                }
                choices.columns.swap(place, first);
            }
            let Some(longer) = self.append(&mut choices, place, prefix) else { return };
            prefix = longer;
        }
        self.fill_stack(choices, end, prefix);
    }

    /// The prefix with this cell, unless the row can then no longer be the least.
    fn append(&self, choices: &mut Choices, place: usize, prefix: u64) -> Option<u64> {
        let digit = self.digit(choices, place);
        let label = choices.label(digit);
        choices.labels[usize::from(digit)] = label;
        choices.label_count = choices.label_count.max(label);
        choices.pinned |= u16::from(digit != 0) << place;
        let prefix = prefix << 4 | u64::from(label);
        (prefix <= self.least[self.depth] >> (4 * (self.side - 1 - place))).then_some(prefix)
    }

    fn finish_row(&mut self, choices: Choices, row: u64) {
        if row < self.least[self.depth] {
            self.least[self.depth..].fill(u64::MAX);
            self.least[self.depth] = row;
            self.ties.truncate(self.first_tie);
        }
        self.ties.push(choices);
    }

    fn digit(&self, choices: &Choices, place: usize) -> u8 {
        self.source[usize::from(choices.columns[place])]
    }
}

impl Choices {
    /// The name that a digit has, or would get if it came next.
    fn label(&self, digit: u8) -> u8 {
        let label = self.labels[usize::from(digit)];
        if label == 0 && digit != 0 { self.label_count + 1 } else { label }
    }

    fn into_transform(mut self, shape: Shape) -> Transform {
        // Digits that are not given take the names that are left, in order.
        for digit in 1..=shape.digit_count() as u8 {
            self.labels[usize::from(digit)] = self.label(digit);
            self.label_count = self.label_count.max(self.labels[usize::from(digit)]);
        }
        let labels =
            self.labels[..=shape.digit_count()].iter().map(|&label| label.into()).collect();
        let rows = &self.rows.map(usize::from)[..shape.side()];
        let columns = &self.columns.map(usize::from)[..shape.side()];
        // The search transposes first, so its rows are then columns of the source.
        let lines = if self.is_transposed { [columns, rows] } else { [rows, columns] };
        Transform::new(shape, lines, self.is_transposed, labels)
    }
}

fn swap_runs(line: &mut GridLine, a: usize, b: usize, length: usize) {
    for offset in (0..length).filter(|_| a != b) {
        line.swap(a + offset, b + offset);
    }
}
