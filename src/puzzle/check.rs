//! The plain checker. It finds the houses for itself and asks each rule's own check, so it uses
//! nothing of the model whose answers it checks.

use super::Puzzle;
use crate::grid::{Alphabet, Cell, Digit, Grid, House, HouseKind, Layer, Shape};
use crate::rules::Rule;
use std::borrow::Cow;
use std::collections::HashSet;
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
    /// The cell is a hole, but holds a digit.
    InHole { cell: Cell },
    /// The cell of a move holds a digit already.
    Filled { cell: Cell, digit: Digit },
    /// No values in the blanks of these layers complete the grid. The rule, if one is known, is the
    /// first that cannot hold together with those before it.
    NoLayersFit { layers: Vec<String>, rule: Option<Rule> },
    /// These cells differ from the reference solution of a puzzle that was not all read.
    NotTheReference { cells: Vec<Cell> },
}

impl Violation {
    /// The cells at fault.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Violation::WrongSize { .. }
            | Violation::OutOfRange { .. }
            | Violation::NoLayersFit { .. } => &[],
            Violation::Empty { cell }
            | Violation::InHole { cell }
            | Violation::GivenChanged { cell, .. }
            | Violation::NotACandidate { cell, .. }
            | Violation::Filled { cell, .. } => std::slice::from_ref(cell),
            Violation::Clash { cells, .. } => cells,
            Violation::Broken { cells, .. } | Violation::NotTheReference { cells } => cells,
        }
    }

    /// What is wrong, in words, with the digits in this alphabet. It prints with numbers from 1,
    /// so where digits start elsewhere, give it [`Puzzle::alphabet`].
    pub fn describe(&self, alphabet: Alphabet) -> String {
        let spell = |digit: &Digit| alphabet.spell(*digit);
        match self {
            Violation::WrongSize { found, expected }
                if found.to_string() == expected.to_string() =>
            {
                format!(
                    "the grid has the digits {}, but the puzzle has {}",
                    found.digits(),
                    expected.digits()
                )
            }
            Violation::WrongSize { found, expected } => {
                format!("the grid is {found}, but the puzzle is {expected}")
            }
            Violation::Empty { cell } => format!("{cell} is empty"),
            Violation::InHole { cell } => format!("{cell} is a hole, and can hold no digit"),
            Violation::Clash { cells: [a, b], digit, house } => {
                format!("{a} and {b} are both {}, in {house}", spell(digit))
            }
            Violation::GivenChanged { cell, given, found } => {
                format!("{cell} is {}, but its given is {}", spell(found), spell(given))
            }
            Violation::NotACandidate { cell, digit } => {
                format!("{cell} is {}, which its pencilmarks rule out", spell(digit))
            }
            Violation::Broken { rule, cells } => {
                let verb = if cells.len() == 1 { "breaks" } else { "break" };
                format!("{} {verb} {rule}", crate::prose::list(cells))
            }
            Violation::NoLayersFit { layers, rule } => {
                let noun = if layers.len() == 1 { "layer" } else { "layers" };
                let cause = rule.as_ref().map(|rule| format!(", once {rule} must hold"));
                let layers = crate::prose::list(layers);
                format!(
                    "no values of the {noun} {layers} fit the board{}",
                    cause.unwrap_or_default()
                )
            }
            Violation::NotTheReference { cells } => {
                format!("the reference differs in {}", crate::prose::list(cells))
            }
            Violation::OutOfRange { side } => format!("the move is outside a {side}x{side} grid"),
            Violation::Filled { cell, digit } => format!("{cell} already holds {}", spell(digit)),
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.describe(Alphabet::Numbers))
    }
}

impl std::error::Error for Violation {}

impl Puzzle {
    /// Checks that the grid is full and keeps the givens, the pencilmarks and every rule.
    pub fn check(&self, grid: &Grid) -> Result<(), Violation> {
        self.violations(grid).into_iter().next().map_or(Ok(()), Err)
    }

    /// Everything that keeps the grid from being a solution: empty cells, then conflicts. The cells
    /// of layers count too. [`Solver::verify`](crate::Solver::verify) fills those in.
    pub fn violations(&self, grid: &Grid) -> Vec<Violation> {
        let layout = self.layout();
        let grid = &*self.with_own_layers(grid);
        let conflicts = self.conflicts(grid);
        if grid.variable_digits().len() >= layout.variable_count()
            && !grid.variable_digits().contains(&0)
        {
            return conflicts;
        }
        let layers = layout.layers().iter().flat_map(Layer::cells);
        let is_blank = |&cell: &Cell| grid.get(cell).is_none() && !layout.is_hole(cell);
        let blanks = grid.shape().cells().chain(layers).filter(is_blank);
        blanks.map(|cell| Violation::Empty { cell }).chain(conflicts).collect()
    }

    /// What the filled cells of a grid already get wrong. Blanks are not held against it.
    pub fn conflicts(&self, grid: &Grid) -> Vec<Violation> {
        let shape = self.shape();
        if !self.has_size_of(grid) {
            return vec![Violation::WrongSize { found: grid.shape(), expected: shape }];
        }
        let grid = &*self.with_own_layers(grid);
        let mut conflicts = Vec::new();
        for (index, (&found, &given)) in grid.digits().iter().zip(self.givens.digits()).enumerate()
        {
            if found == 0 {
                continue;
            } else if self.layout().has_holes() && self.layout().is_hole(shape.cell(index)) {
                conflicts.push(Violation::InHole { cell: shape.cell(index) });
            } else if given != 0 && given != found {
                conflicts.push(Violation::GivenChanged { cell: shape.cell(index), given, found });
            } else if self.pencilmarks().is_some_and(|marks| !marks[index].contains(found)) {
                conflicts.push(Violation::NotACandidate { cell: shape.cell(index), digit: found });
            }
        }
        conflicts.extend(self.clashes(grid));
        for rule in self.rules.variants() {
            let breaches = rule.breaches(&self.rules, grid).into_iter();
            conflicts.extend(breaches.map(|cells| Violation::Broken { rule: rule.clone(), cells }));
        }
        conflicts
    }

    /// Whether a grid has its rows, columns and digits. The blocks do not matter.
    pub(crate) fn has_size_of(&self, grid: &Grid) -> bool {
        let size = |shape: Shape| (shape.rows(), shape.columns(), shape.digits());
        size(grid.shape()) == size(self.shape())
    }

    /// A grid from another puzzle may have other layers. Of their values, those are kept that this
    /// puzzle has a place for, and the rest of its places are blank.
    fn with_own_layers<'g>(&self, grid: &'g Grid) -> Cow<'g, Grid> {
        let layout = self.layout();
        let has_others = grid.layout().is_some_and(|other| other.layers() != layout.layers());
        if !has_others || !self.has_size_of(grid) {
            return Cow::Borrowed(grid);
        }
        let digit = |cell| grid.value(cell).and_then(|value| layout.digits_of(cell).digit(value));
        Cow::Owned(self.grid_of(layout.variables().map(|cell| digit(cell).unwrap_or(0)).collect()))
    }

    /// Each two cells of a row, a column or a region that hold the same digit, house by house. No
    /// two are listed twice.
    fn clashes(&self, grid: &Grid) -> Vec<Violation> {
        let layout = self.layout();
        let shape = self.shape();
        let mut found = Vec::new();
        // For each digit, the house and the cell in which it was last met.
        let mut met: Vec<Option<(usize, Cell)>> = vec![None; shape.digit_count() + 1];
        let mut houses_seen = 0;
        let mut inspect = |house: House, cells: &mut dyn Iterator<Item = Cell>| {
            houses_seen += 1;
            for cell in cells {
                let digit = grid.digits()[shape.index(cell)];
                match met[usize::from(digit)].replace((houses_seen, cell)) {
                    Some((last, earlier)) if last == houses_seen && digit != 0 => {
                        found.push(Violation::Clash { cells: [earlier, cell], digit, house });
                    }
                    _ => {}
                }
            }
        };
        let corners = if layout.has_lines() { layout.corners() } else { &[] };
        let rows_of = |corner: &Cell| corner.row..corner.row + layout.grid_shape().rows();
        let columns_of =
            |corner: &Cell| corner.column..corner.column + layout.grid_shape().columns();
        for corner in corners {
            for row in rows_of(corner) {
                let mut cells = columns_of(corner).map(|column| Cell::new(row, column));
                inspect(House::new(HouseKind::Row, row), &mut cells);
            }
        }
        for corner in corners {
            for column in columns_of(corner) {
                let mut cells = rows_of(corner).map(|row| Cell::new(row, column));
                inspect(House::new(HouseKind::Column, column), &mut cells);
            }
        }
        for (number, cells) in self.rules.region_cells().iter().enumerate() {
            inspect(House::new(HouseKind::Block, number), &mut cells.iter().copied());
        }
        let mut listed = HashSet::new();
        found.retain(|clash| listed.insert(clash.cells().to_vec()));
        found
    }

    /// Checks that a digit may go into an empty cell of the board without a new conflict.
    pub fn check_move(&self, board: &Grid, cell: Cell, digit: Digit) -> Result<(), Violation> {
        if self.layout().is_hole(cell) {
            return Err(Violation::InHole { cell });
        } else if !board.shape().contains(cell) || !board.has_digit(digit) {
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
