//! The plain checker. It shares no code with the encoders and solvers whose answers it checks.

use super::Puzzle;
use crate::puzzle::{Cell, Digit, Grid, House, Shape};
use crate::rules::Rule;
use std::fmt;

/// One way in which a grid falls short of solving a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Violation {
    /// The grid is not of the puzzle's size.
    WrongSize { found: Shape, expected: Shape },
    /// The cell is blank.
    Empty { cell: Cell },
    /// Two cells of one house hold the same digit.
    Clash { cells: [Cell; 2], digit: Digit, house: House },
    /// The cell does not hold its given.
    GivenChanged { cell: Cell, given: Digit, found: Digit },
    /// The cell's pencilmarks do not allow the digit.
    NotACandidate { cell: Cell, digit: Digit },
    /// The digits in these cells break a variant rule.
    Broken { rule: Rule, cells: Vec<Cell> },
    /// The cell or the digit of a move does not fit the grid.
    OutOfRange { side: usize },
    /// The cell of a move holds a digit already.
    Filled { cell: Cell, digit: Digit },
}

impl Violation {
    /// The cells at fault.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Violation::WrongSize { .. } | Violation::OutOfRange { .. } => &[],
            Violation::Empty { cell }
            | Violation::GivenChanged { cell, .. }
            | Violation::NotACandidate { cell, .. }
            | Violation::Filled { cell, .. } => std::slice::from_ref(cell),
            Violation::Clash { cells, .. } => cells,
            Violation::Broken { cells, .. } => cells,
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Violation::WrongSize { found, expected } => {
                write!(f, "the grid is {found}, but the puzzle is {expected}")
            }
            Violation::Empty { cell } => write!(f, "{cell} is empty"),
            Violation::Clash { cells: [a, b], digit, house } => {
                write!(f, "{a} and {b} are both {digit}, in {house}")
            }
            Violation::GivenChanged { cell, given, found } => {
                write!(f, "{cell} is {found}, but its given is {given}")
            }
            Violation::NotACandidate { cell, digit } => {
                write!(f, "{cell} is {digit}, which its pencilmarks rule out")
            }
            Violation::Broken { rule, cells } => {
                let verb = if cells.len() == 1 { "breaks" } else { "break" };
                write!(f, "{} {verb} {rule}", crate::prose::list(cells))
            }
            Violation::OutOfRange { side } => write!(f, "the move is outside a {side}x{side} grid"),
            Violation::Filled { cell, digit } => write!(f, "{cell} already holds {digit}"),
        }
    }
}

impl std::error::Error for Violation {}

impl Puzzle {
    /// Checks that the grid is full and keeps the givens, the pencilmarks and every rule.
    pub fn check(&self, grid: &Grid) -> Result<(), Violation> {
        self.violations(grid).into_iter().next().map_or(Ok(()), Err)
    }

    /// Everything that keeps the grid from being a solution: empty cells, then conflicts.
    pub fn violations(&self, grid: &Grid) -> Vec<Violation> {
        let blanks = grid.digits().iter().enumerate().filter(|&(_, &digit)| digit == 0);
        let empty = blanks.map(|(index, _)| Violation::Empty { cell: grid.shape().cell(index) });
        empty.chain(self.conflicts(grid)).collect()
    }

    /// What the filled cells of a grid already get wrong. Blanks are not held against it.
    pub fn conflicts(&self, grid: &Grid) -> Vec<Violation> {
        let shape = self.shape();
        if grid.shape().side() != shape.side() {
            return vec![Violation::WrongSize { found: grid.shape(), expected: shape }];
        }
        let mut conflicts = Vec::new();
        for (index, (&found, &given)) in grid.digits().iter().zip(self.givens.digits()).enumerate()
        {
            if found == 0 {
                continue;
            } else if given != 0 && given != found {
                conflicts.push(Violation::GivenChanged { cell: shape.cell(index), given, found });
            } else if self.pencilmarks().is_some_and(|marks| !marks[index].contains(found)) {
                conflicts.push(Violation::NotACandidate { cell: shape.cell(index), digit: found });
            }
        }
        for (cells, digit, house) in self.rules.houses().clashes(grid) {
            conflicts.push(Violation::Clash { cells, digit, house });
        }
        for rule in self.rules.variants() {
            let breaches = rule.breaches(&self.rules, grid).into_iter();
            conflicts.extend(breaches.map(|cells| Violation::Broken { rule: rule.clone(), cells }));
        }
        conflicts
    }

    /// Checks that a digit may go into an empty cell of the board without a new conflict.
    pub fn check_move(&self, board: &Grid, cell: Cell, digit: Digit) -> Result<(), Violation> {
        if !board.shape().contains(cell) || !board.has_digit(digit) {
            return Err(Violation::OutOfRange { side: board.shape().side() });
        } else if let Some(digit) = board.get(cell) {
            return Err(Violation::Filled { cell, digit });
        }
        let mut after = board.clone();
        after.set(cell, Some(digit));
        let is_new =
            |conflict: &Violation| conflict.cells().is_empty() || conflict.cells().contains(&cell);
        self.conflicts(&after).into_iter().find(is_new).map_or(Ok(()), Err)
    }
}
