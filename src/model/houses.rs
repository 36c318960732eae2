//! The groups of cells in which no digit repeats. A cell is known by its index in reading order,
//! which is also that of its variable.

use super::{Constraint, Variable};
use crate::grid::{House, HouseKind, Layout, Shape};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

/// Extra houses for each row of the grid. Comparing houses takes time by the square of their
/// number, and a puzzle with diagonals, windows and disjoint groups has under 2.
const MAX_EXTRAS_FOR_A_ROW: usize = 8;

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
    /// A house and the segments that tile it: once for a line, and for a block by the
    /// rows and by the columns of each grid that holds it.
    pub tilings: Vec<(usize, Vec<usize>)>,
}

/// An extra house and another house that have several cells in common.
#[derive(Clone, Debug)]
pub(crate) struct Overlap {
    pub shared: Vec<usize>,
    /// The extra house's other cells.
    pub rest: Vec<usize>,
    /// The other house, and its other cells.
    pub other: usize,
    pub other_rest: Vec<usize>,
}

/// The houses of a grid, numbered: rows, columns, blocks, and then extras. All but the extras
/// are "plain", and hold whatever the variant rules are.
#[derive(Clone, Debug)]
pub(crate) struct Houses {
    shape: Shape,
    cells: Vec<Vec<usize>>,
    /// The name of each row and column, and the number of its grid.
    line_names: Vec<(House, usize)>,
    plain_count: usize,
    block_of: Vec<Option<usize>>,
    /// The plain houses of each cell in turn, and where those of each start.
    plain_houses: Vec<u32>,
    starts: Vec<u32>,
    /// The extra houses of each cell. It is empty if there are none at all.
    extras_of: Vec<Vec<usize>>,
    segments: OnceLock<Segments>,
    overlaps: Vec<Overlap>,
}

impl Houses {
    /// The rows and columns of the layout, and these blocks, which share no cell.
    pub fn new(layout: &Layout, blocks: Vec<Vec<usize>>) -> Houses {
        let shape = layout.shape();
        let mut cells: Vec<Vec<usize>> = Vec::new();
        let mut line_names = Vec::new();
        for line in layout.lines() {
            cells.push(line.cells.iter().map(|&cell| shape.index(cell)).collect());
            let corner = (layout.corners().len() > 1).then(|| layout.corners()[line.grid]);
            line_names.push((House { kind: line.kind, number: line.number, corner }, line.grid));
        }
        let mut block_of = vec![None; shape.cell_count()];
        for block in blocks {
            for &cell in &block {
                block_of[cell] = Some(cells.len());
            }
            cells.push(block);
        }
        let mut memberships = Vec::new();
        for (house, members) in cells.iter().enumerate() {
            memberships.extend(members.iter().map(|&cell| (cell, house as u32)));
        }
        memberships.sort_by_key(|&(cell, _)| cell);
        let start_of = |cell| memberships.partition_point(|&(member, _)| member < cell) as u32;
        Houses {
            shape,
            plain_count: cells.len(),
            cells,
            line_names,
            block_of,
            starts: (0..=shape.cell_count()).map(start_of).collect(),
            plain_houses: memberships.iter().map(|&(_, house)| house).collect(),
            extras_of: Vec::new(),
            segments: OnceLock::new(),
            overlaps: Vec::new(),
        }
    }

    /// The same houses, and an extra one for each group of cells that a constraint keeps different,
    /// if it has a cell for every digit.
    pub fn with_extras(&self, constraints: &[Constraint]) -> Houses {
        let mut houses = self.clone();
        let is_cell = |variable: &Variable| variable.index() < self.shape.cell_count();
        let groups = constraints.iter().map(Constraint::distinct_variables);
        let extras =
            groups.filter(|group| group.len() == self.digit_count() && group.iter().all(is_cell));
        for group in extras.take(MAX_EXTRAS_FOR_A_ROW * self.shape.rows()) {
            let mut members = Variable::indices(&group);
            members.sort_unstable();
            if !houses.cells.contains(&members) {
                houses.add_extra(members);
            }
        }
        houses
    }

    fn add_extra(&mut self, members: Vec<usize>) {
        for (house, other) in self.cells.iter().enumerate() {
            let (shared, rest) = split(&members, other);
            if shared.len() > 1 {
                let (_, other_rest) = split(other, &members);
                self.overlaps.push(Overlap { shared, rest, other: house, other_rest });
            }
        }
        self.extras_of.resize(self.shape.cell_count(), Vec::new());
        for &cell in &members {
            self.extras_of[cell].push(self.cells.len());
        }
        self.cells.push(members);
    }

    /// Where the cells lie, for what reasons about the grid as a person sees it.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn digit_count(&self) -> usize {
        self.shape.digit_count()
    }

    /// Whether the house must hold every digit, as it must if it has a cell for each. Otherwise it
    /// only has no repeats.
    pub fn is_full(&self, house: usize) -> bool {
        self.cells[house].len() == self.digit_count()
    }

    /// The cells of each house, in reading order.
    pub fn all(&self) -> &[Vec<usize>] {
        &self.cells
    }

    pub fn plain(&self) -> &[Vec<usize>] {
        &self.cells[..self.plain_count]
    }

    /// The rows, and then the columns.
    pub fn lines(&self) -> &[Vec<usize>] {
        &self.cells[..self.line_names.len()]
    }

    /// The rows of each grid, and then the columns of each. The lines of one family share no cell.
    pub fn line_families(&self) -> Vec<Range<usize>> {
        let family = |(name, grid): &(House, usize)| (name.kind, *grid);
        let mut families = Vec::new();
        let mut start = 0;
        for lines in self.line_names.chunk_by(|a, b| family(a) == family(b)) {
            families.push(start..start + lines.len());
            start += lines.len();
        }
        families
    }

    pub fn blocks(&self) -> &[Vec<usize>] {
        &self.plain()[self.lines().len()..]
    }

    pub fn name(&self, house: usize) -> House {
        let (kind, first) = if let Some(&(name, _)) = self.line_names.get(house) {
            return name;
        } else if house < self.plain_count {
            (HouseKind::Block, self.lines().len())
        } else {
            (HouseKind::Extra, self.plain_count)
        };
        let grids_overlap = self.line_names.first().is_some_and(|(line, _)| line.corner.is_some());
        let first_cell = self.cells[house].first().map(|&cell| self.shape.cell(cell));
        let corner = first_cell.filter(|_| grids_overlap && kind == HouseKind::Block);
        House { kind, number: house - first, corner }
    }

    /// The number among the blocks of the one that holds a cell.
    pub fn block_of(&self, cell: usize) -> Option<usize> {
        Some(self.block_of[cell]? - self.lines().len())
    }

    /// A cell's rows, columns and block, in that order.
    #[inline]
    pub fn plain_of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let houses = &self.plain_houses[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        houses.iter().map(|&house| house as usize)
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
        a != b && self.shared_by(a, b).next().is_some()
    }

    /// The plain houses that hold both cells.
    pub fn shared_by(&self, a: usize, b: usize) -> impl Iterator<Item = usize> {
        self.plain_of(a).filter(move |&house| self.plain_of(b).any(|other| other == house))
    }

    pub fn segments(&self) -> &Segments {
        self.segments.get_or_init(|| {
            let mut all: Vec<Segment> = Vec::new();
            let mut tilings: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
            for (family, lines) in self.line_families().into_iter().enumerate() {
                for line in lines {
                    let mut by_block: BTreeMap<_, Vec<usize>> = BTreeMap::new();
                    for &cell in &self.cells[line] {
                        by_block.entry(self.block_of[cell]).or_default().push(cell);
                    }
                    for (block, cells) in by_block {
                        for house in block.into_iter().chain([line]) {
                            tilings.entry((house, family)).or_default().push(all.len());
                        }
                        all.push(Segment { line, block, cells });
                    }
                }
            }
            // A block can stick out of a grid that overlaps its own.
            let is_whole = |(house, tiles): &(usize, Vec<usize>)| {
                let covered: usize = tiles.iter().map(|&tile| all[tile].cells.len()).sum();
                covered == self.cells[*house].len()
            };
            let tilings = tilings.into_iter().map(|((house, _), tiles)| (house, tiles));
            let tilings = tilings.filter(is_whole).collect();
            Segments { all, tilings }
        })
    }

    pub fn overlaps(&self) -> &[Overlap] {
        &self.overlaps
    }
}

/// The cells of a house that are in another, and those that are not. The other is in reading order.
fn split(house: &[usize], other: &[usize]) -> (Vec<usize>, Vec<usize>) {
    house.iter().partition(|cell| other.binary_search(cell).is_ok())
}
