//! A puzzle part way through a solve, as a player would keep it: digits, and candidates.
//!
//! Its cells are the variables of a model: those of the grid, and then those of the layers, which
//! are in no house. A house must hold a digit only if the model says that it is full. In any other
//! house, digits merely do not repeat.

use super::Step;
use super::clues::CompiledClues;
use crate::grid::{Alphabet, Candidates, Cell, Digit, DigitRange, DigitSet, Grid};
use crate::model::{CellSet, Constraint, Houses, Model, Peers, Variable, Variables};
use std::ops::Range;
use std::sync::OnceLock;

pub(crate) struct Board<'a> {
    pub houses: &'a Houses,
    pub grid: Grid,
    /// A filled cell has no candidates, and nor has a hole. Change them only through the board.
    pub candidates: Candidates,
    /// For each house, whether it has changed since it was found to have no single position.
    pub(super) is_dirty: Vec<bool>,
    pub clues: CompiledClues<'a>,
    /// If the solution may be assumed unique: the digits that a second one could have in each cell.
    pub swappable: Option<Candidates>,
    pub(super) groups: Vec<DistinctGroup>,
    pub(super) alphabet: Alphabet,
    /// Those of the grid.
    pub(super) digits: DigitRange,
    /// It is needed only for holes and layers.
    variables: Option<&'a Variables>,
    /// The groups of each cell. It is empty if there are none at all.
    groups_of: Vec<Vec<usize>>,
    /// For each house and digit, its places. It is made on first use, and then kept up to date.
    places: OnceLock<Vec<DigitSet>>,
    peers: OnceLock<Peers>,
}

/// Cells that a variant rule keeps different: an extra house, a cage, or a knight's move.
pub(super) struct DistinctGroup {
    pub cells: Vec<usize>,
    pub rule: usize,
}

impl<'a> Board<'a> {
    /// For a whole grid with no layers.
    pub fn new(model: Model<'a>) -> Self {
        Board::on(Grid::empty(model.houses.shape()), model)
    }

    /// The grid has the model's holes and layers, and no digits but givens.
    pub(super) fn on(grid: Grid, model: Model<'a>) -> Self {
        let cell_count = model.variables.cell_count();
        let mut board = Board { grid, ..Board::with(model.houses, model.domains()) };
        board.variables = Some(model.variables);
        board.alphabet = model.alphabet;
        board.digits = model.variables.digits;
        for (constraint, &rule) in model.constraints.iter().zip(model.origins) {
            let mut cells = Variable::indices(&constraint.distinct_variables());
            cells.retain(|&variable| variable < cell_count);
            if cells.len() > 1 {
                cells.sort_unstable();
                board.groups_of.resize(cell_count, Vec::new());
                for &cell in &cells {
                    board.groups_of[cell].push(board.groups.len());
                }
                board.groups.push(DistinctGroup { cells, rule });
            }
        }
        for (cell, &digit) in model.givens.iter().enumerate() {
            if digit != 0 {
                board.place(cell, digit);
            }
        }
        board.start_layers(model);
        for &hole in model.variables.holes.iter() {
            board.candidates[hole] = DigitSet::EMPTY;
        }
        board
    }

    /// What a rule says of one cell of a layer is that cell's pencilmarks, or its given.
    fn start_layers(&mut self, model: Model) {
        for constraint in model.constraints {
            if let Constraint::Allowed(variable, digits) = *constraint
                && !model.variables.is_cell(variable)
            {
                self.candidates[variable] &= digits;
            }
        }
        for index in self.cell_count()..self.candidates.len() {
            if let Some(digit) = self.candidates[index].only()
                && !self.grid.is_hole(self.cell(index))
            {
                self.place(index, digit);
            }
        }
    }

    /// For presolved candidates, in which a cell's only digit is already out of its houses.
    pub(super) fn presolved(houses: &'a Houses, candidates: &Candidates) -> Self {
        let mut board = Board::with(houses, candidates.clone());
        for (slot, set) in board.grid.digits_mut().iter_mut().zip(&mut board.candidates) {
            if let Some(digit) = set.only() {
                *slot = digit;
                *set = DigitSet::EMPTY;
            }
        }
        board
    }

    fn with(houses: &'a Houses, candidates: Candidates) -> Self {
        Board {
            houses,
            grid: Grid::empty(houses.shape()),
            candidates,
            is_dirty: vec![true; houses.all().len()],
            clues: CompiledClues::default(),
            swappable: None,
            peers: OnceLock::new(),
            groups: Vec::new(),
            alphabet: Alphabet::Numbers,
            digits: DigitRange { lowest: 1, count: houses.digit_count() },
            variables: None,
            groups_of: Vec::new(),
            places: OnceLock::new(),
        }
    }

    pub fn apply(&mut self, step: &Step) {
        for &(cell, digit) in &step.placed {
            self.place(self.index(cell), digit);
        }
        for &(cell, digit) in &step.eliminated {
            self.keep(self.index(cell), !DigitSet::single(digit));
        }
    }

    pub fn place(&mut self, index: usize, digit: Digit) {
        let houses = self.houses;
        self.keep(index, DigitSet::EMPTY);
        if index >= self.cell_count() {
            return self.grid.set(self.cell(index), Some(digit));
        }
        self.grid.digits_mut()[index] = digit;
        let in_groups = Vec::from_iter(self.seen_in_groups(index));
        for &peer in houses.of(index).flat_map(|house| &houses.all()[house]).chain(&in_groups) {
            if self.candidates[peer].contains(digit) {
                self.keep(peer, !DigitSet::single(digit));
            }
        }
    }

    /// Removes the cell's other candidates.
    pub fn keep(&mut self, index: usize, allowed: DigitSet) {
        let removed = self.candidates[index] & !allowed;
        self.candidates[index] &= allowed;
        if index >= self.cell_count() {
            return;
        }
        for house in self.houses.of(index) {
            self.is_dirty[house] = true;
            if let Some(places) = self.places.get_mut() {
                let position = self.houses.all()[house].partition_point(|&cell| cell <= index);
                for digit in removed.iter() {
                    places[house * self.digits.count + usize::from(digit) - 1]
                        .remove(position as Digit);
                }
            }
        }
    }

    pub fn cell(&self, index: usize) -> Cell {
        match self.variables {
            Some(variables) => variables.cell(Variable::at(index)),
            None => self.houses.shape().cell(index),
        }
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        let in_layout = self.grid.layout().and_then(|layout| layout.index(cell));
        in_layout.unwrap_or_else(|| self.houses.shape().index(cell))
    }

    /// How many cells come before those of the layers.
    pub(super) fn cell_count(&self) -> usize {
        self.houses.shape().cell_count()
    }

    /// The candidates of those.
    pub fn grid_candidates(&self) -> &[DigitSet] {
        &self.candidates[..self.cell_count()]
    }

    pub(super) fn digits_of(&self, cell: Cell) -> DigitRange {
        self.grid
            .layout()
            .filter(|_| cell.layer().is_some())
            .map_or(self.digits, |layout| layout.digits_of(cell))
    }

    /// Whether a cell that is part of the solution is still to be filled.
    pub fn has_blanks(&self) -> bool {
        let is_open = |index: usize| !self.candidates[index].is_empty() && !self.is_helper(index);
        (0..self.candidates.len()).any(is_open)
    }

    /// Whether solutions that differ only in this cell count as one.
    pub(super) fn is_helper(&self, index: usize) -> bool {
        self.variables.is_some_and(|variables| index >= variables.counted)
    }

    /// The houses in the order in which people tend to scan them: blocks, rows, columns.
    pub(super) fn scan_order(&self) -> impl Iterator<Item = usize> + use<> {
        let lines = self.houses.lines().len();
        (lines..self.houses.all().len()).chain(0..lines)
    }

    /// The same, less those that need not hold every digit.
    pub(super) fn full_houses(&self) -> impl Iterator<Item = usize> + use<'a> {
        let houses = self.houses;
        self.scan_order().filter(|&house| houses.is_full(house))
    }

    /// The rows and the columns of each grid in which every row meets every column.
    pub(super) fn whole_grids(&self) -> Vec<[Range<usize>; 2]> {
        let families = self.houses.line_families();
        let (rows, columns) = families.split_at(families.len() / 2);
        let grids = rows.iter().zip(columns).map(|(rows, columns)| [rows.clone(), columns.clone()]);
        let is_whole = |[rows, columns]: &[Range<usize>; 2]| {
            self.houses.lines()[rows.clone()].iter().all(|cells| cells.len() == columns.len())
        };
        grids.filter(is_whole).collect()
    }

    /// Whether each cell of the rectangle is in one row and one column, as the next two assume.
    pub fn is_one_whole_grid(&self) -> bool {
        let shape = self.houses.shape();
        self.whole_grids() == [[0..shape.rows(), shape.rows()..shape.rows() + shape.columns()]]
    }

    /// The houses that are the rows, and those that are the columns.
    pub(super) fn rows_and_columns(&self) -> [Range<usize>; 2] {
        let rows = self.houses.shape().rows();
        [0..rows, rows..self.houses.lines().len()]
    }

    /// The houses that are a cell's row and its column.
    pub(super) fn lines_of(&self, index: usize) -> [usize; 2] {
        let Cell { row, column } = self.cell(index);
        [row, self.houses.shape().rows() + column]
    }

    /// For each digit, the positions in the house, counted from 1, where it can go.
    pub fn places_in(&self, house: usize) -> &[DigitSet] {
        let digit_count = self.digits.count;
        let places = self.places.get_or_init(|| {
            let mut places = vec![DigitSet::EMPTY; self.houses.all().len() * digit_count];
            for (cells, places) in self.houses.all().iter().zip(places.chunks_mut(digit_count)) {
                for (position, &cell) in (1..).zip(cells) {
                    for digit in self.candidates[cell].iter() {
                        places[usize::from(digit) - 1] |= DigitSet::single(position);
                    }
                }
            }
            places
        });
        &places[house * digit_count..][..digit_count]
    }

    /// The cells at these positions of a house, counted from 1.
    pub(super) fn cells_at(
        &self,
        house: usize,
        positions: DigitSet,
    ) -> impl Iterator<Item = usize> + Clone {
        positions.iter().map(move |position| self.houses.all()[house][usize::from(position) - 1])
    }

    /// The cells that a variant rule keeps different from this one. Some may come twice.
    pub fn seen_in_groups(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let groups = self.groups_of.get(cell).into_iter().flatten();
        groups
            .flat_map(|&group| &self.groups[group].cells)
            .copied()
            .filter(move |&other| other != cell)
    }

    /// All the cells that must differ from this one. Some come twice.
    pub(super) fn seen_by(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let members = self.houses.plain_of(cell).flat_map(|house| &self.houses.all()[house]);
        members.copied().filter(move |&other| other != cell).chain(self.seen_in_groups(cell))
    }

    /// Whether the cells must differ.
    pub fn sees(&self, a: usize, b: usize) -> bool {
        a.max(b) < self.cell_count() && self.houses.share_plain_house(a, b)
            || self.seen_in_groups(a).any(|other| other == b)
    }

    /// The same for all cells at once, in a grid that is small enough.
    pub(super) fn peers(&self) -> Option<&Peers> {
        let make = || {
            let mut peers = Peers::new(self.cell_count(), self.houses, std::iter::empty());
            for group in &self.groups {
                peers.join(CellSet::of(&group.cells));
            }
            peers
        };
        let shape = self.houses.shape();
        let longest = shape.rows().max(shape.columns()).max(self.digits.count);
        (longest <= CellSet::MAX_SIDE).then(|| self.peers.get_or_init(make))
    }

    /// The variant rules by which some of the first cells see some of the second.
    pub(super) fn rules_joining(&self, firsts: CellSet, seconds: CellSet) -> Vec<usize> {
        let mut rules = Vec::new();
        for a in firsts.iter() {
            for b in seconds.iter().filter(|&b| !self.houses.share_plain_house(a, b)) {
                let mut groups = self.groups_of[a].iter().map(|&group| &self.groups[group]);
                rules.extend(groups.find(|group| group.cells.contains(&b)).map(|group| group.rule));
            }
        }
        rules.sort_unstable();
        rules.dedup();
        rules
    }

    /// The candidates among `digits` that these cells still have.
    pub(super) fn among(
        &self,
        cells: impl IntoIterator<Item = usize>,
        digits: DigitSet,
    ) -> Vec<(Cell, Digit)> {
        let of_cell = |index: usize| {
            (self.candidates[index] & digits).iter().map(move |digit| (self.cell(index), digit))
        };
        cells.into_iter().flat_map(of_cell).collect()
    }
}
