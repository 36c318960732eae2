//! An order of the columns and a labelling of the digits, each decided only as far as it must be.

use super::MAX_SIDE;
use crate::bits::set_bits;
use crate::grid::Digit;
use std::ops::Range;

/// A set of columns, with a bit for each.
type Columns = u16;

/// The anchor of a digit whose label depends on no column. Its group starts at 0.
const NO_COLUMN: u8 = MAX_SIDE as u8;
/// The offset of a digit that has not appeared. It is above every label.
const NEW: i8 = MAX_SIDE as i8 + 1;

/// A row of the grid, or of its transpose.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    pub digits: [u8; MAX_SIDE],
    /// For a blank and for each digit, where it is.
    pub columns_of: [Columns; MAX_SIDE + 1],
}

/// An ordered partition of the columns. Every order within a group gives the same rows so far.
///
/// That is so if the group's cells in a row are all alike. It is also so if they are different
/// digits that have not appeared, since those are labelled from left to right. Such a digit is
/// *anchored* to its column, and its label is left open until it appears again. So the first row of
/// a full grid has 6 ties, for the orders of its stacks, and not 1,296.
#[derive(Clone, Copy)]
pub(super) struct Partition {
    /// For the first place of each group, its columns.
    groups: [Columns; MAX_SIDE],
    /// For each column, the first place of its group.
    starts: [u8; MAX_SIDE + 1],
    /// The stacks that have been blank so far. They take the first places, in no order as yet.
    unplaced: Columns,
    /// A digit's label is its offset plus the place of its anchor.
    offsets: [i8; MAX_SIDE + 1],
    anchors: [u8; MAX_SIDE + 1],
    label_count: u8,
}

impl Partition {
    pub fn new(side: usize) -> Partition {
        Partition {
            groups: [0; MAX_SIDE],
            starts: [0; MAX_SIDE + 1],
            unplaced: run(0, side) as Columns,
            offsets: [NEW; MAX_SIDE + 1],
            anchors: [NO_COLUMN; MAX_SIDE + 1],
            label_count: 0,
        }
    }

    /// The group that starts here. It is empty if no stack has this place yet.
    pub fn group_at(&self, place: usize) -> Columns {
        self.groups[place]
    }

    pub fn unplaced_stacks(&self, width: usize) -> impl Iterator<Item = Columns> + use<> {
        let mut left = self.unplaced;
        std::iter::from_fn(move || {
            let stack =
                (left != 0).then(|| run(left.trailing_zeros() as usize, width) as Columns)?;
            left &= !stack;
            Some(stack)
        })
    }

    pub fn place_stack(&mut self, stack: Columns, place: usize) {
        self.unplaced &= !stack;
        self.set_group(stack, place);
    }

    /// Splits a group, with these of its columns before the rest.
    pub fn put_first(&mut self, columns: Columns) {
        let start = usize::from(self.starts[columns.trailing_zeros() as usize]);
        let rest = self.groups[start] & !columns;
        if rest != 0 {
            self.groups[start] = columns;
            self.set_group(rest, start + set_bits(columns).count());
        }
    }

    fn set_group(&mut self, columns: Columns, start: usize) {
        self.groups[start] = columns;
        for column in set_bits(columns) {
            self.starts[column] = start as u8;
        }
    }

    pub fn are_new_and_distinct(&self, group: Columns, line: &Line) -> bool {
        set_bits(group).all(|column| {
            let digit = usize::from(line.digits[column]);
            self.offsets[digit] == NEW && group & line.columns_of[digit] == 1 << column
        })
    }

    pub fn is_anchored_in(&self, digit: u8, columns: Columns) -> bool {
        columns >> self.anchors[usize::from(digit)] & 1 == 1
    }

    fn least_label(&self, digit: u8) -> u8 {
        let anchor = self.anchors[usize::from(digit)];
        let label = self.offsets[usize::from(digit)] + self.starts[usize::from(anchor)] as i8;
        (label as u8).min(self.label_count + 1)
    }

    /// The least label that a group with no blank can start with, and the columns that give it.
    pub fn least_first_label(&self, group: Columns, line: &Line) -> (u8, Columns) {
        let mut least = u8::MAX;
        let mut givers = 0;
        for column in set_bits(group) {
            let digit = line.digits[column];
            let passes_anchor = self.is_anchored_in(digit, group & !(1 << column));
            let label = self.least_label(digit) + u8::from(passes_anchor);
            givers = if label < least { 0 } else { givers };
            givers |= Columns::from(label <= least) << column;
            least = least.min(label);
        }
        (least, givers)
    }

    /// Gives the digit the least label that it can have, for good.
    pub fn settle(&mut self, digit: u8) -> u8 {
        let label = self.least_label(digit);
        let anchor = std::mem::replace(&mut self.anchors[usize::from(digit)], NO_COLUMN);
        if anchor != NO_COLUMN {
            self.put_first(1 << anchor);
        }
        self.offsets[usize::from(digit)] = label as i8;
        self.label_count = self.label_count.max(label);
        label
    }

    /// Anchors the new digits of a group to their columns, and returns the labels that they share.
    pub fn label_by_place(&mut self, group: Columns, line: &Line) -> Range<u8> {
        let first = self.label_count + 1;
        for column in set_bits(group) {
            let digit = usize::from(line.digits[column]);
            self.offsets[digit] = first as i8 - self.starts[column] as i8;
            self.anchors[digit] = column as u8;
            self.label_count += 1;
        }
        first..self.label_count + 1
    }

    /// Decides whatever is still open. It returns the column for each place, and the label for a
    /// blank and each digit. Digits that are not given take the labels that are left, in order.
    pub fn finish(mut self, side: usize, width: usize) -> (Vec<usize>, Vec<Digit>) {
        for (index, stack) in self.unplaced_stacks(width).enumerate() {
            self.place_stack(stack, index * width);
        }
        let label = |digit| if digit == 0 { 0 } else { self.settle(digit).into() };
        let labels = (0..=side as u8).map(label).collect();
        let mut columns = Vec::from_iter(0..side);
        columns.sort_by_key(|&column| self.starts[column]);
        (columns, labels)
    }
}

/// The set of `length` numbers from `start`.
pub(super) fn run(start: usize, length: usize) -> u32 {
    ((1 << length) - 1) << start
}
