//! A puzzle part way through a solve, as a player would keep it: digits, and candidates.

use super::clues::Clues;
use super::{Step, Technique};
use crate::puzzle::{Candidates, Cell, Constraint, Digit, DigitSet, Grid, Houses, Problem};
use crate::puzzle::{CellSet, House, HouseKind, Peers};
use std::sync::OnceLock;

pub(crate) struct Board<'a> {
    pub houses: &'a Houses,
    pub grid: Grid,
    /// A filled cell has no candidates. Change them only through the board.
    pub candidates: Candidates,
    /// For each house, whether it has changed since it was found to have no single position.
    pub(super) is_dirty: Vec<bool>,
    pub clues: Clues<'a>,
    /// If the solution may be assumed unique: the digits that a second one could have in each cell.
    pub swappable: Option<Candidates>,
    pub(super) groups: Vec<Group>,
    /// The groups of each cell. It is empty if there are none at all.
    groups_of: Vec<Vec<usize>>,
    /// For each house and digit, its places. It is made on first use, and then kept up to date.
    places: OnceLock<Vec<DigitSet>>,
    peers: OnceLock<Peers>,
}

/// Cells that a variant rule keeps different: an extra house, a cage, or a knight's move.
pub(super) struct Group {
    pub cells: Vec<usize>,
    rule: usize,
}

impl<'a> Board<'a> {
    pub fn new(problem: Problem<'a>) -> Self {
        let (houses, shape) = (&problem.network.houses, problem.shape());
        let mut board = Board::with(houses, Grid::empty(shape), problem.candidates());
        let groups = problem.network.constraints.iter().map(Constraint::distinct_variables);
        for (mut cells, &rule) in groups.zip(&problem.network.origins) {
            if cells.len() > 1 {
                cells.sort_unstable();
                board.groups_of.resize(shape.cell_count(), Vec::new());
                for &cell in &cells {
                    board.groups_of[cell].push(board.groups.len());
                }
                board.groups.push(Group { cells, rule });
            }
        }
        for (cell, digit) in problem.givens.filled() {
            board.place(cell, digit);
        }
        board
    }

    /// The board for presolved candidates, in which a cell's only digit is already out of its houses.
    pub(super) fn presolved(houses: &'a Houses, candidates: &Candidates) -> Self {
        let mut board = Board::with(houses, Grid::empty(houses.shape()), candidates.clone());
        for (slot, set) in board.grid.digits_mut().iter_mut().zip(&mut board.candidates) {
            if let Some(digit) = set.only() {
                (*slot, *set) = (digit, DigitSet::EMPTY);
            }
        }
        board
    }

    fn with(houses: &'a Houses, grid: Grid, candidates: Candidates) -> Self {
        Board {
            houses,
            grid,
            candidates,
            is_dirty: vec![true; houses.all().len()],
            clues: Clues::default(),
            swappable: None,
            peers: OnceLock::new(),
            groups: Vec::new(),
            groups_of: Vec::new(),
            places: OnceLock::new(),
        }
    }

    pub fn apply(&mut self, step: &Step) {
        for &(cell, digit) in &step.placed {
            self.place(cell, digit);
        }
        for &(cell, digit) in &step.eliminated {
            self.keep(self.houses.shape().index(cell), !DigitSet::single(digit));
        }
    }

    pub fn place(&mut self, cell: Cell, digit: Digit) {
        let (houses, index) = (self.houses, self.houses.shape().index(cell));
        self.grid.set(cell, Some(digit));
        self.keep(index, DigitSet::EMPTY);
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
        for house in self.houses.of(index) {
            self.is_dirty[house] = true;
            if let Some(places) = self.places.get_mut() {
                let position = self.houses.all()[house].partition_point(|&cell| cell <= index);
                for digit in removed.iter() {
                    places[house * self.houses.side() + usize::from(digit) - 1]
                        .remove(position as Digit);
                }
            }
        }
    }

    pub fn cell(&self, index: usize) -> Cell {
        self.houses.shape().cell(index)
    }

    /// The houses in the order in which people tend to scan them: blocks, rows, columns.
    pub(super) fn scan_order(&self) -> impl Iterator<Item = usize> + use<> {
        let lines = 2 * self.houses.shape().side();
        (lines..self.houses.all().len()).chain(0..lines)
    }

    /// For each digit, the positions in the house, counted from 1, where it can go.
    pub fn places_in(&self, house: usize) -> &[DigitSet] {
        let side = self.houses.side();
        let places = self.places.get_or_init(|| {
            let mut places = vec![DigitSet::EMPTY; self.houses.all().len() * side];
            for (cells, places) in self.houses.all().iter().zip(places.chunks_mut(side)) {
                for (position, &cell) in (1..).zip(cells) {
                    for digit in self.candidates[cell].iter() {
                        places[usize::from(digit) - 1] |= DigitSet::single(position);
                    }
                }
            }
            places
        });
        &places[house * side..][..side]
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
        self.houses.share_plain_house(a, b) || self.seen_in_groups(a).any(|other| other == b)
    }

    /// The same for all cells at once, in a grid that is small enough.
    pub(super) fn peers(&self) -> Option<&Peers> {
        let make = || {
            let mut peers = Peers::new(self.houses, std::iter::empty());
            for group in &self.groups {
                peers.join(CellSet::of(&group.cells));
            }
            peers
        };
        (self.houses.side() <= CellSet::MAX_SIDE).then(|| self.peers.get_or_init(make))
    }

    /// The variant rules by which some of the first cells see some of the second.
    pub(super) fn rules_joining(&self, firsts: CellSet, seconds: CellSet) -> Vec<usize> {
        let mut rules = Vec::new();
        for (a, b) in firsts.iter().flat_map(|a| seconds.iter().map(move |b| (a, b))) {
            let groups =
                self.groups_of.get(a).into_iter().flatten().map(|&group| &self.groups[group]);
            let mut joining = groups.filter(|group| group.cells.contains(&b));
            rules.extend(
                joining
                    .next()
                    .filter(|_| !self.houses.share_plain_house(a, b))
                    .map(|group| group.rule),
            );
        }
        rules.sort_unstable();
        rules.dedup();
        rules
    }

    /// `row 1`, or for an extra house its rule's name, with its first cell if the rule has more.
    pub fn house_name(&self, house: usize) -> String {
        let named =
            self.rule_of(house).and_then(|rule| Some((rule, self.clues.rule_names.get(rule)?)));
        match named {
            None => self.houses.name(house).to_string(),
            Some((rule, name))
                if self.groups.iter().filter(|group| group.rule == rule).count() == 1 =>
            {
                name.clone()
            }
            Some((_, name)) => {
                format!("{name}'s house at {}", self.cell(self.houses.all()[house][0]))
            }
        }
    }

    fn rule_of(&self, house: usize) -> Option<usize> {
        let cells =
            Some(&self.houses.all()[house]).filter(|_| house >= self.houses.plain().len())?;
        self.groups.iter().find(|group| group.cells == *cells).map(|group| group.rule)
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

    /// Completes a step's pattern with the candidates of all that it cites, and its clues with the
    /// rules of its houses. A refutation cites everything, which makes no pattern.
    pub fn with_pattern(&self, mut step: Step) -> Step {
        if step.technique == Technique::Refutation {
            return step;
        }
        let cells = step.cells.iter().map(|&cell| self.houses.shape().index(cell));
        step.pattern.extend(self.among(cells, !DigitSet::EMPTY));
        for &(house, digit) in &step.places {
            let cells = self.houses.all()[self.number_of(house)].iter().copied();
            step.pattern.extend(self.among(cells, DigitSet::single(digit)));
            step.clues.extend(self.rule_of(self.number_of(house)));
        }
        step.clues.sort_unstable();
        step.clues.dedup();
        step.pattern.sort_unstable();
        step.pattern.dedup();
        step.pattern.retain(|candidate| step.eliminated.binary_search(candidate).is_err());
        step
    }

    fn number_of(&self, house: House) -> usize {
        let first = match house.kind {
            HouseKind::Row => 0,
            HouseKind::Column => self.houses.side(),
            HouseKind::Block => self.houses.lines().len(),
            HouseKind::Extra => self.houses.plain().len(),
        };
        first + house.number
    }
}
