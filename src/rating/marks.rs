//! The candidates of a 9x9 grid, as 324 groups of which exactly one member is true: the digits of
//! each cell, and the places of each digit in each house.

use crate::puzzle::DigitSet;

/// Nine times the cell, plus the digit. Both count from 0 here.
pub type Candidate = usize;
/// The 81 cells, and then nine digits for each house.
pub type Group = usize;
/// A set of cells, as bits.
pub type Cells = u128;

pub const CANDIDATES: usize = 729;
pub const GROUPS: usize = 324;

/// The first of the nine houses of each kind.
pub const BLOCKS: usize = 0;
pub const ROWS: usize = 9;
pub const COLUMNS: usize = 18;

pub const fn places_of(house: usize, digit: usize) -> Group {
    81 + 9 * house + digit
}

pub fn is_cell(group: Group) -> bool {
    group < 81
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

struct Tables {
    /// For each candidate, its groups and its bit in each.
    seats: [[(u16, u16); 4]; CANDIDATES],
    members: [[u16; 9]; GROUPS],
    peers: [Cells; 81],
}

static TABLES: Tables = {
    let mut tables =
        Tables { seats: [[(0, 0); 4]; CANDIDATES], members: [[0; 9]; GROUPS], peers: [0; 81] };
    let mut index = 0;
    while index < 27 * 81 {
        let (house, position, digit) = (index / 81, index / 9 % 9, index % 9);
        let (cell, group) = (cell_at(house, position), places_of(house, digit));
        tables.seats[9 * cell + digit][0] = (cell as u16, 1 << digit);
        tables.seats[9 * cell + digit][1 + house / 9] = (group as u16, 1 << position);
        tables.members[cell][digit] = (9 * cell + digit) as u16;
        tables.members[group][position] = (9 * cell + digit) as u16;
        // The digits serve to count through the house's other positions.
        if digit != position {
            tables.peers[cell] |= 1 << cell_at(house, digit);
        }
        index += 1;
    }
    tables
};

/// The candidate's cell, block, row and column, each with the candidate's bit in that group.
pub fn seats(candidate: Candidate) -> [(Group, u16); 4] {
    TABLES.seats[candidate].map(|(group, bit)| (group.into(), bit))
}

pub fn member(group: Group, position: usize) -> Candidate {
    TABLES.members[group][position].into()
}

pub fn members_at(group: Group, positions: u16) -> impl Iterator<Item = Candidate> + Clone {
    bits(positions).map(move |position| member(group, position))
}

pub fn belongs(candidate: Candidate, groups: &[Group]) -> bool {
    seats(candidate).iter().any(|(group, _)| groups.contains(group))
}

pub fn peers(cell: usize) -> Cells {
    TABLES.peers[cell]
}

pub fn bits(mut set: u16) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(bit)
    })
}

pub fn cells_in(mut set: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(cell)
    })
}

/// The members that each group has left. A group whose true member is placed has none.
#[derive(Clone)]
pub struct Marks(pub [u16; GROUPS]);

impl Marks {
    pub fn new(cells: &[DigitSet]) -> Marks {
        let mut marks = Marks([0; GROUPS]);
        for (cell, digits) in cells.iter().enumerate() {
            for digit in digits.iter() {
                for (group, bit) in seats(9 * cell + usize::from(digit) - 1) {
                    marks.0[group] |= bit;
                }
            }
        }
        marks
    }

    pub fn is_solved(&self) -> bool {
        self.0[..81] == [0; 81]
    }

    pub fn has(&self, candidate: Candidate) -> bool {
        self.0[candidate / 9] >> (candidate % 9) & 1 == 1
    }

    pub fn members(&self, group: Group) -> impl Iterator<Item = Candidate> + Clone + use<> {
        members_at(group, self.0[group])
    }

    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        (0..81).flat_map(|cell| self.members(cell))
    }

    /// The other candidates of this one's cell.
    pub fn rivals(&self, candidate: Candidate) -> impl Iterator<Item = Candidate> + Clone + use<> {
        let (cell, bit) = seats(candidate)[0];
        members_at(cell, self.0[cell] & !bit)
    }

    /// For each digit, its positions in the house.
    pub fn places_in(&self, house: usize) -> &[u16] {
        &self.0[places_of(house, 0)..][..9]
    }

    pub fn empty_cells_in(&self, house: usize) -> usize {
        self.places_in(house).iter().filter(|&&places| places != 0).count()
    }

    pub fn cells_with(&self, digit: usize) -> Cells {
        let row = |row: usize| Cells::from(self.0[places_of(ROWS + row, digit)]) << (9 * row);
        (0..9).map(row).sum()
    }

    pub fn cells_where(&self, suits: impl Fn(u16) -> bool) -> Cells {
        (0..81).map(|cell| Cells::from(suits(self.0[cell])) << cell).sum()
    }

    /// The candidates for this digit in those of the cells that have it.
    pub fn among(&self, cells: Cells, digit: usize) -> impl Iterator<Item = Candidate> + use<> {
        cells_in(cells & self.cells_with(digit)).map(move |cell| 9 * cell + digit)
    }

    pub fn remove(&mut self, candidate: Candidate) {
        for (group, bit) in seats(candidate) {
            self.0[group] &= !bit;
        }
    }

    pub fn place(&mut self, candidate: Candidate) {
        for (group, _) in seats(candidate) {
            for settled in self.members(group) {
                self.remove(settled);
            }
        }
    }
}
