//! Finds the transform that gives the least equivalent grid.
//!
//! It fixes one row at a time, and follows only the choices that tie for the least row. The order
//! of the columns is left open for as long as it makes no difference: see [`Partition`].

mod partition;

use super::{Grid, Transform};
use crate::bits::set_bits;
use partition::{Line, Partition, run};

/// A row is compared as one number, of four bits a cell.
pub(crate) const MAX_SIDE: usize = 9;

/// A set of lines, with a bit for each. The grid's rows come first, and then its columns.
type Lines = u32;

/// A line, and the orders of the columns that make it the least row.
#[derive(Clone, Copy)]
struct Tie {
    line: usize,
    partition: Partition,
}

/// The choices that give the least grid so far.
struct Winner {
    path: [usize; MAX_SIDE],
    lines: [usize; MAX_SIDE],
    partition: Partition,
}

struct LeastSearch {
    lines: [Line; 2 * MAX_SIDE],
    side: usize,
    band: usize,
    stack: usize,
    /// The least rows found so far.
    least: [u64; MAX_SIDE],
    /// `None` while `least` lacks a row.
    winner: Option<Winner>,
    /// The ties for each row so far. Those of the latest start at `first_tie`.
    ties: Vec<Tie>,
    first_tie: usize,
    /// For each row above, the tie that is being followed.
    path: [usize; MAX_SIDE],
    /// The row being fixed, and the line being tried there.
    depth: usize,
    line: usize,
}

/// The blocks have `band` rows and `stack` columns.
pub(crate) fn least_transform(grid: &Grid, (band, stack): (usize, usize)) -> Transform {
    let side = band * stack;
    let mut lines = [Line::default(); 2 * MAX_SIDE];
    for (row, digits) in grid.rows().enumerate() {
        for (column, &digit) in digits.iter().enumerate() {
            for (line, place) in [(row, column), (side + column, row)] {
                lines[line].digits[place] = digit as u8;
                lines[line].columns_of[usize::from(digit)] |= 1 << place;
            }
        }
    }
    let mut search = LeastSearch {
        lines,
        side,
        band,
        stack,
        least: [u64::MAX; MAX_SIDE],
        winner: None,
        ties: Vec::with_capacity(128),
        first_tie: 0,
        path: [0; MAX_SIDE],
        depth: 0,
        line: 0,
    };
    let all_lines = run(0, if band == stack { 2 * side } else { side });
    search.descend(&Partition::new(side), all_lines, all_lines, 0);

    let winner = search.winner.expect("some order is the least");
    let is_transposed = winner.lines[0] >= side;
    let rows = &winner.lines.map(|line| line % side)[..side];
    let (columns, labels) = winner.partition.finish(side, stack);
    // The search transposes first, so its rows are then columns of the source.
    let lines = if is_transposed { [&columns, rows] } else { [rows, &columns] };
    Transform::new(grid.shape(), lines, is_transposed, labels)
}

impl LeastSearch {
    /// Fixes the rows from `depth` on, of which the first is one of `choices`. It returns the
    /// depth at which the search goes on.
    fn descend(&mut self, parent: &Partition, left: Lines, choices: Lines, depth: usize) -> usize {
        if depth == self.side {
            return self.finish_grid(parent);
        }
        let first = self.ties.len();
        self.first_tie = first;
        self.depth = depth;
        for line in set_bits(choices) {
            self.line = line;
            let blanks = self.lines[line].columns_of[0];
            let blank_stacks = parent.unplaced_stacks(self.stack).filter(|it| it & !blanks == 0);
            self.fill_row(*parent, blank_stacks.count() * self.stack, 0);
        }

        let mut resume_at = depth;
        for tie in first..self.ties.len() {
            self.path[depth] = tie;
            let Tie { line, partition } = self.ties[tie];
            let left = left & run_around(line, self.side) & !(1 << line);
            // A band goes on with its own lines, and the next starts with any.
            let in_band = left & run_around(line, self.band);
            let choices = if in_band == 0 { left } else { in_band };
            resume_at = self.descend(&partition, left, choices, depth + 1).min(depth);
            if resume_at < depth {
                break;
            }
        }
        self.ties.truncate(first);
        resume_at
    }

    /// Two paths to one grid show a symmetry, which takes one branch to the other where they fork.
    /// So the later branch holds nothing new, and the search goes back to the fork.
    fn finish_grid(&mut self, &partition: &Partition) -> usize {
        let path = self.path;
        if let Some(winner) = &self.winner {
            return path.iter().zip(winner.path).take_while(|&(&new, old)| new == old).count();
        }
        self.winner = Some(Winner { path, lines: path.map(|tie| self.ties[tie].line), partition });
        self.side
    }

    /// Chooses the columns from `place` on. `prefix` is the row up to there.
    fn fill_row(&mut self, mut partition: Partition, mut place: usize, mut prefix: u64) {
        while self.can_tie(prefix, place) {
            if place == self.side {
                return self.finish_row(partition, prefix);
            }
            let line = &self.lines[self.line];
            let group = partition.group_at(place);
            let mut append = |label: u8| {
                place += 1;
                prefix = prefix << 4 | u64::from(label);
            };
            let blanks = group & line.columns_of[0];
            if blanks != 0 {
                partition.put_first(blanks);
                set_bits(blanks).for_each(|_| append(0));
            } else if group == 0 {
                return self.choose_stack(&partition, place, prefix);
            } else if group & (group - 1) == 0 {
                append(partition.settle(line.digits[group.trailing_zeros() as usize]));
            } else if partition.are_new_and_distinct(group, line) {
                partition.label_by_place(group, line).for_each(append);
            } else {
                return self.choose_column(&partition, place, prefix);
            }
        }
    }

    fn can_tie(&self, prefix: u64, length: usize) -> bool {
        prefix <= self.least[self.depth] >> (4 * (self.side - length))
    }

    fn choose_stack(&mut self, parent: &Partition, place: usize, prefix: u64) {
        let blanks = self.lines[self.line].columns_of[0];
        for stack in parent.unplaced_stacks(self.stack).filter(|stack| stack & !blanks != 0) {
            let mut partition = *parent;
            partition.place_stack(stack, place);
            self.fill_row(partition, place, prefix);
        }
    }

    /// Tries each column of the group at `place` that would give the least label there.
    fn choose_column(&mut self, parent: &Partition, place: usize, prefix: u64) {
        let line = self.lines[self.line];
        let group = parent.group_at(place);
        let (label, mut rivals) = parent.least_first_label(group, &line);
        let append = |row: u64| row << 4 | u64::from(label);
        while rivals != 0 && self.can_tie(append(prefix), place + 1) {
            let column = rivals.trailing_zeros() as usize;
            let digit = line.digits[column];
            // Columns with one digit stay together, unless their order decides its label.
            let alike = if parent.is_anchored_in(digit, group) {
                1 << column
            } else {
                group & line.columns_of[usize::from(digit)]
            };
            rivals &= !alike;
            let mut partition = *parent;
            partition.put_first(alike);
            partition.settle(digit);
            let longer = set_bits(alike).fold(prefix, |row, _| append(row));
            self.fill_row(partition, place + set_bits(alike).count(), longer);
        }
    }

    fn finish_row(&mut self, partition: Partition, row: u64) {
        if row < self.least[self.depth] {
            self.least[self.depth..].fill(u64::MAX);
            self.least[self.depth] = row;
            self.winner = None;
            self.ties.truncate(self.first_tie);
        }
        self.ties.push(Tie { line: self.line, partition });
    }
}

/// The run of lines that holds this one, if all are cut into runs of this length.
fn run_around(line: usize, length: usize) -> Lines {
    run(line - line % length, length)
}
