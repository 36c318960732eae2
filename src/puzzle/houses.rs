//! The groups of cells that hold every digit once, and the plain checker of them.

use super::{Cell, Digit, Grid, Shape};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::OnceLock;

/// Extra houses for each row of the grid. Comparing houses takes time by the square of their
/// number, and a puzzle with diagonals, windows and disjoint groups has under 2.
const MAX_EXTRAS_FOR_A_ROW: usize = 8;

/// The kinds of house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HouseKind {
    /// A row.
    Row,
    /// A column.
    Column,
    /// A block, or an irregular region.
    Block,
    /// One that a variant rule adds, such as a diagonal.
    Extra,
}

/// A group of cells that holds every digit once. It prints counted from 1, as `row 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct House {
    /// Row, column or block.
    pub kind: HouseKind,
    /// Which one of its kind, counted from 0.
    pub number: usize,
}

impl fmt::Display for HouseKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Block => "block",
            HouseKind::Extra => "extra house",
        })
    }
}

impl House {
    /// `row 3 has a 7`, or `row 3 has an 8`.
    pub(crate) fn has(self, digit: Digit) -> String {
        format!(
            "{self} has {} {digit}",
            if matches!(digit, 8 | 11 | 18 | 80..=89) { "an" } else { "a" }
        )
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.number + 1)
    }
}

/// The cells that a line shares with a block, or those of its cells that are in no block.
#[derive(Clone, Debug)]
pub(crate) struct Segment {
    pub line: usize,
    pub block: Option<usize>,
    pub cells: Vec<usize>,
}

/// Every segment, and the ways in which segments tile a house.
#[derive(Clone, Debug)]
pub(crate) struct Segments {
    pub all: Vec<Segment>,
    /// A house and the segments that tile it: once for a line, and twice for a block.
    pub tilings: Vec<(usize, Vec<usize>)>,
}

/// An extra house and another house that have several cells in common.
#[derive(Clone, Debug)]
pub(crate) struct Overlap {
    pub shared: Vec<usize>,
    /// The other cells of each of the two.
    pub rests: [Vec<usize>; 2],
}

/// The houses of a grid, numbered: rows, columns, blocks, and then extras. All but the extras
/// are "plain", and hold whatever the variant rules are.
#[derive(Clone, Debug)]
pub(crate) struct Houses {
    shape: Shape,
    cells: Vec<Vec<usize>>,
    plain_count: usize,
    block_of: Vec<Option<usize>>,
    /// The extra houses of each cell. It is empty if there are none at all.
    extras_of: Vec<Vec<usize>>,
    segments: OnceLock<Segments>,
    overlaps: Vec<Overlap>,
}

impl Houses {
    /// The rows, the columns and these blocks.
    pub fn new(shape: Shape, blocks: Vec<Vec<usize>>) -> Houses {
        let side = shape.side();
        let rows = (0..side).map(|row| (row * side..(row + 1) * side).collect());
        let columns = (0..side).map(|column| (column..side * side).step_by(side).collect());
        let cells: Vec<Vec<usize>> = rows.chain(columns).chain(blocks).collect();
        let mut block_of = vec![None; shape.cell_count()];
        for (house, members) in cells.iter().enumerate().skip(2 * side) {
            for &cell in members {
                block_of[cell] = Some(house);
            }
        }
        let (plain_count, segments) = (cells.len(), OnceLock::new());
        Houses {
            shape,
            cells,
            plain_count,
            block_of,
            extras_of: Vec::new(),
            segments,
            overlaps: Vec::new(),
        }
    }

    pub fn with_extras(&self, extras: impl Iterator<Item = Vec<usize>>) -> Houses {
        let mut houses = self.clone();
        for mut members in extras.take(MAX_EXTRAS_FOR_A_ROW * self.side()) {
            members.sort_unstable();
            if !houses.cells.contains(&members) {
                let overlaps = houses.cells.iter().filter_map(|other| overlap(&members, other));
                houses.overlaps.extend(overlaps);
                houses.extras_of.resize(self.shape.cell_count(), Vec::new());
                for &cell in &members {
                    houses.extras_of[cell].push(houses.cells.len());
                }
                houses.cells.push(members);
            }
        }
        houses
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn side(&self) -> usize {
        self.shape.side()
    }

    /// The cells of each house, in reading order.
    pub fn all(&self) -> &[Vec<usize>] {
        &self.cells
    }

    pub fn plain(&self) -> &[Vec<usize>] {
        &self.cells[..self.plain_count]
    }

    pub fn lines(&self) -> &[Vec<usize>] {
        &self.cells[..2 * self.side()]
    }

    pub fn blocks(&self) -> &[Vec<usize>] {
        &self.plain()[2 * self.side()..]
    }

    pub fn name(&self, house: usize) -> House {
        let side = self.side();
        match house.checked_sub(self.plain_count) {
            Some(number) => House { kind: HouseKind::Extra, number },
            None => {
                let kind = [HouseKind::Row, HouseKind::Column, HouseKind::Block][house / side];
                House { kind, number: house % side }
            }
        }
    }

    /// The number among the blocks of the one that holds a cell.
    pub fn block_of(&self, cell: usize) -> Option<usize> {
        Some(self.block_of[cell]? - 2 * self.side())
    }

    /// A cell's row, column and block.
    pub fn plain_of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let side = self.side();
        [cell / side, side + cell % side].into_iter().chain(self.block_of[cell])
    }

    pub fn extras_of(&self, cell: usize) -> &[usize] {
        self.extras_of.get(cell).map_or(&[], Vec::as_slice)
    }

    /// Every house that holds a cell.
    pub fn of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        self.plain_of(cell).chain(self.extras_of(cell).iter().copied())
    }

    /// Whether two different cells share a row, a column or a block.
    pub fn share_plain_house(&self, a: usize, b: usize) -> bool {
        a != b && self.plain_of(a).zip(self.plain_of(b)).any(|(first, second)| first == second)
    }

    pub fn segments(&self) -> &Segments {
        self.segments.get_or_init(|| {
            let mut all = Vec::new();
            let mut tilings: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
            for (line, cells) in self.lines().iter().enumerate() {
                let mut by_block: BTreeMap<_, Vec<usize>> = BTreeMap::new();
                for &cell in cells {
                    by_block.entry(self.block_of[cell]).or_default().push(cell);
                }
                for (block, cells) in by_block {
                    for house in block.into_iter().chain([line]) {
                        tilings.entry((house, line / self.side())).or_default().push(all.len());
                    }
                    all.push(Segment { line, block, cells });
                }
            }
            let tilings = tilings.into_iter().map(|((house, _), tiles)| (house, tiles)).collect();
            Segments { all, tilings }
        })
    }

    pub fn overlaps(&self) -> &[Overlap] {
        &self.overlaps
    }

    /// Each two cells of a plain house that hold the same digit. No two are listed twice.
    pub fn clashes(&self, grid: &Grid) -> Vec<([Cell; 2], Digit, House)> {
        let (mut clashes, mut listed) = (Vec::new(), BTreeSet::new());
        // For each digit, the house in which it was last met, and the cell.
        let mut met = vec![(usize::MAX, 0); self.side() + 1];
        for (house, cells) in self.plain().iter().enumerate() {
            for &cell in cells {
                let digit = grid.digits()[cell];
                let (last_house, earlier) =
                    std::mem::replace(&mut met[usize::from(digit)], (house, cell));
                if last_house == house && digit != 0 && listed.insert((earlier, cell)) {
                    let cells = [self.shape.cell(earlier), self.shape.cell(cell)];
                    clashes.push((cells, digit, self.name(house)));
                }
            }
        }
        clashes
    }
}

/// Both houses must be in reading order.
fn overlap(first: &[usize], second: &[usize]) -> Option<Overlap> {
    let split = |house: &[usize], other: &[usize]| -> (Vec<usize>, Vec<usize>) {
        house.iter().partition(|cell| other.binary_search(cell).is_ok())
    };
    let (shared, rest) = split(first, second);
    (shared.len() > 1).then(|| Overlap { shared, rests: [rest, split(second, first).1] })
}
