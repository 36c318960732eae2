//! Aligned exclusion. Some cells cannot take digits that would together empty a cell that they all
//! see. A candidate that is in no allowed combination goes.

use super::Move;
use super::marks::{Cells, Marks, bits, cells_in, members_at, peers};
use super::scale::Kind;
use crate::puzzle::Bits;

pub fn pair(marks: &Marks, kind: Kind) -> Option<Move> {
    let small = marks.cells_where(Bits::has_two);
    pairs(marks, small).find_map(|(a, b, seen)| exclusion(marks, &[a, b], seen, kind))
}

/// The third cell is a small one that sees one of the other two.
pub fn triple(marks: &Marks, kind: Kind) -> Option<Move> {
    let small = marks.cells_where(|digits| matches!(digits.count(), 2 | 3));
    pairs(marks, small).find_map(|(a, b, seen)| {
        let thirds = small & (peers(a) | peers(b)) & !(1 << a | 1 << b);
        cells_in(thirds)
            .filter(|&c| are_several(seen & peers(c)))
            .find_map(|c| exclusion(marks, &[a, b, c], seen & peers(c), kind))
    })
}

/// The pairs of open cells that both see several of the `small` cells, with those.
fn pairs(marks: &Marks, small: Cells) -> impl Iterator<Item = (usize, usize, Cells)> {
    let open = marks.cells_where(|digits| digits != 0);
    let ending_in = move |b: usize| {
        cells_in(open & ((1 << b) - 1)).map(move |a| (a, b, small & peers(a) & peers(b)))
    };
    cells_in(open).flat_map(ending_in).filter(|&(.., seen)| are_several(seen))
}

fn are_several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

fn exclusion(marks: &Marks, cells: &[usize], seen: Cells, kind: Kind) -> Option<Move> {
    let mut options = [0; 3];
    for (option, &cell) in options.iter_mut().zip(cells) {
        *option = marks.0[cell];
    }
    let mut search = Combinations { marks, seen, unused: options };
    search.extend(cells, options, 0);
    let unused = cells.iter().zip(search.unused);
    Move::eliminating(kind, unused.flat_map(|(&cell, digits)| members_at(cell, digits)))
}

struct Combinations<'a> {
    marks: &'a Marks,
    seen: Cells,
    /// For each cell, the digits that no allowed combination has had so far.
    unused: [u16; 3],
}

impl Combinations<'_> {
    /// Gives each of the cells one of its `options`, when later cells have the `used` digits.
    /// Returns whether any way to do so is allowed.
    fn extend(&mut self, cells: &[usize], options: [u16; 3], used: u16) -> bool {
        let (index, mut allowed) = (cells.len() - 1, 0);
        if index == 0 {
            return self.finish(options[0], used);
        }
        for digit in bits(options[index]) {
            let mut options = options;
            for (option, &other) in options.iter_mut().zip(&cells[..index]) {
                *option &= !(((peers(cells[index]) >> other) as u16 & 1) << digit);
            }
            allowed |= u16::from(self.extend(&cells[..index], options, used | 1 << digit)) << digit;
        }
        self.unused[index] &= !allowed;
        allowed != 0
    }

    /// The first cell may take any of its options that leaves a digit to each cell that is seen.
    fn finish(&mut self, mut options: u16, used: u16) -> bool {
        for left in cells_in(self.seen).map(|cell| self.marks.0[cell] & !used) {
            let sparing = [0, !left, !0];
            options &= sparing[left.count().min(2)];
        }
        self.unused[0] &= !options;
        options != 0
    }
}
