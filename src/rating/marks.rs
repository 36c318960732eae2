//! The candidates of a 9x9 grid, as the 324 items of its exact cover. Exactly one member of each
//! is true. They are the digits of each cell, and the places of each digit in each house.

use crate::bits::set_bits;
use crate::grid::DigitSet;
use std::ops::Index;

/// Nine times the cell, plus the digit. Both count from 0 here.
pub type Candidate = usize;
/// The 81 cells, and then nine digits for each house.
pub type Item = usize;
/// A set of cells, as bits.
pub type CellBits = u128;

pub const CANDIDATES: usize = 729;
pub const ITEMS: usize = 324;

/// The first of the nine houses of each kind.
pub const BLOCKS: usize = 0;
pub const ROWS: usize = 9;
pub const COLUMNS: usize = 18;

pub const fn places_of(house: usize, digit: usize) -> Item {
    81 + 9 * house + digit
}

pub fn is_cell(item: Item) -> bool {
    item < 81
}

/// The block, row and column of a cell.
pub const fn houses_of(cell: usize) -> [usize; 3] {
    [BLOCKS + cell / 27 * 3 + cell % 9 / 3, ROWS + cell / 9, COLUMNS + cell % 9]
}

pub const fn cell_at(house: usize, position: usize) -> usize {
    match house {
        BLOCKS..ROWS => house / 3 * 27 + house % 3 * 3 + position / 3 * 9 + position % 3,
        ROWS..COLUMNS => (house - ROWS) * 9 + position,
        _ => position * 9 + house - COLUMNS,
    }
}

struct ItemTables {
    /// For each candidate, its items and its bit in each.
    items_of: [[(u16, u16); 4]; CANDIDATES],
    members: [[u16; 9]; ITEMS],
    peers: [CellBits; 81],
}

static TABLES: ItemTables = {
    let mut tables = ItemTables {
        items_of: [[(0, 0); 4]; CANDIDATES],
        members: [[0; 9]; ITEMS],
        peers: [0; 81],
    };
    let mut index = 0;
    while index < 27 * 81 {
        let house = index / 81;
        let position = index / 9 % 9;
        let digit = index % 9;
        let cell = cell_at(house, position);
        let item = places_of(house, digit);
        tables.items_of[9 * cell + digit][0] = (cell as u16, 1 << digit);
        tables.items_of[9 * cell + digit][1 + house / 9] = (item as u16, 1 << position);
        tables.members[cell][digit] = (9 * cell + digit) as u16;
        tables.members[item][position] = (9 * cell + digit) as u16;
        // The digits serve to count through the house's other positions.
        if digit != position {
            tables.peers[cell] |= 1 << cell_at(house, digit);
        }
        index += 1;
    }
    tables
};

/// The candidate's cell, block, row and column, each with the candidate's bit in that item.
pub fn items_of(candidate: Candidate) -> [(Item, u16); 4] {
    TABLES.items_of[candidate].map(|(item, bit)| (item.into(), bit))
}

pub fn member(item: Item, position: usize) -> Candidate {
    TABLES.members[item][position].into()
}

pub fn members_at(item: Item, positions: u16) -> impl Iterator<Item = Candidate> + Clone {
    set_bits(positions).map(move |position| member(item, position))
}

pub fn belongs(candidate: Candidate, items: &[Item]) -> bool {
    items_of(candidate).iter().any(|(item, _)| items.contains(item))
}

pub fn peers(cell: usize) -> CellBits {
    TABLES.peers[cell]
}

/// The members that each item has left. An item whose true member is placed has none.
#[derive(Clone)]
pub struct Pencilmarks {
    pub sets: [u16; ITEMS],
}

impl Index<Item> for Pencilmarks {
    type Output = u16;

    fn index(&self, item: Item) -> &u16 {
        &self.sets[item]
    }
}

impl Pencilmarks {
    pub fn new(cells: &[DigitSet]) -> Pencilmarks {
        let mut marks = Pencilmarks { sets: [0; ITEMS] };
        for (cell, digits) in cells.iter().enumerate() {
            for digit in digits.iter() {
                for (item, bit) in items_of(9 * cell + usize::from(digit) - 1) {
                    marks.sets[item] |= bit;
                }
            }
        }
        marks
    }

    /// The digits of each cell.
    pub fn cells(&self) -> &[u16] {
        &self.sets[..81]
    }

    pub fn is_solved(&self) -> bool {
        self.cells() == [0; 81]
    }

    pub fn has(&self, candidate: Candidate) -> bool {
        self.sets[candidate / 9] >> (candidate % 9) & 1 == 1
    }

    pub fn members(&self, item: Item) -> impl Iterator<Item = Candidate> + Clone + use<> {
        members_at(item, self.sets[item])
    }

    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        (0..81).flat_map(|cell| self.members(cell))
    }

    /// The other candidates of this one's cell.
    pub fn rivals(&self, candidate: Candidate) -> impl Iterator<Item = Candidate> + Clone + use<> {
        let (cell, bit) = items_of(candidate)[0];
        members_at(cell, self.sets[cell] & !bit)
    }

    /// For each digit, its positions in the house.
    pub fn places_in(&self, house: usize) -> &[u16] {
        &self.sets[places_of(house, 0)..][..9]
    }

    pub fn empty_cells_in(&self, house: usize) -> usize {
        self.places_in(house).iter().filter(|&&places| places != 0).count()
    }

    pub fn cells_with(&self, digit: usize) -> CellBits {
        let row = |row: usize| CellBits::from(self.sets[places_of(ROWS + row, digit)]) << (9 * row);
        (0..9).map(row).sum()
    }

    pub fn cells_where(&self, suits: impl Fn(u16) -> bool) -> CellBits {
        (0..81).map(|cell| CellBits::from(suits(self.sets[cell])) << cell).sum()
    }

    /// The candidates for this digit in those of the cells that have it.
    pub fn among(&self, cells: CellBits, digit: usize) -> impl Iterator<Item = Candidate> + use<> {
        set_bits(cells & self.cells_with(digit)).map(move |cell| 9 * cell + digit)
    }

    pub fn remove(&mut self, candidate: Candidate) {
        for (item, bit) in items_of(candidate) {
            self.sets[item] &= !bit;
        }
    }

    pub fn place(&mut self, candidate: Candidate) {
        for (item, _) in items_of(candidate) {
            for settled in self.members(item) {
                self.remove(settled);
            }
        }
    }
}
