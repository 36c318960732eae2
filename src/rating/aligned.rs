//! Aligned exclusion. Some cells cannot take digits that would together empty a cell that they all
//! see. A candidate that is in no allowed combination goes.

use super::RatedStep;
use super::marks::{CellBits, Pencilmarks, members_at, peers};
use super::scale::StepKind;
use crate::bits::set_bits;
use crate::grid::Bits;

pub fn pair(marks: &Pencilmarks, kind: StepKind) -> Option<RatedStep> {
    let small = marks.cells_where(Bits::has_two);
    pairs(marks, small).find_map(|(a, b, seen)| exclusion(marks, &[a, b], seen, kind))
}

/// The third cell is a small one that sees one of the other two.
pub fn triple(marks: &Pencilmarks, kind: StepKind) -> Option<RatedStep> {
    let small = marks.cells_where(|digits| matches!(digits.count(), 2 | 3));
    pairs(marks, small).find_map(|(a, b, seen)| {
        let thirds = small & (peers(a) | peers(b)) & !(1 << a | 1 << b);
        set_bits(thirds)
            .filter(|&c| are_several(seen & peers(c)))
            .find_map(|c| exclusion(marks, &[a, b, c], seen & peers(c), kind))
    })
}

/// The pairs of open cells that both see several of the `small` cells, with those.
fn pairs(marks: &Pencilmarks, small: CellBits) -> impl Iterator<Item = (usize, usize, CellBits)> {
    let open = marks.cells_where(|digits| digits != 0);
    let ending_in = move |b: usize| {
        set_bits(open & ((1 << b) - 1)).map(move |a| (a, b, small & peers(a) & peers(b)))
    };
    set_bits(open).flat_map(ending_in).filter(|&(.., seen)| are_several(seen))
}

fn are_several(cells: CellBits) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

fn exclusion(
    marks: &Pencilmarks,
    cells: &[usize],
    seen: CellBits,
    kind: StepKind,
) -> Option<RatedStep> {
    let mut options = [0; 3];
    for (option, &cell) in options.iter_mut().zip(cells) {
        *option = marks[cell];
    }
    let mut search = ExclusionSearch { marks, seen, unused: options };
    search.extend(cells, options, 0);
    let unused = cells.iter().zip(search.unused);
    RatedStep::eliminating(kind, unused.flat_map(|(&cell, digits)| members_at(cell, digits)))
}

struct ExclusionSearch<'a> {
    marks: &'a Pencilmarks,
    seen: CellBits,
    /// For each cell, the digits that no allowed combination has had so far.
    unused: [u16; 3],
}

impl ExclusionSearch<'_> {
    /// Gives each of the cells one of its `options`, when later cells have the `used` digits.
    /// Returns whether any way to do so is allowed.
    fn extend(&mut self, cells: &[usize], options: [u16; 3], used: u16) -> bool {
        let index = cells.len() - 1;
        if index == 0 {
            return self.finish(options[0], used);
        }
        let mut allowed = 0;
        for digit in set_bits(options[index]) {
            let mut options = options;
            for (option, &other) in options.iter_mut().zip(&cells[..index]) {
                let sees = (peers(cells[index]) >> other) as u16 & 1;
                *option &= !(sees << digit);
            }
            allowed |= u16::from(self.extend(&cells[..index], options, used | 1 << digit)) << digit;
        }
        self.unused[index] &= !allowed;
        allowed != 0
    }

    /// The first cell may take any of its options that leaves a digit to each cell that is seen.
    fn finish(&mut self, mut options: u16, used: u16) -> bool {
        for left in set_bits(self.seen).map(|cell| self.marks[cell] & !used) {
            // A seen cell with no digit left allows nothing, and one with a single digit needs it.
            let sparing = [0, !left, !0];
            options &= sparing[left.count().min(2)];
        }
        self.unused[0] &= !options;
        options != 0
    }
}
